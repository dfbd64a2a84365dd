import pytest

from navplanner.streets.scenery.building import layers
from navplanner.streets.scenery.building.reading import read_scenery
from tests.streets.scenery.landscape import COAST, Landscape, kinds_at, polygons

TOWN = dict.fromkeys(["wx", "xz", "zy"], "")
# The land is to the north of a to f, and g to j is an island.
SHORE = """
    w                    x
              1
    y                    z
a       b  c      d  e        f
              2
        j   i
          3          4
        g   h
"""
ISLAND = {"ghijg": COAST}


@pytest.mark.parametrize(
    "coast",
    [["abcdef"], ["def", "abc", "cd"], ["abc", "def"], ["abc", "dc", "def"], ["bcde"], ["abcdef", "bcd"]],
    ids=["whole", "in pieces", "with a gap", "partly reversed", "ending inside the map", "doubled"],
)
def test_the_sea_lies_to_the_right_of_the_coast(tmp_path, coast):
    ways = TOWN | ISLAND | dict.fromkeys(coast, COAST) | {"gh": ""}
    assert Landscape(tmp_path, SHORE, ways).covered_by("sea") == "24"


def test_a_coast_that_lacks_nodes_is_joined_up(tmp_path):
    ways = TOWN | ISLAND | {"abcdef": COAST, "gh": ""}
    assert Landscape(tmp_path, SHORE, ways, lost="c").covered_by("sea") == "24"


def test_the_sea_crosses_the_antimeridian(tmp_path):
    ways = TOWN | ISLAND | {"abcdef": COAST, "gh": ""}
    assert Landscape(tmp_path, SHORE, ways, at=(-16.8, 179.988)).covered_by("sea") == "24"


@pytest.mark.parametrize("coast", [{"fedcba": COAST}, ISLAND, {"cd": COAST}, {"dc": COAST}, {}])
def test_a_wrong_or_stray_coast_floods_no_town(tmp_path, coast):
    assert "1" not in Landscape(tmp_path, SHORE, TOWN | coast).covered_by("sea")


def test_an_island_is_framed_whole_however_few_its_roads(tmp_path):
    drawing = (
        "d" + " " * 30 + "c\n" + "\n" * 9 + "  1            xy           2    3" + "\n" * 10 + "a" + " " * 30 + "b"
    )
    assert Landscape(tmp_path, drawing, {"abcda": COAST, "xy": ""}).covered_by("sea") == "3"


def test_a_bridge_does_not_dry_a_strait(tmp_path):
    drawing = """
    w   b     c   y
      1    2    3
    x   m  n  o   z

        a     d
    """
    ways = {"wx": "", "yz": "", "amb": COAST, "cod": COAST, "xmnoz": "highway=primary bridge=yes"}
    assert Landscape(tmp_path, drawing, ways).covered_by("sea") == "2"


LAKE = """
    w                         x
        a                 b
          1  e         f
               2 i   j
                   3
                 l   k
             h         g
        d                 c  4
    y                         z
"""


@pytest.mark.parametrize(
    ("tags", "ways"), [("natural=water", {}), ("", {"abc": "natural=water"})], ids=["tagged", "tagged on its way"]
)
def test_a_lake_has_an_island_with_a_pond(tmp_path, tags, ways):
    rings = dict.fromkeys(["abc", "adc", "efghe", "ijkli"], "source=survey") | ways
    lake = Landscape(tmp_path, LAKE, TOWN | rings, [(tags, "abc adc ijkli", "efghe")])
    assert lake.covered_by("water") == "13"


def test_an_outline_with_the_lakes_own_tags_does_not_fill_its_island(tmp_path):
    ways = TOWN | {"abcda": "natural=water", "efghe": "source=survey"}
    assert Landscape(tmp_path, LAKE, ways, [("natural=water", "abcda", "efghe")]).covered_by("water") == "1"


RIVER = """
    w                   x
              1
a         b                 c
              2
d         e                 f
              3
    y                   z
"""


def test_a_river_that_the_extract_cuts_runs_between_its_banks(tmp_path):
    ways = {"wx": "", "yz": "", "abc": "source=survey", "def": "source=survey"}
    assert Landscape(tmp_path, RIVER, ways, [("natural=water", "abc def missing", "")]).covered_by("water") == "2"


@pytest.mark.parametrize("shore", ["abcdef", "fedcba"])
def test_a_lake_with_one_shore_lies_away_from_the_town(tmp_path, shore):
    ways = TOWN | {shore: "source=survey", "ghijg": "source=survey", "gh": ""}
    lake = Landscape(tmp_path, SHORE, ways, [("natural=water", f"{shore} missing", "ghijg")])
    assert lake.covered_by("water") == "24"


def test_one_bank_between_two_towns_floods_neither(tmp_path):
    ways = {"wx": "", "yz": "", "abc": "source=survey"}
    assert Landscape(tmp_path, RIVER, ways, [("natural=water", "abc missing", "")]).covered_by("water") == ""


def test_monaco_has_its_harbour_and_keeps_it_when_cut_into_tiles(monaco, monaco_file, monkeypatch):
    def sea(scenery):
        areas = scenery.layers["areas"]
        return [area for area, kind in zip(polygons(areas), areas.kind, strict=True) if areas.kinds[kind] == "sea"]

    monkeypatch.setattr(layers, "MAX_AREA_POINTS", 10**6)
    whole = read_scenery(monaco_file)
    monkeypatch.setattr(layers, "MAX_AREA_POINTS", 200)
    tiled = read_scenery(monaco_file)
    for scenery in whole, tiled:
        assert all("sea" in kinds_at(scenery, point) for point in [(43.7350, 7.4250), (43.72, 7.47)])
        assert not any("sea" in kinds_at(scenery, point) for point in [(43.7311, 7.4239), (43.76, 7.36)])
    assert len(sea(tiled)) > len(sea(whole)) + 10
    assert sum(area.area for area in sea(tiled)) == pytest.approx(sum(area.area for area in sea(whole)))
