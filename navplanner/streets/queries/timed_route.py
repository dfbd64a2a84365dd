"""Routes for a time of departure, on which each street and turn is judged when the traveller gets there."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from math import inf

from navplanner.errors import NoPath, OffMap
from navplanner.phrase import Mode, Phrase, sentences
from navplanner.search.algorithms import street_engine
from navplanner.streets.departure import MOST_DAYS, USUAL_DAYS, Departures
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.queries.no_route import FailedSearch, no_route
from navplanner.streets.queries.route import Route, find_route
from navplanner.streets.queries.timed_notes import first_obstacle
from navplanner.streets.routing.legs import NoLeg, join_points, join_snaps
from navplanner.streets.routing.router import NOTHING
from navplanner.streets.routing.snap import Snap
from navplanner.support.local_time import later

DAY_S = 24 * 3600


def find_timed_route(
    departures: Departures, moment: datetime, requests: Sequence[Request], algorithm: str = "hierarchy",
    continue_straight: bool = False, snaps: Sequence[Snap] = (), days: int = USUAL_DAYS,
) -> Route:  # fmt: skip
    """`snaps` are tried first, if there are any."""
    if not departures.varies:
        return find_route(departures.frozen(moment), requests, algorithm, continue_straight)
    (scenario, start_s), search, notes = departures.following(moment, days), street_engine(algorithm), list[str]()
    router, nearest = scenario.router, snaps or [*map(scenario.locator.nearest, requests)]
    try:
        snaps, legs = join_points(router, requests, nearest, search, continue_straight, start_s)
    except NoLeg as failure:
        try:
            at_best = find_route(departures.most_open, requests, "hierarchy", continue_straight)
        except NoPath:
            raise no_route(departures.most_open, requests, failure, continue_straight) from None
        obstacle, legs = first_obstacle(scenario, at_best.parts, start_s), []
        for snaps in _snaps_on_open_streets(departures, moment, at_best, continue_straight):
            with suppress(NoLeg):
                legs = join_snaps(router, snaps, search, continue_straight, start_s)
                break
        if not legs:
            ends = (request.describe() for request in requests[failure.leg : failure.leg + 2])
            problem = Phrase("There is no {} route from {} to {} at that time.", Mode(router.profile.name), *ends)
            raise NoPath(sentences(problem, obstacle), FailedSearch(scenario, requests, failure)) from None
        notes.append(sentences(obstacle, Phrase("So a stop has moved to the nearest street that can be reached.")))
    if legs[-1].end_s > days * DAY_S and days < MOST_DAYS:
        return find_timed_route(departures, moment, requests, algorithm, continue_straight, nearest, MOST_DAYS)
    route = Route(scenario, legs, requests, snaps, algorithm)
    return route.noted(notes) if notes else route


def timed_alternatives(departures: Departures, moment: datetime, requests: Sequence[Request]) -> tuple[Route, ...]:
    """Those found as things stand at the departure, each timed as it is driven. One that is then closed is left out."""
    from navplanner.streets.queries.alternatives.selection import with_alternatives

    best = find_timed_route(departures, moment, requests)
    if not departures.varies:
        return with_alternatives(best)
    try:
        frozen = with_alternatives(find_route(departures.frozen(moment), requests))
    except (NoPath, OffMap):  # the way opens later
        return (best,)
    router, start_s = best.scenario.router, best.parts[0].start_s
    legs = [router.trace(route.parts[0].path, NOTHING, False, start_s) for route in frozen]
    others = [Route(best.scenario, [leg], frozen[0].requests, frozen[0].snaps) for leg in legs if leg.cost < inf]
    # The best route stands in for the one that it has most in common with.
    most_alike = max(others, key=lambda other: len(set(other.edges) & set(best.edges)), default=None)
    return best, *sorted((other for other in others if other is not most_alike), key=lambda other: other.cost)


def _snaps_on_open_streets(
    departures: Departures, moment: datetime, at_best: Route, continue_straight: bool
) -> Iterator[Sequence[Snap]]:
    """A closed street is left as one that is always closed would be: as things stand on leaving, then on arriving."""
    origin = at_best.snaps[0]
    with suppress(NoPath, OffMap):
        leaving = find_route(departures.frozen(moment), at_best.requests, "hierarchy", continue_straight)
        origin, at_best = leaving.snaps[0], leaving
        yield leaving.snaps
    with suppress(NoPath, OffMap):
        arriving = departures.frozen(later(moment, at_best.duration_s))
        yield origin, *find_route(arriving, at_best.requests, "hierarchy", continue_straight).snaps[1:]
