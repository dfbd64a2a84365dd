"""A saved page in the reader's hands, and on paper."""

import re

import numpy as np
import pytest
import shapely

from tests.browser import PHONE, centre, is_in_view
from tests.streets.sketch import Sketch

ROUTE_BLUE = (0x14, 0x63, 0xD8)


def shows_both_ends(page):
    return all(is_in_view(page, page.locator(f".np-pin .np-{end}")) for end in ("start", "end"))


def test_turning_a_phone_keeps_the_route(show, route):
    page = show(route, screen=PHONE)
    for width, height in ((740, 380), (380, 740)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert shows_both_ends(page)


def test_a_control_shows_the_whole_route_again(show, route):
    page = show(route)
    page.locator(".np-step").last.click()
    assert not shows_both_ends(page)
    page.get_by_role("button", name="Show everything").click()
    assert shows_both_ends(page)


def test_the_sheet_follows_a_finger(show, route):
    page = show(route, screen=PHONE)
    touch, (x, y) = page.context.new_cdp_session(page), centre(page.locator(".np-fold"))
    for kind, rise in (("touchStart", 0), ("touchMove", 60), ("touchMove", 150), ("touchEnd", None)):
        points = [] if rise is None else [{"x": x, "y": y - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function(
        "(y) => Math.abs(document.querySelector('.np-fold').getBoundingClientRect().y + 13 - y) < 3", arg=y - 150
    )


def test_directions_can_be_selected(show, route):
    page = show(route)
    first, last = (page.locator(".np-step .np-text").nth(at).bounding_box() for at in (0, 1))
    page.mouse.move(first["x"] + 1, first["y"] + 5)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"], last["y"] + last["height"] - 5, steps=4)
    page.mouse.up()
    assert route.steps[0].instruction[1:] in page.evaluate("getSelection().toString()")
    assert page.locator("[aria-current]").count() == 0


def test_paper_gets_the_whole_route_and_every_step_numbered(show, monaco, stops):
    pdfium = pytest.importorskip("pypdfium2")
    trip = monaco.trip(stops)
    page = show(trip)
    page.locator(".np-step").nth(3).click()
    before = centre(page.locator(".np-pin .np-start"))
    sheets = pdfium.PdfDocument(page.pdf(format="A4"))
    text = " ".join(" ".join(sheet.get_textpage().get_text_range() for sheet in sheets).split())
    assert len(trip.route.steps) > 60
    assert all(step.instruction in text for step in trip.route.steps)
    assert {str(number + 1) for number in range(len(trip.route.steps))} <= set(re.findall(r"\d+", text))
    # The map takes the top 390 points of the first sheet.
    on_map = sheets[0].get_textpage().get_text_bounded(bottom=sheets[0].get_height() - 390)
    assert set("12345678") <= set(on_map)
    picture = np.array(sheets[0].render().to_pil().convert("RGB"), int)[:390]
    assert (np.abs(picture - ROUTE_BLUE).sum(axis=2) < 30).sum() > 300
    assert centre(page.locator(".np-pin .np-start")) == pytest.approx(before, abs=2)


def test_a_turned_sheet_has_the_key_beside_the_map(show, monaco, ends):
    pdfium = pytest.importorskip("pypdfium2")
    route = monaco.avoiding(areas=[shapely.box(7.420, 43.735, 7.421, 43.736)]).route(*ends)
    sheets = pdfium.PdfDocument(show(route).pdf(format="A4", landscape=True))
    assert "Closed" in sheets[0].get_textpage().get_text_bounded(left=540)
    text = " ".join(" ".join(sheet.get_textpage().get_text_range() for sheet in sheets).split())
    assert all(step.instruction in text for step in route.steps)


def marks(page):
    return {pin.inner_text(): pin.get_attribute("title") for pin in page.locator(".np-pin").all()}


def test_the_pins_are_those_of_the_chosen_route(show, monaco, ends, route):
    page = show([route, monaco.route(*reversed(ends)), monaco.route(ends[1], "Grimaldi Forum")])
    for at, (start, end) in enumerate([ends, ends[::-1], (ends[1], "Grimaldi Forum")]):
        page.locator(".np-choice").nth(at).click()
        assert marks(page) == {"A": start, "B": end}


def test_hiding_the_chosen_route_chooses_another(show, monaco, ends):
    first, second, *_ = routes = monaco.alternatives(*ends)
    page = show(routes)
    page.hover(".leaflet-control-layers")
    page.locator(".leaflet-control-layers-overlays input").first.uncheck()
    assert marks(page) == dict(zip("AB", ends, strict=True))
    assert page.locator(".np-step .np-text").all_inner_texts() == [step.instruction for step in second.steps]
    page.locator(".np-choice").first.click()
    assert page.locator(".np-step .np-text").all_inner_texts() == [step.instruction for step in first.steps]
    assert page.locator(".leaflet-control-layers-overlays input").first.is_checked()


def test_close_pins_can_each_be_clicked(show, monaco, route, ends):
    near = [tuple(point) for point in route.coordinates[[2, 4]].tolist()]
    page = show(monaco.route(*ends, via=near))
    for mark in "A12":
        pin = page.locator(".np-pin .np-badge").get_by_text(mark, exact=True)
        assert pin.evaluate("(pin, [x, y]) => document.elementFromPoint(x, y) === pin", centre(pin))
    pin.click()
    page.wait_for_selector(".leaflet-popup")


def test_a_closed_way_shows_over_a_route_that_uses_it(show, monaco, ends, route):
    way = monaco.graph.edges[route.edges[len(route.edges) // 2]]["osmid"]
    page = show([route, monaco.avoiding(ways=[way]).route(*ends)])
    height = "(line) => Number(line.closest('.leaflet-pane').style.zIndex)"
    assert page.locator(".np-closed").evaluate(height) > page.locator(".np-route").evaluate(height)


def test_streets_alone_get_the_whole_window(show, monaco):
    page = show(monaco)
    box = page.locator(".np-map").bounding_box()
    assert box["width"] == 1200 and box["height"] > 750 and "streets" in page.inner_text(".np-panel")


def test_a_matrix_has_its_table(show, monaco, stops):
    page = show(monaco.matrix(stops[:5], stops[5:8]))
    assert page.inner_text("h1") == "Travel times 5 × 3" and set(marks(page)) == set("12345ABC")
    assert page.locator(".np-matrix tr:has([scope=row]) td").count() == 15


def test_a_band_with_many_small_holes_has_an_outline_only_close_up(show, tmp_path):
    marks = [[chr(0x4E00 + 9 * row + column) for column in range(9)] for row in range(9)]
    drawing = ("\n" * 20).join((" " * 20).join(row) for row in marks)
    sketch = Sketch(tmp_path, drawing, " ".join("".join(line) for line in [*marks, *zip(*marks, strict=True)]))
    page = show(sketch.planner().reach(sketch[marks[4][4]], 60))
    outline = page.locator(".leaflet-np-reach-pane path:not(.np-band)")
    assert outline.get_attribute("d").count("M") > 64
    page.set_viewport_size({"width": 700, "height": 180})
    page.wait_for_function("(line) => line.getAttribute('d') === 'M0 0'", arg=outline.element_handle())
