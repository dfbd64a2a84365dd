import csv

import numpy as np
import pytest

import navplanner as nav
from navplanner.render.exports.spreadsheet import decimal_cells
from tests.browser import HOSTILE
from tests.streets.sketch import Sketch


def rows(result, folder, **options):
    nav.save(result, folder / "out.csv", **options)
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_numbers_read_as_python_would_write_them():
    table = 10 ** np.random.default_rng(1).uniform(-3, 12, (30, 40))
    table[0, :5] = 0, -1e-12, 9.96, 99.99, np.inf
    table[1] = np.inf
    expected = ["".join("," if cell == np.inf else f",{abs(cell):.1f}" for cell in row) for row in table]
    assert list(map(decimal_cells, table)) == expected
    assert decimal_cells(np.empty(0)) == ""


def test_a_matrix_has_labels_and_an_empty_cell_for_no_route(tmp_path):
    sketch = Sketch(tmp_path, "a   b\n" + "\n" * 9 + "c   d", "ab cd")
    labels = ['=A, "the first"', "-B\nb", "Ç"]
    matrix = sketch.planner().matrix(
        [nav.Stop(label, sketch[mark], 1) for label, mark in zip(labels, "abc", strict=True)]
    )
    first, second, third = "'" + labels[0], "'" + labels[1], labels[2]
    assert rows(matrix, tmp_path, quantity="distance_m") == [
        ["distance_m", first, second, third],
        [first, "0.0", "400.0", ""],
        [second, "400.0", "0.0", ""],
        [third, "", "", "0.0"],
    ]
    assert float(rows(matrix, tmp_path)[1][2]) == pytest.approx(matrix.duration_s[0, 1], abs=0.05)


def test_a_route_is_its_steps(route, tmp_path):
    heading, *steps = rows(route, tmp_path, language="zh")
    assert heading == ["route", "step", "instruction", "lat", "lon", "distance_m", "duration_s"]
    assert [step[2] for step in steps] == [step.instruction for step in route.directions(language="zh")]


def test_a_trip_is_its_stops_and_can_be_read_back(monaco, stops, tmp_path):
    trip = monaco.trip(stops, round_trip=False)
    assert float(rows(trip, tmp_path)[-1][-1]) == pytest.approx(trip.duration_s, abs=0.05)
    again = nav.read_stops(tmp_path / "out.csv")
    assert [(stop.label, stop.point) for stop in again] == [(stops[at].label, stops[at].point) for at in trip.order]


def test_text_is_no_formula_and_negative_numbers_stay_numbers(tmp_path):
    place = nav.Place(f" ={HOSTILE}\x1b", "+cafe", -30.5, -51.25, "@town")
    assert rows(place, tmp_path)[1][:6] == [f"' ={HOSTILE}\ufffd", "'+cafe", "-30.5", "-51.25", "'@town", ""]
