"""Drawing closures, and routes that they cut off."""

import pytest

from tests.browser import DESKTOP, PHONE
from tests.server.planning import ENDS, alert, button, in_url, instructions, is_in_sight, on_route, pin, press, steps

START, END = "43.7271,7.4162", "43.7394,7.4282"
FAR_AWAY = "43.7600,7.4600;43.7600,7.4610;43.7610,7.4610"
OVER_END = "43.7390,7.4277;43.7390,7.4287;43.7398,7.4287;43.7398,7.4277"
ACROSS_THE_MAP = "43.7000,7.4230;43.8000,7.4230;43.8000,7.4232;43.7000,7.4232"


def test_a_drawn_closure_diverts_the_route(plan):
    page = plan(stop=ENDS, alternatives="no")
    direct = steps(page)
    x, y = on_route(page)
    press(page, "Draw closure").mouse.click(x, y)
    page.keyboard.press("Escape")
    press(page, "Draw closure")
    for across, down in [(-15, -15), (15, -15), (15, 15), (-15, 15)]:
        page.mouse.click(x + across, y + down)
    press(page, "Finish")
    assert [closure.count(";") for closure in in_url(page, "closed")] == [3]
    assert steps(page) not in (direct, []) and page.locator(".np-closed").count() > 0
    assert page.inner_text(".np-closure-number") == "Closure 1"
    assert steps(press(page, "Remove closure 1")) == direct


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_every_corner_counts_however_near_the_others(plan, screen):
    page = press(plan(screen, stop=ENDS), "Draw closure")
    touch, (x, y) = page.touchscreen.tap if screen is PHONE else page.mouse.click, on_route(page)
    for across, down in [(0, 0), (8, 0), (40, 0), (40, 8), (0, 8), (-30, 30)]:
        touch(x + across, y + down)
    assert is_in_sight(button(page, "Finish"))
    press(press(page, "Undo"), "Finish")
    assert [len(closure.split(";")) for closure in in_url(page, "closed")] == [5]
    assert in_url(page, "stop") == ENDS


def test_a_corner_may_lie_on_a_marker_and_a_double_click_gives_one(plan):
    page = press(plan(stop=ENDS), "Draw closure")
    x, y = pin(page, "end")
    page.mouse.click(x, y)
    page.mouse.click(x + 40, y)
    page.mouse.dblclick(x + 40, y + 40)
    assert len(in_url(press(page, "Finish"), "closed")[0].split(";")) == 3
    assert in_url(page, "stop") == ENDS


@pytest.mark.parametrize(
    ("closure", "message"),
    [
        (OVER_END, "The street at B is shut by closure 2."),
        (ACROSS_THE_MAP, "There is no route from A to B. The way is cut off by closure 2."),
    ],
)
def test_a_message_calls_stops_and_closures_what_the_page_calls_them(plan, monaco, closure, message):
    page = plan(stop=[START, END], closed=[FAR_AWAY, closure])
    assert alert(page).splitlines() == [message, "Remove closure 2"]
    button(page.get_by_role("alert"), "Remove closure 2").click()
    assert steps(page) == instructions(monaco.route(START, END))
    assert in_url(page, "closed") == [FAR_AWAY]


def test_a_message_names_the_leg_that_is_cut(plan):
    page = plan(stop=[START, "", "43.7310,7.4190", END], closed=ACROSS_THE_MAP)
    assert alert(page).startswith("There is no route from Stop 1 to B.")


def test_a_closed_start_is_told_once_for_route_and_reach(plan):
    page = plan(stop=[END, START], closed=OVER_END, reach="5")
    assert alert(page).splitlines() == ["The street at A is shut by closure 1.", "Remove closure 1"]


def test_avoided_roads_that_cut_a_stop_off_can_be_allowed(plan):
    page = plan(stop=[ENDS[0], "43.73300,7.43108"], mode="foot", avoid=["ferry", "steps"])
    assert alert(page).startswith("There is no route from A to B. The way is cut off by avoiding steps.")
    assert steps(press(page, "Allow steps")) != [] and in_url(page, "avoid") == ["ferry"]


def test_the_number_of_a_closure_leaves_a_stop_in_sight(plan):
    page = plan(stop=[ENDS[0], "43.7347,7.4215", ENDS[1]], closed="43.7345,7.4215;43.7343,7.4213;43.7343,7.4217")
    stop, label = (page.locator(part).bounding_box() for part in (".np-pin .np-stop", ".np-closure-number span"))
    assert abs(label["y"] + label["height"] / 2 - stop["y"] - stop["height"] / 2) > 18
