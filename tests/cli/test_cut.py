import json

import pytest
import typer

from navplanner.cli import app
from tests.server.serving import serving

BOX = "7.412,43.728,7.430,43.742"
ENDS = "--from", "43.7330,7.4190", "--to", "43.7370,7.4230"


def test_every_command_that_opens_a_map_can_cut_it():
    commands = typer.main.get_command(app).commands.values()
    names = [{parameter.name for parameter in command.params} for command in commands]
    with_maps = [own for own in names if "map_file" in own]
    assert len(with_maps) > 10
    assert all(own >= {"bbox", "around", "radius"} for own in with_maps)


@pytest.mark.parametrize("name", ["city.osm.pbf", "city.osm.gz"])
def test_a_saved_cut_routes_as_the_option_does(run, monaco_file, name):
    assert json.loads(run("cut", monaco_file, "--bbox", BOX, "-o", name, "--json").out)["path"] == name
    direct = run("route", monaco_file, *ENDS, "--bbox", BOX)
    assert (direct.code, direct.out) == (0, run("route", name, *ENDS).out)


@pytest.mark.parametrize("command", [("find", "Casino"), ("places", "pharmacy"), ("streets",), ("route", *ENDS)])
def test_a_box_that_misses_is_refused(run, monaco_file, command):
    done = run(command[0], monaco_file, *command[1:], "--around", "7.42,43.73", "--radius", "500")
    assert done.code == 2
    assert f"{monaco_file} has nothing in 500 m around" in done.err


def test_places_are_those_of_the_cut(run, monaco_file):
    inside, everywhere = (
        run("places", monaco_file, "restaurant", *more).out.splitlines() for more in (["--bbox", BOX], [])
    )
    assert 1 < len(inside) < len(everywhere)


@pytest.mark.parametrize(
    ("options", "message"),
    [(["-o", "a.osm"], "Give --bbox"), (["-o", "a.txt", "--bbox", BOX], "not named like a map"),
     (["-o", "a.osm", "--bbox", "1,2"], "four numbers")],
)  # fmt: skip
def test_a_cut_that_cannot_be_saved_says_why(run, monaco_file, options, message):
    done = run("cut", monaco_file, *options)
    assert (done.code, message in done.err) == (2, True)


def test_the_server_serves_the_cut_under_the_name_of_the_map_and_leaves_no_file(monaco_file, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with serving(monaco_file, "--around", "43.7350,7.4210", "--radius", "300") as server:
        assert monaco_file.name in server.get("/").text
        assert server.ask("nearest", (43.7350, 7.4210), radiuses=100)["code"] == "Ok"
        assert server.ask("nearest", (43.7452, 7.4310), radiuses=100)["code"] == "NoSegment"
    assert not list(tmp_path.glob("navplanner-*"))
