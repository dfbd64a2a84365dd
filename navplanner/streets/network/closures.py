"""The streets and gates that the map closes at times."""

from typing import NamedTuple

import numpy as np

from navplanner.streets.network.streets import Streets
from navplanner.streets.network.ways import Ways
from navplanner.support.arrays import Ints


class RecurringClosures(NamedTuple):
    of_segment: Ints
    of_junction: Ints
    quotes: list[str]
    """The tag behind each, as the map has it. Number 0 stands for no closure."""

    def at_gate(self, streets: Streets, before: Ints, after: Ints) -> Ints:
        """The closure on the node that each turn passes. Turning back passes none."""
        return np.where(after == before ^ 1, 0, self.of_junction[streets.start[after]])


def list_closures(ways: Ways, streets: Streets, by_junction: dict[int, str]) -> RecurringClosures:
    numbers = {quote: number for number, quote in enumerate(ways.closures)}
    of_junction = np.zeros(len(streets.node_id), np.int32)
    for junction, quote in by_junction.items():
        of_junction[junction] = numbers.setdefault(quote, len(numbers))
    return RecurringClosures(ways.closure[streets.way].reshape(-1), of_junction, list(numbers))
