import pickle

import pytest

import navplanner as nav
from tests.streets.sketch import STEP


def closed_ways(planner, **closures):
    return set(planner.streets().osmid) - set(planner.avoiding(**closures).streets().osmid)


@pytest.fixture
def river(sketch):
    """Mill Lane crosses on Old Bridge. A pavement runs 10 m beside it, and a footpath passes under it."""
    lane = {"name": "Mill Lane"}
    ways = {
        "ab": lane, "bc": lane | {"bridge": "yes", "bridge:name": "Old Bridge"}, "cd": lane,
        "ef": "highway=footway", "fg": "highway=footway bridge=yes", "ae": "highway=footway", "gd": "highway=footway",
        "hi": "highway=footway", "ajkd": {"name": "Long Way"},
    }  # fmt: skip
    town = sketch("   h\na b c d\ne f g\n   i\n\nj     k", ways)
    text = town.file.read_text().replace(f'lat="{-2 * STEP:.7f}"', f'lat="{-1.1 * STEP:.7f}"')
    town.file.write_text(text)
    return town


def test_a_bridge_closes_with_its_pavement_and_no_more_of_its_street(river):
    assert closed_ways(river.planner("foot"), streets="Old Bridge") == {river.way_id["bc"], river.way_id["fg"]}
    assert river.path("ad", planner=river.planner().avoiding("old bridge")) == "ad"
    assert river.route("ad", planner=river.planner().avoiding(ways=["Old Bridge"])).distance_m > 1000


def test_a_street_closes_with_its_pavements_but_not_what_crosses_it(river):
    closed = closed_ways(river.planner("foot"), streets=["Mill Lane"])
    assert closed >= {river.way_id[way] for way in ("ab", "bc", "cd", "ef", "fg")}
    assert closed.isdisjoint(river.way_id[way] for way in ("ae", "hi", "ajkd"))


def test_no_route_names_the_closure(river):
    planner = pickle.loads(pickle.dumps(river.planner().avoiding(streets=["Old Bridge", "Long Way"])))
    with pytest.raises(nav.NoPath, match="closure of Old Bridge"):
        river.route("bc", planner=planner)


def test_namesakes_must_be_told_apart(sketch):
    town = sketch("ab" + "\n" * 60 + "  c\n  d", {"ab": {"name": "High Street"}, "cd": {"name": "High Street"}})
    with pytest.raises(nav.AmbiguousPlace) as refusal:
        town.planner().avoiding(streets="High Street")
    assert [len(closed_ways(town.planner(), streets=str(place))) for place in refusal.value.candidates] == [1, 1]


def test_on_a_real_map_and_on_its_graph(monaco):
    named = set(monaco.streets().query("name == 'Rue Grimaldi'").cx[:7.44, :].osmid)
    assert closed_ways(monaco, streets="Rue Grimaldi, Monaco") == named
    of_graph = nav.Planner.from_networkx(monaco.graph)
    assert closed_ways(of_graph, streets="rue grimaldi@43.735,7.419") == named
    with pytest.raises(nav.BadInput, match="no street or bridge"):
        monaco.avoiding(streets="Casino de Monte Carlo")
    with pytest.raises(nav.BadInput, match="No place"):
        monaco.avoiding(streets="Xyzzy Plugh")


def test_a_name_closes_the_decks_that_are_called_after_it(sketch):
    deck = {"bridge": "yes", "name": "Old Bridge (lower deck)"}
    town = sketch("abc\nd e", {"ab": {"name": "Old Bridge"}, "bc": deck, "adec": {"name": "Old Bridge Road"}})
    assert closed_ways(town.planner(), streets="Old Bridge") == {town.way_id["ab"], town.way_id["bc"]}
    assert closed_ways(town.planner(), streets=deck["name"]) == {town.way_id["bc"]}
