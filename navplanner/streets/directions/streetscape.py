"""What a traveller sees of each street: its name, its importance and its heading."""

from typing import NamedTuple

from navplanner.native.jit import inlined
from navplanner.streets.network.segments import reverse_of, turn_degrees
from navplanner.streets.network.ways import Flag
from navplanner.support.arrays import Bytes, Floats, Ints

NO_ENTRY, MINOR, STREET, TERTIARY, SECONDARY, PRIMARY, TRUNK, MOTORWAY = range(8)
# Plain numbers, which kernels can use and Python tests faster.
IS_FERRY, IS_LINK, IS_ROUND, IS_STEPS = map(int, (Flag.FERRY, Flag.LINK, Flag.ROUNDABOUT, Flag.STEPS))
THE_ROUNDABOUT, THE_STEPS = -1, -2


class Signs(NamedTuple):
    """By segment, up to `arm`."""

    heading: Floats
    road: Ints
    """The same number along a road of one name, and 0 where it has none."""
    ref: Ints
    """Likewise for its number. A road that has no name goes by this."""
    rank: Bytes
    flags: Bytes
    arm: Bytes
    """What it looks like as an exit of a roundabout."""
    mini_side: Ints
    """By junction: the side that traffic keeps to at a mini-roundabout, or 0."""
    driving_side: int
    first_closed: Ints
    closed_heading: Floats
    """Of the exits that are not in the network. Those of junction j are first_closed[j] up to first_closed[j + 1]."""
    namesake: Ints
    """By way: the first that has the same names, kind and flags, and so the same `Wording`."""
    verdict: Bytes
    """By arc: what its turn needs saying, as `junctions` packs it."""


@inlined
def turn_angle(signs: Signs, before: int, after: int) -> float:
    """From one segment into the next. Positive to the right."""
    return turn_degrees(signs.heading[reverse_of(before)], signs.heading[after])
