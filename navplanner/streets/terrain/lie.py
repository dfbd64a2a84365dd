"""How each street lies on the land: on the ground, above or below it, or on water."""

from enum import IntEnum

import numpy as np

from navplanner.streets.network.build import Network
from navplanner.streets.network.segments import by_segment
from navplanner.streets.network.tags.rules import MAIN_ROADS, way_kinds
from navplanner.streets.network.ways import is_underground
from navplanner.streets.osm.roads import Tags
from navplanner.support.arrays import Bytes

PATHS = {"path", "footway", "track", "bridleway", "via_ferrata"}
STAIRS = {"steps", "elevator"}
LONGEST_MERGED_BRIDGE_M = 1000


class Lie(IntEnum):
    MAIN_ROAD = 0
    STREET = 1
    PATH = 2
    STAIRS = 3
    BRIDGE = 4
    TUNNEL = 5
    FERRY = 6


def street_lies(network: Network) -> Bytes:
    ways, streets = network.ways, network.streets
    lies = np.array([_lie(tags) for tags in ways.tag_sets], np.uint8)[ways.tag_set[streets.way]]
    # osmnx calls a whole mountain road a bridge if one of the ways that it merged is.
    is_merged = np.diff(ways.first_osm_id)[streets.way] > 1
    lies[(lies == Lie.BRIDGE) & is_merged & (streets.length_m > LONGEST_MERGED_BRIDGE_M)] = Lie.STREET
    return lies


def is_on_ground(lies: Bytes) -> np.ndarray:
    return lies < Lie.BRIDGE


def junctions_on_ground(network: Network, lies: Bytes) -> np.ndarray:
    """Stairs or a ramp that join a bridge or a tunnel midway do not bring it to the ground."""
    streets, lies = network.streets, by_segment(lies)

    def meeting(is_counted: np.ndarray) -> np.ndarray:
        return np.bincount(streets.start[is_counted], minlength=len(streets.node_id))

    is_span = (lies == Lie.BRIDGE) | (lies == Lie.TUNNEL)
    ground, stairs = meeting(is_on_ground(lies)), meeting(lies == Lie.STAIRS)
    is_grounded = (ground > stairs) | ((stairs > 0) & (meeting(is_span) < 2))
    ends = np.column_stack([streets.start, by_segment(streets.way)])[is_span]
    ends, count = np.unique(ends, axis=0, return_counts=True)
    is_grounded[ends[count > 1, 0]] = False
    return is_grounded


def _lie(tags: Tags) -> Lie:
    kinds = {kind.removesuffix("_link") for kind in way_kinds(tags)}
    if "ferry" in kinds:
        return Lie.FERRY
    if is_underground(tags) or "shuttle_train" in kinds or tags.get("tunnel", "no") not in ("no", "building_passage"):
        return Lie.TUNNEL
    if "pier" in kinds or tags.get("bridge", "no") != "no":
        return Lie.BRIDGE
    if kinds & STAIRS:
        return Lie.STAIRS
    return Lie.PATH if kinds & PATHS else Lie.MAIN_ROAD if kinds & set(MAIN_ROADS) else Lie.STREET
