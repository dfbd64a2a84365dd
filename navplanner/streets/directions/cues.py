"""A cue is one thing that a traveller is told, before it is put into words. A leg has a sheet of them."""

from collections.abc import Callable, Iterator
from struct import Struct
from typing import Any

import numpy as np

from navplanner.native.jit import inlined

(
    NOTHING, DEPART, ARRIVE, NEW_NAME, TURN, END_OF_ROAD, FORK, MAKE_U_TURN, ON_RAMP, OFF_RAMP, MERGE, ROUNDABOUT,
    EXIT_ROUNDABOUT, BOARD, CHANGE_FERRY, LAND, CONTINUE, BECOMES, TURN_ROUND, CLIMB, BRIEF_FORK,
) = range(21)  # fmt: skip
"""The kinds of cue. BECOMES is a new name that gets no step of its own. Those after it are only kinds of sentence."""
OSRM_KINDS = {
    DEPART: "depart", ARRIVE: "arrive", NEW_NAME: "new name", TURN: "turn", END_OF_ROAD: "end of road",
    FORK: "fork", MAKE_U_TURN: "turn", ON_RAMP: "on ramp", OFF_RAMP: "off ramp", MERGE: "merge",
    ROUNDABOUT: "roundabout", EXIT_ROUNDABOUT: "exit roundabout", BOARD: "notification", LAND: "notification",
    CHANGE_FERRY: "notification", CONTINUE: "continue",
}  # fmt: skip

MODIFIERS = ("sharp left", "left", "slight left", "straight", "slight right", "right", "sharp right", "uturn", None)
STRAIGHT, BACK, NO_MODIFIER = map(MODIFIERS.index, ("straight", "uturn", None))
NO_WAY = -1

CUE = np.dtype(
    [
        ("way", np.int32),
        ("namesake", np.int32),  # a way that is called the same, by which to look its words up
        ("leads_to", np.int32),  # for a ramp or a slip road with no name, the way that it comes out on
        ("kind", np.int32),
        ("modifier", np.int32),
        ("exit", np.int32),
        ("new_names", np.int32),  # how many BECOMES follow it
        ("bearing_before", np.int32),
        ("bearing_after", np.int32),
        ("point", np.int32),
        ("last_point", np.int32),
        ("road_m", np.int32),  # to the next cue
        ("gist", np.int64),  # all that its sentence takes from it, by `pack_gist`
        ("lat", np.float64),
        ("lon", np.float64),
        ("distance_m", np.float64),  # these three are to the next step
        ("duration_s", np.float64),
        ("cost", np.float64),
        ("faces_signpost", np.bool_),  # a way's `destination` is for those who follow it forward
        ("stays", np.bool_),  # on the road of the step before
        ("is_ferry", np.bool_),
        ("turns_round", np.bool_),  # on departing: the traveller still faces in the direction of arrival
        # The rest only serve to decide those above.
        ("needs_care", np.bool_),  # at a new name: the old road goes off elsewhere, or this one turns a corner
        ("is_brief", np.bool_),  # at a fork: the road has just been named at two others
        ("flags", np.uint8),
        ("side", np.int8),
        ("road_before", np.int32),
        ("road", np.int32),
        ("at_m", np.float64),
        ("at_s", np.float64),
        ("at_cost", np.float64),
    ],
    align=True,
)
STRUCT_CODES = {"int32": "i", "int64": "q", "float64": "d", "bool": "?"}
Cue = Any
Cues = np.ndarray
"""Records of CUE, from DEPART to ARRIVE. Points and totals count from the start of the leg."""


@inlined
def pack_gist(kind: int, sentence: int, modifier: int, compass: int, exit_number: int) -> int:
    """`sentence` is the kind whose words it takes. `compass` counts eighths of a turn from north."""
    return kind | sentence << 5 | modifier << 10 | compass << 15 | exit_number << 20


def unpack_gist(gist: int) -> tuple[int, int, int, int, int]:
    return gist & 31, gist >> 5 & 31, gist >> 10 & 31, gist >> 15 & 31, gist >> 20


def cue_reader(fields: str) -> Callable[[Any], Iterator[tuple[Any, ...]]]:
    """Gives those fields of each cue, several times faster than `tolist`. Name them in the order of CUE."""
    layout, done = "=", 0
    for name in fields.split():
        kind, offset = CUE.fields[name][:2]  # type: ignore[index]
        code = STRUCT_CODES[kind.name]
        layout, done = f"{layout}{offset - done}x{code}", offset + kind.itemsize
    return Struct(f"{layout}{CUE.itemsize - done}x").iter_unpack
