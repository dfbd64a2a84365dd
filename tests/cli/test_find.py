import json


def test_the_best_place_comes_first(command, monaco_file):
    done = command("find", monaco_file, "casino", "--limit", "3")
    _, best, *others = done.stdout.splitlines()
    assert best.startswith("Casino de Monte Carlo") and best.endswith("43.73926,7.42855")
    assert (done.returncode, len(others)) == (0, 2)


def test_json_has_the_attribute_names(command, monaco_file):
    best = json.loads(command("find", monaco_file, "stade louis ii", "--json").stdout)["places"][0]
    assert list(best) == [
        "name",
        "kind",
        "lat",
        "lon",
        "town",
        "osm",
        "street",
        "postcode",
        "near",
        "precision",
        "note",
    ]
    assert best["osm"] == "way/49209155"


def test_nothing_found_is_exit_1_and_a_missing_map_exit_2(command, monaco_file):
    assert command("find", monaco_file, "zzzzqq").returncode == 1
    assert command("find", "missing.osm", "casino").returncode == 2


def test_names_stay_text(command, tmp_path):
    path = tmp_path / "map.osm"
    tag = '<tag k="name" v="[red]Bar[/x] &#x9b;2J {{7*7}}"/>'
    path.write_text(f'<osm version="0.6"><node id="1" lat="1" lon="2">{tag}</node></osm>')
    assert "[red]Bar[/x] \ufffd2J {{7*7}}" in command("find", path, "bar").stdout
