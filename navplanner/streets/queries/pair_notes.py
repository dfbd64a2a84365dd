"""What a reader should know about many routes at once."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from navplanner.errors import NoPath
from navplanner.phrase import Phrase, sentences
from navplanner.streets.inputs.requests import Requests
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.queries.route import find_route
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats

ROUNDING = 1e-9


def pair_notes(
    scenario: Scenario, sides: Sequence[Requests], duration_s: Floats, closures_passed: Callable[[], Floats],
    ends_of: Callable[[int, int], list[Request]],
) -> tuple[str, ...]:  # fmt: skip
    """`closures_passed` gives a table like `duration_s`, and `ends_of` the two points of a cell in it."""

    def first_of(table: Floats, holds: Callable[[Floats], Any]) -> tuple[int, list[Request]] | None:
        """In how many cells something holds, and the ends of the first. Row by row, to spare memory."""
        counts = np.array([np.count_nonzero(holds(row)) for row in table], np.int64)
        for row in np.flatnonzero(counts)[:1].tolist():
            return int(counts.sum()), ends_of(row, int(holds(table[row]).argmax()))
        return None

    notes, pairs = list(dict.fromkeys(note for side in sides for note in side.notes())), duration_s.size
    if empty := first_of(duration_s, np.isinf):
        try:
            find_route(scenario, empty[1])
        except NoPath as failure:
            notes.append(Phrase("No route joins {} of the {} pairs. {}", empty[0], pairs, str(failure)))
    may_pass = pairs and scenario.prepared.passes_closure is not None
    if may_pass and (risky := first_of(closures_passed(), lambda row: (row > ROUNDING) & (row < np.inf))):
        ends = [request.describe() for request in risky[1]]
        values = risky[0], pairs, *ends, sentences(*find_route(scenario, risky[1]).notes)
        notes.append(Phrase("A way that closes at times joins {} of the {} pairs. From {} to {}: {}", *values))
    return tuple(notes)
