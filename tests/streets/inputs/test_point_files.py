import pandas as pd
import pytest

import navplanner as nav
from navplanner.render.exports.workbook import workbook_bytes
from navplanner.streets.inputs.point_files import read_pairs, read_points

CASINO = (43.7392, 7.4280)


def test_pairs_with_only_a_header(tmp_path):
    (tmp_path / "od.csv").write_text("from_lat,from_lon,to_lat,to_lon\n")
    with pytest.raises(nav.BadInput, match="has no stops"):
        read_pairs(tmp_path / "od.csv")


@pytest.mark.parametrize("row", ["id,lat,lon\n2,,", "id,lat,lon\nCasino,,", "people,lat,lon\n2,,", "name,geometry\n2,"])
def test_an_id_or_a_number_is_not_looked_up_for_want_of_coordinates(tmp_path, row):
    (tmp_path / "homes.csv").write_text(row)
    assert "neither coordinates" in str(read_points(tmp_path / "homes.csv").others[0])


def test_whole_numbers_in_a_workbook_stay_whole(tmp_path, monaco):
    rows = [(123456789012345, *CASINO), (7, *CASINO)]
    (tmp_path / "homes.xlsx").write_bytes(workbook_bytes("Homes", ["id", "lat", "lon"], rows, numbers_are_text=False))
    nav.save(monaco.routes(read_points(tmp_path / "homes.xlsx"), CASINO), tmp_path / "out.parquet")
    assert list(map(repr, pd.read_parquet(tmp_path / "out.parquet").id.tolist())) == ["123456789012345", "7"]


def test_a_path_stands_for_the_points_in_its_file(tmp_path, monaco):
    file, points = tmp_path / "stops.csv", [CASINO, (43.7311, 7.4197)]
    file.write_text("name,lat,lon\nCasino,43.7392,7.4280\nPalace,43.7311,7.4197\n")
    for ask in (
        monaco.matrix,
        monaco.trip,
        lambda stops: monaco.routes(stops, CASINO),
        lambda stops: monaco.nearest(stops, stops, 2),
    ):
        assert ask(file).duration_s == pytest.approx(ask(points).duration_s)
    assert monaco.matrix(file).origins == ("Casino", "Palace")
