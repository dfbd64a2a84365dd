"""Programs written for OSRM, with nothing changed but the address."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
import routingpy
from xstatic.pkg import leaflet

from tests.browser import chromium
from tests.server.serving import CASINO, HILL, STADIUM, serving

ROUTING_MACHINE = Path(__file__).parents[3] / "node_modules/leaflet-routing-machine/dist/leaflet-routing-machine.js"
PLAN = """([serviceUrl, points]) => new Promise((resolve) => {
  window.control ??= L.Routing.control({ serviceUrl }).addTo(L.map("map").setView(points[0], 14));
  control.once("routesfound", ({ routes: [route] }) => resolve({
    metres: route.summary.totalDistance, points: route.coordinates.length, texts: route.instructions.map((i) => i.text),
  }));
  control.once("routingerror", ({ error }) => resolve(error.message));
  control.setWaypoints(points);
})"""


def test_routingpy(server, monaco):
    client, points = routingpy.OSRM(base_url=server.url), [STADIUM[::-1], HILL[::-1], CASINO[::-1]]
    expected = monaco.route(STADIUM, CASINO, via=[HILL])
    for style in ("polyline", "polyline6", "geojson"):
        route = client.directions(points, geometries=style, overview="full", steps=True, radiuses=[100] * 3)
        assert (route.distance, route.duration) == pytest.approx((expected.distance_m, expected.duration_s), abs=1)
        assert route.geometry == pytest.approx(expected.coordinates[:, ::-1], abs=1e-5)
    assert len(client.directions(points[::2], alternatives=True)) >= 1
    table = client.matrix(points, sources=[0])
    assert table.distances == pytest.approx(monaco.matrix([STADIUM], [STADIUM, HILL, CASINO]).distance_m, abs=0.1)
    with pytest.raises(routingpy.exceptions.RouterApiError, match="NoSegment"):
        client.directions([(0, 0), points[0]])


@pytest.fixture
def other_site(tmp_path):
    (tmp_path / "index.html").write_text('<meta charset="utf-8"><div id="map" style="height: 600px"></div>')
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


@pytest.mark.skipif(not ROUTING_MACHINE.exists(), reason="Needs: npm install --no-save leaflet-routing-machine")
def test_leaflet_routing_machine(monaco_file, monaco, other_site):
    with serving(monaco_file, "--allow-origin", f"{other_site}/") as server, chromium() as browser:
        page, faults = browser.new_page(), []
        page.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda route: route.abort())
        page.on("pageerror", faults.append)
        page.goto(other_site)
        for script in (Path(leaflet.BASE_DIR, "leaflet.js"), ROUTING_MACHINE):
            page.add_script_tag(path=script)
        # The second plan sends back the hints of the first.
        for origin, *via, destination in ([STADIUM, CASINO], [STADIUM, HILL, CASINO]):
            shown = page.evaluate(PLAN, [f"{server.url}/route/v1", [origin, *via, destination]])
            expected = monaco.route(origin, destination, via)
            assert shown["metres"] == pytest.approx(expected.distance_m, abs=0.1)
            assert shown["points"] >= len(expected.coordinates)
            assert shown["texts"][0] == "Head northeast on Avenue des Castelans"
            assert any("take the 2nd exit" in text for text in shown["texts"])
            assert not any("undefined" in text or "{" in text for text in shown["texts"])
            assert "Avenue des Castelans" in page.inner_text(".leaflet-routing-alt")
        assert faults == []
