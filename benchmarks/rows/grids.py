"""Four-way A* on Moving AI grids, as they are and with terrain."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pyastar2d
from numpy.typing import ArrayLike

import navplanner as nav
from benchmarks.report import Check, Row, rows_for, same_costs
from benchmarks.timing import US, race

SCENARIOS = 100
PEER = "pyastar2d"
SINGLE_PRECISION = 1e-6
TERRAINS: dict[str, Callable[[np.random.Generator, tuple[int, ...]], np.ndarray]] = {
    "terrain": lambda random, shape: random.integers(1, 10, shape),
    "terrain in tenths": lambda random, shape: random.integers(10, 91, shape) / 10,
    "terrain of any fraction": lambda random, shape: random.uniform(1, 9, shape),
}


def grids(folder: Path) -> Iterator[Row]:
    files = sorted(folder.glob("*.map"))
    yield from _with_mean("Geometric mean", (row for file in files for row in _one_grid(file)))
    for kind in TERRAINS:
        yield from _with_mean(f"Geometric mean, {kind}", (row for file in files for row in _one_terrain(file, kind)))


def _with_mean(title: str, measured: Iterable[Row]) -> Iterator[Row]:
    rows = list(measured)
    yield from rows
    ours_s, peer_s = geometric_mean(row.ours_s for row in rows), geometric_mean(row.peer_s for row in rows)
    yield Row(title, ours_s, PEER, peer_s, Check(""))


def _scenarios(file: Path) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    # A scenario gives x before y. They are sorted by length, so an even spread has short and long ones.
    scenarios = np.loadtxt(f"{file}.scen", int, skiprows=1, usecols=(5, 4, 7, 6))
    chosen = scenarios[np.linspace(0, len(scenarios) - 1, SCENARIOS, dtype=int)].tolist()
    return [(tuple(cells[:2]), tuple(cells[2:])) for cells in chosen]


def _one_terrain(file: Path, kind: str) -> Iterator[Row]:
    """Each open cell costs from 1 to 9, at random."""
    walls = nav.Maze.read(file).walls
    weights = np.where(walls, np.inf, TERRAINS[kind](np.random.default_rng(0), walls.shape)).astype(np.float32)
    maze = nav.Maze.from_costs(weights)
    contenders = {
        US: lambda ends: maze.solve("astar", *ends).cost,
        PEER: lambda ends: weights[tuple(pyastar2d.astar_path(weights, *ends)[1:].T)].sum(dtype=float),
    }
    result = race(contenders, _scenarios(file))
    return rows_for(f"{file.stem}, {kind}", result.seconds, _no_dearer(*result.answers.values()))


def _no_dearer(ours: ArrayLike, theirs: ArrayLike) -> Check:
    """With fractional costs, pyastar2d now and then misses the best path."""
    equal = same_costs(ours, theirs, tolerance=SINGLE_PRECISION)
    dearer = np.greater(ours, np.multiply(theirs, 1 + SINGLE_PRECISION)).sum()
    return equal if equal.passed else Check(f"{equal.text}, {dearer} of ours dearer", dearer == 0)


def _one_grid(file: Path) -> Iterator[Row]:
    maze = nav.Maze.read(file)
    weights = np.where(maze.walls, np.inf, 1).astype(np.float32)
    contenders = {
        US: lambda ends: maze.solve("astar", *ends).cost,
        PEER: lambda ends: len(pyastar2d.astar_path(weights, *ends)) - 1,
    }
    result = race(contenders, _scenarios(file))
    return rows_for(file.stem, result.seconds, same_costs(*result.answers.values()))
