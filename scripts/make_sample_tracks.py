"""Make up data/deliveries.csv: drives between the sample stops on one Monday, slowest at half past eight."""

from datetime import datetime, timedelta
from itertools import permutations
from pathlib import Path

import numpy as np

import navplanner as nav
from navplanner.support.geodesy import METRES_PER_DEGREE

DATA = Path(__file__).parents[1] / "data"
EVERY_S, NOISE_M = 15, 5

planner, random = nav.Planner.open(DATA / "monaco.osm.pbf"), np.random.default_rng(0)
lines = ["track,time,lat,lon"]
for number, ends in enumerate(permutations(nav.read_stops(DATA / "stops.csv"), 2), 1):
    route, hour = planner.route(*ends), random.uniform(6, 12)
    duration_s = route.duration_s * (1.2 + 0.8 * np.exp(-((hour - 8.5) ** 2) / 2)) * random.lognormal(0, 0.1)
    line, start = route.coordinates, datetime(2027, 3, 1) + timedelta(seconds=round(3600 * hour))
    free_s = np.append(0, np.cumsum(route.pieces(route.parts[0])["duration_s"]))
    for seconds in range(0, int(duration_s), EVERY_S):
        point = [np.interp(seconds / duration_s * free_s[-1], free_s, axis) for axis in line.T]
        lat, lon = point + random.normal(0, NOISE_M / METRES_PER_DEGREE, 2)
        lines.append(f"{number},{start + timedelta(seconds=seconds)},{lat:.5f},{lon:.5f}")
(DATA / "deliveries.csv").write_text("\n".join(lines) + "\n")
