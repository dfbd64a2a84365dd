"""The planning page's main uses."""

import pytest

from navplanner.support.languages import LANGUAGES
from tests.browser import centre, painted
from tests.server.planning import (
    ENDS,
    box,
    button,
    downloaded,
    has_focus,
    in_url,
    instructions,
    press,
    settled,
    steps,
    tab_to,
)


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
    assert settled(page).get_by_role("combobox", name="Start").input_value().startswith(ENDS[0])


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
    assert in_url(settled(page), "avoid") == ["steps"] and "Avoided: steps" in page.inner_text(".np-results")
    page.get_by_label("Units").select_option("imperial")
    assert " mi" in settled(page).inner_text(".np-results")


def test_an_alternative_can_be_chosen_and_downloaded(plan, monaco):
    page, routes = plan(stop=ENDS), monaco.alternatives(*ENDS)
    assert page.locator(".np-choice").count() == len(routes) > 1
    page.locator(".np-choice").nth(1).click()
    page.reload()
    assert steps(page) == instructions(routes[1])
    assert downloaded(page).count("<trkpt") == len(routes[1].coordinates)
    assert press(page, "Alternatives").locator(".np-choice").count() == 0


def test_reach_needs_only_a_start(plan):
    page = press(plan(stop=ENDS[0]), "Reach")
    assert page.locator(".np-band").count() == 3
    page.get_by_label("Minutes from A").fill("1, 2")
    page.keyboard.press("Enter")
    assert settled(page).locator(".np-key").all_inner_texts() == ["1 min", "2 min"]
    assert press(page, "Reach").locator(".np-band").count() == 0


def test_replaying_all_algorithms_or_one(plan):
    page = press(plan(stop=ENDS), "Replay")
    page.wait_for_selector(".np-replay")
    assert page.locator("figure").count() == 5
    page.get_by_label("Algorithm").select_option("greedy")
    page.wait_for_selector(".np-single")
    assert page.inner_text("figcaption b") == "Greedy" and painted(page.locator("figure canvas")) > 1000
    press(page, "Close").wait_for_selector(".np-replay", state="detached")


def test_a_keyboard_is_enough(plan):
    page = plan()
    tab_to(page, page.get_by_role("combobox", name="Start"))
    page.keyboard.type("stade louis")
    page.wait_for_selector("[role=option]")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert " at 43." in in_url(settled(page), "stop")[0] and has_focus(box(page, "Destination"))
    tab_to(page, page.locator(".np-map"))
    page.keyboard.press("Enter")
    assert steps(page) != []


def test_the_form_follows_the_language(plan, monaco):
    page, words = plan(stop=ENDS), LANGUAGES["zh"].page
    page.get_by_text("Options").click()
    page.get_by_label("Language").focus()
    page.get_by_label("Language").select_option("zh")
    page.wait_for_selector("html[lang=zh] [aria-busy=false]")
    assert has_focus(page.locator("[name=language]"))
    assert page.locator(".np-fold").get_attribute("aria-label") == words["Show or hide the details"]
    assert button(page, words.get("Add stop", "Add stop")).is_visible()
    assert steps(page) == [step.instruction for step in monaco.route(*ENDS).directions(language="zh")]
    page.evaluate("history.back()")
    page.wait_for_selector("html[lang=en] [aria-busy=false]")
    assert steps(page) == instructions(monaco.route(*ENDS))


def test_a_replay_shows_that_it_is_loading_and_back_closes_it(plan):
    page, held = press(plan(stop=ENDS), "Reverse"), []
    page.route("**/page/replay?*", lambda route: held.append(route))
    press(page, "Replay")
    assert page.locator("dialog:modal [role=status]").inner_text() == "Running the searches…"
    press(page, "Close").wait_for_selector("dialog[open]", state="detached")
    page.unroute("**/page/replay?*")
    press(page, "Replay").wait_for_selector(".np-replay")
    assert page.inner_text("dialog h1").startswith(ENDS[1])
    page.keyboard.press("Space")
    assert page.get_attribute(".np-play", "aria-label") == "Pause"
    page.go_back()
    page.wait_for_selector(".np-replay", state="detached")
    assert page.locator("dialog[open]").count() == 0


def test_a_plan_prints_like_a_saved_page(plan):
    pdfium = pytest.importorskip("pypdfium2")
    page = plan(stop=ENDS, reach="2")
    shown = steps(page)
    sheets = pdfium.PdfDocument(page.pdf(format="A4"))
    text = " ".join(" ".join(sheet.get_textpage().get_text_range() for sheet in sheets).split())
    assert all(step in text for step in shown) and "Add stop" not in text
    assert {"A", "B"} <= set(sheets[0].get_textpage().get_text_bounded(bottom=sheets[0].get_height() - 390))
    assert page.locator(".np-form").is_visible()
    assert page.locator(".np-place .np-badge").all_inner_texts() == ["A", "B", "A"]


@pytest.mark.parametrize(
    ("language", "typed", "linked", "bands"),
    [("de", "2,5", "2.5", 1), ("de", "1,25; 3", "1.25,3", 2), ("fr", "2,4,6", "2,4,6", 3), ("en", "2,5", "2,5", 2)],
)
def test_minutes_take_the_decimal_mark_of_the_language(plan, language, typed, linked, bands):
    page = plan(stop=ENDS, reach="1", language=language)
    page.fill(".np-minutes input", typed)
    page.keyboard.press("Enter")
    assert in_url(settled(page), "reach") == [linked] and page.locator(".np-band").count() == bands
    assert page.input_value(".np-minutes input") == (typed.replace(",", "; ") if language == "fr" else typed)
