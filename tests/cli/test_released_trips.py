"""People keep their trips. These files were written by version 0.1.0, and must open whole for good."""

import pytest

import navplanner as nav
from tests.cli.test_street_commands import MAP
from tests.conftest import DATA

RELEASED = DATA.parent / "tests" / "cases" / "released"
POINTS = {
    'Depot, "north" gate': (43.7276, 7.4156),
    "Musée Océanographique": (43.731, 7.425),
    "# 7": (43.735, 7.4215),
    "Casino de Monte Carlo": (43.7392599, 7.428548),
    "43.744,7.4308": (43.744, 7.4308),
    "+377 98 06": (43.7454, 7.4293),
    "花园": (43.7319, 7.4135),
    "12": (43.737, 7.418),
    "=SUM(A1)": (43.7323, 7.4187),
    "Total": (43.7265, 7.4173),
}
STOPS = list(POINTS.items())


def labelled_points(file):
    return [(stop.label, stop.point) for stop in nav.read_stops(file)]


@pytest.mark.parametrize(
    ("name", "order"),
    [("round-trip.csv", [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0]), ("one-way-trip.csv", [0, 9, 8, 1, 2, 3, 4, 5, 6, 7])],
)
def test_every_stop_is_read_and_can_be_planned_again(run, caplog, name, order):
    stops = [STOPS[at] for at in order]
    assert labelled_points(RELEASED / name) == stops and caplog.text == ""
    assert run("trip", MAP, RELEASED / name, "--no-round-trip", "-o", "again.csv").code == 0
    again = labelled_points("again.csv")
    assert sorted(again) == sorted(stops) and (again[0], again[-1]) == (stops[0], stops[-1])
