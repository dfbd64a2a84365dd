"""The states on which a spot lies. A search counts cost up to the start of a state, so an origin's is negative."""

from math import inf

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.runtime.arrays import Floats, Ints
from navplanner.runtime.jit import inlined, kernel, subroutine
from navplanner.runtime.pinning import unpin
from navplanner.streets.network.streets import Streets
from navplanner.streets.routing.engine import ORIGIN, Engine

NO_STATE = -1


@inlined
def place_of(streets: Streets, street: int, share: float) -> int:
    """A number that two spots have in common if they are on one junction (below 0), or inside one street."""
    return street if 0 < share < 1 else -1 - streets.start[2 * street + int(share)]


@kernel
def name_places(engine: int, spots: Floats, places: Ints) -> None:
    for spot in range(len(spots)):
        places[spot] = place_of(unpin(engine, Engine).streets, int(spots[spot, 0]), spots[spot, 1])


@inlined
def _add_states(engine: Engine, ends: Seeds, end: int, part: int, segment: int, share: float) -> None:
    turns, cost = engine.turns, engine.weights.segment_cost[segment]
    for state in range(turns.first_state[segment], turns.first_state[segment + 1]):
        if cost < inf and (part != ORIGIN or turns.can_start[state]):
            seed = ends.first[end + 1]
            ends.node[seed], ends.value[seed] = state, share
            ends.cost[seed] = -share * cost if part == ORIGIN else share * cost
            ends.first[end + 1] = seed + 1


@subroutine
def write_end(engine: Engine, ends: Seeds, end: int, part: int, street: int, share: float) -> None:
    """Fill end number `end`, after the ones before it. On a junction, every street there will do."""
    streets = engine.streets
    ends.first[end + 1] = ends.first[end]
    place = place_of(streets, street, share)
    if place < 0:
        arrives = int(part != ORIGIN)
        for position in range(streets.first_leaving[-1 - place], streets.first_leaving[-place]):
            _add_states(engine, ends, end, part, streets.leaving[position] ^ arrives, float(arrives))
    # At the far end of a one-way stub, the street's own states say where the spot is, and lead nowhere.
    if ends.first[end + 1] == ends.first[end]:
        for reverse in range(2):
            _add_states(engine, ends, end, part, 2 * street + reverse, 1 - share if reverse else share)
        if place < 0:
            for seed in range(ends.first[end], ends.first[end + 1]):
                ends.cost[seed] = inf


@kernel
def write_ends(engine_address: int, ends_address: int, part: int, spots: Floats) -> None:
    engine, ends = unpin(engine_address, Engine), unpin(ends_address, Seeds)
    for end in range(len(spots)):
        write_end(engine, ends, end, part, int(spots[end, 0]), spots[end, 1])


@inlined
def along_one_segment(ends: Seeds) -> tuple[float, int, bool]:
    """(cost, state) of going straight on to the destination, and whether it lies behind on any shared state."""
    best, best_state, lies_behind = inf, NO_STATE, False
    for source in range(ends.first[1]):
        for target in range(ends.first[1], ends.first[2]):
            if ends.node[source] != ends.node[target]:
                continue
            if ends.value[target] < ends.value[source]:
                lies_behind = True
            elif ends.cost[source] + ends.cost[target] < best:
                best, best_state = ends.cost[source] + ends.cost[target], ends.node[source]
    return best, best_state, lies_behind
