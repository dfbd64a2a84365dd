import re

import pytest
import shapely

import navplanner as nav
from tests.streets.sketch import STEP


def named_in(failure):
    return sorted(re.findall(r'(?:The stop|unreachable:|,) "(.)"', str(failure)))


@pytest.mark.parametrize("marks", ["axbzc", "xabzc", "zabcx"])
def test_all_the_unreachable_stops_are_named_at_once(sketch, marks):
    town = sketch("a b c d       x y         z w", "abcd xy zw")
    with pytest.raises(nav.NoPath) as failure:
        town.planner().trip([nav.Stop(mark, town[mark], 0) for mark in marks], max_snap_m=50)
    named = re.match(r'The stop "(.)".* Also unreachable: "(.)"[.]$', str(failure.value))
    assert set(named.groups()) == {"x", "z"}


@pytest.mark.parametrize("marks", ["xabc", "abxc", "abcx"])
def test_an_unreachable_stop_is_named(sketch, marks):
    town = sketch("a b c         x y", "abc xy")
    stops = [nav.Stop(mark, town[mark], line) for line, mark in enumerate(marks, 2)]
    with pytest.raises(nav.NoPath, match=rf'The stop "x" \(line {marks.index("x") + 2}\) is unreachable'):
        town.planner().trip(stops)


@pytest.mark.parametrize("marks", ["ax", "xa", "abx", "axbc", "xabc", "axzb", "axz", "xza", "xaz"])
@pytest.mark.parametrize("way", ["yes", "-1"])
def test_a_stop_that_is_cut_off_in_one_direction_takes_the_blame(sketch, marks, way):
    town = sketch(
        """
        w z   d a b c e   x y
              f       g
        """,
        {"dabcegfd": "", "exy": f"oneway={way}", "dzw": f"oneway={way}"},
    )
    with pytest.raises(nav.NoPath) as failure:
        town.planner().trip([nav.Stop(mark, town[mark], 0) for mark in marks], max_snap_m=5)
    assert named_in(failure.value) == sorted(set(marks) & {"x", "z"})


@pytest.mark.parametrize(
    ("marks", "fixed", "blamed"),
    [
        ("axx", None, "x"),
        ("aij", None, "ij"),
        ("zza", None, "z"),
        ("qa", None, "q"),
        ("qa", "first", "q"),
        ("axij", "both", "ij"),
        ("axij", "first", "ij"),
        ("qabx", "first", "q"),
        ("qax", "first", "q"),
        ("azz", "last", "z"),
    ],
)
def test_neither_the_main_network_nor_a_possible_end_is_blamed(sketch, marks, fixed, blamed):
    town = sketch(
        """
        w z   d a b c e   x y      i j k
              f       g  p q
        """,
        {"dabcegfd": "", "exy": "oneway=yes", "dzw": "oneway=-1", "ijk": "", "gp": "", "pq": ""},
    )
    planner = town.planner().avoiding(ways=[town.way_id["gp"]])
    stops = [nav.Stop(mark, town[mark], 0) for mark in marks]
    with pytest.raises(nav.NoPath) as failure:
        planner.trip(stops, max_snap_m=5, round_trip=not fixed, fixed=fixed or "both")
    assert set(named_in(failure.value)) == set(blamed)


@pytest.mark.parametrize(
    ("way", "around", "marks", "round_trip", "blamed"),
    [
        # A junction may snap to any of its streets.
        *((way, None, f"{stop}t", True, stop) for way in ("gnt", "ts", "tu") for stop in "xi"),
        ("eg", None, "ie", True, "i"),
        (None, "2", "i1", True, "i"),
        (None, "7", "69", False, "9"),
        (None, "7", "966", True, "9"),
    ],
)
def test_a_stop_beside_a_closure_is_not_blamed_for_it(sketch, way, around, marks, round_trip, blamed):
    town = sketch(
        """
        d 1 2 3 a b c e   x y      i j k
                h     g
                m     n
        r       s     t 6 7 9 u
        """,
        {"exy": "oneway=yes"} | dict.fromkeys(["da", "abce", "eg", "gnt", "ts", "sr", "rd", "ahms", "ijk", "tu"], ""),
    )
    if way:
        planner = town.planner().avoiding(ways=[town.way_id[way]])
    else:
        planner = town.planner().avoiding(areas=[shapely.Point(town[around][::-1]).buffer(0.3 * STEP)])
    with pytest.raises(nav.NoPath) as failure:
        planner.trip([nav.Stop(mark, town[mark], 0) for mark in marks], max_snap_m=5, round_trip=round_trip)
    assert named_in(failure.value) == [blamed]
