"""OSRM's RouteStep objects, and the summary of a leg.

A dict for each step would take as long as all the rest of a request. So the JSON of a road and of a kind of maneuver is
written once, with gaps, and `step_numbers` fills those.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from orjson import Fragment

from navplanner.server.osrm.geometry import line_string
from navplanner.server.osrm.step_numbers import (
    BEARING_AFTER,
    BEARING_BACK,
    BEARING_BEFORE,
    DISTANCE,
    DURATION,
    LINE,
    LOCATION,
    NEXT_CUE,
    WEIGHT,
    filled,
)
from navplanner.server.replies import Json, to_json
from navplanner.streets.directions.cues import (
    ARRIVE,
    BACK,
    BECOMES,
    CONTINUE,
    DEPART,
    MODIFIERS,
    OSRM_KINDS,
    Cues,
    cue_reader,
)
from navplanner.streets.directions.steps import REMEMBERED_WAYS, Guide
from navplanner.support.arrays import Floats

NO_STEP = bytes([NEXT_CUE])

_read_steps = cue_reader("namesake kind modifier exit bearing_before bearing_after faces_signpost is_ferry")
_read_roads = cue_reader("namesake road_m")


class Road(NamedTuple):
    title: str
    name: bytes
    ending: bytes
    signposted_ending: bytes
    """These three are parts of a step's JSON."""


_roads: WeakKeyDictionary[Guide, Callable[[int], Road]] = WeakKeyDictionary()


def step_objects(guide: Guide, sheets: Sequence[Cues], lines: Sequence[Floats], mode: str, style: str) -> Fragment:
    """Of a leg in one part or more. Where two parts meet, a U-turn stands for the arrival and the departure."""
    road_of, side, opening, parts = _roads_of(guide), guide.driving_side, _opening(style), []
    for cues, lat_lon in zip(_with_u_turns(sheets), lines, strict=True):
        text = list[bytes]()
        for way, kind, modifier, exit_number, before, after, faces_signpost, is_ferry in _read_steps(cues):
            if kind == BECOMES:
                text.append(NO_STEP)
                continue
            road, is_back_first = road_of(way), (before + 180) % 360 < after
            action = _action("ferry" if is_ferry else mode, side, kind, modifier, exit_number, is_back_first)
            text += opening, road.name, action, road.signposted_ending if faces_signpost else road.ending
        parts.append(filled(b"".join(text), cues, lat_lon, style))
    return Fragment(b"[%b]" % b"".join(parts)[:-1])


def summary(guide: Guide, sheets: Sequence[Cues]) -> str:
    """The two roads followed farthest, in the order that they are met."""
    metres: dict[str, int] = {}
    road_of = _roads_of(guide)
    for cues in sheets:
        for way, road_m in _read_roads(cues[:-1]):
            if title := road_of(way).title:
                metres[title] = metres.get(title, 0) + road_m
    main_roads = sorted(metres, key=metres.__getitem__, reverse=True)[:2]
    return ", ".join(filter(main_roads.__contains__, metres))


def _with_u_turns(sheets: Sequence[Cues]) -> list[Cues]:
    joined = list(sheets)
    for number in range(1, len(joined)):
        arrival, joined[number] = joined[number - 1][-1], joined[number].copy()
        turn, joined[number - 1] = joined[number][0], joined[number - 1][:-1]
        turn["kind"], turn["modifier"], turn["bearing_before"] = CONTINUE, BACK, arrival["bearing_before"]
    return joined


def _roads_of(guide: Guide) -> Callable[[int], Road]:
    return _roads.get(guide) or _roads.setdefault(guide, lru_cache(REMEMBERED_WAYS)(partial(_road, guide.names)))


def _gap(mark: int, around: bytes = b"%c") -> Fragment:
    return Fragment(around % mark)


def _more(fields: Json) -> bytes:
    """As they go on an object that is open."""
    return b"," + to_json(fields)[1:-1] if fields else b""


@cache
def _opening(style: str) -> bytes:
    line = line_string(_gap(LINE)) if style == "geojson" else _gap(LINE, b'"%c"')
    totals = {"distance": _gap(DISTANCE), "duration": _gap(DURATION), "weight": _gap(WEIGHT)}
    return to_json(totals | {"geometry": line})[:-1]


def _road(names_of: Callable[[int], dict[str, str]], way: int) -> Road:
    names = names_of(way)
    name, ref = names.get("name", ""), {"ref": names["ref"].replace(";", "; ")} if "ref" in names else {}
    signpost = [names[key].replace(";", ", ") for key in ("destination:ref", "destination") if key in names]
    signposted = ref | {"destinations": ": ".join(signpost)} if signpost else ref
    endings = (b"%b},%c" % (_more(fields), NEXT_CUE) for fields in (ref, signposted))
    return Road(name or ref.get("ref", ""), _more({"name": name}), *endings)


@cache
def _action(mode: str, driving_side: str, kind: int, modifier: int, exit_number: int, is_back_first: bool) -> bytes:
    location, back, onward = _gap(LOCATION), _gap(BEARING_BACK), _gap(BEARING_AFTER)
    maneuver: Json = {"type": OSRM_KINDS[kind], "location": location}
    maneuver |= {"bearing_before": _gap(BEARING_BEFORE), "bearing_after": onward}
    maneuver |= {key: value for key, value in (("modifier", MODIFIERS[modifier]), ("exit", exit_number)) if value}
    if kind == DEPART:
        roads = {"bearings": [onward], "entry": [True], "out": 0}
    elif kind == ARRIVE:
        roads = {"bearings": [back], "entry": [True], "in": 0}
    elif is_back_first:
        roads = {"bearings": [back, onward], "entry": [False, True], "in": 0, "out": 1}
    else:
        roads = {"bearings": [onward, back], "entry": [True, False], "in": 1, "out": 0}
    intersections = [{"location": location, **roads}]
    return _more({"mode": mode, "driving_side": driving_side, "maneuver": maneuver, "intersections": intersections})
