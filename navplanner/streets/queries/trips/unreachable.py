"""Which stops make a trip impossible, and the message that names them."""

from collections.abc import Iterator, Sequence

import numpy as np

from navplanner.errors import MAX_PROBLEMS_LISTED, NoPath
from navplanner.phrase import Mode, Phrase, joined, sentences
from navplanner.streets.inputs.requests import Requests
from navplanner.streets.queries.no_route import why_not
from navplanner.streets.routing.snap import Snap
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats, Ints


def hopeless_legs(costs: Floats) -> np.ndarray:
    """No order helps a pair that is blocked both ways, or on the way from the first stop or to the last."""
    blocked = np.isinf(costs)
    hopeless = blocked & blocked.T
    hopeless[0], hopeless[:, -1] = blocked[0], blocked[:, -1]
    hopeless[:, 0] = hopeless[-1] = False
    return hopeless


def culprits(costs: Floats, visits: Sequence[int], component: Ints) -> Iterator[tuple[int, int, int]]:
    """The stops (origin, destination, the one to blame) of hopeless legs, each found without the culprits before it.

    The blame goes to the stop that is cut off from more of the others, then to the one on the smaller component.
    """
    is_blocked = np.isinf(costs)
    is_blocked[:, 0] = is_blocked[-1] = False
    # A round trip visits its first stop twice.
    blocked, hopeless = by_stop = np.zeros((2, len(component), len(component)), bool)
    for table, by_visit in zip(by_stop, (is_blocked, hopeless_legs(costs)), strict=True):
        table[tuple(np.array(visits)[np.argwhere(by_visit).T])] = True
    for _ in range(MAX_PROBLEMS_LISTED):
        if not hopeless.any():
            return
        cut_off_from = (blocked | blocked.T).sum(axis=1) * (hopeless | hopeless.T).any(axis=1)
        stop = int(np.lexsort((component, cut_off_from))[-1])
        if hopeless[:, stop].any():
            yield int(hopeless[:, stop].argmax()), stop, stop
        else:
            yield stop, int(hopeless[stop].argmax()), stop
        by_stop[:, stop] = by_stop[:, :, stop] = False


def unreachable(
    scenario: Scenario,
    requests: Requests,
    snaps: Sequence[Snap],
    blamed: list[tuple[int, int, int]],
    continue_straight: bool,
) -> NoPath:
    origin, destination, culprit = blamed[0]
    ends = [requests[origin], requests[destination]]
    stop, mode = requests[culprit].describe(), Mode(scenario.profile.name)
    other = requests[destination if culprit == origin else origin].describe()
    if culprit == origin:
        problem = Phrase("The stop {} is unreachable: there is no {} route from it to {}.", stop, mode, other)
    else:
        problem = Phrase("The stop {} is unreachable: there is no {} route to it from {}.", stop, mode, other)
    reason = why_not(scenario, ends, [snaps[origin], snaps[destination]], continue_straight)
    others = [requests[row].describe() for row in sorted({row for *_, row in blamed} - {culprit})]
    return NoPath(sentences(problem, reason, Phrase("Also unreachable: {}.", joined(", ", others)) if others else ""))
