"""What a traffic officer would stop a route for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from math import dist

from benchmarks.inspector.road_book import Point, RoadBook

KINDS = OFF_ROAD, CLOSED_ROAD, WRONG_WAY, BARRIER, BANNED_TURN, U_TURN = (
    "Off road", "Closed road", "Wrong way", "Barrier", "Banned turn", "Needless U-turn",
)  # fmt: skip
UNITS_PER_DEGREE = 10**7
ON_PIECE_UNITS = 3


class Inspector:
    def __init__(self, book: RoadBook) -> None:
        self._book = book
        self._lengths = {len(run) for run in book.banned}

    def faults(self, lat_lon: Iterable[Sequence[float]]) -> Iterator[tuple[str, Point]]:
        """The kind and the place of each fault along a line."""
        book = self._book
        exact = ((round(lat * UNITS_PER_DEGREE), round(lon * UNITS_PER_DEGREE)) for lat, lon in lat_lon)
        path = self._from_node_to_node([point for point, _ in groupby(exact)])
        for a, b in pairwise(path):
            if b not in book.neighbours.get(a, ()):
                yield OFF_ROAD, a
            elif (a, b) not in book.drivable:
                yield WRONG_WAY if (b, a) in book.drivable else CLOSED_ROAD, a
        for at in range(1, len(path) - 1):
            before, here, after = path[at - 1 : at + 2]
            if here in book.blocked and after != before:
                yield BARRIER, here
            if self._is_banned(path, at, after):
                yield BANNED_TURN, here
            if after == before and self._has_way_on(path, at):
                yield U_TURN, here

    def _is_banned(self, path: list[Point], at: int, onward: Point) -> bool:
        return any(
            (*path[at + 2 - length : at + 1], onward) in self._book.banned
            for length in self._lengths
            if length <= at + 2
        )

    def _has_way_on(self, path: list[Point], at: int) -> bool:
        book, here = self._book, path[at]
        if here in book.blocked or here in book.private_gates:
            return False
        others = book.neighbours.get(here, set()) - {path[at - 1]}
        return any((here, other) in book.public and not self._is_banned(path, at, other) for other in others)

    def _from_node_to_node(self, path: list[Point]) -> list[Point]:
        """A route starts and ends between nodes. Extend it to them, so that its first and last turns count."""
        if len(path) < 2:
            return path
        first = self._node_behind(path[0], path[1])
        return [first, *path[1:-1], self._node_behind(path[-1], path[-2] if len(path) > 2 else first)]

    def _node_behind(self, end: Point, inner: Point) -> Point:
        neighbours = self._book.neighbours
        if end in neighbours:
            return end
        ahead = [inner] if inner in neighbours else neighbours

        def detour(a: Point, b: Point) -> float:
            return dist(a, end) + dist(end, inner) + dist(inner, b) - dist(a, b)

        least, node = min((detour(a, b), a) for b in ahead for a in neighbours[b])
        return node if least < ON_PIECE_UNITS else end
