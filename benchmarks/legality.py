"""Compare our routes with a table of trips over small test roads.

    python benchmarks/legality.py FOLDER

FOLDER holds car.osm and car.csv, and the same for bike and foot. A row's `metres` is the expected length, or
empty for no route.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

import navplanner as nav

TOLERANCE = 0.02


def length_m(planner: nav.Planner, row: dict[str, str]) -> float | None:
    origin, destination = ((float(row[f"{end}_lat"]), float(row[f"{end}_lon"])) for end in ("from", "to"))
    try:
        return planner.route(origin, destination, max_snap_m=5).distance_m
    except (nav.NoPath, nav.OffMap):
        return None


def main(folder: Path) -> None:
    for mode in ("car", "bike", "foot"):
        planner = nav.Planner.open(folder / f"{mode}.osm", mode)
        rows, agreed = Counter[str](), Counter[str]()
        for row in csv.DictReader((folder / f"{mode}.csv").read_text(encoding="utf-8").splitlines()):
            ours, expected = length_m(planner, row), float(row["metres"]) if row["metres"] else None
            agrees = ours == expected if None in (ours, expected) else abs(ours / expected - 1) <= TOLERANCE
            rows[row["kind"]] += 1
            agreed[row["kind"]] += agrees
            if not agrees:
                print(f"  {mode} {row['case']}: expected {expected}, got {ours and round(ours)}")
        for kind, count in rows.items():
            print(f"{mode} {kind}: {agreed[kind]} of {count} ({agreed[kind] / count:.1%})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
