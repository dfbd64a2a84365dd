import navplanner as nav
from navplanner.render.maps.scene import Scene
from navplanner.render.text.wording import Wording
from tests.conftest import DATA


def test_fixes_lie_beside_the_route_and_the_unmatched_say_why(monaco):
    scene = Scene([monaco.match(DATA / "drive.gpx")], Wording("de")).description()
    dots = {layer["name"]: layer["bulk"][-1]["labels"] for layer in scene["layers"] if layer["kind"] == "marks"}
    assert len(scene["routes"]) == 1 and len(dots["Zugeordnet"]) == 55
    assert dots["Nicht zugeordnet"] == [
        "To the casino #38 · 08:33:10 · Er passt nicht zu den Messpunkten davor und danach."
    ]


def test_many_tracks_are_plain_lines(monaco):
    scene = Scene([monaco.match(nav.read_tracks(DATA / "drive.gpx") * 9)], Wording()).description()
    assert not scene["routes"] and scene["layers"][0]["bulk"][0]["role"] == "track"
    assert scene["matches"][0]["totals"].startswith("Fixes matched: 495 of 504")
