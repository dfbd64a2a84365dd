"""Check the legs of a fleet of trucks, and random routes, against the raw map's weight limits. Exits 1 on a fault.

Cars are inspected as if they weighed as much, to show that faults get caught.
"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from tabulate import tabulate

import navplanner as nav
from benchmarks.inspector.weights import WeightLimits
from benchmarks.maps import street_points

ROUTES, STOPS, VEHICLES, CAPACITY = 500, 100, 10, 12
WEIGHT_T = nav.TRUCK.size.weight_t


def inspected(file: Path, mode: str, limits: WeightLimits) -> list[int]:
    """How many routes there are and how many of them are too heavy, and the same of a fleet's legs."""
    planner, routes = nav.Planner.open(file, mode), []
    for ends in street_points(file, 2 * ROUTES, seed=1).reshape(-1, 2, 2).tolist():
        with suppress(nav.NoPath, nav.OffMap):
            routes.append(planner.route(*ends))
    stops = [{"lat": each.origin.lat, "lon": each.origin.lon, "load": min(at, 1)} for at, each in enumerate(routes)]
    plan = planner.fleet(stops[: STOPS + 1], VEHICLES, CAPACITY, depart="2027-03-01 08:00")
    counts = []
    for group in (routes, [leg for trip in plan.trips for leg in trip.route.legs]):
        counts += [len(group), sum(limits.are_broken(each.coordinates.tolist(), WEIGHT_T) for each in group)]
    return counts


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.weight_limits", description=__doc__)
    parser.add_argument("maps", type=Path, nargs="+", metavar="MAP")
    rows, faults = [], 0
    for file in parser.parse_args().maps:
        limits = WeightLimits(file)
        truck, car = (inspected(file, mode, limits) for mode in ("truck", "car"))
        rows += [[file.name, "truck", *truck], [file.name, "control: car", *car]]
        faults += truck[1] + truck[3]
    print(tabulate(rows, ["Map", "Mode", "Routes", "Too heavy", "Legs of a fleet", "Too heavy"], tablefmt="pipe"))
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
