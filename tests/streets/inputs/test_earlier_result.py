"""No edit of a located sheet is lost, whichever command reads it."""

import json

import pandas as pd
import pytest

import navplanner as nav
from navplanner.streets.inputs.points import listed_points

CASINO, TYPED = "Casino de Monte Carlo", (43.731, 7.425)
MENDED, MOVED = {"address": CASINO}, {"found_lat": TYPED[0], "found_lon": TYPED[1]}


@pytest.fixture
def first(monaco, written):
    return monaco.locate(written("name,address\nA,Stade Louis II"))


@pytest.fixture(params=[".csv", ".xlsx", ".geojson"])
def edited(request, tmp_path):
    def save(sheet, cells):
        file = tmp_path / f"edited-{len(list(tmp_path.iterdir()))}{request.param}"
        if request.param == ".geojson":
            data = sheet.__geo_interface__
            data["features"][0]["properties"] |= cells
            file.write_text(json.dumps(data))
        else:
            frame = sheet.to_frame().assign(**cells)
            frame.to_csv(file, index=False) if request.param == ".csv" else frame.to_excel(file, index=False)
        return file

    return save


@pytest.mark.parametrize(
    ("cells", "point", "precision", "said"),
    [
        (MENDED, CASINO, "exact", "read afresh"),
        (MOVED, TYPED, "manual", "Placed by hand"),
        (MENDED | MOVED, TYPED, "manual", "empty them to use the address"),
        (MENDED | {"found_lat": None, "found_lon": None}, CASINO, "exact", ""),
        (MENDED | {"found_for": None}, CASINO, "exact", "write manual"),
        (MOVED | {"found_for": None, "found_precision": "manual"}, TYPED, "manual", "Placed by hand"),
    ],
)
def test_an_edit_holds_and_is_said(monaco, first, edited, caplog, cells, point, precision, said):
    file = edited(first, cells)
    caplog.clear()
    (stop,) = nav.read_stops(file)
    assert (stop.point, stop.found) == (point, "") and said in caplog.text
    caplog.clear()
    again = monaco.locate(file)
    assert (again.rows[0].stop.point, again.rows[0].precision) == (point, precision) and said in caplog.text
    last = monaco.locate(edited(again, {}))
    assert last.rows[0].found_cells == again.rows[0].found_cells


def test_an_unedited_result_is_quiet(first, edited, caplog):
    file = edited(first, {"name": "B"})
    caplog.clear()
    (stop,) = nav.read_stops(file)
    assert (stop.label, stop.point, stop.found, caplog.messages) == ("B", first.rows[0].point, "Stade Louis II", [])


def test_own_coordinates_may_be_mended(monaco, written, edited):
    first = monaco.locate(written("name,lat,lon\nA,43.7394,7.4275"))
    assert nav.read_stops(edited(first, {"lat": TYPED[0], "lon": TYPED[1]}))[0].point == TYPED


def test_a_point_may_be_dragged(monaco, first, written):
    data = first.__geo_interface__
    data["features"][0]["geometry"]["coordinates"] = TYPED[::-1]
    file = written(json.dumps(data), "dragged.geojson")
    assert nav.read_stops(file)[0].point == monaco.locate(file).rows[0].point == TYPED


def test_a_frame_may_be_edited(first):
    frame = first.to_frame()
    assert listed_points(pd.concat([frame, frame.assign(**MENDED), frame.assign(**MOVED)])) == [
        first.rows[0].point, CASINO, TYPED,
    ]  # fmt: skip
