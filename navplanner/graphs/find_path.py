"""Search a networkx graph as it is now."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from navplanner.graphs.edges import Default, EdgeTable, Weight
from navplanner.graphs.query import GraphQuery
from navplanner.graphs.snapshot import Heuristic, Snapshot
from navplanner.search.algorithms import Strategy
from navplanner.search.solution import Solution


def find_path(
    graph: Any,
    start: Any,
    goal: Any,
    algorithm: Strategy = "astar",
    *,
    weight: Weight = Default.WEIGHT,
    heuristic: Heuristic = None,
    max_states: int | None = None,
) -> Solution:
    """The path that `algorithm` finds. Its actions are edges: (u, v), or (u, v, key) in a multigraph.

    Args:
        graph: A networkx graph of any class, read as it is now. For many queries, see `CompiledGraph`.
        start: The node to leave from.
        goal: The node to reach, or a list or set of nodes of which any will do.
        algorithm: "dfs", "bfs", "dijkstra" (or "ucs"), "greedy", "astar", "wastar" (weighted A*, as in "wastar:1.5"),
            "bidirectional", "iddfs", "idastar", or a new `Frontier`.
        weight: An edge attribute, a function of (u, v, attributes), or None to count edges.
            The default is "weight", else "length", else 1.
        heuristic: "haversine", "euclidean", "manhattan", "octile", "zero", a function of (node, goal) or a dict
            by node. The default is the one that suits the nodes' coordinates.
        max_states: How many states to explore at most. Only "iddfs" and "idastar" have a default, of a million.

    Raises:
        NoPath: Nothing leads to `goal`. It has `explored`.
        GaveUp: The search reached `max_states`.

    >>> graph = nx.Graph([("a", "b", {"km": 2}), ("b", "c", {"km": 2}), ("a", "c", {"km": 5})])
    >>> nav.find_path(graph, "a", "c", weight="km").states
    ('a', 'b', 'c')
    """
    return graph_query(graph, start, goal, weight, heuristic).search(algorithm, max_states)


def graph_query(graph: Any, start: Any, goal: Any, weight: Weight, heuristic: Heuristic) -> GraphQuery:
    return GraphQuery(current_snapshot(graph, weight), start, goal, heuristic)


class _Reading(NamedTuple):
    token: object
    """Also left in the graph's cache, which networkx empties whenever nodes or edges come or go."""
    weights: list[Any]
    snapshot: Snapshot


_last_read: WeakKeyDictionary[Any, _Reading] = WeakKeyDictionary()


def current_snapshot(graph: Any, weight: Weight) -> Snapshot:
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
