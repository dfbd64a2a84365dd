"""The planning page's time of departure, and a server with traffic."""

from urllib.parse import urlencode

import pytest

from tests.browser import DESKTOP, PHONE, tabs
from tests.server.planning import alert, button, downloaded, in_url, is_in_sight, press, settled, steps, tab_to
from tests.server.serving import serving
from tests.timed_town import CLOSED, OPEN, timed_town, typed


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return timed_town(tmp_path_factory.mktemp("town"))


@pytest.fixture(scope="module")
def server(town):
    with serving(town.file, "--traffic", town.traffic) as server:
        yield server


@pytest.fixture
def plan(browser, server, town):
    with tabs(browser) as visit:

        def open_plan(marks="", screen=DESKTOP, **query):
            return settled(visit(f"{server.url}/?{urlencode({'stop': typed(town, marks), **query}, True)}", screen))

        yield open_plan


def shown(page):
    return settled(page).inner_text(".np-results")


def time_box(page):
    return page.get_by_label("Time of departure")


def test_traffic_opens_on_now_but_an_old_link_and_the_api_have_none(plan, server, town):
    page = plan()
    assert in_url(page, "depart") == ["now"] and time_box(page).input_value()
    page = plan("ad")
    assert "Without traffic" in shown(page) and "Arrival" not in shown(page) and not time_box(page).is_visible()
    assert "With traffic" in shown(press(page, "Departure")) and in_url(page, "depart") == ["now"]
    page.get_by_label("Bike").check()
    assert "Arrival" in shown(page) and "traffic" not in shown(page)
    (route,) = server.ask("route", town["a"], town["d"])["routes"]
    assert route["duration"] == pytest.approx(town.route("ad").duration_s, abs=0.1)


def test_a_time_typed_on_the_keyboard_is_one_step_back(plan):
    page = plan("ad", depart=OPEN, alternatives="no")
    assert "Short Street" in shown(page) and "Departure Mon, Jan 11, 2027 12:00" in shown(page)
    tab_to(page, time_box(page))
    page.keyboard.type("01112027")
    page.keyboard.type("0810A")
    assert in_url(settled(page), "depart") == [CLOSED] and "Short Street" not in shown(page)
    page.go_back()
    assert "Short Street" in shown(page) and time_box(page).input_value() == OPEN
    assert in_url(press(page, "Now"), "depart") == ["now"] and time_box(page).input_value() != OPEN
    assert in_url(press(page, "Departure"), "depart") == []


def test_reach_order_gpx_and_replay_follow_it(plan):
    page = plan("adfe", depart=CLOSED, reach="1", avoid="toll")
    assert "As of Mon, Jan 11, 2027 08:10 · With traffic" in shown(page)
    assert f"<time>{CLOSED}:00Z</time>" in downloaded(page)
    with page.expect_response("**/page/order?*") as order:
        press(page, "Best order")
    assert "order" in order.value.json() and CLOSED in order.value.url
    press(settled(page), "Replay").wait_for_selector(".np-replay")
    assert "Jan 11, 2027 08:10" in page.locator("dialog").text_content()


def test_problems_at_a_time(plan):
    night = "2027-01-11T22:00"
    assert alert(plan("adz", depart=night)).startswith("There is no route from Stop 1 to B at that time. Park Drive is")
    assert "Park Drive ist dann gesperrt" in alert(plan("az", depart=night, language="de"))
    page = plan("ad", depart="2027-03-28T01:30")
    assert "never show" in alert(page)
    assert steps(press(page, "Now")) and not alert(page)


def test_on_a_phone(plan):
    page = plan("ad", PHONE)
    button(page, "Departure").tap()
    time_box(settled(page)).fill(CLOSED)
    assert "Arrival 08:1" in settled(page).inner_text(".np-totals") and is_in_sight(page.locator(".np-totals"))
    assert is_in_sight(time_box(page)) and is_in_sight(button(page, "Now"))


@pytest.mark.parametrize("closing", ["Back", "Close", "Escape"])
def test_closing_a_replay_undoes_no_edit_and_leaves_no_step(plan, town, closing):
    page = press(plan("ad"), "Reverse")
    press(page, "Replay").wait_for_selector(".np-replay")
    {"Back": page.go_back, "Close": button(page, "Close").click}.get(closing, lambda: page.keyboard.press(closing))()
    page.wait_for_function("() => !document.querySelector('dialog[open]') && !history.state")
    assert in_url(settled(page), "stop") == typed(town, "da")
    page.go_back()
    assert in_url(settled(page), "stop") == typed(town, "ad")
