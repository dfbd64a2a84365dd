from math import inf

import pytest

import navplanner as nav
from navplanner.streets.inputs.cost_files import read_costs
from navplanner.streets.inputs.point_files import read_pairs


@pytest.fixture(params=["costs", "demand"])
def read(request, tmp_path):
    def read_column(*cells):
        rows = [f"{row};1;0;43.72;7.41;43.73;7.42;{cell}\n" for row, cell in enumerate(cells)]
        (file := tmp_path / "table.csv").write_text("u;v;key;lat1;lon1;lat2;lon2;cost \n" + "".join(rows), "utf-8")
        if request.param == "costs":
            return list(read_costs(file).values())
        return read_pairs(file)[0].numbers_in("cost").tolist()

    return read_column


@pytest.mark.parametrize(
    ("cells", "amounts"),
    [
        (["1.000", "2e3", "inf"], [1, 2000, inf]),
        (["1,000", "2.5"], [1000, 2.5]),
        (["1,000", "1,234,567"], [1000, 1234567]),
        (["1,000", "0,125"], [1, 0.125]),
        (["1.000", "1.200,25"], [1000, 1200.25]),
        (["1\xa0200,25", "1'000"], [1200.25, 1000]),
        (["2,5", "3.5"], [2.5, 3.5]),
    ],
)
def test_the_column_tells_its_decimal_mark(read, cells, amounts):
    assert read(*cells) == amounts


@pytest.mark.parametrize("cells", [["7", "1,000"], ["2,5", "1,000", "3.5"]])
def test_a_comma_that_may_be_either_is_refused(read, cells):
    with pytest.raises(nav.BadInput, match='line 3: "1,000" may mean 1000 or 1'):
        read(*cells)


def test_all_the_cells_that_are_no_numbers_are_named(read):
    with pytest.raises(nav.BadInput, match=r'(?s)line 2: "n/a".*line 4: "1,2,3"'):
        read("n/a", "1", "1,2,3")
