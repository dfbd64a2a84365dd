"""Frames and results with many rows, as pages."""

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import shapely

import navplanner as nav
from navplanner.render.maps.scene import Scene
from navplanner.render.text.wording import Wording
from tests.browser import HOSTILE, PHONE, painted

STADE, CASINO, NOWHERE = (43.7276, 7.4156), (43.7392, 7.4280), (10.0, 10.0)
LOW, HIGH = (0xBD, 0xDF, 0x26), (0x44, 0x01, 0x54)


@pytest.fixture(scope="module")
def homes(monaco):
    return monaco.places("address")


@pytest.fixture
def draw(visit, tmp_path):
    def draw(*results, screen=None, **options):
        nav.save(results, tmp_path / "page.html", **options)
        return visit((tmp_path / "page.html").as_uri(), *[screen] * bool(screen))

    return draw


def described(*results, colour=None):
    return Scene(results, Wording(), colour=colour).description()


def frame_of(shapes, **columns):
    return gpd.GeoDataFrame(columns, geometry=shapes, crs=4326)


def on_screen(page, lat, lon):
    return page.locator(".folium-map").evaluate(
        """(node, point) => {
          const [{ x, y }, box] = [window[node.id].latLngToContainerPoint(point), node.getBoundingClientRect()];
          return [x + box.x, y + box.y];
        }""",
        [lat, lon],
    )


def told_at(page, x, y):
    page.mouse.move(x, y)
    return " ".join(" ".join(page.locator(".np-told:visible").all_inner_texts()).split())


def test_points_in_any_crs_are_coloured_told_of_and_printed(draw, monaco):
    points = shapely.points([STADE[::-1], CASINO[::-1]])
    frame = frame_of([*points, None], name=[HOSTILE, "b", "c"], **{HOSTILE: [1, 2, 3]}).to_crs(2154)
    page = draw(monaco, frame, color=HOSTILE)
    assert page.locator("h1").inner_text() == HOSTILE
    assert "no place on the map: 1." in page.locator(".np-legend").inner_text()
    assert painted(page.locator(".np-values"), LOW) > 30
    assert told_at(page, *on_screen(page, *STADE)) == f"{HOSTILE} 1"
    assert told_at(page, 800, 30) == ""
    page.mouse.down()
    page.mouse.move(760, 50, steps=4)
    page.wait_for_timeout(100)
    page.mouse.up()
    assert told_at(page, *on_screen(page, *CASINO)) == "b 2"
    page.emulate_media(media="print")
    page.wait_for_selector(".np-paper")
    assert page.locator(".np-legend svg").first.is_visible() and painted(page.locator(".np-values"), LOW) > 30


def test_a_tooltip_lies_beside_its_point(draw):
    page = draw(frame_of(shapely.points([STADE[::-1], CASINO[::-1]]), name=["west", "east"], value=[1, 2]))
    x, y = on_screen(page, *CASINO)
    assert told_at(page, x, y).startswith("east")
    box = page.locator(".np-told:visible").bounding_box()
    assert box["x"] + box["width"] < x and box["y"] + box["height"] / 2 == pytest.approx(y, abs=3)


def test_both_directions_of_a_street_show(draw):
    east = shapely.LineString([(7.41, 43.73), (7.42, 43.73)])
    page = draw(frame_of([east, east.reverse()], id=["east", "west"], load=[1, 50]))
    assert 1000 < painted(page.locator(".np-values"), LOW) < painted(page.locator(".np-values"), HIGH)
    x, y = on_screen(page, 43.73, 7.415)
    assert (told_at(page, x, y + 4), told_at(page, x, y - 6)) == ("east 1", "west 50")


def test_the_smallest_area_is_on_top_and_holes_are_empty(draw):
    outer = shapely.box(0, 0, 4, 4) - shapely.box(2.5, 2.5, 3.5, 3.5)
    page = draw(frame_of([shapely.box(1, 1, 2, 2), outer], name=["in", "out"]), colour=[True, None])
    told = [told_at(page, *on_screen(page, at, at)) for at in (1.5, 0.5, 3)]
    assert told == ["in yes", "out No value", ""]


def test_a_tap_tells_the_time_to_the_nearest(draw, monaco):
    nearest = monaco.nearest({"home": STADE, "lost": NOWHERE}, {"casino": CASINO}, k=2, errors="coerce")
    page = draw(nearest, screen=PHONE, language="de")
    page.touchscreen.tap(*on_screen(page, *STADE))
    minutes = f"{nearest.duration_s[0, 0] / 60:.3g}".replace(".", ",")
    assert page.locator(".np-told:visible").inner_text().split() == ["home", minutes, "Min.", "→", "casino"]
    assert all(text in page.locator(".np-panel").inner_text() for text in ("Reisezeit", "Einrichtungen", "lost"))


def test_each_result_has_its_usual_colour(monaco, homes):
    def shown(*results, **options):
        return [(table["title"], table["keys"][0]["shape"]) for table in described(*results, **options)["tables"]]

    few, many = monaco.routes(homes[:5], CASINO), monaco.routes([STADE] * 120, CASINO)
    assert shown(few) == shown(many, colour="duration_s") == [("Travel time", "line")]
    assert shown(many) == shown(few, colour="load") == shown(few.street_load()) == [("Street load", "line")]
    assert shown(monaco.routes([STADE] * 2001, CASINO), colour="distance_m") == [("Distance", "dot")]
    assert shown(few.to_frame()) == [("Travel time", "dot")]
    assert shown(homes) == [("Places", "dot")]
    assert shown(pd.DataFrame([STADE], columns=["lat", "lon"])) == [("Points", "dot")]
    nearest = monaco.nearest(homes[:5], "pharmacy", minimize="distance")
    assert shown(nearest) == [("Distance", "dot"), ("Facilities", "dot")]
    assert shown(nearest, colour=nearest.duration_s)[0] == ("Value", "dot")


def test_many_reaches_in_metres(draw, monaco):
    reaches = monaco.reach([STADE, CASINO, NOWHERE], metres=[300, 600], errors="coerce")
    page = draw(reaches)
    assert page.locator(".np-key").all_inner_texts() == ["300 m", "600 m"]
    assert page.title() == "Reach from any of the points · By car · along the streets"
    assert page.locator(".np-legend li").inner_text().split() == ["Origins", "2"]
    assert [key["label"] for key in described(reaches, colour="metres")["tables"][0]["keys"]] == ["300 m", "600 m"]


def test_a_series_goes_by_its_index_and_one_column_has_one_scale():
    frame = frame_of(shapely.points([(7, 43), (8, 44)]), value=[1, 2]).set_axis(["a", "b"])
    scene = described(frame, colour=pd.Series({"b": 5, "z": 1}))
    assert [key["label"] for key in scene["tables"][0]["keys"]] == ["5", "No value"]
    assert "Values that match no row: 1." in scene["notes"]
    first, second = described(frame, frame.assign(value=[2, 3]), colour="value")["tables"]
    assert [key["colour"] for key in first["keys"]] == [key["colour"] for key in second["keys"]]


def test_shapes_with_too_many_corners_are_simplified_and_say_so():
    x = np.linspace(7, 8, 700_000)
    (table,) = described(frame_of([shapely.linestrings(x, 43 + np.sin(x))]))["tables"]
    assert table["notes"] == ["Shapes are simplified by up to 1 m."]


def test_bad_input(monaco, homes, route, tmp_path):
    for results, options, message in [
        (homes, {"colour": "red"}, 'no column "red".*name, kind'),
        (homes, {"colour": [1, 2]}, "one value for each"),
        (homes, {"colour": pd.Series([1, 2])}, "index"),
        (homes, {"colour": "name", "color": "name"}, "not both"),
        (route, {"colour": "name"}, "Only a table"),
        (homes[:0], {}, "nothing to draw"),
        (pd.DataFrame({"a": [1]}), {}, "needs a geometry"),
        (homes.to_crs(3857).set_crs(None, allow_override=True), {}, "set_crs"),
    ]:
        with pytest.raises(nav.BadInput, match=message):
            nav.draw_map(results, **options)
    with pytest.raises(nav.BadInput, match="Only a page"):
        nav.save(homes, tmp_path / "homes.csv", colour="kind")
    assert described(monaco, homes[:0])["tables"][0]["notes"] == ["The table has no rows."]


def test_a_matrix_with_bad_rows(draw, monaco):
    page = draw(monaco.matrix([STADE, (np.nan, np.nan), CASINO, NOWHERE, "Xyzzy Plugh"], errors="coerce"))
    assert page.locator(".np-pin").count() == 2
    assert "no place on the map: 3." in page.locator(".np-panel").inner_text()
    page.get_by_text("Not on the map").first.click()


def test_own_costs_and_closures_by_name(draw, monaco, ends):
    planner = monaco.avoiding(streets="Boulevard Albert 1er").with_costs(monaco.streets()["length"] / 1e4)
    page = draw(planner.route(*ends))
    assert page.locator(".np-closed").count() == 1
    assert all(text in page.locator(".np-panel").inner_text() for text in ("Cost 0.", "the costs that were given"))
    text = draw(planner.compare(*ends, ["dijkstra"])).locator(".np-replay").inner_text()
    assert "sum of the costs" in text and "Cost is metres" not in text


def test_fifty_thousand_points_fit_a_page(monaco, tmp_path):
    random = np.random.default_rng(0)
    frame = frame_of(shapely.points(random.normal(STADE[::-1], 0.05, (50_000, 2))), wait_s=random.pareto(2, 50_000))
    nav.save([monaco, frame], tmp_path / "page.html", colour="wait_s")
    assert (tmp_path / "page.html").stat().st_size < 2_000_000
