"""The time and distance of each leg, rounded so that they add up to the route's."""

from collections.abc import Sequence
from math import ceil

from navplanner.render.text.wording import Wording
from navplanner.streets.directions.measures import UNITS
from navplanner.streets.queries.route import Route


def leg_totals(route: Route, wording: Wording) -> list[str]:
    units = UNITS[wording.units]
    tenth_m = units.large_m / 10
    metres = adding_up([leg.distance_m for leg in route.legs], tenth_m, ceil(1000 * units.small_m / tenth_m))
    seconds = adding_up([leg.duration_s for leg in route.legs], 60, 1)
    return list(map(wording.totals, metres, seconds))


def adding_up(parts: Sequence[float], step: float, fewest_steps: int) -> list[float]:
    """Whole steps, with the largest remainders rounded up. A part under `fewest_steps` is said in a finer unit."""
    coarse = [at for at, part in enumerate(parts) if part >= fewest_steps * step]
    rounded = list(parts)
    for at in coarse:
        rounded[at] = parts[at] // step * step
    missing = round(round(sum(parts) / step) - sum(rounded) / step)
    for at in sorted(coarse, key=lambda at: rounded[at] - parts[at])[: max(missing, 0)]:
        rounded[at] += step
    return rounded
