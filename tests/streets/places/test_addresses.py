from pathlib import Path

import pytest

from navplanner.errors import BadInput
from navplanner.streets.places.crossings import halves
from navplanner.streets.places.index import PlaceIndex
from navplanner.streets.places.typed_text import LONGEST_NAME, TypedText
from tests.streets.places.atlas import Atlas, east_north

CASES = Path(__file__).parents[2] / "cases/places"

# (street, number, town, postcode), each on a street of its own.
HOUSES = [
    ("West Smithfield", "12", "London", "EC1A 9JR"),
    ("Saint John's Lane", "28-32", "London", "EC1M 4BU"),
    ("Vesterbrogade", "20", "København", "1620"),
    ("H.C. Andersens Boulevard", "7A", "København", "1553"),
    ("Nørrebrogade", "45", "København", "2200"),
    ("Corso Vittorio Emanuele II", "12", "Torino", "10123"),
    ("Viale Virgilio", "3/A", "Torino", "10126"),
    ("Piazza San Carlo", "161", "Torino", "10123"),
    ("Via Giuseppe Garibaldi", "5", "Torino", "10122"),
    ("Via XX Settembre", "8", "Torino", "10121"),
    ("Karl-Marx-Straße", "101", "Berlin", "12043"),
    ("Straße des 17. Juni", "135", "Berlin", "10623"),
    ("Mannerheimintie", "14", "Helsinki", "00100"),
    ("улица Академика Королёва", "8 к2", "Москва", "129515"),
    ("2-я Новоостанкинская улица", "6", "Москва", "129075"),
    ("Rua de Santa Catarina", "112", "Porto", "4000-442"),
    ("Calle de Alcalá", "45", "Madrid", "28014"),
    ("Avenue du Général de Gaulle", "4bis", "Menton", "06500"),
    ("Kerkstraat", "12", "Amsterdam", "1017 GL"),
    ("Northeast 21st Avenue", "10373", "Portland", "97232"),
    ("Storgatan", "9", "Lund", "222 23"),
    ("解放路", "8号", "盐城市", "224000"),
    ("Adama Mickiewicza", "27/29", "Warszawa", "01-517"),
    ("Via Quattro Novembre", "12", "Sesto San Giovanni", "20099"),
    ("Goethestraße", "12", "Frankfurt am Main", "60311"),
    ("Avenida da Boavista", "1200", "Porto", "4100-113"),
    ("George Street", "12", "Sydney", "2000"),
]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    atlas = Atlas(tmp_path_factory.mktemp("world"))
    for row, (street, number, town, postcode) in enumerate(HOUSES):
        atlas.street(street, (0, 4000 * row), (500, 4000 * row))
        atlas.house(number, street, (100, 4000 * row + 10), town, postcode)
    return atlas.index()


@pytest.mark.parametrize(
    ("house", "texts"),
    [
        (
            0,
            "12 West Smithfield, London EC1A 9JR | Flat 2, 12 W Smithfield, London, EC1A9JR, UK | "
            "ec1a 9jr 12 west smithfield",
        ),
        (
            0,
            "2nd Floor 12 West Smithfield London | Acme Ltd, 12 West Smithfield, London | "
            "12 West Smithfield\nLondon\nEC1A",
        ),
        (1, "28-32 St John's Ln | 30 St. Johns Lane, London | 28 – 32 St John’s Lane | Unit 4B, 32 St John's Lane"),
        (
            2,
            "Vesterbrogade 20, 2. tv., 1620 København V | Vesterbrogade 20 st. th 1620 | "
            "Vesterbrog. 20, DK-1620 Kobenhavn",
        ),
        (3, "H. C. Andersens Blvd. 7A, 3. sal, 1553 København V, Danmark | HC Andersens Boulevard 7 a"),
        (4, "Noerrebrogade 45, 2200 Koebenhavn N | Norrebrogade 45 4. mf"),
        (5, "C.so Vittorio Emanuele II 12, 10123 Torino (TO) | Corso V. Emanuele II, 12 - 10123 Torino TO, Italia"),
        (6, "V.le Virgilio 3/A, Torino | viale virgilio, 3a torino to | V.le Virgilio n. 3 A, int. 4"),
        (7, "P.zza San Carlo 161, 10123 Torino TO | P.za S. Carlo, 161"),
        (8, "Via Garibaldi 5, Torino | Via G. Garibaldi, 5 10122 Torino | V. Garibaldi 5 | Via Garibladi 5"),
        (9, "Via XX Settembre 8 | Via 20 Settembre 8, Torino"),
        (
            10,
            "Karl-Marx-Str. 101, 12043 Berlin | karl marx strasse 101 berlin | 12043 Berlin, Karl-Marx-Str.101, 3. OG",
        ),
        (11, "Str. des 17. Juni 135, 10623 Berlin, Deutschland"),
        (12, "Mannerheimintie 14 B 23, 00100 Helsinki | 14 Mannerheimintie, Helsinki, 100 | Mannerheimint. 14"),
        (13, "129515, г. Москва, ул. Академика Королева, д. 8, корп. 2, кв. 15 | Москва ул Королёва 8к2"),
        (14, "ул. 2-я Новоостанкинская, 6 | Вторая Новоостанкинская ул., дом 6, Москва, Россия"),
        (15, "R. de Santa Catarina 112, 2º Esq., 4000-442 Porto | Rua Sta. Catarina, nº 112, Porto, Portugal"),
        (16, "C/ Alcalá, 45, 3º B, 28014 Madrid | Calle Alcala 45 Madrid España"),
        (17, "4 bis av. du Gén. de Gaulle, 06500 Menton | 4bis, avenue General de Gaulle 6500 MENTON CEDEX"),
        (18, "Kerkstraat 12, 1017 GL Amsterdam | Kerkstr. 12 1017GL Amsterdam, The Netherlands"),
        (
            19,
            "10373 NE 21st Ave #4, Portland, OR 97232-1234 | 10373 N.E. Twenty-First Avenue | "
            "Northeast 21st Avenue, 10373",
        ),
        (20, "Storgatan 9 lgh 1102, 222 23 Lund | Storgatan 9 22223 Lund"),
        (22, "ul. Adama Mickiewicza 27/29, Warszawa | ul. Mickiewicza 27/29 m 5, 01-517 Warszawa | 27/29, 01-517"),
        (23, "Via 4 Novembre 12, Sesto S. Giovanni | Via IV Novembre 12 | Rossi S.r.l. Via Quattro Novembre 12 20099"),
        (24, "Goethestr. 12, Frankfurt | Goethestr. 12 Frankfurt a. M. | Goethestr. 12, 60313 Frankfurt (Main)"),
        (25, "Av. da Boavista 1200, Porto | Avenida da Boavista, 1200 r/c Dto, Porto"),
        (26, "Unit 3/12 George St, Sydney | 3/12 George St Sydney NSW 2000 | 5-12 George St | Level 5/12 George St"),
        (21, "盐城市解放路8号 | 盐城 解放路 8号, 224000"),
    ],
)
def test_addresses_as_each_country_writes_them(world, house, texts):
    for text in texts.split(" | "):
        place = world.resolve(text)
        assert (east_north(place.point), place.precision) == ((100, 4000 * house + 10), "exact"), text
        assert world.find(text)[0] == place


@pytest.mark.parametrize(
    "text",
    [
        "12 West Smithfield, Berlin",
        "12 West Smithfield, Springfield",
        "12 West Smithfield, New London",
        "12 West Smithfield, Upper London",
        "12 West Smithfield, St London",
        "12 West Smithfield, E London",
        "12 West Smithfield London Colney",
        "12 West Smithfield, London N1 9GU",
        "12 West Smithfield, 12043",
        "12 East Smithfield, London",
        "12 Upper West Smithfield, London",
        "28 St John's Road, London",
        "Goethestr. 12, Frankfurt (Oder)",
        "Via Garibaldi 5, Garibaldi",
        "Via Roma 12, Novembre",
        "上海市解放路8号",
        "10373 NW 21st Ave",
        "10373 NE 22nd Ave",
        "Viale Garibaldi 5, Torino",
        "Corso Vittorio Emanuele III 12",
        "3-я Новоостанкинская улица, 6",
    ],
)
def test_another_street_or_town_is_never_the_answer(world, text):
    with pytest.raises(BadInput, match="No place"):
        world.resolve(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("12 West Smithfield, London", None),
        ("Acme Ltd, 12 West Smithfield, Holborn, London", 'The map cannot confirm "Acme Ltd", "Holborn".'),
        ("12 West Smithfield, London EC1A 9ZZ", 'The map cannot confirm "EC1A 9ZZ".'),
        ("Via Garibaldi 5", '"Via Garibaldi" was read as Via Giuseppe Garibaldi.'),
    ],
)
def test_what_was_not_taken_as_typed_is_said(world, text, note):
    assert world.resolve(text).note == note


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("220 West 59th Street, AB6 8LL", "220 West 59th Street"),
        ("220 West 59th Street, Ashby AB6 8LL", "220 West 59th Street"),
        ("Birkenweg 10e 12345 Ashby", "10e Birkenweg"),
        ("Birkenweg 10e Ashby", "10e Birkenweg"),
        ("Birkenweg 10e, 12345 Ashby, Germany", "10e Birkenweg"),
        ("350 5th Avenue, Ashby, NY 10118, USA", "350 5th Avenue"),
        ("350 5th Ave Apt 215", "350 5th Avenue"),
        ("350 Fifth Avenue", "350 5th Avenue"),
        ("12 2nd St", "12 Second Street"),
        ("W 59 St", "West 59th Street"),
        ("5th Avenue & Birkenweg", "5th Avenue & Birkenweg"),
        ("corner of Birkenweg and 5th, Ashby", "Birkenweg & 5th Avenue"),
        ("Birkenweg 52a", "52 a Birkenweg"),
        ("Birkenweg 50", "48-50 Birkenweg"),
        ("Muellerstr. 9", "9 Müllerstraße"),
        ("AB6 8LL", "AB6 8LL"),
        ("12345 Ashby", "12345"),
    ],
)
def test_forms(text, name):
    assert PlaceIndex.open(CASES / "forms.osm", None).resolve(text).label == name


@pytest.mark.parametrize(
    ("number", "point", "precision", "how"),
    [
        ("5", (300, 10), "interpolated", "between 1 and 9"),
        ("4", (150, -10), "interpolated", "between 2 and 10"),
        ("9b", (500, 10), "interpolated", "number 9"),
        ("13", (300, -10), "interpolated", "number 10"),
        ("200", (350, 0), "street", "High Street itself"),
    ],
)
def test_a_number_that_is_not_mapped(atlas, number, point, precision, how):
    atlas.street("High Street", (0, 0), (699, 0))
    for known, spot in {"1": (100, 10), "9": (500, 10), "2": (100, -10), "10": (300, -10)}.items():
        atlas.house(known, "High Street", spot)
    place = atlas.index().resolve(f"{number} High St")
    assert east_north(place.point) == pytest.approx(point, abs=1)
    assert (place.precision, place.label) == (precision, f"{number} High Street (approximate)")
    assert place.note == f"Number {number} is not mapped. This is {how}."


def test_a_flat_is_not_taken_for_the_house(atlas):
    atlas.street("High Street", (0, 0), (699, 0))
    atlas.house("2", "High Street", (100, 10))
    index = atlas.index()
    for text in ("Flat 2, 40 High Street", "40 High Street, 2", "2, 40 High Street", "40 High Street #2"):
        assert index.resolve(text).label == "40 High Street (approximate)"
    assert index.resolve("Flat 2, High Street").kind == "street"


def test_a_row_of_houses_takes_its_street_from_the_line_that_joins_it(atlas):
    atlas.street("High Street", (0, 0), (699, 0))
    atlas.node((100, 10), addr__housenumber="1")
    atlas.node((500, 10), addr__housenumber="41")
    atlas.way([(100, 10), (500, 10)], addr__interpolation="odd", addr__street="High Street")
    assert east_north(atlas.index().resolve("11 High Street").point) == (200, 10)


def test_an_address_may_use_any_name_of_its_street(atlas):
    atlas.street("Mannerheimintie", (0, 0), (699, 0), name__sv="Mannerheimvägen")
    atlas.house("5", "Mannerheimintie", (100, 10))
    atlas.house("7", "Mannerheimvägen", (200, 10))
    index = atlas.index()
    assert [east_north(index.resolve(text).point) for text in ("Mannerheimvägen 5", "Mannerheimintie 7")] == [
        (100, 10),
        (200, 10),
    ]


def test_an_address_counts_for_more_than_the_name_before_it(atlas):
    atlas.street("High Street", (0, 0), (699, 0))
    atlas.street("Mill Lane", (0, 900), (699, 900))
    atlas.house("12", "High Street", (100, 10), "Ashby")
    atlas.node((300, 910), amenity="pharmacy", name="Boots")
    index = atlas.index()
    assert index.resolve("Boots, 12 High Street, Ashby").label == "12 High Street"
    assert index.resolve("Boots, 90 High St, Ashby").label == "90 High Street (approximate)"
    assert index.resolve("Boots, 7 Mill Lane").label == "Boots"


def test_a_half_number_is_a_house_of_its_own(atlas):
    atlas.street("High Street", (0, 0), (699, 0))
    for number, east in {"2": 50, "9": 100, "9 1/2": 150, "11": 200}.items():
        atlas.house(number, "High Street", (east, 10))
    index = atlas.index()
    for text in ("9 1/2 High Street", "9½ High Street", "9-1/2 High St", "High Street 9 1/2"):
        assert index.resolve(text).label == "9 1/2 High Street"
    assert index.resolve("11 1/2 High Street").note == "Number 11 1/2 is not mapped. This is number 11."
    assert index.resolve("91 High Street").precision == "street"


def test_a_number_belongs_to_the_street_on_its_side_of_the_comma(atlas):
    atlas.street("High Street", (0, 0), (699, 0))
    atlas.street("Park Court", (100, 0), (100, 90))
    atlas.house("9", "High Street", (400, 10), "Ashby")
    atlas.house("9", "Park Court", (110, 80), "Ashby")
    index = atlas.index()
    assert index.resolve("Park Court, 9 High Street, Ashby").label == "9 High Street"
    assert index.resolve("Park Court, 9, Ashby").label == "9 Park Court"
    assert index.resolve("Shop 9, High Street, Ashby").label == "High Street"
    assert index.resolve("Post Office 9 High Street Ashby").label == "9 High Street"


def test_a_postal_district_binds(atlas):
    for north, code in ((0, "EC1A 9JR"), (3000, "SW1P 3PA")):
        atlas.street("High Street", (0, north), (699, north))
        atlas.house("9", "High Street", (100, north + 10), "London", code)
    index = atlas.index()
    for district, code in (("EC1", "EC1A 9JR"), ("SW1", "SW1P 3PA")):
        place = index.resolve(f"9 High Street, London {district}")
        assert (place.postcode, place.note) == (code, None)
    with pytest.raises(BadInput, match="postcode"):
        index.resolve("9 High Street, London N1")


def test_a_long_text_has_few_readings_as_a_crossing():
    assert len(list(halves(TypedText("x " * 150)))) <= LONGEST_NAME**2


def test_a_side_that_was_left_out_is_not_chosen(atlas):
    for side, east in (("West", -10), ("East", 10)):
        atlas.house("12", f"{side} 34th Street", (east, 0))
    with pytest.raises(BadInput, match="fits 2 places"):
        atlas.index().resolve("12 34th St")


def test_a_number_of_four_digits_is_no_postcode_and_no_number_is_none(atlas):
    atlas.street("Avenida Afonso Pena", (0, 0), (699, 0))
    index = atlas.index()
    for text in ("Av. Afonso Pena 4909, Campo Grande", "Av. Afonso Pena, 4909, Campo Grande"):
        assert index.resolve(text).label == "4909 Avenida Afonso Pena (approximate)"
    assert index.resolve("Av. Afonso Pena s/n").label == "Avenida Afonso Pena"


def test_a_chinese_street_one_character_away_is_another(atlas):
    atlas.street("朝阳南路", (0, 0), (699, 0))
    with pytest.raises(BadInput, match=r"(?s)Did you mean.*朝阳南路"):
        atlas.index().resolve("惠阳南路")


def test_no_street_or_number_is_taken_for_a_code(atlas):
    atlas.boundary("Suomi", [999], "2", **{"ISO3166-1": "FI"})
    atlas.house("14-20", "Fredrikinkatu", (0, 0), "Helsinki", "00120")
    atlas.house("14-20", "Bulevardi", (900, 0), "Helsinki", "00120")
    atlas.house("1", "Fabianinkatu", (0, 900), "Helsinki", "00014")
    assert atlas.index().resolve("Fredrikinkatu 14-20, 00120 Helsinki").label == "14-20 Fredrikinkatu"
