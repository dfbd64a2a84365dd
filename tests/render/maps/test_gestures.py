"""A saved page in the reader's hands, and on paper."""

import re

import numpy as np
import pytest

from tests.browser import PHONE, centre, is_in_view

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
