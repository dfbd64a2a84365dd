"""Private and destination-only streets serve the ends of a trip."""

import pytest

from navplanner.search.algorithms import ENGINES

ESTATE = """
a b c1d e f
      g


  h     i
"""
AROUND = {"ab": "", "ef": "", "bhie": ""}


@pytest.mark.parametrize("algorithm", ENGINES)
@pytest.mark.parametrize("access", ["private", "destination"])
def test_they_are_never_cut_through(sketch, algorithm, access):
    town = sketch(ESTATE, AROUND | {"bcde": f"access={access}"})
    assert town.route("af", algorithm=algorithm).distance_m == pytest.approx(1800, abs=1)


def test_they_serve_either_end_and_a_stop_at_no_extra_cost(sketch):
    town = sketch(ESTATE, AROUND | {"bcde": "access=private"})
    for trip, metres in (("a1", 500), ("1f", 500), ("a1f", 1000)):
        assert town.route(trip, minimize="distance").cost == pytest.approx(metres, abs=1)


def test_public_streets_behind_gates_are_reached_and_not_cut_through(sketch):
    gate = "barrier=gate access=private"
    town = sketch(
        "a b c d x e f\n      g\n\n\n  h       i", AROUND | {"bcdxe": "", "dg": ""}, nodes={"c": gate, "x": gate}
    )
    assert (town.path("af"), town.path("ag"), town.path("gf")) == ("abef", "abcdg", "gdxef")


def test_the_only_link_between_two_places_may_be_private(sketch):
    town = sketch("a b c d", {"ab": "", "bc": "access=destination", "cd": ""})
    assert (town.path("ad"), town.path("da")) == ("abcd", "dcba")


def test_a_ring_is_not_cut_across_in_either_direction(sketch):
    town = sketch("a1b2c\n\nd3e4f", {"abcfeda": "", "be": "access=private"})
    assert {round(town.route(trip).distance_m) for trip in ("14", "41", "23", "32")} == {600}


def test_a_permission_for_walkers_outranks_private(sketch):
    town = sketch(ESTATE, AROUND | {"bcde": "access=private foot=yes"})
    assert town.route("af", "foot").distance_m == pytest.approx(1000, abs=1)
