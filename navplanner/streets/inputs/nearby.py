"""Of many places, those that are quickest to get to: "pharmacy near the station"."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

import numpy as np

from navplanner.errors import NoPath, OffMap
from navplanner.phrase import Mode, Phrase, sentences
from navplanner.support.coordinates import LatLon
from navplanner.support.geodesy import haversine_m

if TYPE_CHECKING:
    from navplanner.streets.places.place import Place

# Both ends move to a street, which may bring them this much closer.
MOVES_M = 1000


def quickest(
    places: "Sequence[Place]", origin: LatLon, seconds_to: "Callable[[Place], float]", top_m_per_s: float, count: int
) -> "list[tuple[float, Place]]":
    """(seconds, place). They are tried from the nearest outwards, until no speed could make up the distance."""
    metres = haversine_m(*origin, *np.array([place.point for place in places]).reshape(-1, 2).T)
    best: list[tuple[float, Place]] = []
    for at in np.argsort(metres, kind="stable").tolist():
        if (metres[at] - MOVES_M) / top_m_per_s > (best[-1][0] if len(best) == count else inf):
            break
        with suppress(NoPath, OffMap):
            best = sorted([*best, (seconds_to(places[at]), places[at])], key=lambda pair: pair[0])[:count]
    return best


def with_time(place: "Place", seconds: float, mode: str, origin: str) -> "Place":
    time = Phrase("{} is {} min by {} from {}.", place.label, max(round(seconds / 60), 1), Mode(mode), origin)
    return replace(place, note=sentences(place.note, time))
