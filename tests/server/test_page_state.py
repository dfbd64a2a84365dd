"""The boxes, the URL, the map and the download always hold one plan."""

import pytest

from tests.server.planning import ENDS, box, boxes, downloaded, in_url, instructions, press, settled, steps

VIA = "Place d'Armes"


def test_back_drops_a_stop_that_was_being_typed(plan, monaco):
    page = press(plan(stop=ENDS), "Add stop")
    page.keyboard.type(VIA)
    page.go_back()
    assert boxes(settled(page)) == in_url(page, "stop") == ENDS
    assert steps(page) == instructions(monaco.route(*ENDS))
    assert downloaded(page).count("<trkpt") == len(monaco.route(*ENDS).coordinates)
    page.go_forward()
    assert boxes(page) == [ENDS[0], "", ENDS[1]]


@pytest.mark.parametrize("name", ["Start", "Minutes from A"])
def test_back_drops_what_was_typed_in_a_box_that_stays(plan, name):
    page = press(plan(stop=ENDS, reach="1"), "Alternatives")
    field = page.get_by_label(name, exact=True)
    before = field.input_value()
    field.press_sequentially("7")
    page.go_back()
    page.keyboard.press("Tab")
    assert field.input_value() == before
    assert (in_url(page, "stop"), in_url(page, "reach")) == (ENDS, ["1"])


def test_a_download_takes_in_what_was_typed(plan, monaco):
    page = plan(stop=ENDS)
    box(page, "Destination").fill("43.7394,7.4282")
    assert downloaded(page).count("<trkpt") == len(monaco.route(ENDS[0], "43.7394,7.4282").coordinates)


@pytest.mark.parametrize("stops", [["", ENDS[0], VIA, ENDS[1]], [ENDS[0], "", VIA, ENDS[1], ""]])
def test_empty_boxes_leave_the_marks_in_agreement(plan, stops):
    page = plan(stop=stops, reach="1")
    marks = page.locator(".np-field .np-badge").all_inner_texts()
    assert [mark for mark, stop in zip(marks, stops, strict=True) if stop] == ["A", "1", "B"]
    assert {mark for mark, stop in zip(marks, stops, strict=True) if not stop} == {"+"}
    assert page.locator(".np-pin").all_inner_texts() == ["A", "1", "B"]
    assert page.locator(".np-results .np-badge").all_inner_texts()[:3] == ["A", "1", "B"]
    assert page.locator(".np-band").count() == 1


def test_the_chosen_alternative_lasts_until_the_routes_change(plan, monaco):
    page, second = plan(stop=ENDS), instructions(monaco.alternatives(*ENDS)[1])
    page.locator(".np-choice").nth(1).click()
    for name in ("Reach", "Add stop", "Remove New stop", "Reach"):
        assert steps(press(page, name)) == second and in_url(page, "choice") == ["1"]
    assert in_url(press(page, "Reverse"), "choice") == []
    page.go_back()
    assert steps(page) == second


def test_a_choice_that_does_not_exist_becomes_the_route_that_is_shown(plan, monaco):
    page = plan(stop=ENDS, choice=7)
    assert downloaded(page).count("<trkpt") == len(monaco.route(*ENDS).coordinates)


def test_a_picked_place_keeps_its_town_and_its_point(plan, monaco, server):
    page = plan(stop=[ENDS[0], ""])
    box(page, "Destination").press_sequentially("Rue Grimaldi")
    page.get_by_role("option", name="Roquebrune").first.click()
    (place, *_) = (each for each in monaco.find("Rue Grimaldi") if "Roquebrune" in each.town)
    stops = in_url(settled(page), "stop")
    page.reload()
    assert boxes(settled(page))[1] == f"Rue Grimaldi, {place.town}"
    assert place.town in page.inner_text(".np-results")
    point = server.get("/page/results", params={"stop": stops}).json()["points"][1]
    assert point == pytest.approx(place.point, abs=1e-7)
    box(page, "Destination").press_sequentially("x")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    assert in_url(page, "stop") == stops


def test_a_picked_place_that_has_left_the_map_keeps_its_town(plan):
    page = plan(stop=[ENDS[0], "Chez Personne (cafe, Little Town) at 43.7394000,7.4282000"])
    assert boxes(page)[1] == "Chez Personne, Little Town" and "Little Town" in page.inner_text(".np-results")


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
