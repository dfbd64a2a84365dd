import numpy as np
import pytest

import navplanner as nav
from tests.conftest import DATA

(TRACK,) = nav.read_tracks(DATA / "drive.gpx")
POINTS, WILD = TRACK.lat_lon.tolist(), 38


def listed(values):
    return ";".join(str(int(value)) for value in values)


@pytest.mark.parametrize("tidy", ["false", "true"])
def test_a_match_is_the_planners(server, monaco, tidy):
    options = {"steps": "true", "annotations": "true", "radiuses": listed([3] * len(POINTS)), "tidy": tidy}
    answer, expected = server.ask("match", *POINTS, timestamps=listed(TRACK.seconds), **options), monaco.match(TRACK)
    (matching,), tracepoints = answer["matchings"], answer["tracepoints"]
    assert matching["distance"] == pytest.approx(expected.distance_m, abs=10) and 0.8 < matching["confidence"] <= 1
    assert tracepoints.pop(WILD) is None and len(matching["legs"]) == len(tracepoints) - 1
    assert [each["waypoint_index"] for each in tracepoints] == list(range(len(tracepoints)))
    assert sum(leg["distance"] for leg in matching["legs"]) == pytest.approx(matching["distance"], abs=2)
    starts = [leg["steps"][0]["maneuver"]["location"] for leg in matching["legs"]]
    assert np.allclose(starts, [each["location"] for each in tracepoints[:-1]], atol=2e-6, rtol=0)


def test_waypoints_choose_the_legs(server):
    answer = server.ask("match", *POINTS[:10], waypoints="0;4;9")
    assert len(answer["matchings"][0]["legs"]) == 2
    assert [each["waypoint_index"] for each in answer["tracepoints"][3:6]] == [None, 1, None]


@pytest.mark.parametrize(("gaps", "count"), [("split", 2), ("ignore", 1)])
def test_a_gap_splits_unless_ignored(server, gaps, count):
    answer = server.ask("match", *POINTS[:4], *POINTS[14:18], timestamps="0;5;10;15;200;205;210;215", gaps=gaps)
    assert len(answer["matchings"]) == answer["tracepoints"][-1]["matchings_index"] + 1 == count


def test_bearings_choose_the_direction(server):
    def heading(bearing):
        answer = server.ask("match", POINTS[0], POINTS[0], profile="foot", bearings=f"{bearing},80;{bearing},80")
        return answer["tracepoints"][0]["alternatives_count"]

    free = server.ask("match", POINTS[0], POINTS[0], profile="foot")["tracepoints"][0]["alternatives_count"]
    assert max(heading(30), heading(210)) < free


@pytest.mark.parametrize(
    ("points", "options", "code"),
    [
        ([(7, 43), (7.1, 43)], {}, "NoMatch"),
        (POINTS, {"waypoints": f"0;{WILD};{len(POINTS) - 1}", "timestamps": listed(TRACK.seconds)}, "NoMatch"),
        (POINTS[:2], {"timestamps": "5;4"}, "InvalidValue"),
        (POINTS[:2], {"timestamps": "5"}, "InvalidOptions"),
        (POINTS[:2], {"gaps": "maybe"}, "InvalidQuery"),
        (POINTS[:1] * 2501, {}, "TooBig"),
    ],
)
def test_refusals(server, points, options, code):
    assert server.ask("match", *points, **options)["code"] == code
