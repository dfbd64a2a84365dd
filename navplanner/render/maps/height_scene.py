"""A route's heights, as static/height_profile.js draws them. Positions are percentages of the chart."""

from itertools import count

import numpy as np

from navplanner.render.maps.packing import Json
from navplanner.render.text.wording import Wording
from navplanner.streets.directions.measures import UNITS
from navplanner.streets.queries.route import Route

MOST_POINTS = 400
MOST_BANDS = 4
# A flat route must look flat.
LEAST_RANGE_M = 30


def height_scene(route: Route, wording: Wording) -> Json | None:
    if route.height_profile is None or not route.distance_m:
        return None
    along_m, height_m = route.height_profile.T
    across = np.linspace(0, 100, min(len(along_m) + 1, MOST_POINTS))
    levels_m = _round_levels(height_m.min(), height_m.max(), UNITS[wording.units].small_m)
    up = 100 * (np.interp(across, 100 * along_m / route.distance_m, height_m) - levels_m[0]) / np.ptp(levels_m)
    stops_m = np.cumsum([leg.distance_m for leg in route.legs[:-1]])
    return {
        "climb": wording.climb(route),
        "line": np.column_stack([across, 100 - up]).round(1).tolist(),
        "levels": [wording.height(level_m) for level_m in levels_m[::-1]],
        "distances": [wording.distance(share * route.distance_m) for share in (0, 0.5, 1)],
        "stops": (100 * stops_m / route.distance_m).round(1).tolist(),
    }


def _round_levels(lowest_m: float, highest_m: float, unit_m: float) -> np.ndarray:
    """Evenly spaced, round in the reader's unit, and around all the heights."""
    highest_m = max(highest_m, lowest_m + LEAST_RANGE_M)
    steps_m = (digit * 10**power * unit_m for power in count(1) for digit in (1, 2, 5))
    ladders = (step * np.arange((lowest_m + 0.5) // step, np.ceil(highest_m / step) + 1) for step in steps_m)
    return next(levels for levels in ladders if len(levels) <= MOST_BANDS + 1)
