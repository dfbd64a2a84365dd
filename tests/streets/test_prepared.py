import pickle
import shutil
from datetime import date

import pytest

import navplanner as nav
from navplanner.streets import prepared
from navplanner.streets.network.tags import conditions
from navplanner.streets.places.building import reading


@pytest.fixture
def two_maps(sketch, tmp_path, monkeypatch):
    """The map of Ashby, and functions that put either town's in its place."""
    monkeypatch.setenv("NAVPLANNER_CACHE_DIR", str(tmp_path / "cache"))

    def put(name):
        return lambda: sketch("a b", {"ab": f"name={name}"})

    return put("Ashby")(), put("Ashby"), put("Bexley")


@pytest.mark.parametrize("put_back", [False, True])
@pytest.mark.parametrize(("module", "reader"), [(prepared, "_read"), (reading, "read_places")])
def test_a_map_replaced_while_it_is_read_leaves_nothing_in_the_cache(two_maps, monkeypatch, module, reader, put_back):
    town, ashby, bexley = two_maps
    read = getattr(module, reader)

    def read_the_other(*arguments):
        bexley()
        result = read(*arguments)
        if put_back:
            ashby()
        return result

    with monkeypatch.context() as patch:
        patch.setattr(module, reader, read_the_other)
        with pytest.raises(nav.BadInput, match="has changed"):
            nav.Planner.open(town.file).find("Ashby")
    ashby()
    planner = nav.Planner.open(town.file)
    assert (town.route("ab", planner=planner).origin.street, planner.find("Ashby")[0].name) == ("Ashby", "Ashby")


@pytest.mark.parametrize("cache", [True, False])
def test_a_planner_never_takes_places_from_another_file(two_maps, cache):
    town, ashby, bexley = two_maps
    planner = nav.Planner.open(town.file, cache=cache)
    copy = pickle.loads(pickle.dumps(planner))
    bexley()
    for each in (planner, copy):
        with pytest.raises(nav.BadInput, match="has changed"):
            each.find("Bexley")
    town.file.unlink()
    with pytest.raises(nav.BadInput, match="no longer be read"):
        planner.find("Ashby")
    ashby()
    assert planner.find("Ashby")[0].name == "Ashby"


def test_cached_places_outlive_their_file(two_maps):
    town, _, bexley = two_maps
    nav.Planner.open(town.file).find("Ashby")
    planner = nav.Planner.open(town.file)
    bexley()
    assert planner.find("Ashby")[0].name == "Ashby"


def test_places_through_a_link_to_a_file_without_a_suffix(two_maps, tmp_path):
    (tmp_path / "link.osm").symlink_to(shutil.copy(two_maps[0].file, tmp_path / "blob"))
    assert nav.Planner.open(tmp_path / "link.osm").find("Ashby")[0].name == "Ashby"


def test_the_cache_follows_dated_closures(sketch, tmp_path, monkeypatch):
    monkeypatch.setenv("NAVPLANNER_CACHE_DIR", str(tmp_path / "cache"))
    works = {"access:conditional": "no @ (2030 Mar 01-2030 Mar 31)"}
    town = sketch("w a b e\n  c d", {"wa": "", "be": "", "ab": works, "acdb": ""})
    reads, read = [], prepared._read
    monkeypatch.setattr(prepared, "_read", lambda *arguments: reads.append(arguments) or read(*arguments))

    def opened_on(month, day):
        monkeypatch.setattr(conditions, "today", lambda: date(2030, month, day))
        return nav.Planner.open(town.file)

    def metres(planner):
        return round(town.route("we", planner=planner).distance_m)

    february = opened_on(2, 1)
    days = [(3, 1), (3, 31), (4, 1), (9, 9)]
    assert [metres(opened_on(*day)) for day in days] == [800, 800, 600, 600]
    assert (metres(february), len(reads)) == (600, 3)
    with pytest.raises(nav.BadInput, match="dated closure"):
        pickle.loads(pickle.dumps(february))


def test_a_cached_map_under_the_wrong_suffix_is_still_refused(monaco, monaco_file, tmp_path):
    (tmp_path / "monaco.osm").write_bytes(monaco_file.read_bytes())
    with pytest.raises(nav.BadInput, match="that its name says"):
        nav.Planner.open(tmp_path / "monaco.osm")
