"""A city out of an extract, as users ask for it: to open through the cache, or to keep."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.util import Finalize
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from navplanner.errors import BadInput, NavError
from navplanner.streets.osm.box import Box, box_around, checked_box
from navplanner.streets.osm.map_file import checked_map, is_graphml, map_suffix
from navplanner.support.cache import cached, file_digest, unchanged
from navplanner.support.coordinates import checked_coordinates, parse_coordinates
from navplanner.support.files import FilePath, check_output, replacing, user_path


class CutContent(NamedTuple):
    pbf: np.ndarray


class Cut:
    """Readers need a path that outlasts the cache's entry, so `file` is a copy that lives as long as this does.

    `digest` is that of the source. Given one, the source is read only if the cache lacks the cut.
    """

    def __init__(self, path: FilePath, box: Box, *, cache: bool = True, digest: str | None = None) -> None:
        source = _checked_extract(path)
        self.name, self.source, self.box = f"{source} (cut to {box.name})", source.absolute(), box
        self.digest = digest or file_digest(source)
        self.file = self._temporary_file()

        def build() -> CutContent:
            with unchanged(source, self.digest):
                _write(source, box, self.file)
            return CutContent(np.fromfile(self.file, np.uint8))

        cached(CutContent, self.digest if cache else None, build, variant=repr(box[:4])).pbf.tofile(self.file)

    def __getstate__(self) -> tuple[dict[str, Any], bytes]:
        return vars(self), self.file.read_bytes()

    def __setstate__(self, state: tuple[dict[str, Any], bytes]) -> None:
        vars(self).update(state[0])
        self.file = self._temporary_file()
        self.file.write_bytes(state[1])

    def _temporary_file(self) -> Path:
        folder = Path(tempfile.mkdtemp(prefix="navplanner-")).resolve()
        # Unlike weakref.finalize, it runs as a worker process ends, and never in a fork of the owner.
        Finalize(self, shutil.rmtree, (folder, True), exitpriority=0)
        return folder / f"{self.source.name.partition('.')[0] or 'map'}.osm.pbf"

    @contextmanager
    def named_in_errors(self) -> Iterator[Path]:
        """Gives the copy, which the user has never heard of."""
        try:
            yield self.file
        except NavError as error:
            if str(self.file) in str(error):
                error.args = (str(error).replace(str(self.file), self.name),)
            raise


def chosen_box(bbox: Any, around: Any, radius_m: float | None) -> Box | None:
    """None stands for the whole map."""
    if bbox is not None and around is not None:
        raise BadInput("Give a box or a point with a radius, not both.")
    if around is not None:
        centre = parse_coordinates(around) if isinstance(around, str) else checked_coordinates(around)
        if centre is None:
            raise BadInput(f'The point to cut around is lat,lon, not "{around}".')
        return box_around(centre, radius_m)
    if radius_m is not None:
        raise BadInput("A radius goes with a point: --around LAT,LON (around=(lat, lon) in Python).")
    return None if bbox is None else checked_box(bbox)


def cut(
    map_file: FilePath, path: FilePath, *, bbox: Any = None, around: Any = None, radius_m: float | None = None
) -> Path:
    """Save what a map has in a (west, south, east, north) box, or in the square that reaches `radius_m` from `around`.

    Ways that cross the edge stay whole, and so do areas, turn restrictions and the boundaries of towns.
    The suffix of `path` chooses the format. A failure leaves an existing file as it was.
    """
    if (box := chosen_box(bbox, around, radius_m)) is None:
        raise BadInput("Give --bbox W,S,E,N, or --around LAT,LON with --radius M (bbox, around, radius_m in Python).")
    source = _checked_extract(map_file)
    check_output(path, source)
    map_suffix(path)
    with replacing(path) as scratch:
        _write(source, box, scratch)
    return user_path(path)


def _checked_extract(path: FilePath) -> Path:
    if is_graphml(path):
        raise BadInput(f"{path} is a graph, and only an OpenStreetMap file can be cut.")
    return checked_map(path, to_cut=True)


def _write(source: Path, box: Box, target: Path) -> None:
    # A cut from the cache needs none of the readers.
    from navplanner.streets.osm.cut.writing import write_cut

    write_cut(source, box, target)
