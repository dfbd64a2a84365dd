"""Put a route's maneuvers into words."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from navplanner.errors import choose
from navplanner.runtime.pinning import Pinned
from navplanner.streets.directions.junctions import ARRIVE, BOARD, LAND, NEW_NAME, ON_RAMP, ROUNDABOUT
from navplanner.streets.directions.maneuvers import NOWHERE, SLIGHT_DEGREES, Maneuver
from navplanner.streets.directions.measures import UNITS, distance_words
from navplanner.streets.directions.messages import LANGUAGES, Messages
from navplanner.streets.directions.signs import THE_STEPS, Wording, driving_side, read_signs, word_way
from navplanner.streets.network.build import Network
from navplanner.streets.points import LatLon
from navplanner.streets.prepared import PreparedMap
from navplanner.streets.profiles import Profile
from navplanner.streets.routing.router import Leg
from navplanner.streets.waypoints import Request

REMEMBERED_STREETS = 50_000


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
        ways, way = network.ways, network.streets.way
        self.signs = Pinned(read_signs(network, profile))
        self.driving_side = driving_side(network, self.signs.record)
        self.names = lru_cache(REMEMBERED_STREETS)(lambda street: ways.names(way[street]))
        self._wording = lru_cache(REMEMBERED_STREETS)(lambda street, language: word_way(ways, way[street], language))

    def steps(
        self, legs: Iterable[tuple[Leg, list[Maneuver]]], targets: Sequence[Request], language: str, units: str
    ) -> tuple[Step, ...]:
        messages, measure = choose("language", language, LANGUAGES), choose("units", units, UNITS)
        steps, first_point = [], 0
        for number, (leg, maneuvers) in enumerate(legs, 1):
            coordinate = leg.coordinates.item
            for maneuver, following in pairwise([*maneuvers, maneuvers[-1]]):
                kind, modifier = maneuver.describe()
                wording = self._wording(maneuver.segment >> 1, language)
                metres, point = following.at_m - maneuver.at_m, maneuver.point
                if maneuver.kind == ARRIVE:
                    instruction, distance = _arrival(messages, targets, number, modifier), ""
                else:
                    toward = self._toward(maneuver, wording, language)
                    instruction = _instruction(messages, maneuver, kind, modifier, wording, toward)
                    distance = distance_words(metres, messages, measure)
                fields = (
                    instruction, metres, following.at_s - maneuver.at_s, distance,
                    (coordinate(2 * point), coordinate(2 * point + 1)), kind, modifier, wording.name,
                    maneuver.exit or None, *maneuver.bearings(), first_point + point, first_point + following.point,
                )  # fmt: skip
                steps.append(Step._make(fields))
            first_point += len(leg.coordinates) - 1
        return tuple(steps)

    def _toward(self, maneuver: Maneuver, way: Wording, language: str) -> str:
        """What the signpost says, or else the name of the road that a slip road leads to."""
        if way.toward and maneuver.faces_signpost():
            return way.toward
        if maneuver.leads_to != NOWHERE:
            onward = self._wording(maneuver.leads_to >> 1, language)
            return onward.phrase if onward.name else ""
        return ""


_guides: WeakKeyDictionary[PreparedMap, Guide] = WeakKeyDictionary()


def guide_for(prepared: PreparedMap) -> Guide:
    """All the planners made from one map share a guide."""
    return _guides.get(prepared) or _guides.setdefault(prepared, Guide(prepared.network, prepared.profile))


def _instruction(
    messages: Messages, maneuver: Maneuver, key: str, modifier: str | None, way: Wording, toward: str
) -> str:
    if modifier is None:
        compass = messages.compass[round(maneuver.bearing_after / 45) % 8]
        return messages.sentences["depart plain" if way.is_plain else key].format(compass=compass, street=way.phrase)
    if maneuver.kind == ROUNDABOUT and not maneuver.exit:
        key = "enter roundabout"
    elif maneuver.kind in (BOARD, LAND):
        key = "board" if maneuver.kind == BOARD else "land"
    elif maneuver.kind == ON_RAMP and modifier == "straight":
        key = "ramp ahead"
    elif maneuver.road == THE_STEPS and modifier == "straight":
        key = "climb"
    elif maneuver.kind == NEW_NAME and abs(maneuver.angle()) >= SLIGHT_DEGREES:
        key = "turn"
    if maneuver.road == maneuver.road_before != 0 and f"{key} on" in messages.sentences:
        key += " on"
    elif toward and f"{key} toward" in messages.sentences:
        key += " toward"
    elif way.is_plain and f"{key} plain" in messages.sentences:
        key += " plain"
    return messages.sentences[key].format(
        turn=messages.turns[modifier],
        side=messages.sides.get(modifier.rpartition(" ")[2]),
        street=way.phrase,
        toward=toward,
        exit=maneuver.exit and _ordinal(messages, maneuver.exit),
    )


def _ordinal(messages: Messages, number: int) -> str:
    is_listed = number <= len(messages.ordinals)
    return messages.ordinals[number - 1] if is_listed else messages.phrases["ordinal"].format(number)


def _arrival(messages: Messages, targets: Sequence[Request], number: int, side: str | None) -> str:
    target = targets[number - 1]
    if target.place or target.stop:
        place = target.label
    else:
        place = messages.phrases["stop" if number < len(targets) else "destination"].format(number)
    sentence = messages.sentences["arrive beside" if side else "arrive"]
    return sentence.format(place=place, side=side and messages.sides[side])
