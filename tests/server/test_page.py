from contextlib import contextmanager
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

from tests.browser import DESKTOP, HOSTILE, PHONE, centre, chromium, painted, tabs

ENDS = ["Stade Louis II", "Grimaldi Forum"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def plan(browser, server):
    with tabs(browser) as visit:
        yield lambda screen=DESKTOP, **query: settled(visit(f"{server.url}/?{urlencode(query, doseq=True)}", screen))


def settled(page):
    page.wait_for_selector("[aria-busy=false]")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    return settled(page)


def in_url(page, name):
    return parse_qs(urlsplit(page.evaluate("location.href")).query, keep_blank_values=True).get(name, [])


def steps(page):
    return settled(page).locator(".np-step .np-text").all_inner_texts()


def instructions(route):
    return [step.instruction for step in route.steps]


def test_typing_two_places_plans_a_route_that_the_url_restores(plan, monaco):
    page = plan()
    assert page.get_by_role("button", name="Replay").is_disabled()
    page.get_by_role("combobox", name="Start").fill("stade lou")
    page.get_by_role("option", name="Stade Louis II").first.click()
    page.get_by_role("combobox", name="Destination").fill(ENDS[1])
    page.keyboard.press("Enter")
    assert steps(page) == instructions(monaco.route(*ENDS))
    page.reload()
    assert steps(page) == instructions(monaco.route(*ENDS))
    press(page, "Reverse")
    assert steps(page) == instructions(monaco.route(*reversed(ENDS)))
    page.go_back()
    assert settled(page).get_by_role("combobox", name="Start").input_value() == ENDS[0]


def test_clicking_and_dragging_move_the_stops(plan, monaco):
    page = plan(stop=ENDS)
    start, end = (centre(page.locator(f".np-pin .np-{role}")) for role in ("start", "end"))
    press(press(page, "Remove Start"), "Remove Destination")
    assert steps(page) == [] and page.locator(".np-pin").count() == 0
    page.mouse.click(*start)
    settled(page).mouse.click(*end)
    clicked = in_url(settled(page), "stop")
    assert steps(page) == instructions(monaco.route(*clicked))

    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + 40, start[1] - 200, steps=4)
    page.mouse.up()
    dragged = in_url(settled(page), "stop")
    assert dragged[0] != clicked[0] and dragged[1] == clicked[1]
    assert steps(page) == instructions(monaco.route(*dragged))


def test_stops_modes_and_options(plan):
    page = press(plan(stop=ENDS), "Add stop")
    page.keyboard.type("Place d'Armes\n")
    assert settled(page).locator(".np-leg").count() == 2
    assert in_url(press(page, "Remove Stop 1"), "stop") == ENDS
    for mode, title in [("Bike", "By bike"), ("Foot", "On foot")]:
        page.get_by_role("radio", name=mode).check()
        assert title in settled(page).inner_text(".np-results")
    page.get_by_text("Options").click()
    page.get_by_label("steps").check()
    assert "Closed" in settled(page).inner_text(".np-results")
    page.get_by_label("Directions").select_option("zh")
    page.get_by_label("Units").select_option("imperial")
    assert "英里" in settled(page).inner_text(".np-results")


def test_an_alternative_can_be_chosen_and_downloaded(plan, monaco):
    page, routes = plan(stop=ENDS), monaco.alternatives(*ENDS)
    assert page.locator(".np-choice").count() == len(routes) > 1
    page.locator(".np-choice").nth(1).click()
    page.reload()
    assert steps(page) == instructions(routes[1])
    with page.expect_download() as download:
        press(page, "Download GPX")
    assert download.value.suggested_filename == "route.gpx"
    assert download.value.path().read_text("utf-8").count("<trkpt") == len(routes[1].coordinates)
    assert press(page, "Alternatives").locator(".np-choice").count() == 0


def test_reach_needs_only_a_start(plan):
    page = press(plan(stop=ENDS[0]), "Reach")
    assert page.locator(".np-band").count() == 3
    page.get_by_label("Minutes from A").fill("1, 2")
    page.keyboard.press("Enter")
    assert settled(page).locator(".np-key").all_inner_texts() == ["1 min", "2 min"]
    assert press(page, "Reach").locator(".np-band").count() == 0


def test_a_drawn_closure_diverts_the_route(plan):
    page = plan(stop=ENDS, alternatives="no")
    direct = steps(page)
    x, y = page.locator(".np-route").last.evaluate(
        "line => { const at = line.getPointAtLength(line.getTotalLength() / 2).matrixTransform(line.getScreenCTM());"
        "return [at.x, at.y]; }"
    )
    press(page, "Draw closure").mouse.click(x, y)
    page.keyboard.press("Escape")
    press(page, "Draw closure")
    for across, down in [(-15, -15), (15, -15), (15, 15), (-15, 15)]:
        page.mouse.click(x + across, y + down)
    press(page, "Finish")
    assert [closure.count(";") for closure in in_url(page, "closed")] == [3]
    assert steps(page) not in (direct, []) and page.locator(".np-closed").count() == 2
    assert steps(press(page, "Remove closure 1")) == direct


def test_replaying_all_algorithms_or_one(plan):
    page = press(plan(stop=ENDS), "Replay")
    page.wait_for_selector(".np-replay")
    assert page.locator("figure").count() == 5
    page.get_by_label("Algorithm").select_option("greedy")
    page.wait_for_selector(".np-single")
    assert page.inner_text("figcaption b") == "Greedy" and painted(page.locator("figure canvas")) > 1000
    press(page, "Close").wait_for_selector(".np-replay", state="detached")


def tab_to(page, control):
    for _ in range(40):
        page.keyboard.press("Tab")
        if control.evaluate("node => node === document.activeElement"):
            return
    pytest.fail("Tab does not reach it.")


def test_a_keyboard_is_enough(plan):
    page = plan()
    tab_to(page, page.get_by_role("combobox", name="Start"))
    page.keyboard.type("stade louis")
    page.wait_for_selector("[role=option]")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert "@" in in_url(settled(page), "stop")[0]
    tab_to(page, page.locator(".np-map"))
    page.keyboard.press("Enter")
    assert steps(page) != []


def test_a_phone_shows_the_controls_and_the_route(plan):
    page = plan(PHONE, stop=ENDS)
    assert page.evaluate("document.documentElement.scrollWidth") == 380
    assert page.locator(".np-scroll").evaluate("panel => panel.scrollWidth") == 380
    _, y = centre(page.locator(".np-pin .np-start"))
    assert 0 < y < page.locator(".np-panel").bounding_box()["y"]
    page.touchscreen.tap(60, 150)
    page.wait_for_function("!location.search.includes('Grimaldi')")
    assert steps(page) != []


def test_problems_are_shown_as_text(plan):
    page = plan(stop=[ENDS[0], HOSTILE])
    assert HOSTILE in page.get_by_role("alert").inner_text() and page.locator(".np-pin").count() == 1
    assert "Unknown mode" in plan(mode="boat").get_by_role("alert").inner_text()


@pytest.mark.parametrize(
    ("what", "query", "problem"),
    [
        ("results", {"stop": ["1,1"] * 51}, "The limit is 50"),
        ("results", {"stop": ["7.4156,43.7276", "43.7392,7.428"]}, "swapped"),
        ("results", {"stop": "x@1.2.3,4"}, "(lat, lon)"),
        ("results", {"closed": "1,2;3"}, "three corners"),
        ("results", {"closed": "nan,1;2,2;3,1"}, "area to avoid"),
        ("results", {"closed": ";".join(["1,1"] * 201)}, "The limit is 200"),
        ("results", {"stop": ENDS, "reach": "soon"}, "Minutes"),
        ("results", {"stop": ENDS, "reach": "-1"}, "Minutes"),
        ("results", {"avoid": "hills"}, "Unknown kind"),
        ("results", {"language": "xx"}, "Unknown language"),
        ("streets", {"near": "here"}, "(lat, lon)"),
        ("replay", {"stop": ENDS[0]}, "needs a start and a destination"),
        ("replay", {"stop": ENDS, "algorithm": "magic"}, "Unknown algorithm"),
    ],
)
def test_a_bad_plan_gets_a_reason(server, what, query, problem):
    assert problem in server.get(f"/page/{what}", params=query).json()["problem"]


def test_a_download_that_cannot_be_made_is_an_error(server):
    assert server.get("/page/route.gpx", params={"stop": ENDS, "choice": 7}).status_code == 400


@contextmanager
def refused(page, what):
    """As by a full queue. Chromium would log a real 503 as an error, so `fetch` makes it."""
    page.evaluate(
        """([what, body]) => {
          const real = (window.realFetch = fetch);
          window.fetch = async (url, options) =>
            url.startsWith(`page/${what}`) ? Response.json(body, { status: 503 }) : real(url, options);
        }""",
        [what, {"code": "Busy", "message": "The server is busy."}],
    )
    yield
    page.get_by_role("alert").get_by_text("The server is busy.").wait_for()
    page.evaluate("() => { window.fetch = realFetch; }")


def test_a_busy_server_says_so_and_can_be_asked_again(plan, monaco):
    page = plan(stop=ENDS)
    with refused(page, "results"):
        press(page, "Reverse")
    assert steps(page) == []
    assert steps(press(page, "Try again")) == instructions(monaco.route(*reversed(ENDS)))
    with refused(page, "streets"):
        page.get_by_role("radio", name="Foot").check()
    with page.expect_response(lambda response: "page/streets" in response.url):
        press(page, "Try again")
    with refused(page, "route.gpx"):
        press(page, "Download GPX")
    with page.expect_download():
        press(page, "Try again")
    with refused(page, "replay"):
        press(page, "Replay")
    press(page, "Try again").wait_for_selector(".np-replay")
    assert page.locator("[role=alert]").text_content() == ""


def test_a_newer_plan_withdraws_the_request_for_the_older(plan, monaco):
    page, held = plan(stop=ENDS), []
    page.route("**/page/results?*", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/page/results?*"):
        page.get_by_role("button", name="Reverse").click()
    with page.expect_event("requestfailed") as withdrawn:
        press(page, "Reverse")
    assert withdrawn.value.failure == "net::ERR_ABORTED"
    assert steps(page) == instructions(monaco.route(*ENDS))
    assert page.locator("[role=alert]").text_content() == ""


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
