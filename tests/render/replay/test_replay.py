import pytest

import navplanner as nav
from tests.browser import HOSTILE, PHONE, centre, painted
from tests.streets.sketch import Sketch

UNSEEN, FRONTIER = (62, 72, 92), (240, 228, 66)


@pytest.mark.parametrize("subject", ["streets", "maze"])
def test_scrubbing_shows_every_search_at_the_same_step(show, monaco, ends, maze, subject):
    comparison = maze.compare() if subject == "maze" else monaco.compare(*ends)
    page = show(comparison)
    assert page.locator("figcaption b").all_inner_texts() == ["DFS", "BFS", "Dijkstra", "Greedy", "A*"]
    assert page.locator("td:nth-child(4)").all_inner_texts() == [
        f"{len(trial.explored):,}" for trial in comparison.trials
    ]
    assert page.locator("td:nth-child(3)").last.inner_text() == "0%"
    assert page.locator("figure:has(.np-route)").count() == 5
    assert ("OpenStreetMap contributors" in page.inner_text("main")) == (subject == "streets")

    screen, unseen = page.locator("canvas").last, []
    for step in (0, 30, 12):
        page.get_by_label("Step").fill(str(step))
        assert set(page.locator("figcaption span").all_inner_texts()) == {f"{step} explored"}
        assert (painted(screen, FRONTIER) > 0) == (step > 0)
        unseen.append(painted(screen, UNSEEN))
    assert unseen[0] > unseen[2] > unseen[1]
    assert page.locator(".np-route").count() == 0


def test_play_pause_speed_and_keys(show, maze):
    page = show(maze.compare(), motion="no-preference")
    slider = page.get_by_label("Step")
    page.wait_for_function("document.querySelector('input').value > 0")
    assert int(slider.input_value()) < 40
    page.get_by_label("Pause").click()
    paused = int(slider.input_value())
    page.wait_for_timeout(200)
    slider.press("ArrowRight")
    assert int(slider.input_value()) == paused + 1
    slider.fill("100")
    page.get_by_label("Speed").select_option("4")
    page.get_by_label("Play").click()
    page.get_by_label("Play").wait_for()
    assert slider.input_value() == slider.get_attribute("max")


def test_the_screens_zoom_together(show, monaco, ends):
    page = show(monaco.compare(*ends))

    def spread():
        last = page.locator("figure").last
        return centre(last.locator(".np-end"))[0] - centre(last.locator(".np-start"))[0]

    before = spread()
    page.get_by_label("Zoom in").click()
    page.wait_for_selector(".leaflet-zoom-anim", state="detached")
    page.wait_for_timeout(400)
    assert spread() == pytest.approx(2 * before, abs=3)


def test_a_search_with_no_path_is_replayed_too(show, tmp_path):
    sketch = Sketch(tmp_path, "a   b   e\n" + "\n" * 9 + "c   d", "ab be cd")
    for comparison in (nav.Maze.parse("A #B").compare(), sketch.planner().compare(sketch["a"], sketch["d"])):
        page = show(comparison, screen=PHONE)
        assert page.locator("figcaption em").all_inner_texts() == ["no path"] * 5
        assert painted(page.locator("canvas").last) > 0
        assert page.evaluate("document.documentElement.scrollWidth") == 380


def test_hostile_names_stay_text(show, hostile_route):
    assert HOSTILE in show(nav.Planner(hostile_route.scenario).compare(*hostile_route.coordinates[:2])).inner_text("h1")


@pytest.mark.parametrize("subject", ["streets", "maze"])
def test_a_replay_speaks_the_language(show, monaco, ends, maze, subject):
    comparison = maze.compare() if subject == "maze" else monaco.compare(*ends)
    page = show(comparison, language="de")
    assert page.locator("th").all_text_contents() == ["Algorithmus", "Kosten", "Über Optimum", "Untersucht"]
    assert page.locator("header .np-key").all_inner_texts()[:4] == ["Nicht erreicht", "Untersucht", "Suchfront", "Weg"]
    assert page.get_attribute("html", "lang") == "de"
    assert ("Ein Labyrinth" if subject == "maze" else "Mit dem Auto") in page.title()
    assert page.get_by_label("Tempo").locator("option").first.inner_text() == "0,25×"

    counts = [len(trial.explored) for trial in comparison.trials]
    page.get_by_label("Schritt").fill(str(max(counts)))
    written = [f"{count:,}".replace(",", ".") for count in counts]
    assert page.locator("td:nth-child(4)").all_inner_texts() == written
    assert page.locator("figcaption span").first.inner_text().startswith(f"{written[0]} untersucht")
    assert page.get_by_label("Abspielen").count() == page.get_by_title("Vergrößern").count() == 1
