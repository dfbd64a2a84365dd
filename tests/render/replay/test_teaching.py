"""A student's gestures on a replay."""

import networkx as nx
import numpy as np
import pytest
import shapely

import navplanner as nav
from navplanner.render.replay import mazes
from tests.browser import HOSTILE, PHONE, centre, painted
from tests.render.romania import TO_BUCHAREST, romania
from tests.server.planning import button, drag, swipe

UNSEEN, FRONTIER, WALL, CLOSED = (62, 72, 92), (240, 228, 66), (168, 156, 138), (255, 92, 138)


def readout(page):
    return page.locator(".np-readout").last.locator("*").all_inner_texts()


def pin(page, role):
    return page.locator(f".np-{role}").first


def test_pointing_at_bucharest_shows_its_cost_fall(show):
    page = show(nav.compare(romania(), "Arad", "Bucharest", ["greedy", "astar"], heuristic=TO_BUCHAREST))
    assert page.locator(".np-rule").all_inner_texts() == [
        "Takes the lowest h, the estimated cost to go.",
        "Takes the lowest g + h: cost so far plus estimate.",
    ]
    for _ in range(3):
        button(page, "Back one state").click()
    assert readout(page) == ["Rimnicu · Explored at step 3", "g = 220 · h = 193 · rank 413"]
    page.mouse.move(*centre(pin(page, "end")))
    assert readout(page) == ["Bucharest · Not reached", ""]
    page.keyboard.press("ArrowRight")
    assert readout(page) == ["Bucharest · Frontier", "g = 450 · h = 0 · rank 450"]
    page.keyboard.press("ArrowRight")
    assert readout(page) == ["Bucharest · Frontier", "g = 418 · h = 0 · rank 418"]
    button(page, "Forward one state").click()
    assert readout(page) == ["Bucharest · Explored at step 6", "g = 418 · h = 0 · rank 418"]


def test_a_tap_shows_a_cell_with_its_terrain(show):
    maze = nav.Maze.from_costs([[2, 9, 2], [2, np.inf, 2], [2, 2, 2]], start=(0, 0), goal=(0, 2))
    page = show(maze.solve("bfs"), screen=PHONE)
    assert page.locator("header .np-key").all_inner_texts()[4:] == ["Wall", "Darker costs more"]
    assert painted(page.locator("canvas"), WALL) > 10_000
    page.touchscreen.tap(*np.mean([centre(pin(page, "start")), centre(pin(page, "end"))], axis=0))
    page.get_by_text("(0, 1)").wait_for()
    assert readout(page) == ["(0, 1) · cost 9 · Explored at step 2", "g = 9 · h = 2 · added at step 1"]


def test_space_plays_and_pauses_whatever_was_clicked_last(show, maze):
    page = show(maze.compare())
    for control in (page.locator("h1"), button(page, "Show everything"), page.locator(".np-stage").first):
        control.click()
        page.keyboard.press("Space")
        assert page.get_attribute(".np-play", "aria-label") == "Pause"
        page.keyboard.press("Space")
        assert page.get_attribute(".np-play", "aria-label") == "Play"


def test_no_drag_loses_the_maze_and_a_button_fits_it_again(show, maze):
    page = show(maze.solve())
    fitted = centre(pin(page, "start"))
    for _ in range(3):
        drag(page, (100, 400), (700, 400))
    page.wait_for_selector(".leaflet-pan-anim", state="detached")
    assert painted(page.locator("canvas"), WALL) > 0 and centre(pin(page, "start")) != fitted
    button(page, "Show everything").click()
    assert centre(pin(page, "start")) == pytest.approx(fitted, abs=1.5)


def test_on_a_phone_a_swipe_scrolls_and_turning_refits(show, maze):
    page = show(maze.compare(), screen=PHONE)
    x, y = centre(page.locator(".np-stage").nth(2))
    swipe(page, (x, y), (x, y - 300))
    page.wait_for_function("document.querySelector('.np-screens').scrollTop > 100")
    # The page may still be gliding, so the pins and their stage are measured in one moment.
    spread = """(stage) => {
      const [frame, ...pins] = [stage, ...stage.querySelectorAll(".np-pin")].map((it) => it.getBoundingClientRect());
      const across = pins.map(({ x, width }) => (x + width / 2 - frame.x) / frame.width);
      const down = pins.map(({ y, height }) => (y + height / 2 - frame.y) / frame.height);
      return [Math.abs(pins[0].x - pins[1].x), [...across, ...down].every((share) => share > 0 && share < 1)];
    }"""
    stage = page.locator(".np-stage").first
    for width, height in ((740, 380), (380, 740)):
        before, _ = stage.evaluate(spread)
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"(was) => ({spread})(document.querySelector('.np-stage'))[0] !== was", arg=before)
        assert stage.evaluate(spread)[1]


@pytest.mark.parametrize("width", [920, 1110])
def test_no_number_is_cut_short(show, monaco, ends, width):
    page = show(monaco.compare(*ends), language="de", screen={"viewport": {"width": width, "height": 700}})
    overflows = "nodes => nodes.filter((node) => node.scrollWidth > node.clientWidth).length"
    assert page.locator("figcaption, section").evaluate_all(overflows) == 0


def test_a_later_leg_has_the_screen_to_itself_and_closures_show(show, monaco, ends):
    closed = monaco.avoiding(shapely.box(7.421, 43.7365, 7.4225, 43.7375))
    comparison = closed.compare(*ends, ["dijkstra"], via=["Jardin Exotique"])
    page, first_leg = show(comparison), len(comparison.trials[0].result.legs[0].explored)
    assert page.locator(".np-badge").all_inner_texts() == ["A", "1", "B"]
    assert page.locator("header .np-key").last.inner_text() == "Closed"
    screen, unseen = page.locator("canvas"), []
    assert painted(screen, CLOSED) > 100
    for step in (first_leg, first_leg + 20, first_leg + 200):
        page.get_by_label("Step").fill(str(step))
        unseen.append(painted(screen, UNSEEN))
        assert painted(screen, FRONTIER) > 0 and page.locator(".np-route").count() == 2  # one leg and its casing
    assert unseen[0] < unseen[2] < unseen[1]


@pytest.mark.parametrize("most_visits", [mazes.MOST_VISITS, 0], ids=["cells", "blocks"])
def test_a_thin_wall_shows_in_a_large_maze(show, monkeypatch, most_visits):
    monkeypatch.setattr(mazes, "MOST_VISITS", most_visits)
    walls = np.zeros((4, 1200), bool)
    walls[:3, 601] = True
    page = show(nav.Maze.from_array(walls, start=(0, 0), goal=(0, 1199)).solve("bfs"))
    assert page.inner_text("figcaption em") == "cost 1205"
    assert ("3 by 3 cells" in page.inner_text("section")) == (not most_visits)
    page.get_by_label("Step").fill("0")
    assert 0 < painted(page.locator("canvas"), WALL) < painted(page.locator("canvas"), UNSEEN) / 100


def test_names_of_nodes_stay_text(show):
    page = show(
        nav.find_path(nx.path_graph([(1, "x"), "<img src=x onerror=alert(1)>", HOSTILE], nx.DiGraph), (1, "x"), HOSTILE)
    )
    assert page.inner_text("h1") == f"(1, 'x') → {HOSTILE[:40]}".strip()
    page.keyboard.press("ArrowLeft")
    assert readout(page) == ["<img src=x onerror=alert(1)> · Explored at step 2", "g = 1 · h = 0 · rank 1"]


def test_the_hierarchys_heuristic_replays_without_the_straight_lines_h(show, monaco, ends):
    page = show(monaco.compare(*ends, ["astar", "astar-hierarchy"]))
    page.get_by_label("Step").fill("10")
    straight, exact = page.locator(".np-readout b").all_inner_texts()
    assert "h = " in straight and "g = " in exact and "h = " not in exact


def test_arrows_step_after_a_click_on_a_screen_and_pan_with_shift(show, maze):
    page = show(maze.solve())
    page.locator(".np-stage").click()
    last, fitted = int(page.get_by_label("Step").input_value()), centre(pin(page, "start"))
    page.keyboard.press("ArrowLeft")
    assert page.locator(".leaflet-pan-anim").count() == 0 and centre(pin(page, "start")) == fitted
    page.keyboard.press("Shift+ArrowLeft")
    page.wait_for_function("(x) => document.querySelector('.np-start').getBoundingClientRect().x > x", arg=fitted[0])
    assert int(page.get_by_label("Step").input_value()) == last - 1


def test_a_flung_screen_stops_with_the_others(show, maze):
    page = show(maze.compare())
    page.mouse.move(200, 200)
    page.mouse.down()
    page.mouse.move(1100, 600, steps=8)
    page.mouse.up()
    panes = page.locator(".np-stage").evaluate_all(
        "all => all.map((it) => it.querySelector('.np-end').getBoundingClientRect().x - it.getBoundingClientRect().x)"
    )
    assert max(panes) - min(panes) < 2


def test_pins_do_not_borrow_the_names_of_other_nodes(show):
    page = show(nav.find_path(nx.path_graph(["S", "A", "B", "Goal"]), "S", "Goal"))
    assert page.locator(".np-badge").all_inner_texts() == ["S", ""]


def test_a_phone_shows_the_whole_readout(show):
    page = show(nav.Maze.parse("S" + "9" * 120 + "E").compare(), screen=PHONE)
    cut = "all => all.filter((it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight).length"
    assert page.locator(".np-readout, .np-readout span").evaluate_all(cut) == 0


def test_idastar_explores_a_start_that_is_thought_hopeless(show):
    solution = nav.find_path(nx.path_graph(3), 0, 2, "idastar", heuristic={0: np.inf, 1: 1, 2: 0})
    assert show(solution).inner_text("figcaption em") == "cost 2"
