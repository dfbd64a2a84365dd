import shutil
import subprocess
import sys

import pytest

import navplanner as nav
from navplanner.streets.scenery.building import reading
from tests.streets.scenery.landscape import Landscape

BLOCK = """
x
  a         b
   1  e   f
        2
      h   g
  d         c   3
                  y
"""


def kinds(shapes):
    return sorted(shapes.kinds[kind] for kind in shapes.kind)


@pytest.mark.parametrize(
    ("tags", "kind"),
    [("leisure=park", "park"), ("landuse=forest", "wood"), ("natural=wood", "wood"), ("waterway=riverbank", "water"),
     ("highway=pedestrian area=yes", "square")],
)  # fmt: skip
def test_a_closed_way_is_an_area(tmp_path, tags, kind):
    assert Landscape(tmp_path, BLOCK, {"xy": "", "abcda": tags}).covered_by(kind) == "12"


@pytest.mark.parametrize(
    "way",
    [{"abcd": "leisure=park"}, {"abcda": "building=no"}, {"abcda": "building=yes location=underground"},
     {"aba": "leisure=park"}, {"abaa": "leisure=park"}, {"a": "natural=coastline"}, {"aa": "natural=coastline"},
     {"abcda": "highway=pedestrian"}],
)  # fmt: skip
def test_what_is_no_area(tmp_path, way):
    layers = Landscape(tmp_path, BLOCK, {"xy": ""} | way).scenery.layers
    assert kinds(layers["areas"]) == kinds(layers["buildings"]) == []


def test_a_building_has_its_courtyard(tmp_path):
    ways = {"xy": "", "abcda": "source=survey", "efghe": "source=survey"}
    block = Landscape(tmp_path, BLOCK, ways, [("building=yes", "abcda", "efghe")])
    assert block.covered_by("building", "buildings") == "1"


def test_a_cut_wood_is_closed_by_a_straight_line(tmp_path):
    wood = Landscape(tmp_path, BLOCK, {"xy": "", "abcd": "source=survey"}, [("natural=wood", "abcd missing", "")])
    assert wood.covered_by("wood") == "12"


def test_a_twisted_outline_keeps_both_halves(tmp_path):
    assert (
        kinds(Landscape(tmp_path, BLOCK, {"xy": "", "abdca": "leisure=park"}).scenery.layers["areas"]) == ["park"] * 2
    )


def test_lines_are_split_at_missing_nodes_and_those_underground_left_out(tmp_path):
    ways = {
        "xy": "", "abcde": "railway=rail", "ef": "railway=subway tunnel=yes", "fg": "railway=rail service=yard",
        "gh": "waterway=river", "he": "waterway=stream tunnel=culvert", "ah": "railway=abandoned",
    }  # fmt: skip
    lines = Landscape(tmp_path, BLOCK, ways, lost="c").scenery.layers["lines"]
    assert kinds(lines) == ["railway", "railway", "river", "siding"]


def test_a_district_is_named_once(tmp_path):
    ways = {"xy": "", "abcda": "place=suburb name=Old", "efghe": "leisure=park name=Green"}
    nodes = {"a": "place=suburb name=Old", "b": "place=town name=Big population=about", "c": "place=town"}
    scenery = Landscape(tmp_path, BLOCK, ways, nodes=nodes).scenery
    labels = scenery.layers["labels"]
    named = [(labels.kinds[kind], scenery.names[at]["name"]) for kind, at in zip(labels.kind, labels.name, strict=True)]
    assert sorted(named) == [("park", "Green"), ("suburb", "Old"), ("town", "Big")]


def test_a_map_of_one_ferry_has_scenery(tmp_path):
    assert kinds(Landscape(tmp_path, BLOCK, {"xy": "route=ferry"}).scenery.layers["roads"]) == ["ferry"]


def test_a_very_large_file_is_read_without_its_buildings(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES_WITH_BUILDINGS", 100)
    block = Landscape(tmp_path, BLOCK, {"xy": "", "abcda": "leisure=park", "efghe": "building=yes"})
    assert (block.covered_by("park"), block.covered_by("building", "buildings")) == ("12", "")


def test_only_the_first_page_reads_the_file(monaco_file, tmp_path):
    copy = shutil.copy(monaco_file, tmp_path)
    script = f"""
import sys, navplanner as nav
planner = nav.Planner.open({copy!r})
route = planner.route((43.7276, 7.4156), (43.7392, 7.4285))
assert not any("scenery.building" in name for name in sys.modules)
nav.save(route, {str(tmp_path / "page.html")!r})
print([name for name in ("navplanner.streets.scenery.building", "scipy.spatial") if name in sys.modules])
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    second = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True)
    assert second.stdout == "[]\n"
    assert '"scenery"' in (tmp_path / "page.html").read_text("utf-8")


def test_modes_share_the_scenery(tmp_path, monkeypatch):
    block = Landscape(tmp_path, BLOCK, {"xy": "", "abcda": "leisure=park"})
    assert nav.Planner.open(block.file, "car").scenario.prepared.scenery
    monkeypatch.delattr(reading, "read_scenery")
    assert kinds(nav.Planner.open(block.file, "foot").scenario.prepared.scenery.layers["areas"]) == ["park"]
