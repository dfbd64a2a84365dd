"""Count the exits of a roundabout as a driver does."""

from navplanner.native.jit import inlined
from navplanner.streets.directions.roundabouts import AISLE, PATH
from navplanner.streets.directions.streetscape import IS_ROUND, Signs, turn_angle
from navplanner.streets.network.segments import reverse_of, turn_degrees
from navplanner.streets.network.streets import Streets
from navplanner.streets.routing.tracing import Stretches


@inlined
def _exits_passed(streets: Streets, signs: Signs, before: int, after: int, least_arm: int, side: int) -> int:
    """Those at one junction that come before `after`. Traffic that keeps right meets the rightmost first."""
    back, goes_round = reverse_of(before), signs.flags[before] & signs.flags[after] & IS_ROUND != 0
    taken = -180.0 if goes_round or after == back else side * turn_angle(signs, before, after)
    junction, count = streets.start[after], 0
    for position in range(streets.first_leaving[junction], streets.first_leaving[junction + 1]):
        other = streets.leaving[position]
        if other != after and other != back and not signs.flags[other] & IS_ROUND:
            count += signs.arm[other] >= least_arm and side * turn_angle(signs, before, other) > taken
    for closed in range(signs.first_closed[junction], signs.first_closed[junction + 1]):
        count += side * turn_degrees(signs.heading[back], signs.closed_heading[closed]) > taken
    return count


@inlined
def exit_number(streets: Streets, signs: Signs, stretches: Stretches, entering: int, leaving: int) -> int:
    """Of the exit onto stretches[leaving], from a roundabout entered onto stretches[entering]. Counts from 1.

    An exit counts if it is as much of a road as the roundabout itself, or as the exit taken.
    """
    last, taken = stretches[leaving - 1].segment, stretches[leaving].segment
    mini_side = signs.mini_side[streets.start[taken]]
    # A mini-roundabout is painted for all the roads that meet there, however small.
    ring_arm = AISLE if mini_side else signs.arm[last]
    least_arm, number = max(PATH, min(ring_arm, signs.arm[taken] or ring_arm)), 1
    for position in range(entering, leaving + 1):
        before, after = stretches[position - 1].segment, stretches[position].segment
        number += _exits_passed(streets, signs, before, after, least_arm, mini_side or signs.driving_side)
    return number
