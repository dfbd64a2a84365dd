"""Search a networkx graph as it is now."""

from typing import Any, NamedTuple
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


class _Reading(NamedTuple):
    token: object
    """Also left in the graph's cache, which networkx empties whenever nodes or edges come or go."""
    weights: list[Any]
    snapshot: Snapshot


_last_read: WeakKeyDictionary[Any, _Reading] = WeakKeyDictionary()


def _current_snapshot(graph: Any, weight: Weight) -> Snapshot:
    """Editing an attribute leaves no trace, so every weight and coordinate is read again on every call."""
    cache = getattr(graph, "__networkx_cache__", None)
    # A view is frozen, and is not told when the graph behind it changes.
    if cache is None or getattr(graph, "frozen", False):
        table = EdgeTable(graph)
        return Snapshot(table, table.raw_weights(weight))
    token, last = cache.setdefault("navplanner", object()), _last_read.get(graph)
    if last and (last.token is not token or last.snapshot.table.nodes_have_moved()):
        last = None
    table = last.snapshot.table if last else EdgeTable(graph)
    weights = table.raw_weights(weight)
    if last is None or weights != last.weights:
        last = _last_read[graph] = _Reading(token, weights, Snapshot(table, weights))
    return last.snapshot
