"""Choose the objects that a box needs. Memory grows with the box and the relations, and not with the extract."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from navplanner.streets.osm.box import Box
from navplanner.streets.osm.cut.extract import Extract
from navplanner.streets.osm.cut.relations import NODE_MEMBER, WAY_MEMBER, Members, Use
from navplanner.streets.osm.pbf_objects import Nodes, Objects, Relations, Ways
from navplanner.streets.osm.place_keys import BOUNDARIES
from navplanner.streets.osm.settlements import REACH_M
from navplanner.support.arrays import Floats, Longs


class Selection(NamedTuple):
    """Sorted ids. `outlines` are the ways that are there only to close an area."""

    nodes: Longs
    ways: Longs
    relations: Longs
    outlines: Longs
    has_deleted: bool
    carries_locations: bool


class BoxIsEmpty(Exception):
    """`extent` is the (west, south, east, north) of the map's points, and is infinite if it has none."""

    def __init__(self, extent: Floats) -> None:
        self.extent = extent


def select(extract: Extract, box: Box) -> Selection:
    """The nodes in the box, the ways that use them, whole, and what else those need to mean what they did."""
    survey = _Survey(box)
    for group in extract.groups(Objects):
        survey.add(group)
    inside, members = _union(survey.inside), Members.joined(survey.members)
    borders = members.where((members.use >= Use.BOUNDARY) & (members.type == WAY_MEMBER))
    rings = _union(survey.rings)
    ways, border_points = _ways_through(extract, survey, inside, _union([borders.ref, rings]))
    if not (len(inside) or len(ways)):
        raise BoxIsEmpty(survey.extent)

    # A town's border may run all round the box and touch nothing inside, so it counts if its own box overlaps.
    past_sides = _ways_past_sides(extract, box, *border_points)
    restrictions = _restrictions(members.where(members.use == Use.RESTRICTION), ways)
    relations = _union([
        _using(members, WAY_MEMBER, ways), _using(members, NODE_MEMBER, inside), restrictions.relation,
        _boundaries_over(borders, past_sides, _union([border_points[0]])),
    ])  # fmt: skip
    ways = _union([ways, restrictions.refs(WAY_MEMBER), reduce(np.intersect1d, past_sides, rings)])
    areas = members.where((members.use >= Use.AREA) & among(members.relation, relations))
    outlines = np.setdiff1d(areas.refs(WAY_MEMBER), ways)
    ways = _union([ways, outlines])
    nodes = _union([inside, *survey.settlements, restrictions.refs(NODE_MEMBER), *_nodes_of(extract, ways)])
    return Selection(nodes, ways, relations, outlines, survey.has_deleted, survey.carries_locations)


def among(ids: Longs, sorted_ids: Longs) -> np.ndarray:
    """np.isin would sort the longer list again for each block."""
    if not len(sorted_ids):
        return np.zeros(len(ids), bool)
    return sorted_ids.take(sorted_ids.searchsorted(ids), mode="clip") == ids


class _Survey:
    """What one reading of a file in any order can tell."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self.inside: list[Longs] = []
        self.settlements: list[Longs] = []
        self.rings: list[Longs] = []
        self.members: list[Members] = []
        self.extent = np.array([np.inf, np.inf, -np.inf, -np.inf])
        self.has_deleted = self.carries_locations = False

    def add(self, group: Objects) -> None:
        self.has_deleted |= bool(group.history(_all(group))[1].any())
        if isinstance(group, Relations):
            self.members.append(Members.of_group(group))
        elif isinstance(group, Ways):
            self.rings.append(_boundary_rings(group))
        elif isinstance(group, Nodes):
            lat_lon = group.lat_lon(_all(group))
            self.inside.append(group.id[self.is_inside(lat_lon)])
            self.settlements.append(group.id[list(self._settlements_in_reach(group, lat_lon))])

    def is_inside(self, lat_lon: Floats) -> np.ndarray:
        """It notes their extent too."""
        for axis, degrees in enumerate(lat_lon.T[::-1]):
            self.extent[axis] = np.fmin.reduce(degrees, initial=self.extent[axis])
            self.extent[axis + 2] = np.fmax.reduce(degrees, initial=self.extent[axis + 2])
        return self._box.holds(*lat_lon.T)

    def _settlements_in_reach(self, group: Nodes, lat_lon: Floats) -> Iterator[int]:
        """A town's node gives its name to the streets around it, though it lies outside."""
        lat, lon = lat_lon.T
        is_near = self._box.holds(lat, lon, margin_m=max(REACH_M.values()))
        if is_near.any():
            rows = group.having({"place"})
            for row, tags in zip(rows[is_near[rows]].tolist(), group.tags(rows[is_near[rows]], {}), strict=True):
                if self._box.holds(lat[row], lon[row], margin_m=REACH_M.get(tags["place"], 0)):
                    yield row


def _boundary_rings(group: Ways) -> Longs:
    """The closed ways that are a boundary with no relation. A road that a border follows may carry its tags."""
    rows = group.having({"boundary"})
    rows = rows[[tags["boundary"] in BOUNDARIES and "highway" not in tags for tags in group.tags(rows, {})]]
    first, nodes = group.nodes(rows)
    long = np.flatnonzero(np.diff(first) > 3)
    return group.id[rows[long[nodes[first[long]] == nodes[first[long + 1] - 1]]]]


def _ways_through(
    extract: Extract, survey: _Survey, inside: Longs, borders: Longs
) -> tuple[Longs, tuple[Longs, Longs]]:
    """The ways that have a point inside, and the way and the node of each point on the borders."""
    touching, border_ways, border_nodes = [], [], []
    for group in extract.groups(Ways):
        first, nodes = group.nodes(_all(group))
        way, is_on_border = group.id.repeat(np.diff(first)), among(group.id, borders).repeat(np.diff(first))
        is_inside = among(nodes, inside)
        if (carried := group.lat_lon(_all(group), first)) is not None:
            survey.carries_locations = True
            is_inside |= survey.is_inside(carried)
        touching.append(np.unique(way[is_inside]))
        border_ways.append(way[is_on_border])
        border_nodes.append(nodes[is_on_border])
    return _union(touching), (_joined(border_ways), _joined(border_nodes))


def _restrictions(members: Members, ways: Longs) -> Members:
    """Those on these ways. Each needs all its own ways, which may have restrictions in turn."""
    while True:
        chosen = members.where(among(members.relation, _using(members, WAY_MEMBER, ways)))
        if among(chosen.refs(WAY_MEMBER), ways).all():
            return chosen
        ways = _union([ways, chosen.refs(WAY_MEMBER)])


def _ways_past_sides(extract: Extract, box: Box, way: Longs, node: Longs) -> list[Longs]:
    """For each side of the box, the ways that have one of these points past it."""
    nodes = _union([node])
    passed = np.zeros((4, len(nodes)), bool)
    for group in extract.groups(Nodes) if len(nodes) else ():
        if len(rows := np.flatnonzero(among(group.id, nodes))):
            passed[:, nodes.searchsorted(group.id[rows])] = box.sides_passed(*group.lat_lon(rows).T)
    return [np.unique(way[is_past]) for is_past in passed[:, nodes.searchsorted(node)]]


def _boundaries_over(borders: Members, past_sides: list[Longs], present: Longs) -> Longs:
    """Those past all four sides. A country that the extract has only a part of could lie anywhere, and counts too."""
    overlapping = reduce(np.intersect1d, (_using(borders, WAY_MEMBER, ways) for ways in past_sides))
    return _union([overlapping, borders.relation[(borders.use == Use.COUNTRY_OR_STATE) & ~among(borders.ref, present)]])


def _nodes_of(extract: Extract, ways: Longs) -> Iterator[Longs]:
    return (group.nodes(np.flatnonzero(among(group.id, ways)))[1] for group in extract.groups(Ways))


def _all(group: Objects) -> Longs:
    return np.arange(len(group.id))


def _using(members: Members, member_type: int, sorted_ids: Longs) -> Longs:
    """The relations that have one of these as a member."""
    return _union([members.relation[(members.type == member_type) & among(members.ref, sorted_ids)]])


def _joined(parts: Iterable[Longs]) -> Longs:
    return np.concatenate([np.empty(0, np.int64), *parts])


def _union(parts: Iterable[Longs]) -> Longs:
    return np.unique(_joined(parts))
