import shutil
import tempfile

import pytest

from navplanner.errors import BadInput
from navplanner.server.app import create_app
from navplanner.server.map_copy import MapCopy
from tests.server.asgi_client import Client, play
from tests.server.serving import lon_lats
from tests.streets.sketch import Sketch

CHANGES = {
    "renamed over": lambda served, other: other.replace(served),
    "overwritten": lambda served, other: served.write_bytes(other.read_bytes()),
    "deleted": lambda served, other: served.unlink(),
}


@pytest.fixture
def scratch(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(folder := tmp_path_factory.mktemp("scratch")))
    return folder


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("prepared", [[], ["car"]])
def test_every_answer_is_for_the_map_that_the_server_started_with(tmp_path_factory, scratch, change, prepared):
    first = Sketch(tmp_path_factory.mktemp("first"), "a b c", {"abc": "name=Aldgate"}, at=(51.5, 0))
    second = Sketch(tmp_path_factory.mktemp("second"), "a b c", {"abc": "name=Boavista"}, at=(41.1, -8.6))
    app = create_app(first.file)
    for mode in prepared:
        app.state.planners.prepare(mode)
    CHANGES[change](first.file, second.file)

    async def scenario():
        for mode in ("car", "bike", "foot"):
            route = await Client(app, f"/route/v1/{mode}/{lon_lats(first['a'], first['c'])}?exclude=ferry").json()
            assert route["waypoints"][0]["name"] == "Aldgate"
            assert (await Client(app, f"/page/streets?mode={mode}").json())["names"] == ["Aldgate"]
            plan = await Client(app, f"/page/results?mode={mode}&stop=Aldgate").json()
            assert plan["points"][0][0] == pytest.approx(51.5)
            for text, count in (("Aldgate", 1), ("Boavista", 0)):
                assert len((await Client(app, f"/page/places?mode={mode}&text={text}").json())["places"]) == count

    play(scenario)
    assert list(scratch.iterdir()) == []


def test_errors_name_the_users_file(tmp_path, scratch):
    park = Sketch(tmp_path, "a b", {"ab": "highway=footway"})
    with pytest.raises(BadInput, match="open to car") as failure:
        create_app(park.file).state.planners.prepare("car")
    assert str(park.file) in str(failure.value) and str(scratch) not in str(failure.value)
    assert list(scratch.iterdir()) == []


def test_a_map_that_changes_while_it_is_copied_is_refused(tmp_path, monkeypatch):
    file, real_copy = Sketch(tmp_path, "a b", "ab").file, shutil.copyfileobj
    monkeypatch.setattr(shutil, "copyfileobj", lambda *files: (real_copy(*files), file.write_text("<osm>")))
    with pytest.raises(BadInput, match="is being written"):
        MapCopy(file)


def test_a_temporary_folder_that_cannot_be_used_is_named_as_the_cause(monaco_file, scratch):
    scratch.rmdir()
    with pytest.raises(BadInput, match="set TMPDIR"):
        MapCopy(monaco_file)


def test_the_base_map_is_read_from_the_copy(tmp_path, scratch, caplog):
    town = Sketch(tmp_path, "a b\nc d\ne f", {"ab": "name=Quayside", "cdfec": "highway=no building=yes"})
    app = create_app(town.file)
    app.state.planners.prepare("car")
    town.file.unlink()

    async def scenario():
        for mode in ("car", "foot"):
            streets = await Client(app, f"/page/streets?mode={mode}").json()
            assert streets["scenery"]["buildings"]["kinds"] == ["building"]

    play(scenario)
    assert "only streets" not in caplog.text and list(scratch.iterdir()) == []
