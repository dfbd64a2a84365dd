"""Gestures on the planning page, and what it then shows."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.browser import centre

ENDS = ["Stade Louis II", "Grimaldi Forum"]
TURNED_PHONE = {"viewport": {"width": 740, "height": 380}, "has_touch": True, "is_mobile": True}


def settled(page):
    page.wait_for_selector("[aria-busy=false]")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()
    return settled(page)


def box(page, name):
    return page.get_by_role("combobox", name=name, exact=True)


def boxes(page):
    return page.locator(".np-field input").evaluate_all("boxes => boxes.map((box) => box.value)")


def has_focus(control):
    return control.evaluate("node => node === document.activeElement")


def tab_to(page, control):
    for _ in range(40):
        page.keyboard.press("Tab")
        if has_focus(control):
            return
    pytest.fail("Tab does not reach it.")


def in_url(page, name):
    return parse_qs(urlsplit(page.evaluate("location.href")).query, keep_blank_values=True).get(name, [])


def steps(page):
    return settled(page).locator(".np-step .np-text").all_inner_texts()


def instructions(route):
    return [step.instruction for step in route.steps]


def alert(page):
    return settled(page).locator("[role=alert]").inner_text()


def pin(page, role):
    return centre(page.locator(f".np-pin .np-{role}"))


def on_route(page, fraction=0.5):
    return page.locator(".np-route").last.evaluate(
        """(line, fraction) => {
          const at = line.getPointAtLength(line.getTotalLength() * fraction).matrixTransform(line.getScreenCTM());
          return [Math.round(at.x), Math.round(at.y)];
        }""",
        fraction,
    )


def downloaded(page, name="Download GPX"):
    with page.expect_download() as download:
        press(page, name)
    assert download.value.suggested_filename == "route.gpx"
    return download.value.path().read_text("utf-8")


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)
    page.mouse.up()


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.7), ("touchMove", 1)]:
        x, y = (first + share * (last - first) for first, last in zip(start, end, strict=True))
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def is_in_sight(locator):
    """Its first line and its last are on the screen, and nothing covers them."""
    return locator.evaluate(
        """(node) => {
          const { left, right, top, bottom } = node.getBoundingClientRect();
          return [top + 3, bottom - 3].every((y) => node.contains(document.elementFromPoint((left + right) / 2, y)));
        }"""
    )
