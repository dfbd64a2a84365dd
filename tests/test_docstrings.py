import doctest
from inspect import getmodule

import networkx as nx
import pytest

import navplanner as nav


@pytest.mark.parametrize(
    "name", ["Problem", "PriorityFrontier", "find_path", "compare", "trace", "check_heuristic", "CompiledGraph", "Maze"]
)
def test_the_examples_run(name):
    failed, attempted = doctest.testmod(getmodule(getattr(nav, name)), extraglobs={"nav": nav, "nx": nx})
    assert attempted and not failed
