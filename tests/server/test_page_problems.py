"""What the planning page says when something is wrong, and the ways out that it offers."""

from contextlib import contextmanager

import pytest

import navplanner as nav
from tests.browser import HOSTILE
from tests.server.planning import ENDS, alert, box, boxes, downloaded, in_url, instructions, press, steps


def test_problems_are_shown_as_text(plan):
    page = plan(stop=[ENDS[0], HOSTILE])
    assert HOSTILE in page.get_by_role("alert").inner_text() and page.locator(".np-pin").count() == 1
    assert "Unknown mode" in plan(mode="boat").get_by_role("alert").inner_text()


@pytest.mark.parametrize(
    ("what", "query", "problem"),
    [
        ("results", {"stop": ["1,1"] * 51}, "at most 50 stops"),
        ("results", {"stop": "x@1.2.3,4"}, "(lat, lon)"),
        ("results", {"closed": "1,2;3"}, "three corners"),
        ("results", {"closed": "nan,1;2,2;3,1"}, "area to avoid"),
        ("results", {"closed": ";".join(["1,1"] * 201)}, "at most 200 corners"),
        ("results", {"stop": ENDS, "reach": "soon"}, "numbers of minutes"),
        ("results", {"stop": ENDS, "reach": "-1"}, "numbers of minutes"),
        ("results", {"avoid": "hills"}, "Unknown kind"),
        ("results", {"language": "xx"}, "Unknown language"),
        ("streets", {"near": "here"}, "(lat, lon)"),
        ("replay", {"stop": ENDS[0]}, "needs a start and a destination"),
        ("replay", {"stop": ENDS, "algorithm": "magic"}, "Unknown algorithm"),
    ],
)
def test_a_bad_plan_gets_a_reason(server, what, query, problem):
    answer = server.get(f"/page/{what}", params=query).json()
    assert problem in (answer.get("problem") or answer["problems"][0]["text"])


def test_a_download_that_cannot_be_made_is_an_error(server):
    assert server.get("/page/route.gpx", params={"stop": ENDS, "choice": 7}).status_code == 400


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_download_is_the_file_that_save_writes_in_the_plans_language(server, monaco, tmp_path, language):
    depart, wording = "2027-03-01 08:30", {"language": language, "units": "imperial"}
    nav.save(monaco.route(*ENDS, depart=depart), file := tmp_path / "route.gpx", **wording)
    reply = server.get("/page/route.gpx", params={"stop": ENDS, "depart": depart, "alternatives": "no"} | wording)
    assert reply.content.decode() == file.read_text("utf-8")
    assert ("<desc>Start " in reply.text) == (language == "de")


def test_a_candidate_in_a_message_can_be_clicked(plan):
    page = plan(stop=[ENDS[0], "Rue Grimaldi"])
    assert alert(page).startswith('B: "Rue Grimaldi" fits 2 places.')
    assert "La Condamine" in page.locator(".np-fix").first.inner_text()
    page.get_by_role("alert").get_by_role("button", name="Roquebrune").click()
    assert steps(page) != [] and alert(page) == ""
    assert boxes(page)[1].startswith("Rue Grimaldi, Roquebrune")


@pytest.mark.parametrize(
    ("stop", "message", "fix", "mended"),
    [
        ("Grimaldi Frm", 'B: no place on this map fits "Grimaldi Frm".', "Grimaldi Forum", "Grimaldi Forum"),
        ("pharmacy near Rue Grimaldi", 'B: "Rue Grimaldi" fits 2 places.', "La Condamine", "pharmacy near 43.7"),
        ("43.70,7.45", "from the nearest street. Move it closer", "Move B to the nearest street", "43.7"),
        ("7.4282,43.7394", "from the nearest street", "Swap latitude and longitude", "43.739400,7.428200"),
    ],
)
def test_the_advice_for_a_stop_works(plan, stop, message, fix, mended):
    page = plan(stop=[ENDS[0], stop])
    assert message in alert(page)
    page.get_by_role("alert").get_by_role("button", name=fix).first.click()
    assert steps(page) != [] and alert(page) == "" and boxes(page)[1].startswith(mended)


def test_minutes_may_have_their_unit_and_a_slip_keeps_the_route(plan, monaco):
    page = plan(stop=ENDS, reach="1")
    for text, bands in [("5 min", 1), ("1min; 2 minutes", 2), ("5 km", 0)]:
        page.get_by_label("Minutes from A").fill(text)
        page.keyboard.press("Enter")
        assert steps(page) == instructions(monaco.route(*ENDS))
        assert page.locator(".np-band").count() == bands
        assert ("numbers of minutes" in alert(page)) == (bands == 0)


@contextmanager
def failing(page, what="", status=None):
    """As a stopped server, or one that gives `status`. Chromium logs real failures as errors, so `fetch` makes them."""
    page.evaluate(
        """([what, status]) => {
          const real = (window.realFetch = fetch);
          window.fetch = async (url, options) => {
            if (!url.startsWith(`page/${what}`)) return real(url, options);
            if (status) return Response.json({}, { status });
            throw new TypeError("Failed to fetch");
          };
        }""",
        [what, status],
    )
    yield
    page.get_by_text("The server is busy." if status else "The server does not answer.").wait_for()
    page.evaluate("() => { window.fetch = realFetch; }")


@pytest.mark.parametrize("status", [None, 503], ids=["stopped", "busy"])
def test_the_plan_is_asked_for_again_until_the_server_answers(plan, status):
    page = plan(stop=ENDS)
    with failing(page, status=status):
        page.get_by_role("radio", name="Foot").check()
        assert steps(page) == [] and page.locator(".np-pin").count() == 2
        assert page.locator("[role=alert] .np-note").count() == 1
    page.locator("[role=alert] .np-note").wait_for(state="detached")
    page.locator(".np-results").get_by_text("On foot").first.wait_for()


def test_suggestions_say_that_they_failed_and_come_later(plan):
    page = plan()
    with failing(page):
        box(page, "Start").press_sequentially("stade lou")
    page.get_by_role("option", name="Stade Louis II").first.wait_for()
    assert page.get_by_text("does not answer").count() == 0


def test_a_download_or_a_replay_that_failed_can_be_tried_again(plan, monaco):
    page = plan(stop=ENDS)
    with failing(page):
        press(page, "Download GPX")
    assert downloaded(page, "Try again").count("<trkpt") == len(monaco.route(*ENDS).coordinates)
    with failing(page, "replay", 503):
        press(page, "Replay")
    press(page, "Try again").wait_for_selector(".np-replay")
    assert page.locator("[role=alert]").text_content() == ""


def test_a_latitude_out_of_range_can_be_swapped(plan):
    page = press(plan(stop=["-122.6751,45.5079", ENDS[1]]), "Swap latitude and longitude")
    assert in_url(page, "stop")[0] == "45.507900,-122.675100"


def test_enter_takes_the_only_suggestion(plan):
    page = plan(stop=[ENDS[0], ""])
    box(page, "Destination").fill("Rue Suffren Reym")
    page.locator("[role=option]").wait_for()
    page.keyboard.press("Enter")
    assert alert(page) == "" and steps(page) != []


@pytest.mark.parametrize("stop", ["Nowhereville", "-122.6751,45.5079"])
def test_chinese_sentences_have_no_space_between_them(plan, stop):
    text = alert(plan(stop=[stop, ENDS[1]], language="zh"))
    assert text.startswith("A：") and text.count("。") == 2 and "。 " not in text
