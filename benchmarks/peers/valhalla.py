"""Valhalla, in this process. One set of tiles serves every mode."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

import valhalla

from benchmarks.maps import copy_for_peers, work_folder
from benchmarks.timing import run

BUILD_TILES = Path(valhalla.__file__).parent / "bin/valhalla_build_tiles"
COSTINGS = {"car": "auto", "bike": "bicycle", "foot": "pedestrian"}


def prepare(file: Path) -> None:
    config = _config(file)
    shutil.rmtree(config.parent, ignore_errors=True)
    config.parent.mkdir()
    settings = json.dumps(valhalla.get_config(tile_extract="", tile_dir=config.parent))
    run(BUILD_TILES, "--inline-config", settings, copy_for_peers(file))
    config.write_text(settings)


def _config(file: Path) -> Path:
    return work_folder(file) / "valhalla" / "config.json"


class Valhalla:
    def __init__(self, file: Path, mode: str) -> None:
        if not _config(file).exists():
            prepare(file)
        self._actor, self._costing = valhalla.Actor(_config(file)), COSTINGS[mode]

    def reach(self, origin: Sequence[float], minutes: Sequence[float]) -> str:
        """GeoJSON polygons, left as text."""
        request = {
            "locations": [{"lat": origin[0], "lon": origin[1]}],
            "costing": self._costing,
            "contours": [{"time": limit} for limit in minutes],
            "polygons": True,
        }
        return self._actor.isochrone(json.dumps(request))
