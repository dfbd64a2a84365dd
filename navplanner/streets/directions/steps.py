"""Put a route's maneuvers into words."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from navplanner.errors import choose
from navplanner.runtime.pinning import Pinned
from navplanner.streets.directions.junctions import ARRIVE, BOARD, LAND, ON_RAMP, ROUNDABOUT
from navplanner.streets.directions.maneuvers import Maneuver, leg_maneuvers
from navplanner.streets.directions.measures import UNITS, distance_words
from navplanner.streets.directions.messages import LANGUAGES, Messages
from navplanner.streets.directions.signs import Wording, read_signs, word_way
from navplanner.streets.network.build import Network
from navplanner.streets.points import LatLon
from navplanner.streets.prepared import PreparedMap
from navplanner.streets.profiles import Profile
from navplanner.streets.routing.router import Leg, Router
from navplanner.streets.waypoints import Request

REMEMBERED_WORDINGS = 50_000


class Step(NamedTuple):
    """A maneuver, and the way from there to the next one."""

    instruction: str
    distance_m: float
    duration_s: float
    distance_text: str
    """In the language and units that were asked for. Empty on arrival."""
    location: LatLon
    kind: str
    """OSRM's maneuver type, such as "turn", "fork" or "roundabout"."""
    modifier: str | None
    """OSRM's too, such as "left" or "slight right"."""
    street: str | None
    exit: int | None
    """Of a roundabout, from 1."""
    bearing_before: int
    bearing_after: int
    first_point: int
    last_point: int
    """The step covers `route.coordinates[first_point : last_point + 1]`."""

    def __repr__(self) -> str:
        return f"Step({self.instruction!r}, {self.distance_m:.0f} m)"


class Guide:
    """Gives directions on one network."""

    def __init__(self, network: Network, profile: Profile) -> None:
        self.signs = Pinned(read_signs(network, profile))
        ways, way = network.ways, network.streets.way

        @lru_cache(REMEMBERED_WORDINGS)
        def wording(street: int, language: str) -> Wording:
            return word_way(ways, way[street], language, LANGUAGES[language])

        self._wording = wording

    def maneuvers(self, router: Router, leg: Leg, target: Request) -> list[Maneuver]:
        return leg_maneuvers(router.engine, self.signs, leg, (target.place or target).point)

    def steps(
        self, router: Router, legs: Sequence[Leg], targets: Sequence[Request], language: str, units: str
    ) -> tuple[Step, ...]:
        messages, measure = choose("language", language, LANGUAGES), choose("units", units, UNITS)
        steps, first_point = [], 0
        for number, (leg, target) in enumerate(zip(legs, targets, strict=True), 1):
            maneuvers, coordinate = self.maneuvers(router, leg, target), leg.coordinates.item
            for maneuver, following in pairwise([*maneuvers, maneuvers[-1]]):
                kind, modifier = maneuver.describe()
                wording = self._wording(maneuver.segment >> 1, language)
                metres, point = following.at_m - maneuver.at_m, maneuver.point
                if maneuver.kind == ARRIVE:
                    stop = number if number < len(legs) else None
                    instruction, distance = _arrival(messages, target, stop, modifier), ""
                else:
                    instruction = _instruction(messages, maneuver, kind, modifier, wording)
                    distance = distance_words(metres, messages, measure)
                steps.append(
                    Step(
                        instruction, metres, following.at_s - maneuver.at_s, distance,
                        (coordinate(point, 0), coordinate(point, 1)), kind, modifier, wording.name,
                        maneuver.exit if maneuver.kind == ROUNDABOUT and maneuver.exit else None,
                        round(maneuver.bearing_before) % 360, round(maneuver.bearing_after) % 360,
                        first_point + point, first_point + following.point,
                    )
                )  # fmt: skip
            first_point += len(leg.coordinates) - 1
        return tuple(steps)


_guides: WeakKeyDictionary[PreparedMap, Guide] = WeakKeyDictionary()


def guide_for(prepared: PreparedMap) -> Guide:
    """All the planners made from one map share a guide."""
    return _guides.get(prepared) or _guides.setdefault(prepared, Guide(prepared.network, prepared.profile))


def _instruction(messages: Messages, maneuver: Maneuver, key: str, modifier: str | None, way: Wording) -> str:
    sentences, ordinal = messages.sentences, ""
    if modifier is None:
        compass = messages.compass[round(maneuver.bearing_after / 45) % 8]
        return sentences[key].format(compass=compass, street=way.phrase)
    if maneuver.kind == ROUNDABOUT:
        if not maneuver.exit:
            return sentences["enter roundabout"]
        in_table = maneuver.exit <= len(messages.ordinals)
        ordinal = (
            messages.ordinals[maneuver.exit - 1]
            if in_table
            else messages.phrases["ordinal"].format(maneuver.exit)
        )
    elif maneuver.kind in (BOARD, LAND):
        key = "board" if maneuver.kind == BOARD else "land"
    elif maneuver.kind == ON_RAMP and modifier == "straight":
        key = "ramp ahead"
    # A signpost is for those who follow the way forward, which is an even segment.
    toward = "" if maneuver.segment & 1 else way.toward
    variant = " on" if maneuver.road == maneuver.road_before != 0 else " toward" if toward else ""
    return (sentences.get(key + variant) or sentences[key]).format(
        turn=messages.turns[modifier],
        side=messages.sides.get(modifier.rpartition(" ")[2]),
        street=way.phrase,
        toward=toward,
        exit=ordinal,
    )


def _arrival(messages: Messages, target: Request, stop: int | None, side: str | None) -> str:
    if target.place or target.stop:
        place = target.label
    else:
        place = messages.phrases["stop"].format(stop) if stop else messages.phrases["destination"]
    sentence = messages.sentences["arrive beside" if side else "arrive"]
    return sentence.format(place=place, side=side and messages.sides[side])
