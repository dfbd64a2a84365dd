import pytest

import navplanner as nav
from tests.browser import PHONE
from tests.conftest import DATA
from tests.server.serving import serving

ENDS = (43.7350, 7.4215), (43.7446, 7.4009)


@pytest.fixture(scope="module")
def climb(monaco_file):
    return nav.Planner.open(monaco_file, "bike", elevation=DATA / "monaco-elevation.tif").route(*ENDS)


def test_the_profile_fits_a_phone_in_the_units_of_the_page(visit, climb, tmp_path):
    nav.save(climb, tmp_path / "route.html", units="imperial")
    page = visit((tmp_path / "route.html").as_uri(), PHONE)
    assert page.inner_text(".np-heights p") == f"Ascent {climb.ascent_m / 0.3048:,.0f} ft, descent 0 ft"
    assert page.locator(".np-heights-levels span").all_inner_texts()[-2:] == ["500 ft", "0 ft"]
    chart = page.locator(".np-heights svg").bounding_box()
    assert 250 < chart["width"] < PHONE["viewport"]["width"] - chart["x"]


def test_no_profile_without_elevation(visit, monaco, tmp_path):
    nav.save(monaco.route(*ENDS), tmp_path / "route.html")
    assert visit((tmp_path / "route.html").as_uri()).locator(".np-heights").count() == 0


def test_the_planning_page_and_the_api(visit, climb, monaco_file):
    with serving(monaco_file, "--mode", "bike", "--elevation", DATA / "monaco-elevation.tif") as server:
        reply = server.ask("route", *ENDS, profile="bike")
        page = visit(server.url + "/?mode=bike&stop=43.7350,7.4215&stop=43.7446,7.4009")
        assert page.inner_text(".np-heights p") == f"Ascent {climb.ascent_m:.0f} m, descent 0 m"
    assert reply["routes"][0]["duration"] == pytest.approx(climb.duration_s, abs=1)
