"""A column that holds part of the address is never ignored in silence."""

from functools import partial

import pandas as pd
import pytest

import navplanner as nav
from navplanner.render.text.sheet_text import sheet_summary
from navplanner.streets.inputs.points import listed_points

HOUSES = {"Ashby": (47.0, "8400"), "Bexley": (47.05, "8500")}


@pytest.fixture(scope="module")
def planner(tmp_path_factory):
    """Each town has a Mill Lane, and Ashby a Long Road too."""
    nodes, ways = [], []
    for at, (town, (lat, code)) in zip((10, 20), HOUSES.items(), strict=True):
        house = {"addr:housenumber": 9, "addr:street": "Mill Lane", "addr:city": town, "addr:postcode": code}
        spots = [(0, 9.0, {}), (0, 9.01, {}), (0.0002, 9.002, house), (0.001, 9.005, {"place": "town", "name": town})]
        for number, (north, lon, tags) in enumerate(spots, at):
            listed = "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())
            nodes.append(f'<node id="{number}" lat="{lat + north}" lon="{lon}">{listed}</node>')
    for number, (one, other, name) in enumerate(
        [(10, 11, "Mill Lane"), (20, 21, "Mill Lane"), (10, 20, "Long Road")], 1
    ):
        tags = f'<tag k="highway" v="residential"/><tag k="name" v="{name}"/>'
        ways.append(f'<way id="{number}"><nd ref="{one}"/><nd ref="{other}"/>{tags}</way>')
    file = tmp_path_factory.mktemp("towns") / "towns.osm"
    file.write_text(f'<osm version="0.6">{"".join(nodes + ways)}</osm>')
    return nav.Planner.open(file)


def test_the_reading_is_said(written, caplog):
    nav.read_stops(written("Navn,Billing Address,Shipping Address,By,Tlf\nA,1 Long Road,9 Mill Lane,Ashby,1"))
    assert caplog.messages[0].endswith(
        'Took the shipping address, and no other. Read "Navn" as label, "Shipping Address" as address, "By" as town. '
        'Not part of the address: "Billing Address", "Tlf".'
    )
    listed_points(pd.DataFrame({"id": [1], "address": ["9 Mill Lane"], "Linn": ["Ashby"]}))
    assert caplog.messages[1].endswith('Not part of the address: "Linn".')


@pytest.mark.parametrize("text", ["name,lat,lon,address,kg\nA,1,2,B,3", "name,place\nA,B", "Corn Market\nMill Lane"])
def test_plain_tables_are_quiet(written, caplog, text):
    nav.read_stops(written(text))
    nav.read_stops("data/stops.csv")
    assert not caplog.messages


@pytest.mark.parametrize(
    ("text", "column", "title"),
    [
        ("id,address,{}\nA,9 Mill Lane,Bexley", "Linn", "city"),
        ("address,{}\n9 Mill Lane,Bexley", "Linn", "city"),
        ("id,address,{}\nA,9 Mill Lane,Bexley", "Location", "city"),
        ("id,Delivery Address,{}\nA,9 Mill Lane,Bexley", "Customer City", "shipping city"),
        ("id,address,{}\nA,9 Mill Lane,8500", "Indeks", "postcode"),
        ("id,street,{},city\nA,Mill Lane,9,Bexley", "Maja", "house number"),
        ("id,{},city\nA,9 Mill Lane,Bexley", "Aadress", "address"),
    ],
)
def test_a_part_under_an_unknown_title_is_refused_and_the_advice_works(planner, written, text, column, title):
    file = written(text.format(column))
    frame = pd.read_csv(file)
    tables = nav.read_stops(file), frame, frame.to_dict("records")
    for use in (lambda: planner.locate(file), *(partial(planner.matrix, table) for table in tables)):
        with pytest.raises(nav.BadInput, match=f'"{column}" holds .* Call it "{title}" to use it, or "note"'):
            use()
    (row,) = planner.locate(written(text.format(title))).rows
    assert (row.place.name, row.place.town, row.precision) == ("9 Mill Lane", "Bexley", "exact")
    planner.locate(written(text.format("note")))


@pytest.mark.parametrize(
    "text",
    [
        'id,address,Depot\nA,"9 Mill Lane, Bexley",Ashby',
        "id,address,Depot,city\nA,9 Mill Lane,Ashby,Bexley",
        "id,address,Boxes,city\nA,9 Mill Lane,4,Bexley",
        "id,Billing City,Shipping Address,Shipping Zip\nA,Ashby,9 Mill Lane,8500",
    ],
)
def test_a_column_that_adds_nothing_is_let_be(planner, written, text):
    assert planner.locate(written(text)).rows[0].place.town == "Bexley"


def test_only_a_door_is_exact(planner, written):
    sheet = planner.locate(written("street,city,zip\n9 Mill Lane,Ashby,\nMill Lane,Ashby,\n,Ashby,\n,,8500"))
    assert [row.precision for row in sheet.rows] == ["exact", "street", "town", "postcode"]
    assert sheet_summary(sheet).endswith("1 exact, 1 only to the street, 1 only to the town, 1 only to the postcode.")


def test_a_bad_row_among_dicts_does_not_hide_an_unread_column(planner):
    rows = [{"address": address, "Zone": "Bexley"} for address in ("#REF!", "9 Mill Lane")]
    with pytest.raises(nav.BadInput, match='"Zone" holds towns'):
        planner.matrix(rows, errors="coerce")
