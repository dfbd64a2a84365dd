"""Map files, and what is derived from them once and kept between runs."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
import osmium

from navplanner.support.arrays import Floats
from navplanner.support.cache import file_digest
from navplanner.support.files import replacing
from navplanner.support.geodesy import METRES_PER_DEGREE

CHECKOUT = Path(__file__).parent.parent
WORK = CHECKOUT / ".bench_cache"
ORDINARY_STREETS = ("primary", "secondary", "tertiary", "unclassified", "residential")
OFF_STREET_M = 8


def find_map(data: Path, name: str) -> Path:
    """The file in `data`/maps or the project's data/ whose name starts so."""
    for folder in (data / "maps", CHECKOUT / "data"):
        for file in sorted(folder.glob(f"{name}*.osm*")):
            return file.resolve()
    raise SystemExit(f"{data / 'maps'} has no map named {name}.")


def work_folder(file: Path) -> Path:
    folder = WORK / f"{file.name.partition('.')[0]}-{file_digest(file)[:8]}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def derived(file: Path, name: str, write: Callable[[Path], object]) -> Path:
    path = work_folder(file) / name
    if not path.exists():
        with replacing(path) as scratch:
            write(scratch)
    return path


def copy_for_peers(file: Path) -> Path:
    """The same map as sorted PBF with ids from 1. The peers cannot read the negative ids of some editors."""

    def write(path: Path) -> None:
        ids: dict[str, set[int]] = {"n": set(), "w": set(), "r": set()}
        for item in osmium.FileProcessor(file):
            ids[item.type_str()].add(item.id)
        new = {kind: {old: at for at, old in enumerate(sorted(olds), 1)} for kind, olds in ids.items()}

        def renumbered(kind: str, old: int) -> int:
            return new[kind].setdefault(old, len(new[kind]) + 1)

        unsorted = work_folder(file) / "unsorted.osm.pbf"
        with osmium.SimpleWriter(unsorted, overwrite=True) as writer:
            for item in osmium.FileProcessor(file):
                changes: dict[str, object] = {"id": renumbered(item.type_str(), item.id)}
                if item.is_way():
                    changes["nodes"] = [renumbered("n", node.ref) for node in item.nodes]
                elif item.is_relation():
                    changes["members"] = [(m.type, renumbered(m.type, m.ref), m.role) for m in item.members]
                add = {"n": writer.add_node, "w": writer.add_way, "r": writer.add_relation}[item.type_str()]
                add(item.replace(**changes))
        sorter = osmium.MergeInputReader()
        sorter.add_file(str(unsorted))
        with osmium.SimpleWriter(path, overwrite=True) as writer:
            sorter.apply(writer)
        unsorted.unlink()

    return derived(file, "map.osm.pbf", write)


def street_points(file: Path, count: int, *, seed: int = 0) -> Floats:
    """Rows of (lat, lon): random places along ordinary streets, a few metres to the side."""

    def write(path: Path) -> None:
        ordinary = osmium.filter.TagFilter(*(("highway", kind) for kind in ORDINARY_STREETS))
        ways = osmium.FileProcessor(copy_for_peers(file)).with_locations().with_filter(ordinary)
        pieces = []
        for way in filter(lambda item: item.is_way(), ways):
            points = [(node.lat, node.lon) if node.location.valid() else None for node in way.nodes]
            pieces += filter(all, pairwise(points))
        np.save(path, pieces)

    random = np.random.default_rng(seed)
    start, end = random.choice(np.load(derived(file, "street-pieces.npy", write)), count).transpose(1, 0, 2)
    aside = random.uniform(-OFF_STREET_M, OFF_STREET_M, (count, 2)) / METRES_PER_DEGREE
    return start + random.random((count, 1)) * (end - start) + aside
