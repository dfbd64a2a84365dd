import numpy as np
import pytest

import navplanner as nav


def test_astar_under_the_hierarchys_heuristic_explores_little_but_the_best_route(monaco):
    points = np.random.default_rng(0).uniform((43.728, 7.412), (43.742, 7.424), (40, 2, 2)).tolist()
    for origin, destination in points:
        exact, plain = monaco.compare(origin, destination, ["astar-hierarchy", "dijkstra"]).trials
        assert exact.title == "A* (hierarchy)"
        assert exact.cost == pytest.approx(plain.cost)
        assert len(exact.explored) <= len(exact.result.parts[0].path.arcs) + 6


def test_streets_say_which_algorithms_they_lack(monaco):
    with pytest.raises(nav.BadInput, match="not on streets"):
        monaco.route("Stade Louis II", "Casino de Monte Carlo", algorithm="iddfs")
