import pytest

from tests.streets.places.atlas import east_north, lat_lon


@pytest.mark.parametrize("name", ["Stade Louis II", "Rue Grimaldi", "Boulevard du Larvotto", "Musée Océanographique"])
def test_suggestions_keep_coming_at_every_keystroke(monaco, name):
    point = monaco.find(name)[0].point
    for length in range(1, len(name) + 1):
        names = [place.name for place in monaco.find(name[:length], 6, near=point)]
        assert names, name[:length]
        assert name in names or length <= name.index(" ") + 1, name[:length]


def test_an_address_is_suggested_before_it_is_finished(atlas):
    for north, town in ((0, "Ashby"), (9000, "Bexley")):
        atlas.street("Mill Lane", (0, north), (500, north))
        atlas.house("5", "Mill Lane", (100, north + 10), town)
    index = atlas.index()
    text = "5 Mill Lane, Bexley"
    for length in range(3, len(text) + 1):
        assert index.find(text[:length])[0].name == "5 Mill Lane", text[:length]
    assert index.find("5 Mill Lane, B")[0].town == "Bexley"


def test_namesakes_come_nearest_first_and_can_be_told_apart(atlas):
    for east, street in ((0, "Mill Lane"), (2000, "High Street")):
        atlas.street(street, (east, 0), (east, 300))
        atlas.node((east + 10, 100), amenity="cafe", name="Joe's Diner")
    index = atlas.index()
    for text in ("Joe", "Joe's D", "Joe's Diner", "cafe"):
        assert [place.near for place in index.find(text, near=lat_lon(1900, 0))] == ["High Street", "Mill Lane"]
        assert [place.near for place in index.find(text, near=lat_lon(100, 0))] == ["Mill Lane", "High Street"]
    assert east_north(index.resolve("Joe's Diner, High Street").point) == (2010, 100)


def test_a_kind_lists_places_with_no_name_too(atlas):
    atlas.node((0, 0), amenity="fuel", name="Esso")
    atlas.node((900, 0), amenity="fuel")
    atlas.node((1800, 0), amenity="fuel", access="private")
    index = atlas.index()
    for text in ("fuel", "Petrol stations", "gas station"):
        assert [place.name for place in index.find(text)] == ["Esso", "Fuel"]
