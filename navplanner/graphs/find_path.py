"""Search a networkx graph as it is now."""

from typing import Any
from weakref import WeakKeyDictionary

from navplanner.errors import choose
from navplanner.graphs.edges import Default, EdgeTable, Weight
from navplanner.graphs.snapshot import Heuristic, Snapshot
from navplanner.search.algorithms import ALGORITHMS
from navplanner.search.solution import Solution


def find_path(
    graph: Any,
    start: Any,
    goal: Any,
    algorithm: str = "astar",
    *,
    weight: Weight = Default.WEIGHT,
    heuristic: Heuristic = None,
) -> Solution:
    """The path that `algorithm` finds. Its actions are edges: (u, v), or (u, v, key) in a multigraph.

    `weight` is an edge attribute, a function of (u, v, attributes), or None to count edges.
    `heuristic` is a name, a function of (node, goal), or None for the one that suits the nodes.
    """
    chosen = choose("algorithm", algorithm, ALGORITHMS)
    snapshot = _current_snapshot(graph, weight)
    return snapshot.search(snapshot.table.number(start), snapshot.table.number(goal), chosen, heuristic)


class _Unchanged:
    """Left in a graph's cache, which networkx empties whenever nodes or edges come or go."""


_last_read: WeakKeyDictionary[_Unchanged, tuple[int, list[Any], Snapshot]] = WeakKeyDictionary()


def _current_snapshot(graph: Any, weight: Weight) -> Snapshot:
    """Editing an attribute leaves no trace, so every weight is read again on every call."""
    # A view is frozen, and is not told when the graph behind it changes.
    cache = None if getattr(graph, "frozen", False) else getattr(graph, "__networkx_cache__", None)
    token = _Unchanged() if cache is None else cache.setdefault("navplanner", _Unchanged())
    owner, known_weights, snapshot = _last_read.get(token, (None, None, None))
    if owner != id(graph):
        snapshot = None
    table = snapshot.table if snapshot else EdgeTable(graph)
    weights = table.raw_weights(weight)
    if snapshot is None or weights != known_weights:
        snapshot = Snapshot(table, weights)
        _last_read[token] = (id(graph), weights, snapshot)
    return snapshot
