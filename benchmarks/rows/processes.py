"""Whole processes, from start to exit, imports included."""

import json
import os
import sys
from collections.abc import Iterator
from math import isclose
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.maps import CHECKOUT, WORK
from benchmarks.peers import osrm, valhalla
from benchmarks.report import Check, Row, rows_for
from benchmarks.street_case import StreetCase
from benchmarks.timing import US, median_seconds, race, run

NAVPLANNER = Path(sys.executable).with_name("navplanner")
IMPORT_OSMNX = {"import osmnx": lambda _: run(sys.executable, "-c", "import osmnx")}
PAGE = WORK / "route.html"


def prepare(case: StreetCase) -> Iterator[Row]:
    """Against OSRM. Our kernels are compiled already, as the peers' programs are."""
    return _preparing(case, "OSRM extract + contract", lambda _: osrm.prepare(case.file, case.mode))


def tiles(case: StreetCase) -> Iterator[Row]:
    """The same against Valhalla, whose tiles serve every mode."""
    return _preparing(case, "Valhalla tiles", lambda _: valhalla.prepare(case.file))


def _preparing(case: StreetCase, peer: str, prepare_peer: Any) -> Iterator[Row]:
    runs = []

    def first_route(trip: Any) -> None:
        command = "-m", "benchmarks.first_route", case.file, case.mode, json.dumps(trip)
        runs.append(json.loads(run(sys.executable, *command, cwd=CHECKOUT)))

    trip = case.points[:2]
    first_route(trip)
    seconds = median_seconds({US: first_route, peer: prepare_peer}, [trip])
    after_imports_s, peak_mb = (median(one[key] for one in runs[1:]) for key in ("seconds", "peak_mb"))
    is_right = isclose(runs[-1]["cost"], case.planner.route(*trip).cost)
    check = Check(f"{after_imports_s:.2f} s of it after imports; peak {peak_mb:.0f} MB", is_right)
    return rows_for("Map file to first route, no cache, whole process", seconds, check)


def command(case: StreetCase) -> Iterator[Row]:
    result = race({US: lambda trip: _route_page(case.file, case.mode, trip), **IMPORT_OSMNX}, [case.points[:2]])
    check = Check(f"page of {PAGE.stat().st_size / 1e6:.2f} MB")
    return rows_for("`navplanner route -o route.html`, cached map", result.seconds, check)


def maze(_: object) -> Iterator[Row]:
    file = CHECKOUT / "data/mazes/crossroads.txt"
    result = race({US: lambda file: run(NAVPLANNER, "maze", file), **IMPORT_OSMNX}, [file])
    return rows_for("`navplanner maze`, 10×10", result.seconds, Check("finds a path"))


def compiling(case: StreetCase) -> Iterator[Row]:
    def warm(trip: Any) -> None:
        _route_page(case.file, case.mode, trip)

    def cold(trip: Any) -> None:
        with TemporaryDirectory() as empty:
            folders = {"NUMBA_CACHE_DIR": empty, "NAVPLANNER_CACHE_DIR": empty}
            _route_page(case.file, case.mode, trip, env=os.environ | folders)

    warm(case.points[:2])
    seconds = median_seconds({US: cold, "the second run": warm}, [case.points[:2]])
    return rows_for("First `navplanner route` after installing", seconds, Check("empty Numba cache"))


def _route_page(file: Path, mode: str, trip: Any, **options: Any) -> None:
    origin, destination = (f"{lat:.6f},{lon:.6f}" for lat, lon in trip)
    run(NAVPLANNER, "route", file, "--from", origin, "--to", destination, "--mode", mode, "-o", PAGE, **options)
