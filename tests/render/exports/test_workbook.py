from python_calamine import CalamineWorkbook

import navplanner as nav


def test_a_sheet_is_named_for_what_it_holds(monaco, tmp_path):
    (tmp_path / "stops.csv").write_text("lat,lon\n43.7392,7.4280\n")
    located, matrix = monaco.locate(tmp_path / "stops.csv"), monaco.matrix([(43.7392, 7.4280)])
    for name, result in {"Stops": located, "Matrix": matrix, "Table": matrix.to_frame()}.items():
        nav.save(result, tmp_path / f"{name}.xlsx")
        assert CalamineWorkbook.from_path(tmp_path / f"{name}.xlsx").sheet_names == [name]
