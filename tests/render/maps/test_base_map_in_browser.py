"""The base map's scripts on a bare Leaflet map."""

import pytest

from navplanner.render.maps.base_map import base_map, streets_to_draw
from navplanner.render.maps.page import BASE_MAP, Page
from tests.browser import HOSTILE, painted
from tests.streets.scenery.landscape import Landscape

LAND, WATER, PARK, BUILDING = [245, 243, 238], [170, 212, 239], [205, 232, 191], [229, 225, 217]
GROUND = ".leaflet-tile-pane canvas"
START = """
async function start(data) {
  const map = L.map(document.querySelector("main"), { center: [0, 0], zoom: 2, zoomSnap: 0, maxZoom: 20 });
  const base = new OfflineMap().addTo(map);
  base.show(await unpack(data));
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    window.written += text;
    fillText.call(this, text, ...place);
  };
  Object.assign(window, { map, base, addScale, speak });
  document.body.append(element("div", { class: "np-panel" }));
}
"""
COLOUR_AT = """([canvas, point]) => {
  canvas = document.querySelector(canvas);
  const [{ x, y }, box] = [map.latLngToContainerPoint(point), canvas.getBoundingClientRect()];
  return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data.slice(0, 3)];
}"""


@pytest.fixture
def draw(visit, tmp_path):
    def draw(planner, without=()):
        data = base_map(planner.scenario, streets_to_draw(planner.scenario, None), "en")
        script, file = tmp_path / "start.js", tmp_path / "page.html"
        script.write_text(START)
        file.write_text(Page((*BASE_MAP, script), {key: data[key] for key in data.keys() - without}).html(), "utf-8")
        return visit(file.as_uri())

    return draw


def look(page, point, zoom):
    """All the text that is written in this view."""
    view = "([point, zoom]) => (map.setView(point, zoom, { animate: false }), written = '', base.relabel(), written)"
    return page.evaluate(view, [point, zoom])


def colour_at(page, point, zoom):
    look(page, point, zoom)
    return page.evaluate(COLOUR_AT, [GROUND, point])


@pytest.fixture(params=[(0.0, 0.0), (-16.8, 179.995)], ids=["", "across the antimeridian"])
def resort(tmp_path, request):
    drawing = """
  w      v       x
   i   j   m   n
    1        2   4
   l   k   p   o
  y    q         z
a                    b
         3
"""
    ways = {
        "wv": "highway=primary name=West", "vx": "highway=primary name=East", "yz": "highway=footway name=Promenade",
        "ab": "natural=coastline", "ijkli": "leisure=park name=Green", "mnopm": {"building": "yes", "name": "Hall"},
    }  # fmt: skip
    return Landscape(tmp_path, drawing, ways, nodes={"k": "place=town name=Seaton"}, at=request.param)


def near(resort, mark):
    """On the same copy of the world as the streets."""
    lat, lon = resort[mark]
    return lat, lon + 360 * round((resort.planner().network.boxes.origin_lon - lon) / 360)


def test_the_ground_is_painted_and_buildings_show_from_close_by(draw, resort):
    page = draw(resort.planner())
    assert [colour_at(page, near(resort, mark), 16) for mark in "1234"] == [PARK, BUILDING, WATER, LAND]
    assert colour_at(page, near(resort, "2"), 14) == LAND


def test_names_come_with_the_zoom(draw, resort):
    page, middle = draw(resort.planner()), near(resort, "k")
    assert look(page, middle, 11) == "Seaton"
    assert all(name in look(page, middle, 16) for name in ("Seaton", "West", "East", "Green", "Hall"))
    assert "Promenade" in look(page, near(resort, "q"), 17)


def test_a_route_names_the_streets_under_it(draw, resort):
    page = draw(resort.planner())
    assert "West" not in look(page, near(resort, "v"), 12.9) + look(page, near(resort, "v"), 11)
    page.evaluate("points => void L.polyline(points, { isRoute: true }).addTo(map)", [near(resort, at) for at in "wv"])
    written = look(page, near(resort, "v"), 13.75)
    assert written.count("West") == 1
    assert look(page, near(resort, "v"), 17).count("West") == 1


def test_the_readmes_route_has_its_streets_named(draw, monaco, route):
    page = draw(monaco)
    page.evaluate("points => void L.polyline(points, { isRoute: true }).addTo(map)", route.coordinates.tolist())
    written = look(page, (43.7335, 7.4220), 15.5)
    assert all(name in written for name in ("Boulevard Albert 1er", "Avenue d'Ostende", "Tunnel Rocher Palais"))


def test_a_name_stays_text(draw, tmp_path):
    street = Landscape(tmp_path, "a         b", {"ab": {"highway": "primary", "name": HOSTILE}})
    assert HOSTILE in look(draw(street.planner()), (0, 0.0045), 17)


def test_the_streets_alone_are_enough(draw, resort):
    page = draw(resort.planner(), without={"scenery", "closed_roads", "names", "name", "is_tunnel"})
    assert look(page, near(resort, "v"), 16) == ""
    assert colour_at(page, near(resort, "3"), 16) == LAND != colour_at(page, near(resort, "v"), 16)
    page.evaluate("base.show(null)")
    assert painted(page.locator(GROUND)) == 0


@pytest.mark.parametrize(("units", "text", "metres"), [("metric", "200 米", 200), ("imperial", "500 ft", 152.4)])
def test_the_scale_bar_is_as_long_as_it_says(draw, tmp_path, units, text, metres):
    page = draw(Landscape(tmp_path, "a  b", {"ab": ""}).planner())
    look(page, (0, 0), 16)
    page.evaluate("units => (speak({ '{} m': '{} 米' }), void addScale(map, units))", units)
    bar = page.locator(".leaflet-control-scale-line")
    assert bar.inner_text() == text
    assert bar.bounding_box()["width"] == pytest.approx(metres / (40_075_017 / 256 / 2**16), abs=1)
