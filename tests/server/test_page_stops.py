"""Typing, picking and reordering stops."""

import pytest

from tests.browser import DESKTOP, PHONE, centre
from tests.server.planning import (
    ENDS,
    alert,
    box,
    boxes,
    button,
    drag,
    has_focus,
    in_url,
    instructions,
    on_route,
    pin,
    press,
    settled,
    steps,
    swipe,
    tab_to,
)

FOUR = ["43.7271,7.4162", "43.7394,7.4282", "43.7310,7.4190", "43.7440,7.4310"]
HOLD_REQUESTS = """() => {
  const [real, released] = [fetch, new Promise((resolve) => (window.release = resolve))];
  window.fetch = (...request) => released.then(() => real(...request));
}"""


@pytest.mark.parametrize(("start", "town"), [("Stade Louis II", "La Condamine"), ("43.7630,7.4640", "Roquebrune")])
def test_suggestions_lie_near_the_other_stop_and_differ(plan, start, town):
    page = plan(stop=[start, ""])
    page.get_by_role("combobox", name="Destination").press_sequentially("Rue Gr")
    options = page.get_by_role("option", name="Rue Grimaldi")
    options.nth(1).wait_for()
    assert town in options.first.inner_text()
    assert town not in options.nth(1).inner_text()


def test_an_approximate_address_says_so_after_a_reload(plan):
    page = plan(stop=[ENDS[0], ""])
    page.get_by_role("combobox", name="Destination").fill("999 Rue Grimaldi, Monaco")
    page.get_by_role("option", name="999 Rue Grimaldi (approximate)").first.click()
    assert "999 Rue Grimaldi (approximate)" in steps(page)[-1]
    page.reload()
    assert "999 Rue Grimaldi (approximate)" in steps(page)[-1]


@pytest.mark.parametrize("key", ["Enter", "Tab"])
def test_keys_that_outrun_the_suggestions_pick_from_the_new_list(plan, key):
    page = plan(stop=[ENDS[0], ""])
    box(page, "Destination").press_sequentially("Gr")
    page.get_by_role("option").first.wait_for()
    page.evaluate(HOLD_REQUESTS)
    page.keyboard.type("imaldi Foru")
    page.keyboard.press("ArrowDown")
    assert page.locator("[aria-selected=true]").count() == 0
    page.keyboard.press(key)
    page.evaluate("release()")
    page.wait_for_function("location.search.includes('+at+')")
    assert in_url(page, "stop")[1].startswith("Grimaldi Forum (") and alert(page) == ""
    page.go_back()
    assert boxes(page) == [ENDS[0], ""]


def test_tab_takes_the_highlighted_suggestion(plan):
    page = plan(stop=[ENDS[0], ""])
    box(page, "Destination").fill("Rue Grimaldi")
    second = page.get_by_role("option", name="Rue Grimaldi").nth(1).inner_text()
    for key in ("ArrowDown", "ArrowDown", "Tab"):
        page.keyboard.press(key)
    assert "Roquebrune" in second and "Roquebrune" in in_url(page, "stop")[1]
    assert has_focus(button(page, "Remove Destination")) and steps(page) != []


def test_a_click_on_the_map_fills_the_box_in_focus(plan):
    page = plan(stop=[ENDS[0], "", ENDS[1]])
    box(page, "Start").press_sequentially("half typ")
    page.mouse.click(*on_route(page, 0.3))
    start, empty, end = in_url(settled(page), "stop")
    assert start.startswith("43.7") and (empty, end) == ("", ENDS[1]) and boxes(page)[0] == start
    page.go_back()
    assert boxes(settled(page)) == [ENDS[0], "", ENDS[1]]

    box(page, "Destination").click()
    drag(page, (1000, 700), (1030, 700))
    x, y = pin(page, "start")
    page.mouse.click(x, y - 40)
    start, empty, end = in_url(settled(page), "stop")
    assert (start, empty) == (ENDS[0], "") and end.startswith("43.7")


def test_a_click_after_entering_the_start_gives_the_destination(plan):
    page = plan()
    box(page, "Start").press_sequentially(ENDS[0] + "\n")
    x, y = pin(settled(page), "start")
    page.mouse.dblclick(x + 30, y - 60)
    start, end = in_url(settled(page), "stop")
    assert start == ENDS[0] and end.startswith("43.7")


def test_panning_the_map_enters_what_was_typed(plan):
    page = plan(stop=[ENDS[0], ""])
    box(page, "Destination").fill(ENDS[1])
    drag(page, (1000, 700), (1030, 700))
    page.wait_for_function("location.search.includes('Forum')")
    assert in_url(page, "stop") == ENDS


def test_selecting_text_and_releasing_over_the_map_moves_nothing(plan):
    page = plan(stop=ENDS)
    for text in (box(page, "Destination"), page.locator(".np-results h2").last):
        drag(page, centre(text), (700, 400))
        assert in_url(settled(page), "stop") == ENDS


@pytest.mark.parametrize(("screen", "gesture"), [(DESKTOP, drag), (PHONE, swipe)], ids=["mouse", "finger"])
def test_dragging_reorders_the_stops(plan, monaco, screen, gesture):
    page = plan(screen, stop=FOUR)
    gesture(page, centre(button(page, "Move Start")), centre(button(page, "Move Stop 2")))
    page.wait_for_function("!location.search.startsWith('?stop=43.7271')")
    moved = [FOUR[1], FOUR[2], FOUR[0], FOUR[3]]
    assert boxes(page) == in_url(page, "stop") == moved
    assert steps(page) == instructions(monaco.route(moved[0], moved[-1], via=moved[1:-1]))
    page.go_back()
    assert boxes(page) == FOUR


def test_arrow_keys_reorder_the_stops(plan):
    page = plan(stop=FOUR)
    tab_to(page, button(page, "Move Destination"))
    for key in ("ArrowDown", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    assert boxes(page) == in_url(page, "stop") == [FOUR[0], FOUR[3], FOUR[1], FOUR[2]]
    assert has_focus(button(page, "Move Stop 1"))
    assert page.text_content("[aria-live]") == "Moved to position 2 of 4."


def test_the_best_order_keeps_the_ends(plan):
    page = press(plan(stop=FOUR), "Best order")
    page.wait_for_function("location.search.indexOf('43.7310') < location.search.indexOf('43.7394')")
    assert boxes(page) == [FOUR[0], FOUR[2], FOUR[1], FOUR[3]]
    press(page, "Best order").get_by_text("in the best order already").wait_for()


def test_a_click_on_the_map_places_a_stop_that_was_not_found(plan):
    page = plan(stop=["Nowhereville", ENDS[1]])
    x, y = pin(page, "end")
    page.mouse.click(x - 60, y)
    assert in_url(page, "stop")[1] == ENDS[1] and steps(page) != []
