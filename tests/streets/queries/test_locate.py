import csv
import json
import zipfile
from datetime import date

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

import navplanner as nav
from navplanner.streets.inputs.stop_titles import FOUND_TITLES

SUFFIXES = [".csv", ".xlsx", ".geojson"]
OWN = [
    ["name", "address", "lat", "lon", "phone", "balance", "code"],
    ["=1+1", "Stade Louis II", "", "", "+377 98 06 21 21", "-12.5", "00123"],
    ["<r>B</r>", "", "43.7394", "7.4275", "@home", "-2+3", "7"],
    ["C", "Xyzzy Plugh", "", "", "", "", ""],
    ["D", "", "7.4275", "43.7394", "", "", ""],
    ["E", "", "north", "7", "", "", ""],
]


@pytest.fixture
def locate(monaco, tmp_path):
    def write_and_locate(rows):
        with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return monaco.locate(tmp_path / "in.csv")

    return write_and_locate


def saved(sheet, file):
    nav.save(sheet, file)
    return file


def csv_rows(file):
    return list(csv.reader(file.read_text("utf-8-sig").splitlines()))


def test_a_bad_row_stops_nothing(locate, monaco):
    sheet, stadium = locate(OWN), monaco.resolve("Stade Louis II").place
    assert [row.precision for row in sheet.rows] == ["exact", "coordinates", None, None, None]
    assert (sheet.rows[0].place, sheet.rows[0].point) == (stadium, pytest.approx(stadium.point))
    assert [row.line for row in sheet.failed] == [4, 5, 6]
    for row, reason in zip(sheet.failed, ["Xyzzy Plugh", "swapped", "not a latitude"], strict=True):
        assert reason in row.problem and row.point is None
    assert sheet.to_frame().loc[0, ["found_name", "found_kind"]].tolist() == ["Stade Louis II", "stadium"]


def test_csv_keeps_the_users_cells_and_has_no_formula(locate, tmp_path):
    header, *rows = csv_rows(saved(locate(OWN), tmp_path / "out.csv"))
    assert header == [*OWN[0], *FOUND_TITLES]
    assert rows[0][:7] == ["'=1+1", *OWN[1][1:]]
    given = "43.7394000,7.4275000 @ 43.7394000,7.4275000"
    assert rows[1][4:] == ["'@home", "'-2+3", "7", "", "", "", "coordinates", "", "43.7394", "7.4275", given, ""]
    assert rows[2][:14] == [*OWN[3], *[""] * 7]


def test_a_workbook_keeps_the_users_cells_and_has_no_formula(locate, tmp_path):
    file = saved(locate(OWN), tmp_path / "out.xlsx")
    rows = CalamineWorkbook.from_path(file).get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert rows[1][:7] == ["=1+1", "Stade Louis II", "", "", "+377 98 06 21 21", -12.5, "00123"]
    assert rows[2][0] == "<r>B</r>"
    assert b"<f>" not in zipfile.ZipFile(file).read("xl/worksheets/sheet1.xml")


def test_a_workbooks_cells_keep_their_types(monaco, tmp_path):
    own = ["Stade Louis II", date(2026, 3, 5), 2.5, "12", True, "untitled"]
    with xlsxwriter.Workbook(tmp_path / "in.xlsx", {"default_date_format": "d-mmm"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["place", "day", "kg", "code", "paid"])
        sheet.write_row(1, 0, own)
    located = monaco.locate(tmp_path / "in.xlsx")
    again = CalamineWorkbook.from_path(saved(located, tmp_path / "out.xlsx"))
    assert again.get_sheet_by_index(0, load_merged_cells=False).to_python()[1][:7] == [*own, "Stade Louis II"]
    (feature,) = json.loads(saved(located, tmp_path / "out.geojson").read_bytes())["features"]
    assert feature["properties"]["day"] == "2026-03-05"


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "rows",
    [
        OWN[:3],
        [["Stade Louis II"], ["Casino de Monte Carlo"]],
        [["A", "43.7394", "7.4275"], ["Stade Louis II"]],
        [["address", "found_name", "found_town", "note", "note"], ["Stade Louis II", "mine", "York", "a", "b"]],
        [["place", "found_lat", "found_lon"], ["Stade Louis II", "", ""]],
        [["name", "place"], ["A", "Avenue de la Gare", "Cap-d'Ail"]],
    ],
)
def test_the_result_reads_back_and_can_be_located_again(locate, monaco, tmp_path, rows, suffix):
    first = locate(rows)
    again = monaco.locate(saved(first, tmp_path / f"out{suffix}"))
    assert not first.failed
    assert [row.found_cells for row in again.rows] == [row.found_cells for row in first.rows]
    assert len(again.titles) == len(first.titles) + (suffix == ".geojson")
    for file in (tmp_path / f"out{suffix}", saved(again, tmp_path / "again.csv")):
        assert [stop.point for stop in nav.read_stops(file)] == [row.point for row in first.rows]


def test_a_mended_result_is_looked_up_afresh(locate, tmp_path):
    rows = csv_rows(saved(locate(OWN[:4]), tmp_path / "out.csv"))
    rows[1][1], rows[3][-4:-2] = "Casino de Monte Carlo", ["43.731", "7.425"]
    moved, _, typed = locate(rows).rows
    assert moved.place.name == "Casino de Monte Carlo"
    assert (typed.point, typed.precision, typed.problem) == ((43.731, 7.425), "manual", None)


def test_the_input_is_never_replaced(locate, tmp_path):
    with pytest.raises(nav.BadInput, match="is an input"):
        nav.save(locate(OWN), tmp_path / "in.csv")
    assert csv_rows(tmp_path / "in.csv") == OWN
