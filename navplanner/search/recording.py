"""Record a search step by step. A frontier that takes notes stands in for the real one, so the loop knows nothing."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from navplanner.search.bidirectional import Sided
from navplanner.search.deepening import BoundedTree
from navplanner.search.frontiers import Frontier, PriorityFrontier, StackFrontier
from navplanner.search.tree import Node, Tree


class Entry(NamedTuple):
    """A state on the frontier."""

    state: Any
    g: float
    h: float
    f: Any
    """What the frontier ranks it by, or IDA* bounds it by. None where that is nothing."""
    parent: Any = None
    backward: bool = False
    """Whether bidirectional search reached it from a goal. `g` is then the cost to that goal."""


class TraceStep(NamedTuple):
    taken: Entry
    added: list[Entry]
    """Each replaces any entry that waits for the same state."""
    roots: Sequence[Entry] = ()
    """Where this step starts a run of the loop, all that the frontier held before it."""
    bound: float | None = None
    """On the depth or on f, in iterative deepening."""


class Recorder(Frontier):
    def __init__(self) -> None:
        self.steps: list[TraceStep] = []
        self.frontier: Frontier = StackFrontier()  # until a run begins

    def watch(self, frontier: Frontier, tree: Tree) -> Frontier:
        """A `Watcher`."""
        self.frontier, self.tree = frontier, tree
        self.entries: dict[Node, Entry] = {}
        self.roots: list[Entry] = []
        return self

    def push(self, node: Node, cost: float, estimate: float) -> None:
        self.frontier.push(node, cost, estimate)
        state, backward = _unsided(node)
        parent = _unsided(node.parent)[0] if node.parent else None
        entry = self.entries[node] = Entry(state, cost, estimate, self._rank(cost, estimate), parent, backward)
        (self.steps[-1].added if node.parent else self.roots).append(entry)

    def pop(self) -> Node:
        node = self.frontier.pop()
        if isinstance(node, Node) and self.tree.reached.get(node.state) is node:  # or else the loop does not take it
            bound = self.tree.bound if isinstance(self.tree, BoundedTree) else None
            self.steps.append(TraceStep(self.entries[node], [], tuple(self.roots), bound))
            self.roots.clear()
        return node

    def is_empty(self) -> bool:
        return self.frontier.is_empty()

    def _rank(self, cost: float, estimate: float) -> Any:
        if isinstance(self.frontier, PriorityFrontier):
            return self.frontier.rank(cost, estimate)
        return cost + estimate if isinstance(self.tree, BoundedTree) and self.tree.estimate else None

    def leaving_order(self) -> Callable[[list[Entry]], list[Entry]]:
        """From the order of arrival. That of a frontier of the user's own is unknown, and is left as it is."""
        pop = type(self.frontier).pop
        return _by_rank if pop is PriorityFrontier.pop else _newest_first if pop is StackFrontier.pop else list


def _unsided(node: Node) -> tuple[Any, bool]:
    return node.state if isinstance(node.state, Sided) else (node.state, False)


def _newest_first(entries: list[Entry]) -> list[Entry]:
    return entries[::-1]


def _by_rank(entries: list[Entry]) -> list[Entry]:
    return sorted(_newest_first(entries), key=lambda entry: entry.f)


def waiting_after(steps: Sequence[TraceStep]) -> Iterator[list[Entry]]:
    """The frontier after each step, in order of arrival."""
    waiting: dict[tuple[Any, bool], Entry] = {}
    for step in steps:
        if step.roots:
            waiting = {(root.state, root.backward): root for root in step.roots}
        waiting.pop((step.taken.state, step.taken.backward), None)
        for entry in step.added:
            waiting.pop((entry.state, entry.backward), None)  # so that it moves to the end
            waiting[entry.state, entry.backward] = entry
        yield list(waiting.values())
