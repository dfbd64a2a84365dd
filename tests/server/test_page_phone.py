"""The planning page on a phone, upright and turned."""

import pytest

from tests.browser import PHONE, centre, is_in_view
from tests.server.planning import (
    ENDS,
    TURNED_PHONE,
    alert,
    box,
    button,
    in_url,
    is_in_sight,
    pin,
    press,
    settled,
    steps,
)

EITHER_WAY = pytest.mark.parametrize("screen", [PHONE, TURNED_PHONE], ids=["upright", "turned"])


def test_a_phone_shows_the_controls_and_the_route(plan):
    page = plan(PHONE, stop=ENDS)
    assert page.evaluate("document.documentElement.scrollWidth") == 380
    assert page.locator(".np-scroll").evaluate("panel => panel.scrollWidth") == 380
    _, y = centre(page.locator(".np-pin .np-start"))
    assert 0 < y < page.locator(".np-panel").bounding_box()["y"]
    page.touchscreen.tap(60, 150)
    page.wait_for_function("!location.search.includes('Grimaldi')")
    assert steps(page) != []


def test_tapping_a_mode_over_open_suggestions_changes_only_the_mode(plan):
    page = plan(PHONE, stop=[ENDS[0], ""])
    resting = page.locator(".np-panel").bounding_box()
    box(page, "Destination").tap()
    page.keyboard.type(ENDS[1])
    page.get_by_role("option").first.wait_for()
    assert is_in_sight(page.get_by_role("option").first)
    page.touchscreen.tap(*centre(page.get_by_role("radio", name="Bike")))
    page.wait_for_function("top => document.querySelector('.np-panel').offsetTop === top", arg=round(resting["y"]))
    assert (in_url(settled(page), "mode"), in_url(page, "stop")) == (["bike"], ENDS)


def test_a_tap_on_the_map_fills_the_box_in_focus(plan):
    page = plan(PHONE, stop=ENDS)
    box(page, "Start").tap()
    page.keyboard.type("half typ")
    page.touchscreen.tap(40, 30)
    page.wait_for_function("!location.search.includes('Stade')")
    start, end = in_url(page, "stop")
    assert start.startswith("43.7") and end == ENDS[1]


@EITHER_WAY
def test_the_totals_stay_in_sight(plan, screen):
    page = plan(screen, stop=[ENDS[0], "Place d'Armes", "43.7394,7.4282", ENDS[1]], reach="1")
    assert is_in_sight(page.locator(".np-totals"))
    assert (
        page.inner_text(".np-totals").removesuffix(" · Without traffic").split()
        == page.inner_text(".np-results h1").split()
    )


@EITHER_WAY
def test_a_message_comes_into_sight(plan, screen):
    page = plan(screen, stop=[ENDS[0], "Place d'Armes", "43.7394,7.4282", ""], reach="1")
    box(page, "New stop").tap()
    page.keyboard.type("43.70,7.45\n")
    assert "nearest street" in alert(page) and is_in_sight(page.locator("[role=alert] .np-note"))


def test_a_message_unfolds_the_sheet(plan):
    page = press(plan(PHONE, stop=[ENDS[0], "Nowhereville"]), "Remove Destination")
    page.locator(".np-fold").tap()
    page.go_back()
    assert "Nowhereville" in alert(page) and is_in_sight(page.locator("[role=alert] .np-note"))


def test_adding_a_stop_leaves_the_map_as_it_is(plan):
    page = plan(PHONE, stop=ENDS)
    before = pin(page, "start"), pin(page, "end")
    button(page, "Add stop").tap()
    page.keyboard.type("x")
    assert (pin(page, "start"), pin(page, "end")) == before
    page.touchscreen.tap(215, 70)
    stop = settled(page).locator(".np-pin .np-stop")
    assert is_in_view(page, stop) and centre(stop) == pytest.approx((215, 70), abs=45)


def test_a_box_in_focus_leaves_the_map_free_to_tap(plan):
    page = plan(PHONE, stop=ENDS)
    button(page, "Add stop").tap()
    page.touchscreen.tap(190, 300)
    assert centre(settled(page).locator(".np-pin .np-stop")) == pytest.approx((190, 300), abs=2)
