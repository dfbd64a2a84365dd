import re

import pytest

from navplanner.errors import BadInput
from navplanner.streets.places.index import PlaceIndex
from navplanner.streets.places.place import AmbiguousPlace
from tests.streets.places.atlas import box, east_north
from tests.streets.places.test_addresses import CASES


@pytest.fixture(scope="module")
def two_towns():
    return PlaceIndex.open(CASES / "two-towns.osm", None)


@pytest.mark.parametrize(
    "text", ["9 Mill Lane, Bexley", "Bexley Mill Lane 9", "9 Mill Lane, Bexley, UT, 84001", "9 Mill Lane, Bexly"]
)
def test_a_number_in_another_town_is_not_the_answer(two_towns, text):
    place = two_towns.resolve(text)
    assert (place.town, place.label) == ("Bexley", "9 Mill Lane (approximate)")
    assert place.lon > 9.039
    assert "only in Ashby" in place.note


def test_a_place_in_another_town_is_offered_but_not_chosen(two_towns):
    with pytest.raises(BadInput, match=r"(?s)in that town.*Corn Market \(marketplace, Ashby"):
        two_towns.resolve("Corn Market, Bexley")


@pytest.mark.parametrize("text", ["5 Mill Lane", "7 Mill Lane", "Mill Lane", "Mill Lane & Long Road"])
def test_all_the_advice_in_a_message_works(two_towns, text):
    with pytest.raises(AmbiguousPlace) as raised:
        two_towns.resolve(text)
    advice, *lines = str(raised.value).splitlines()
    assert two_towns.resolve(re.search('as in "(.*)"', advice)[1]).point in [
        each.point for each in raised.value.candidates
    ]
    assert [two_towns.resolve(line) for line in lines] == list(raised.value.candidates)


def test_a_town_is_not_advised_where_it_would_not_help(atlas):
    atlas.node((0, 500), place="town", name="Ashby")
    for east in (0, 2000):
        atlas.node((east, 0), amenity="cafe", name="Joe's")
    with pytest.raises(AmbiguousPlace, match=r"places\. Give one of these lines"):
        atlas.index().resolve("Joe's")


def test_a_boundary_counts_for_more_than_the_nearest_node(atlas):
    atlas.boundary("Ashby", [atlas.way(box(-100, -500, 3000, 500))])
    atlas.node((0, 100), place="town", name="Ashby")
    atlas.node((3200, 100), place="town", name="Bexley")
    atlas.street("Edge Road", (2700, 0), (2900, 0))
    index = atlas.index()
    assert index.resolve("Edge Road, Ashby").town == "Ashby"
    with pytest.raises(BadInput, match="in that town"):
        index.resolve("Edge Road, Bexley")


def test_boundaries_that_the_edge_of_the_map_cuts_still_part_towns(atlas):
    west, east = (atlas.way([(at, -3000), (at, 3000)]) for at in (1000, 5000))
    for name, ways in {"Ashby": [west, 999], "Bexley": [west, east], "Carlton": [east, 998]}.items():
        atlas.boundary(name, ways)
    for at in (0, 5500):
        atlas.street("Mill Lane", (at, 0), (at, 400))
    index = atlas.index()
    assert [east_north(index.resolve(f"Mill Lane, {town}").point)[0] for town in ("Ashby", "Carlton")] == [0, 5500]


def test_a_village_is_not_in_the_city_beside_it_unless_its_postcode_says_so(atlas):
    atlas.node((0, 0), place="city", name="Bexley")
    atlas.node((8000, 0), place="village", name="Ashby")
    atlas.street("Mill Lane", (8000, 100), (8300, 100))
    atlas.house("9", "Mill Lane", (8100, 110), "Ashby", "12345")
    index = atlas.index()
    with pytest.raises(BadInput, match="in that town"):
        index.resolve("9 Mill Lane, Bexley")
    assert index.resolve("9 Mill Lane, Bexley 12345").note == 'The map cannot confirm "Bexley".'
    assert index.resolve("9 Mill Lane, Ashby, Bexley").precision == "exact"


def test_a_long_street_is_met_in_the_town_or_postcode_that_was_given(atlas):
    atlas.street("Long Road", (0, 0), (6000, 0))
    for number, east, town, postcode in (("1", 100, "Ashby", "11111"), ("901", 5900, "Bexley", "22222")):
        atlas.house(number, "Long Road", (east, 10), town, postcode)
    index = atlas.index()
    for text in ("Long Road, Bexley", "Long Road 22222", "1 Long Road, Bexley", "1 Long Road, 22222"):
        assert east_north(index.resolve(text).point)[0] > 3000, text
    assert index.resolve("Bexley").kind == "town"


def test_a_postcode_from_a_boundary_binds(atlas):
    for west, code in ((0, "11111"), (5000, "22222")):
        atlas.boundary(
            "", [atlas.way(box(west - 500, -500, west + 500, 500))], "", boundary="postal_code", postal_code=code
        )
        atlas.street("Mill Lane", (west, 0), (west, 300))
    index = atlas.index()
    assert [east_north(index.resolve(text).point)[0] for text in ("Mill Lane, 11111", "22222")] == [0, 5000]


def test_another_country_is_refused(atlas):
    atlas.house("9", "Mill Lane", (0, 0), "London", addr__country="GB")
    index = atlas.index()
    assert index.resolve("9 Mill Lane, London, England").note is None
    with pytest.raises(BadInput, match="country"):
        index.resolve("9 Mill Lane, London, Canada")


def test_a_map_that_names_no_town_takes_the_word_of_the_text_and_says_so(atlas):
    atlas.street("Mill Lane", (0, 0), (0, 300))
    assert atlas.index().resolve("Mill Lane, Portland, OR").note == 'The map cannot confirm "Portland", "OR".'


@pytest.mark.parametrize(
    ("second", "is_one"),
    [([(3000, 20), (3500, 20)], True), ([(900, 1000), (900, 1400)], True), ([(3000, 1500), (3000, 1900)], False)],
)
def test_the_pieces_of_a_street_in_one_town(atlas, second, is_one):
    atlas.node((0, 500), place="town", name="Ashby")
    atlas.street("Mill Lane", (0, 0), (800, 0))
    atlas.street("Mill Lane", *second)
    assert len(atlas.index().find("Mill Lane")) == (1 if is_one else 2)


def test_a_town_after_a_comma_is_no_word_of_a_name_in_another(atlas):
    atlas.node((0, 0), amenity="cafe", name="Bean", addr__city="Ashby")
    atlas.node((9000, 0), amenity="cafe", name="Ashby Cafe", addr__city="Bexley")
    atlas.node((9000, 900), amenity="school", name="Saint Mary, Ashby", addr__city="Bexley")
    index = atlas.index()
    assert index.resolve("cafe, Ashby").name == "Bean"
    assert index.resolve("Cafe Ashby").name == "Ashby Cafe"
    assert index.resolve("Saint Mary, Ashby").kind == "school"


def test_two_names_for_one_cut_boundary_are_not_its_two_sides(atlas):
    border = atlas.way([(1000, -3000), (1000, 3000)])
    atlas.boundary("London", [border, 999], "6")
    atlas.boundary("City of London", [border, 999], "6", short_name="London")
    atlas.house("9", "Mill Lane", (0, 0), "London")
    assert atlas.index().resolve("9 Mill Lane, City of London").label == "9 Mill Lane"


def test_a_city_after_an_unknown_town_may_be_its_province(atlas):
    atlas.node((0, 100), place="city", name="Madrid")
    atlas.node((300, 10), amenity="cafe", name="Lisboa")
    atlas.house("12", "Calle Mayor", (0, 0), "Madrid", "28013")
    index = atlas.index()
    for text in (
        "Calle Mayor 12, Alcorcón, Madrid",
        "Calle Mayor 12, 28921 Alcorcón (Madrid)",
        "Calle Mayor 12, Lisboa",
    ):
        with pytest.raises(BadInput, match="in that town"):
            index.resolve(text)
    for text in ("Calle Mayor 12, Sol, 28013 Madrid", "Acme SL, Calle Mayor 12, Madrid"):
        assert index.resolve(text).precision == "exact"
