"""How preparation, routes and matrices grow with the map, and a large maze.

    python benchmarks/scale.py MAP [COPIES [LARGE.osm.pbf]]

The large map is COPIES of MAP side by side, each joined to its neighbours by main roads.
Given a name, it is kept under it, and made only if there is no such file yet.
Every measurement runs in a process of its own. Preparation is timed with the cache off.
"""

import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

import numpy as np
import osmium
import shapely

import navplanner as nav
from navplanner.streets.osm.read_roads import read_roads

ID_STRIDE = 10**11
LINKS_PER_SIDE = 20
MAZE_SIDE = 4096


def opl_tags(tags) -> str:
    def escaped(text: str) -> str:
        return "".join(c if c.isascii() and (c.isalnum() or c in "_:") else f"%{ord(c):x}%" for c in text)

    return "T" + ",".join(f"{escaped(key)}={escaped(value)}" for key, value in tags.items())


def border_nodes(source: Path) -> dict[str, list[int]]:
    """The outermost junctions of the main component, spread along each side."""
    planner = nav.Planner.open(source)
    streets = planner.network.streets
    junctions = np.unique(streets.start[::2][planner.scenario.router.snapper.components.within == 0])
    lat, lon = streets.junction_lat_lon()[junctions].T
    sides = {"east": (lon, lat), "west": (-lon, lat), "north": (lat, lon), "south": (-lat, lon)}
    return {
        side: [
            streets.node_id[junctions[band[outwards[band].argmax()]]]
            for band in np.array_split(np.argsort(along), LINKS_PER_SIDE)
        ]
        for side, (outwards, along) in sides.items()
    }


def tile_map(source: Path, copies: int, target: Path) -> None:
    roads, borders, columns = read_roads(source), border_nodes(source), -(-copies // 2)
    ids, first = np.unique(roads.node_id[~np.isnan(roads.lat)], return_index=True)
    lat, lon = roads.lat[~np.isnan(roads.lat)][first], roads.lon[~np.isnan(roads.lat)][first]
    node_tags = [opl_tags(roads.node_tags.get(node, {})) for node in ids.tolist()]
    way_tags = list(map(opl_tags, roads.way_tags))
    text = target.with_suffix(".opl")
    with text.open("w") as out:
        for copy in range(copies):
            shift, (row, column) = copy * ID_STRIDE, divmod(copy, columns)
            moved = (ids + shift).tolist(), node_tags, lon + column * np.ptp(lon), lat + row * np.ptp(lat)
            out.writelines(f"n{node} {tags} x{x:.7f} y{y:.7f}\n" for node, tags, x, y in zip(*moved, strict=True))
        for copy in range(copies):
            shift = copy * ID_STRIDE
            refs = [f"n{node}" for node in (roads.node_id + shift).tolist()]
            for way, tags, (start, stop) in zip(roads.way_id, way_tags, pairwise(roads.first_point), strict=True):
                out.write(f"w{way + shift} {tags} N{','.join(refs[start:stop])}\n")
        link = copies * ID_STRIDE
        for copy in range(copies):
            east = copy + 1 if (copy + 1) % columns else copies
            for other, side, facing in ((east, "east", "west"), (copy + columns, "north", "south")):
                for here, there in zip(borders[side], borders[facing], strict=True) if other < copies else ():
                    link += 1
                    out.write(f"w{link} Thighway=primary Nn{here + copy * ID_STRIDE},n{there + other * ID_STRIDE}\n")
        for copy in range(copies):
            for number, (tags, members) in enumerate(roads.restrictions, copy * ID_STRIDE + 1):
                listed = ",".join(f"{kind}{ref + copy * ID_STRIDE}@{role}" for kind, ref, role in members)
                out.write(f"r{number} {opl_tags(tags)} M{listed}\n")
    with osmium.SimpleWriter(target) as writer:
        osmium.apply(text, writer)
    text.unlink()


def peak_mb() -> float:
    return status_mb("VmHWM")


def status_mb(field: str) -> float:
    """getrusage would count the memory of the parent process too."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def near_streets(planner: nav.Planner, count: int) -> np.ndarray:
    rng, lat_lon = np.random.default_rng(0), planner.network.streets.lat_lon
    return lat_lon[rng.integers(len(lat_lon), size=count)] + rng.normal(0, 1e-4, (count, 2))


def measure_streets(path: Path, cache: bool) -> str:
    started = perf_counter()
    planner = nav.Planner.open(path, cache=cache)
    points = list(map(tuple, near_streets(planner, 1001).tolist()))
    planner.route(*points[:2])
    prepared_s, prepared_mb = perf_counter() - started, peak_mb()
    planner.matrix(points[:10])
    times = []
    for trip in pairwise(points):
        started = perf_counter()
        with suppress(nav.NoPath):
            planner.route(*trip)
        times.append(1000 * (perf_counter() - started))
    title = "  opened from the cache" if cache else f"{planner}: prepared"
    return (
        f"{title} in {prepared_s:.1f} s, peak {prepared_mb:.0f} MB; "
        f"route median {np.median(times):.3f} ms, p99 {np.percentile(times, 99):.3f} ms"
    )


def measure_closure(path: Path) -> str:
    planner = nav.Planner.open(path)
    origin, destination, (lat, lon) = near_streets(planner, 3)
    planner.route(origin, destination)
    planner.scenario.router.structure()
    Path("/proc/self/clear_refs").write_text("5")  # the peak starts anew
    before, started = peak_mb(), perf_counter()
    closed = planner.avoiding(shapely.Point(lon, lat).buffer(0.005))
    closed.route(origin, destination)
    seconds, kept_mb = perf_counter() - started, status_mb("VmRSS") - before
    return f"  an area closed in {seconds:.2f} s; it keeps {kept_mb:.0f} MB, and peaks at {peak_mb() - before:.0f} MB"


def measure_matrix(path: Path) -> str:
    planner = nav.Planner.open(path)
    points = near_streets(planner, 10_000)
    planner.matrix(points[:10])
    before, started = peak_mb(), perf_counter()
    table = planner.matrix(points).duration_s
    seconds, result_mb = perf_counter() - started, table.size * 8 / 2**20
    return f"  10,000 × 10,000 in {seconds:.1f} s; peak memory rose {peak_mb() - before:.0f} MB for {result_mb:.0f} MB"


def fill_cache(path: Path) -> None:
    planner = nav.Planner.open(path)
    planner.matrix(near_streets(planner, 10))
    planner.route(*near_streets(planner, 2))


def measure_maze(side: int) -> str:
    walls = np.random.default_rng(0).random((side, side), np.float32) < 0.25
    walls[:8, :8] = walls[-8:, -8:] = False
    maze, results = nav.Maze.from_array(walls), []
    maze.solve("astar", start=(0, 0), goal=(1, 1))
    for algorithm in ("astar", "bfs"):
        started = perf_counter()
        maze.solve(algorithm, start=(0, 0), goal=(side - 1, side - 1))
        results.append(f"{algorithm} {perf_counter() - started:.2f} s")
    return f"{side} × {side} maze, corner to corner: {', '.join(results)}; peak {peak_mb():.0f} MB"


def alone(work, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def main(source: str, copies: str = "10", kept: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:
        large = Path(kept or Path(folder, "large.osm.pbf"))
        if not large.exists():
            alone(tile_map, Path(source), int(copies), large)
        for path in (Path(source), large):
            alone(fill_cache, path)
            for work in (
                (measure_streets, path, False),
                (measure_streets, path, True),
                (measure_closure, path),
                (measure_matrix, path),
            ):
                print(alone(*work), flush=True)
    print(alone(measure_maze, MAZE_SIDE))


if __name__ == "__main__":
    main(*sys.argv[1:])
