"""Decide which localities each member lies in: by its address, its neighbours', boundaries and place nodes.

Members with the same clues share a context, so the rules run once for each.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from navplanner.streets.osm.settlements import REACH_M
from navplanner.streets.places.building.countries import country_names
from navplanner.streets.places.building.geometry import (
    along,
    apart,
    distinct_rows,
    inside,
    lat_lon_of,
    nearest,
    space_of,
)
from navplanner.streets.places.building.localities import RANKS, TOWN_LEVELS, Localities, LocalitySources
from navplanner.streets.places.gazetteer import most_central
from navplanner.streets.places.packing import Groups
from navplanner.streets.places.table import NOBODY, Context, Evidence, Locality, Rank, Towns
from navplanner.support.arrays import Floats, Ints

NEIGHBOUR_M = 300
BORDER_STEP_M = 50
NODES_TRIED = 3
# Without a boundary, a place whose node is this much farther than the nearest may still be the one.
NEARLY_AS_NEAR = 1.25
SUBURB_SHOWN_M, NAME_SHOWN_M = 1500, 5000


class Clues(NamedTuple):
    """Each holds localities."""

    address: Sequence[int]
    neighbours_address: Sequence[int]
    enclosing: Sequence[int]
    towns: Sequence[int]
    """These four go by place nodes, the nearest first."""
    rival_towns: Sequence[int]
    cities: Sequence[int]
    districts: Sequence[int]
    suburb: Sequence[int]
    far_name: Sequence[int]
    """These two are only shown."""
    borders: Sequence[Sequence[int]]
    """For each level, those on both sides of the nearest boundary."""


class Column(NamedTuple):
    """One clue of all members: `values[number[member]]`."""

    number: np.ndarray
    values: Sequence[Any]

    @staticmethod
    def of(rows: np.ndarray) -> "Column":
        example, number = distinct_rows(rows)
        return Column(number, [[each for each in row if each != NOBODY] for row in rows[example].tolist()])


class Placed(NamedTuple):
    towns: Towns
    town: Ints
    """By member, or NOBODY."""
    fence: Ints
    """Equal for members that no closed boundary of a town or region parts."""


def place_in_towns(localities: Localities, addresses: Sequence[tuple[int, ...]], lat_lon: Floats) -> Placed:
    """The first members have `addresses`."""
    sources, count = localities.sources, len(lat_lon)
    nodes = [(number, node) for number, source in enumerate(sources) for node in source.nodes]
    node_points = lat_lon_of(np.array([space_of(node.shape).mean(axis=0) for _, node in nodes]).reshape(-1, 3))
    enclosing = _enclosing(sources, np.concatenate([lat_lon, node_points]))
    walls = [tuple(each for each in held if sources[each].level <= TOWN_LEVELS[-1]) for held in enclosing.values]
    fence = _numbered(walls).number[enclosing.number]
    space = space_of(lat_lon)
    fenced, fenced_nodes = np.split(apart(space_of(np.concatenate([lat_lon, node_points])), fence, 1e5), [count])

    def by_nodes(kinds: Sequence[str], *, is_fenced: bool = True, within_m: float = np.inf) -> tuple[Floats, Any]:
        """The nearest localities of these kinds, and how near. A larger place counts as nearer."""
        scores, found = [np.full((count, 1), np.inf)], [np.full((count, 1), NOBODY)]
        for kind in kinds:
            if chosen := [at for at, (_, node) in enumerate(nodes) if node.tags["place"] == kind]:
                axes, reach_m = 4 if is_fenced else 3, REACH_M[kind] if within_m == np.inf else within_m
                metres, at = nearest(fenced_nodes[chosen, :axes], fenced[:, :axes], reach_m, NODES_TRIED)
                scores.append(metres / np.sqrt(REACH_M[kind]))
                found.append(np.array([*(nodes[each][0] for each in chosen), NOBODY])[at])
        order = np.argsort(np.hstack(scores), axis=1)[:, :NODES_TRIED]
        return np.take_along_axis(np.hstack(scores), order, 1), np.take_along_axis(np.hstack(found), order, 1)

    address = _numbered([*addresses, ()])
    own = np.append(address.number[:-1], np.full(count - len(addresses), address.number[-1]))
    has_town = np.array([any(sources[each].rank != Rank.REGION for each in held) for held in address.values])[own]
    _, neighbour = nearest(fenced[has_town], fenced, NEIGHBOUR_M)
    score, towns = by_nodes(list(RANKS))
    columns = [
        Column(own, address.values),
        Column(np.append(own[has_town], address.number[-1])[neighbour], address.values),
        Column(enclosing.number[:count], enclosing.values),
        Column.of(towns),
        Column.of(np.where(score <= NEARLY_AS_NEAR * score[:, :1], towns, NOBODY)),
        Column.of(by_nodes(["city"], is_fenced=False)[1]),
        Column.of(by_nodes([kind for kind in REACH_M if kind not in RANKS])[1]),
        Column.of(by_nodes(["suburb"], within_m=SUBURB_SHOWN_M)[1][:, :1]),
        Column.of(by_nodes([*RANKS, "suburb"], within_m=NAME_SHOWN_M)[1][:, :1]),
        *_borders(sources, space),
    ]
    example, context = distinct_rows(np.column_stack([column.number for column in columns]))
    rows = zip(*([values[at] for at in number[example].tolist()] for number, values in columns), strict=True)
    clues = len(Clues._fields) - 1
    unplaced = [at for at, each in enumerate(sources) if each.level and not (each.has_border or each.is_settlement)]
    judged = [_judge(Clues._make([*row[:clues], row[clues:]]), sources, unplaced) for row in rows]
    contexts, town = [each for each, _ in judged], np.array([each for _, each in judged], np.int32)[context]
    points = _middles(len(sources), contexts, context, lat_lon) | {
        number: tuple(point) for (number, _), point in zip(nodes, node_points.tolist(), strict=True)
    }
    described = [
        Locality(
            each.names[0],
            int(each.rank),
            each.has_border or (each.rank == Rank.DISTRICT and bool(each.nodes)),
            points.get(at),
        )
        for at, each in enumerate(sources)
    ]
    countries = localities.countries, country_names(localities.countries)
    return Placed(Towns(described, localities.by_key(), *countries, contexts, context), town, fence[:count])


def _judge(clues: Clues, sources: Sequence[LocalitySources], unplaced: Sequence[int]) -> tuple[Context, int]:
    """The context, and the one town that its members are taken to lie in. The `unplaced` may be anywhere."""
    beside = {sources[sides[0]].level: sides for sides in clues.borders if sides}
    for level in {sources[each].level for each in clues.enclosing}:
        beside[level] = [each for each in clues.enclosing if sources[each].level == level]

    def possible(candidates: Sequence[int]) -> list[int]:
        return [each for each in candidates if each in clues.enclosing or not is_elsewhere(each)]

    def is_elsewhere(each: int) -> bool:
        source = sources[each]
        return source.is_closed or (source.has_border and each not in beside.get(source.level, [each]))

    def towns_in(candidates: Sequence[int]) -> list[int]:
        return [each for each in candidates if sources[each].rank in (Rank.TOWN, Rank.CITY)]

    neighbours = [] if towns_in(clues.address) else list(clues.neighbours_address)
    by_address, by_node = towns_in([*clues.address, *neighbours]), possible(clues.towns)
    by_border = [each for each in clues.enclosing if sources[each].level in TOWN_LEVELS]
    town = next(iter(by_address + by_node + by_border), NOBODY)

    # Weak evidence goes in first, so that stronger replaces it. On one side of a border is a town, so not the other.
    settled = {sources[town].level} if town != NOBODY and town in beside.get(sources[town].level, ()) else set()
    borders = possible([each for level, sides in beside.items() if level not in settled for each in sides])
    # But a unit that goes by the town's name too, as the City of London does, is on the same side.
    aliases = [each for level in settled for each in beside[level] if sources[town].names[0] in sources[each].names]
    evidence = dict.fromkeys((*borders, *aliases, *unplaced), Evidence.UNCHECKED)
    if town != NOBODY:
        rivals = [
            *unplaced,
            *(each for each in borders if sources[each].is_settlement or sources[each].level < sources[town].level),
        ]
        evidence |= dict.fromkeys(towns_in(rivals), Evidence.DISPUTED)
    evidence |= dict.fromkeys(possible(clues.cities), Evidence.AROUND if town == NOBODY else Evidence.DISPUTED)
    evidence |= dict.fromkeys(possible(clues.districts), Evidence.AROUND)
    if not by_address:
        evidence |= dict.fromkeys(possible(clues.rival_towns) + by_node[:1], Evidence.AROUND)
    for each in clues.enclosing:
        is_rival = towns_in(clues.address) and sources[each].tagged_as[Rank.TOWN] and towns_in([each])
        is_wider = town != NOBODY and towns_in([each]) and each not in by_border
        evidence[each] = Evidence.DISPUTED if is_rival else Evidence.AROUND if is_wider else Evidence.IN
    evidence |= dict.fromkeys([*possible(clues.districts)[:1], *neighbours, *clues.address, town], Evidence.IN)
    evidence.pop(NOBODY, None)

    named = [each for each in clues.address if sources[each].rank != Rank.REGION]
    suburb = possible(clues.suburb)
    certain = [each for each in suburb if each in clues.enclosing]
    shown = [*named, *certain, *by_address, *suburb, *[town] * (town != NOBODY), *possible(clues.far_name)]
    label = sources[shown[0]].names[0] if shown else ""
    return Context(label, town != NOBODY, {each: int(level) for each, level in evidence.items()}), town


def _numbered(values: Sequence[Any]) -> Column:
    numbers: dict[Any, int] = {}
    return Column(np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int32), list(numbers))


def _enclosing(sources: Sequence[LocalitySources], lat_lon: Floats) -> Column:
    number, values = np.zeros(len(lat_lon), np.int32), [tuple[int, ...]()]
    northwards = np.argsort(lat_lon[:, 0])
    lat, lon = lat_lon[northwards].T.copy()
    for at, source in enumerate(sources):
        for area in filter(None, source.areas):
            south, west, north, east = area.bounds
            band = slice(lat.searchsorted(south), lat.searchsorted(north, "right"))
            near = northwards[band][(lon[band] >= west) & (lon[band] <= east)]
            held = near[inside(area, lat_lon[near])]
            before, position = np.unique(number[held], return_inverse=True)
            number[held] = len(values) + position
            values += [(*values[each], at) for each in before.tolist()]
    return Column(number, values)


def _borders(sources: Sequence[LocalitySources], space: Floats) -> list[Column]:
    """A boundary that the map's edge cuts has no inside. But the nearest one of a level is that of a member's own."""
    columns = []
    for level in sorted({each.level for each in sources if each.has_border and not each.is_closed}):
        sides, shapes = defaultdict(list), dict[int, Floats]()
        for at, source in enumerate(sources):
            for boundary in source.boundaries if source.level == level else ():
                shapes |= boundary.ways
                for way in boundary.ways:
                    sides[way].append(at)
        line, points = along(list(shapes.values()), BORDER_STEP_M)
        pairs = _numbered([tuple(sides[way]) for way in shapes])
        columns.append(Column(pairs.number[line[nearest(points, space, np.inf)[1]]], pairs.values))
    return columns


def _middles(count: int, contexts: Sequence[Context], context: Ints, lat_lon: Floats) -> dict[int, Any]:
    """For each locality, a member in the midst of those that lie in it."""
    holders: list[list[int]] = [[] for _ in range(count)]
    for at, each in enumerate(contexts):
        for locality in (locality for locality, level in each.evidence.items() if level == Evidence.IN):
            holders[locality].append(at)
    middles, members = {}, Groups.by(context, len(contexts))
    for locality, held in enumerate(holders):
        if held:
            points = lat_lon[np.sort(members.gather(held))]
            middles[locality] = tuple(points[most_central(points)].tolist())
    return middles
