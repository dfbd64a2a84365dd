import pickle
import re

import folium
import numpy as np
import pytest
import shapely
from folium.plugins import HeatMap

import navplanner as nav
from navplanner.render.maps import base_map
from tests.browser import HOSTILE, is_in_view, painted


def test_own_layers_work_offline_beside_hostile_names(visit, hostile_route, tmp_path):
    canvas = nav.draw_map(hostile_route)
    assert isinstance(canvas, folium.Map)
    folium.Marker(hostile_route.coordinates[1].tolist(), popup="My depot").add_to(canvas)
    folium.GeoJson(hostile_route).add_to(canvas)
    canvas.get_root().render()  # rendering twice must not draw twice
    canvas.save(tmp_path / "map.html")
    page = visit((tmp_path / "map.html").as_uri())
    assert HOSTILE in page.inner_text(".np-step") and page.locator(".np-panel").count() == 1
    assert page.locator("img.leaflet-marker-icon").evaluate("image => image.naturalWidth") == 25
    page.click("img.leaflet-marker-icon")
    assert "My depot" in page.inner_text(".leaflet-popup")


def test_a_notebook_shows_the_same_map(visit, route, tmp_path):
    cell = f"<meta charset=utf-8><p class=np-panel>Out[1]</p>{nav.draw_map(route)._repr_html_()}"
    (tmp_path / "notebook.html").write_text(cell, "utf-8")
    frame = visit((tmp_path / "notebook.html").as_uri()).frame_locator("iframe")
    assert frame.locator(".np-step .np-text").first.inner_text().startswith(route.steps[0].instruction)
    frame.locator("[aria-busy=false]").wait_for()
    assert painted(frame.locator(".leaflet-tile-pane canvas")) > 50_000


def test_a_view_chosen_in_folium_stays(visit, route, tmp_path):
    canvas = nav.draw_map(route)
    canvas.fit_bounds([(43.76, 7.46), (43.77, 7.48)])
    canvas.save(tmp_path / "map.html")
    page = visit((tmp_path / "map.html").as_uri())
    assert page.evaluate(f"{canvas.get_name()}.getCenter().lng") == pytest.approx(7.47, abs=1e-3)


def test_only_folium_icons_link_to_other_hosts(route):
    canvas = nav.draw_map(route)
    assert "<script src" not in canvas.get_root().render()
    folium.Marker((43.73, 7.42), icon=folium.Icon(color="red")).add_to(canvas)
    assert "awesome-markers.js" in canvas.get_root().render()


def test_what_cannot_be_drawn_is_refused(maze):
    for results, message in [((), "nothing to draw"), ((maze,), "street map"), ((3,), "not a result")]:
        with pytest.raises(nav.BadInput, match=message):
            nav.draw_map(*results)


def opened(visit, canvas, tmp_path, **view):
    canvas.save(tmp_path / "map.html")
    return visit((tmp_path / "map.html").as_uri(), **view)


def test_a_saved_page_is_the_saved_folium_map(route, tmp_path):
    nav.save(route, tmp_path / "page.html")
    pages = (tmp_path / "page.html").read_text("utf-8"), nav.draw_map(route).get_root().render()
    assert len({re.sub("[0-9a-f]{32}", "", page) for page in pages}) == 1


def test_results_are_layers_whose_bounds_fit_the_view(visit, monaco, route, ends, tmp_path):
    reach = monaco.reach(ends[0], [1])
    canvas = nav.draw_map(route, reach)
    band, line = (child for child in canvas._children.values() if isinstance(child, folium.GeoJson))
    assert np.array(line.data["features"][0]["geometry"]["coordinates"])[:, ::-1] == pytest.approx(
        route.coordinates, abs=1e-6
    )
    assert band.data["features"][0]["geometry"]["type"] == "MultiPolygon"
    shapes = shapely.union_all([shapely.LineString(route.coordinates[:, ::-1]), *reach.polygons])
    (south, west), (north, east) = canvas.get_bounds()
    assert (west, south, east, north) == pytest.approx(shapes.bounds, abs=1e-3)
    canvas.fit_bounds(canvas.get_bounds())
    page = opened(visit, canvas, tmp_path)
    assert all(is_in_view(page, pin) for pin in page.locator(".np-pin").all())


def test_own_layers_lie_on_top(visit, monaco, route, ends, tmp_path):
    canvas = nav.draw_map(route, monaco.reach(ends[0], [9]))
    folium.PolyLine(route.coordinates.tolist(), weight=3, popup="Mine", className="mine").add_to(canvas)
    folium.CircleMarker((43.7345, 7.4180), popup="In the band", className="spot").add_to(canvas)
    page = opened(visit, canvas, tmp_path)
    page.wait_for_function("document.querySelector('.leaflet-overlay-pane path')")
    for point, text in ((route.coordinates[len(route.coordinates) // 2], "Mine"), ((43.7345, 7.41802), "In the band")):
        box = page.locator(".leaflet-container").bounding_box()
        spot = page.evaluate(f"{canvas.get_name()}.latLngToContainerPoint({list(map(float, point))})")
        page.mouse.click(box["x"] + spot["x"] + 10 * (text != "Mine"), box["y"] + spot["y"])
        page.locator(".leaflet-popup").get_by_text(text).wait_for()


@pytest.mark.parametrize("has_own_control", [False, True])
def test_one_control_lists_everything(visit, hostile_route, tmp_path, has_own_control):
    canvas = nav.draw_map(hostile_route, hostile_route)
    canvas.get_root().render()
    if has_own_control:
        folium.LayerControl(position="topleft").add_to(canvas)
    folium.FeatureGroup("Depots").add_to(canvas)
    page = opened(visit, canvas, tmp_path)
    page.hover(".leaflet-control-layers")
    names = [name.strip() for name in page.locator(".leaflet-control-layers label").all_inner_texts()]
    assert names[:3] == ["Streets (offline)", "CyclOSM", "OpenTopoMap"] and names[5:] == ["Depots"]
    assert HOSTILE in names[3] + names[4]
    for at in (0, 1):
        page.locator(".leaflet-control-layers-overlays input").nth(at).uncheck()
    assert page.locator(".np-route, .np-pin, .np-step").count() == 0


def test_a_second_control_of_your_own_follows_the_layers_too(visit, route, tmp_path):
    canvas = nav.draw_map(route)
    for part in (folium.LayerControl(), folium.FeatureGroup("Depots"), folium.LayerControl()):
        part.add_to(canvas)
    controls = opened(visit, canvas, tmp_path).locator(".leaflet-control-layers")
    assert ["Depots" in text for text in controls.all_text_contents()] == [True, True]


def test_a_map_can_be_pickled(route):
    canvas = nav.draw_map(route)
    pages = (each.get_root().render() for each in (pickle.loads(pickle.dumps(canvas)), canvas))
    assert len({re.sub("[0-9a-f]{32}", "", page) for page in pages}) == 1


def test_bands_are_packed_and_keep_every_ring(visit, monaco, ends, tmp_path):
    canvas = nav.draw_map(monaco.reach(ends[0], [2, 9]))
    (layer,) = (child for child in canvas._children.values() if isinstance(child, folium.GeoJson))
    bands = [shapely.geometry.shape(each["geometry"]) for each in layer.data["features"][:2]]
    assert layer.size_bytes < 8 * shapely.get_num_coordinates(bands).sum()
    areas = f"{layer.get_name()}.getLayers().filter((each) => each instanceof L.Polygon)"
    drawn = opened(visit, canvas, tmp_path).evaluate(f"{areas}.map((area) => area.toGeoJSON().geometry)")
    assert shapely.equals_exact(list(map(shapely.geometry.shape, drawn)), bands, 1e-7).tolist() == [True, True]


def test_scenery_gives_way_to_large_results(monaco, ends, monkeypatch):
    monkeypatch.setattr(base_map, "MAX_BYTES", 200_000)
    alone, with_reach = (
        nav.draw_map(each).get_root().render() for each in (monaco, monaco.reach(ends[0], range(1, 9)))
    )
    assert len(with_reach) == pytest.approx(len(alone), abs=10_000)


def test_an_add_on_that_fails_takes_no_other_with_it(browser, route, tmp_path):
    canvas = nav.draw_map(route)
    square = {"type": "Feature", "id": "a", "geometry": shapely.box(7.42, 43.73, 7.425, 43.735).__geo_interface__}
    areas = {"type": "FeatureCollection", "features": [square | {"properties": {}}]}
    folium.Choropleth(areas, data={"a": 1, "b": 5}, key_on="feature.id", name="Rents").add_to(canvas)
    HeatMap([(43.73, 7.42)], name="Heat").add_to(canvas)
    folium.Marker((43.7323, 7.4187)).add_to(folium.FeatureGroup("Depots").add_to(canvas))
    canvas.save(tmp_path / "map.html")
    with browser.new_page() as page:
        page.route("http*://**", lambda request: request.abort())
        page.goto((tmp_path / "map.html").as_uri())
        page.wait_for_selector(".np-panel[aria-busy=false]")
        names = [name.strip() for name in page.locator(".leaflet-control-layers-overlays label").all_text_contents()]
        assert names[1:] == ["Rents", "Depots"] and page.locator("img.leaflet-marker-icon").count() == 1
        assert "could not be drawn" in page.inner_text("[role=alert]")


def test_a_title_pushes_nothing_off_the_screen(visit, route, tmp_path):
    canvas = nav.draw_map(route)
    canvas.get_root().html.add_child(folium.Element("<h3>Title</h3>"))
    page = opened(visit, canvas, tmp_path)
    title, rest = (page.locator(part).bounding_box() for part in ("body > h3", ".np-page"))
    assert 0 < title["y"] < rest["y"] and rest["y"] + rest["height"] == pytest.approx(800, abs=1)


def test_paper_shows_the_view_chosen_in_folium_and_no_buttons(visit, route, tmp_path):
    canvas = nav.draw_map(route)
    folium.Marker((43.7515, 7.4380)).add_to(canvas)
    folium.LayerControl(position="bottomleft").add_to(canvas)
    canvas.fit_bounds(canvas.get_bounds())
    page = opened(visit, canvas, tmp_path)
    page.emulate_media(media="print")
    page.wait_for_selector(".np-paper")
    marker, frame = (page.locator(part).bounding_box() for part in ("img.leaflet-marker-icon", ".np-map"))
    assert marker["y"] >= frame["y"] and is_in_view(page, page.locator(".np-pin .np-start"))
    assert page.locator(".leaflet-control-layers:visible, .leaflet-bar:visible").count() == 0
