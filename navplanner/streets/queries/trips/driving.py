"""The legs through stops whose order and sides are chosen."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise, starmap

from navplanner.errors import NoPath
from navplanner.streets.routing.legs import join_snaps, turns_freely
from navplanner.streets.routing.router import Leg, Router
from navplanner.streets.routing.snap import Snap
from navplanner.streets.routing.stops import arrivals, departures, first_departures
from navplanner.support.threads import stop_if_cancelled


def drive(router: Router, snaps: Sequence[Snap], sides: Sequence[int] | None, continue_straight: bool) -> list[Leg]:
    """What `join_snaps` gives, with one search for a leg instead of one for each side. Raises NoLeg.

    `sides` has a position among its arrivals for each stop between the ends, if they are known.
    """
    if sides is None or turns_freely(router, continue_straight) or any(starmap(router.coincide, pairwise(snaps))):
        return join_snaps(router, snaps, None, continue_straight)
    *between, last = arrivals(router, list(snaps[1:]))
    ends = [*([targets[side]] for targets, side in zip(between, sides, strict=True)), last]
    legs, leaving, spent = list[Leg](), first_departures(router, snaps[0]), 0.0
    for stop, targets in zip(snaps[1:], ends, strict=True):
        stop_if_cancelled()
        sources, found = [(state, fraction, spent + cost) for state, fraction, cost, _ in leaving], []
        for target in targets:
            with suppress(NoPath):
                found.append(router.connect(sources, target, stop, None))
        spent, path, explored = min(found, key=lambda each: each[0])
        turns_round = next(each.turns_round for each in leaving if each.state == path.first_state)
        legs.append(router.trace(path, explored, turns_round, legs[-1].end_s if legs else 0.0))
        leaving = departures(router, stop, targets[0], continue_straight)
    return legs
