"""Put the network together."""

from typing import NamedTuple

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.network.box_tree import BoxTree, index_streets
from navplanner.streets.network.closed_exits import with_closed_exits
from navplanner.streets.network.closures import RecurringClosures, list_closures
from navplanner.streets.network.nodes import JunctionTags, junction_tags, node_effects
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.restrictions import RestrictionCounts, TurnRules, turn_rules
from navplanner.streets.network.states import legal_turns
from navplanner.streets.network.streets import Streets, cut_streets
from navplanner.streets.network.tags.access import Access
from navplanner.streets.network.tags.conditions import Calendar, Conditions
from navplanner.streets.network.tags.tag_values import duration_s
from navplanner.streets.network.turns import Turns, finish_turns
from navplanner.streets.network.ways import Flag, Ways, judge_ways
from navplanner.streets.osm.footprint import CUT_IT, check_preparing
from navplanner.streets.osm.roads import Roads
from navplanner.support.arrays import Floats, Longs
from navplanner.support.collector import collector_paused
from navplanner.support.progress import Tally, shown

MAX_ROAD_POINTS = 40_000_000


class Network(NamedTuple):
    ways: Ways
    streets: Streets
    turns: Turns
    boxes: BoxTree
    speed_kmh: Floats
    """Of each segment, and 0 where it is closed."""
    key: Longs
    """Of each segment, as an edge of `planner.graph`."""
    restrictions: RestrictionCounts
    junction_tags: JunctionTags
    turn_rules: TurnRules
    closures: RecurringClosures
    calendar: Calendar
    bounds: Floats
    """The (west, south, east, north) that the map says it covers. Empty where it does not say."""

    def covers(self, west: float, south: float, east: float, north: float) -> bool:
        """As far as the map says. Ways that cross its edge run on, but others out there are missing."""
        sides = self.bounds.tolist()
        return not sides or (sides[0] <= west and sides[1] <= south and east <= sides[2] and north <= sides[3])


def build_network(roads: Roads, profile: Profile, *, source: str, conditions: Conditions | None = None) -> Network:
    if len(roads.node_id) > MAX_ROAD_POINTS:
        problem = f"The roads of {source} have {len(roads.node_id):,} points. The limit is {MAX_ROAD_POINTS:,}."
        raise BadInput(f"{problem} {_how_to_shrink(roads)}")
    with shown(None, "Building the network") as heard, collector_paused():
        return _build(roads, profile, source, conditions or Conditions(profile), Tally(heard, 10))


def _build(roads: Roads, profile: Profile, source: str, conditions: Conditions, tally: Tally) -> Network:
    ways = judge_ways(roads, profile, conditions)
    tally.add(1)
    open_by_way = ways.speed_kmh > 0
    if roads.edges:
        open_by_way &= roads.edges.speed_kmh != 0
    # Routing relies on every street having a state, so a way that is closed in both directions gives no street.
    usable = open_by_way[:, 0] | open_by_way[:, 1]
    if profile.is_vehicle:
        roads = with_closed_exits(roads, ways, usable)
    by_node = node_effects(roads, profile, conditions)
    streets = cut_streets(roads, usable, np.fromiter(by_node, np.int64))
    if len(streets.way) == 0:
        if usable.any() and np.isnan(roads.lat).any():
            raise BadInput(f"{source} lacks the nodes of its roads.")
        raise BadInput(f"{source} has no roads that are open to {profile.name} travel.")

    tally.add(3)
    effects = streets.at_junctions(by_node)
    closures = list_closures(ways, streets, {junction: effect.closure for junction, effect in effects.items()})
    at_junction = np.zeros((len(streets.node_id), 4))
    at_junction[list(effects)] = np.reshape([effect[:4] for effect in effects.values()], (-1, 4))
    access, is_mini = at_junction[:, 0], at_junction[:, 3] != 0
    segments = np.arange(len(streets.start))
    delay_s = at_junction[streets.start[segments ^ 1], 1 + segments % 2]

    speed_kmh = _segment_speeds(roads, ways, streets)
    is_open = speed_kmh > 0
    check_preparing(source, _turn_count(streets, is_open), _how_to_shrink(roads))
    rules = turn_rules(roads, streets, is_open, profile, conditions)
    states = legal_turns(streets, is_open, access == Access.CLOSED, rules)
    tally.add(2)
    is_gate = access == Access.ENDS_ONLY
    turns = finish_turns(
        states, streets, ways, closures, profile, is_open=is_open, delay_s=delay_s, is_gate=is_gate, is_mini=is_mini
    )
    tally.add(3)
    return Network(
        bounds=np.array(roads.bounds, float),
        ways=ways,
        streets=streets,
        turns=turns,
        boxes=index_streets(streets),
        speed_kmh=speed_kmh,
        key=_edge_keys(roads, streets, is_open),
        restrictions=rules.counts,
        junction_tags=junction_tags(roads, streets, profile),
        turn_rules=rules,
        closures=closures,
        calendar=conditions.calendar(),
    )


def _how_to_shrink(roads: Roads) -> str:
    return "Use a part of the graph." if roads.edges else CUT_IT


def _turn_count(streets: Streets, is_open: np.ndarray) -> int:
    """Before any restriction."""
    segments, size = np.flatnonzero(is_open), len(streets.node_id)
    leaving, arriving = (np.bincount(streets.start[each], minlength=size) for each in (segments, segments ^ 1))
    return int(leaving @ arriving)


def _segment_speeds(roads: Roads, ways: Ways, streets: Streets) -> Floats:
    """A ferry's timetable overrides the profile's guess, and a graph's fixed speeds override both."""
    speed_kmh = ways.speed_kmh.copy()
    way_m = np.bincount(streets.way, streets.length_m, len(speed_kmh))
    for way in np.flatnonzero(ways.flags & Flag.FERRY):
        is_whole = not np.isnan(roads.lat[roads.first_point[way] : roads.first_point[way + 1]]).any()
        if is_whole and way_m[way] and (seconds := duration_s(roads.way_tags[way].get("duration", ""))):
            speed_kmh[way, speed_kmh[way] > 0] = 3.6 * way_m[way] / seconds
    if roads.edges:
        speed_kmh = np.where(np.isnan(roads.edges.speed_kmh) | (speed_kmh == 0), speed_kmh, roads.edges.speed_kmh)
    return speed_kmh[streets.way].reshape(-1)


def _edge_keys(roads: Roads, streets: Streets, is_open: np.ndarray) -> Longs:
    """A graph's own keys stay. Other open segments between the same two junctions are numbered after them."""
    keys = roads.edges.keys.reshape(-1, 2)[streets.way].reshape(-1) if roads.edges else np.full(len(is_open), -1)
    pair = streets.start.astype(np.int64) << 32 | streets.start[np.arange(len(keys)) ^ 1]
    order = np.flatnonzero(is_open)
    order = order[np.lexsort((-keys[order], pair[order]))]
    position = np.arange(len(order))
    first_of_pair = np.maximum.accumulate(np.where(np.diff(pair[order], prepend=-1) != 0, position, 0))
    highest = keys[order[first_of_pair]]
    keys[order] = np.where(keys[order] >= 0, keys[order], position - first_of_pair + np.where(highest > 0, highest, 0))
    return keys
