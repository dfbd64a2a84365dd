"""Which stops make a trip impossible, and the message that names them."""

from collections.abc import Iterator, Sequence

import numpy as np

from navplanner.errors import MAX_PROBLEMS_LISTED, NoPath
from navplanner.phrase import Mode, Phrase, joined, sentences
from navplanner.streets.inputs.requests import Requests
from navplanner.streets.network.components import find_components
from navplanner.streets.queries.no_route import why_not
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import SNAP, Snap
from navplanner.streets.routing.tables import snap_table
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats


def hopeless_legs(costs: Floats) -> np.ndarray:
    """No order helps a pair that is blocked both ways, or on the way from the first stop or to the last."""
    blocked = np.isinf(costs)
    hopeless = blocked & blocked.T
    hopeless[0], hopeless[:, -1] = blocked[0], blocked[:, -1]
    hopeless[:, 0] = hopeless[-1] = False
    return hopeless


def culprits(
    router: Router, snaps: Sequence[Snap], costs: Floats, visits: Sequence[int]
) -> Iterator[tuple[int, int, int]]:
    """The stops (origin, destination, the one to blame) of hopeless legs, each found without the culprits before it.

    A leg's blame goes to the end that the main network does not serve, and is shared where that does not decide.
    """
    is_trapped, is_shut_out = _off_main_network(router, snaps)
    # By stop, since a round trip visits its first twice.
    hopeless = np.zeros((len(snaps), len(snaps)), np.int8)
    hopeless[tuple(np.array(visits)[np.argwhere(hopeless_legs(costs)).T])] = 1
    # A round trip's depot comes last, as only the legs to and from it show which other stops are cut off one way.
    comes_first = (is_trapped | is_shut_out) & (visits[0] == visits[-1])
    comes_first[0] = False
    for _ in range(MAX_PROBLEMS_LISTED):
        if not hopeless.any():
            return
        # Each leg has two shares of blame to give.
        of_origin = hopeless + hopeless * is_trapped[:, None] - hopeless * is_shut_out
        of_destination = 2 * hopeless - of_origin
        blame = of_origin.sum(axis=1) + of_destination.sum(axis=0)
        stop = int(np.lexsort((blame, comes_first & (blame > 0)))[-1])
        if of_destination[:, stop].max() >= of_origin[stop].max():
            yield int(of_destination[:, stop].argmax()), stop, stop
        else:
            yield stop, int(of_origin[stop].argmax()), stop
        hopeless[stop] = hopeless[:, stop] = 0


def _off_main_network(router: Router, snaps: Sequence[Snap]) -> tuple[np.ndarray, np.ndarray]:
    """Which snaps have no route to it, and which none from it.

    Their streets do not tell: a junction outlives the closure of one of them, and a cut street has two halves.
    """
    network, metric = router.network, router.metric
    # The snapper's components know nothing of closures.
    components = (
        router.snapper.components
        if router.unclosed is router
        else find_components(network, metric.segment_cost, metric.through_cost, router.can_turn_round)
    )
    main_state = network.turns.first_state.item(2 * components.within.argmin())
    stops, main = np.array(snaps, SNAP), np.array([router.snap_on(main_state, 0.5)], SNAP)
    to_main, from_main = snap_table(router, stops, main, router.costs), snap_table(router, main, stops, router.costs)
    return np.isinf(to_main[:, 0]), np.isinf(from_main[0])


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
