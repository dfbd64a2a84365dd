import numpy as np
import pytest

from benchmarks.inspector import faults
from benchmarks.inspector.road_book import RoadBook
from tests.streets.sketch import Sketch

TOWN = """
  n   q
w1x2e f g
  s   r
"""
WAYS = {"wx": "", "xe": "", "xn": "", "sx": "oneway=yes", "ef": "", "fg": "", "fq": "", "fr": "access=no"}


@pytest.mark.parametrize(
    ("restriction", "line", "expected"),
    [
        (None, "1xefq", []),
        (None, "xs", [faults.WRONG_WAY]),
        (None, "efr", [faults.CLOSED_ROAD]),
        (None, "wn", [faults.OFF_ROAD]),
        (None, "wxw", [faults.U_TURN]),
        (None, "xnx", []),
        (("no_left_turn", "wx", "x", "xn"), "1xn", [faults.BANNED_TURN]),
        (("restriction=no_left_turn except=motorcar", "wx", "x", "xn"), "wxn", []),
        (("only_left_turn", "wx", "x", "xn"), "wx2", [faults.BANNED_TURN]),
        (("only_left_turn", "wx", "x", "xn"), "wxn", []),
        (("no_left_turn", "sx", "xe ef", "fq"), "sxefq", [faults.BANNED_TURN]),
        (("no_left_turn", "sx", "xe ef", "fq"), "wxefq", []),
    ],
)
def test_each_fault_is_caught(tmp_path, restriction, line, expected):
    town = Sketch(tmp_path, TOWN, WAYS, restrictions=[restriction] if restriction else [])
    found = faults.Inspector(RoadBook(town.file)).faults(town[mark] for mark in line)
    assert [kind for kind, _ in found] == expected


def test_a_car_turns_round_at_a_bollard_and_does_not_pass(tmp_path):
    town = Sketch(tmp_path, TOWN, WAYS, nodes={"e": "barrier=bollard"})
    inspector = faults.Inspector(RoadBook(town.file))
    assert not list(inspector.faults(town[mark] for mark in "xex"))
    assert [kind for kind, _ in inspector.faults(town[mark] for mark in "xef")] == [faults.BARRIER]


def test_routes_in_monaco_have_no_fault(monaco, monaco_file):
    inspector = faults.Inspector(RoadBook(monaco_file))
    points = np.random.default_rng(0).uniform((43.728, 7.414), (43.742, 7.426), (200, 2, 2))
    routes = [monaco.route(*trip) for trip in points.tolist()]
    assert [fault for route in routes for fault in inspector.faults(route.coordinates.tolist())] == []
