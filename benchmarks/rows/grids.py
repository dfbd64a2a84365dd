"""Four-way A* on Moving AI grids."""

from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pyastar2d

import navplanner as nav
from benchmarks.report import Check, Row, rows_for, same_costs
from benchmarks.timing import US, race

SCENARIOS = 100
PEER = "pyastar2d"


def grids(folder: Path) -> Iterator[Row]:
    rows = [row for file in sorted(folder.glob("*.map")) for row in _one_grid(file)]
    yield from rows
    ours_s, peer_s = geometric_mean(row.ours_s for row in rows), geometric_mean(row.peer_s for row in rows)
    yield Row("Geometric mean", ours_s, PEER, peer_s, Check(""))


def _one_grid(file: Path) -> Iterator[Row]:
    maze = nav.Maze.read(file)
    weights = np.where(maze.walls, np.inf, 1).astype(np.float32)
    # A scenario gives x before y. They are sorted by length, so an even spread has short and long ones.
    scenarios = np.loadtxt(f"{file}.scen", int, skiprows=1, usecols=(5, 4, 7, 6))
    chosen = scenarios[np.linspace(0, len(scenarios) - 1, SCENARIOS, dtype=int)].tolist()
    contenders = {
        US: lambda ends: maze.solve("astar", *ends).cost,
        PEER: lambda ends: len(pyastar2d.astar_path(weights, *ends)) - 1,
    }
    result = race(contenders, [(tuple(cells[:2]), tuple(cells[2:])) for cells in chosen])
    return rows_for(file.stem, result.seconds, same_costs(*result.answers.values()))
