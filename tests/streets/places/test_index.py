import pickle
import random
import subprocess
import sys
from xml.sax.saxutils import quoteattr

import pytest

from navplanner.errors import BadInput
from navplanner.streets.places.index import PlaceIndex
from navplanner.streets.places.place import AmbiguousPlace
from navplanner.support.cache import file_digest

# (name, other tags), each on a node a kilometre north of the last.
SPOTS = [
    ("Café de l'Opéra", {"amenity": "cafe", "alt_name": "Chez Zoé;Le Foyer"}),
    ("Große Straße Apotheke", {}),
    ("Łódź Fabryczna", {}),
    ("Красная площадь", {"name:en": "Red Square", "name:etymology": "Beauty"}),
    ("人民医院", {"name:zh-Hant": "人民醫院"}),
    ("中山东路小学", {}),
    ("第一中学", {}),
    ("渋谷スクランブル交差点", {}),
    ("مَسْجِد النور", {}),
    ("Terminal 1", {}),
    ("Northeast Glisan Market", {}),
    ("Hôtel de Paris", {}),
    ("Bakery Sol", {}),
    ("Newtown", {"place": "village"}),
    ("Museum of Maps", {"tourism": "museum"}),
    ("Museum of Maps", {"highway": "bus_stop"}),
    ("", {"addr:street": "Harbour Street", "addr:housenumber": "12"}),
    ("", {"addr:street": "Harbour Street", "addr:housenumber": "14a;16"}),
    ("", {"addr:street": "5th Avenue", "addr:housenumber": "12"}),
    ("", {"addr:street": "解放路", "addr:housenumber": "8号"}),
    ("Bakery Sol", {"addr:city": "Oldtown"}),
]


def tags(pairs):
    return "".join(f"<tag k={quoteattr(key)} v={quoteattr(value)}/>" for key, value in pairs.items() if value)


def node(number, lat, lon, pairs=None):
    return f'<node id="{number}" lat="{lat}" lon="{lon}">{tags(pairs or {})}</node>'


def way(number, nodes, pairs):
    refs = "".join(f'<nd ref="{ref}"/>' for ref in nodes)
    return f'<way id="{number}">{refs}{tags(pairs)}</way>'


def index_of(folder, items):
    path = folder / "map.osm"
    path.write_text(f'<osm version="0.6">{"".join(items)}</osm>', encoding="utf-8")
    return PlaceIndex.open(path, None)


@pytest.fixture(scope="module")
def spots(tmp_path_factory):
    nodes = [node(n + 1, n / 100, 0, {"name": name, **more}) for n, (name, more) in enumerate(SPOTS)]
    return index_of(tmp_path_factory.mktemp("spots"), nodes)


@pytest.fixture(scope="module")
def sample(monaco_file):
    return PlaceIndex.open(monaco_file, None)


@pytest.mark.parametrize(
    ("text", "osm"),
    [
        ("Stade Louis II", "way/49209155"),
        ("stade luis ii", "way/49209155"),
        ("Casino de Monte Carlo", "way/161769674"),
        ("casino montecarlo", "way/161769674"),
        ("Monte-Carlo Casino", "way/161769674"),
        ("Casino de Monte Carlo, 98000 Monaco, Monaco", "way/161769674"),
        ("oceanographic museum", "way/23715051"),
        ("Palais Princier", "relation/393226"),
    ],
)
def test_places_in_monaco(sample, text, osm):
    assert sample.resolve(text).osm == osm
    assert sample.find(text)[0].osm == osm


def test_a_kind_of_place_outranks_a_shop_of_that_name(sample):
    assert sample.find("casino")[0].name == "Casino de Monte Carlo"
    with pytest.raises(AmbiguousPlace):
        sample.resolve("casino")


def test_distant_namesakes_are_listed_and_a_town_chooses_between_them(sample):
    with pytest.raises(AmbiguousPlace, match="Cap-d'Ail") as raised:
        sample.resolve("Avenue de la Gare")
    candidates = pickle.loads(pickle.dumps(raised.value)).candidates
    assert len(candidates) == 2
    for place in candidates:
        assert sample.resolve(f"av. de la gare, {place.town}") == place


@pytest.mark.parametrize(
    ("text", "spot"),
    [
        ("CAFE DE L’OPERA", 0),
        ("Cafe\u0301 de l'Ope\u0301ra", 0),
        ("cafe de lopear", 0),
        ("Cafe d l'Opera", 0),
        ("le foyer", 0),
        ("grosse str. apotheke", 1),
        ("lodz fabryczna", 2),
        ("площадь красная", 3),
        ("Красная плошадь", 3),
        ("red sq", 3),
        ("人民醫院", 4),
        ("人民医园", 4),
        ("中山东路", 5),
        ("スクランブル交差点", 7),
        ("مسجد النور", 8),
        ("terminal１", 9),
        ("NE Glisan Market", 10),
        ("Nortehast Glisan Market", 10),
        ("Bakery Sol, Newtown", 12),
        ("Museum of Maps", 14),
        ("12 Harbour Street", 16),
        ("Harbour St 12", 16),
        ("Harbour Street, No. 12", 16),
        ("12 Harbor Street", 16),
        ("14 A Harbour Street", 17),
        ("Harbour Street 16", 17),
        ("12 5th Ave", 18),
        ("解放路8号", 19),
        ("Bakery Sol, Oldtown", 20),
    ],
)
def test_ways_to_write_a_name(spots, text, spot):
    assert spots.resolve(text).point == (pytest.approx(spot / 100), 0)


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("Terminal 2", "Terminal 1"),
        ("5 12th Avenue", "Try another"),
        ("Northwest Glisan Market", "Northeast Glisan Market"),
        ("中山西路小学", "中山东路小学"),
        ("第二中学", "第一中学"),
        ("Paris", "Hôtel de Paris"),
        ("Museum of Maps, Atlantis", "Museum of Maps"),
        ("Beauty", "Try another"),
        ("?!", "Try another"),
    ],
)
def test_a_near_miss_is_suggested_but_not_chosen(spots, text, suggestion):
    with pytest.raises(BadInput, match=f"(?s)No place.*{suggestion}"):
        spots.resolve(text)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("shuffled", [False, True])
def test_streets_and_areas_in_any_order_with_any_ids(tmp_path, sign, shuffled):
    # Long Road bends through a right angle in 20 pieces, one of which names a missing node.
    corners = [(0, n / 100) for n in range(10)] + [(n / 100, 0.1) for n in range(11)]
    square = [(1, 1), (1, 1.002), (1.002, 1.002), (1.002, 1)]
    items = [node(sign * (n + 1), *point) for n, point in enumerate(corners + square)]
    road = {"highway": "primary", "name": "Long Road"}
    items += [way(sign * n, [sign * n, *[999] * (n == 5), sign * (n + 1)], road) for n in range(1, 21)]
    items += [
        way(sign * 30, [sign * n for n in (22, 23, 24, 25, 22)], {}),
        way(sign * 31, [998, 999], {"name": "Lost Lane", "highway": "path"}),
        f'<relation id="1"><member type="way" ref="{sign * 30}" role="outer"/>'
        f'<member type="way" ref="77" role="outer"/>'
        f"{tags({'type': 'multipolygon', 'name': 'Palace'})}</relation>",
        node(sign * 40, 2, 2, {"addr:housenumber": "7"}),
        f'<relation id="2"><member type="node" ref="{sign * 40}" role="house"/>'
        f"{tags({'type': 'associatedStreet', 'name': 'Long Road'})}</relation>",
    ]
    if shuffled:
        random.Random(1).shuffle(items)
    index = index_of(tmp_path, items)
    assert len(index) == 3
    lat, lon = index.resolve("Long Road").point
    assert (lat == 0 and lon > 0.05) or (lon == pytest.approx(0.1) and lat < 0.05)
    assert index.resolve("Palace").point == pytest.approx((1.001, 1.001), abs=3e-4)
    assert index.resolve("7 Long Road").point == (2, 2)


def test_areas_across_the_antimeridian_and_large_ones(tmp_path):
    hut = [(0, 179.9995), (0, -179.9995), (0.001, -179.9995), (0.001, 179.9995)]
    lake = [(1, 1), (1, 1.1), (1.1, 1.1), (1.1, 1)]
    items = [node(n + 1, *point) for n, point in enumerate(hut + lake)]
    items += [way(1, [1, 2, 3, 4, 1], {"name": "Hut"}), way(2, [5, 6, 7, 8, 5], {"name": "Lake"})]
    index = index_of(tmp_path, items)
    assert abs(index.resolve("Hut").lon) == pytest.approx(180, abs=0.001)
    assert index.resolve("Lake").point in lake


def test_street_pieces_of_a_graph():
    names = ["High Street", "High Street", None, "Mill Lane;B12", "Mill Lane"]
    index = PlaceIndex.of_streets(names, [0, 0.002, 0, 1, 2], [0, 0, 0, 0, 0])
    assert index.resolve("high st").lat in (0, 0.002)
    assert index.resolve("B12").__geo_interface__["geometry"] == {"type": "Point", "coordinates": (0, 1)}
    assert len(index.find("Mill Lane")) == 2
    spans = PlaceIndex.of_streets(["Motorway"] * 2, [[0, 0.05, 0.1], [0.1, 0.15, 0.2]], [[0] * 3] * 2)
    assert spans.resolve("motorway").point == pytest.approx((0.1, 0), abs=0.001)


def test_a_map_without_names(tmp_path):
    for index in (index_of(tmp_path, [node(1, 0, 0)]), PlaceIndex.of_streets([], [], [])):
        assert index.find("anything at all") == []
        with pytest.raises(BadInput, match="No place"):
            index.resolve("anything, at all")


def test_a_cached_index_needs_neither_the_map_nor_heavy_imports(monaco_file, sample):
    digest = file_digest(monaco_file)
    PlaceIndex.open(monaco_file, digest)
    script = (
        "import sys; from navplanner.streets.places.index import PlaceIndex;"
        f"print(PlaceIndex.open('gone.osm', '{digest}').resolve('stade luis ii').point);"
        "print({'numba', 'scipy', 'osmium'} & set(sys.modules))"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert output.splitlines() == [str(sample.resolve("Stade Louis II").point), "set()"]


def test_random_text_is_a_place_or_bad_input(sample):
    chance, found = random.Random(1), 0
    pieces = ["rue", "Grimaldi", "Monaco", "casino", "de", "12", ",", ",", "路", "\0", "\ud800", "²", "(", "x" * 200]
    for _ in range(200):
        text = " ".join(chance.choices(pieces, k=chance.randint(0, 5)))
        try:
            found += sample.resolve(text) == sample.find(text)[0]
        except BadInput:
            continue
    assert found > 5
