"""Numbers with as many decimals as OSRM gives."""

from navplanner.native.jit import inlined, kernel
from navplanner.streets.directions.cues import Cues


@inlined
def rounded_totals(metres: float, seconds: float, cost: float) -> tuple[float, float, float]:
    # round(x, 1) goes through decimal text, and takes five times as long.
    return round(metres * 10) / 10, round(seconds * 10) / 10, round(cost * 10) / 10


@inlined
def rounded_lon_lat(lat: float, lon: float) -> tuple[float, float]:
    return round(lon * 1e6) / 1e6, round(lat * 1e6) / 1e6


@kernel
def round_cues(cues: Cues) -> None:
    for position in range(len(cues)):
        cue = cues[position]
        cue.distance_m, cue.duration_s, cue.cost = rounded_totals(cue.distance_m, cue.duration_s, cue.cost)
        cue.lon, cue.lat = rounded_lon_lat(cue.lat, cue.lon)
