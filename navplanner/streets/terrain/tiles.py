"""Find the elevation files that touch a map, and refuse those that hold no heights."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from navplanner.errors import BadInput
from navplanner.support.cache import file_digest
from navplanner.support.files import FilePath, readable_file, user_path
from navplanner.support.geodesy import haversine_m, wrap

Elevation = FilePath | Iterable[FilePath]

MAX_FILE_BYTES = 200 * 10**9
HGT_SUFFIXES = (".hgt", ".hgt.zip")
SUFFIXES = (".tif", ".tiff", *HGT_SUFFIXES)
FEET = ("ft", "foot", "feet", "international foot", "us survey foot", "us survey feet", "foot_us", "ftus", "us-ft")
UNITS_M = dict.fromkeys(("", "m", "metre", "metres", "meter", "meters"), 1.0) | dict.fromkeys(FEET, 0.3048)
UNITS_M |= {"dm": 0.1, "cm": 0.01, "mm": 0.001}
# A file beside the raster could name a URL, and would change the heights without changing their cache key.
NO_SIDECARS = {"GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR", "GDAL_PAM_ENABLED": "NO"}
OUTLINE_POINTS = 1000


class Tile(NamedTuple):
    file: Path
    content: str

    @property
    def key(self) -> str:
        """Only its name tells where an HGT tile lies."""
        return self.content + self.file.name * _is_hgt(self.file)


class Raster:
    """An open elevation model. A stored value is `scale_m` metres above `offset_m`."""

    def __init__(self, file: Path, dataset: Any) -> None:
        unit = (dataset.units[0] or "").strip().lower()
        is_plain_bytes = dataset.dtypes[0] == "uint8" and not unit and dataset.scales[0] == 1
        if is_plain_bytes or dataset.colorinterp[0].name in ("red", "palette") or dataset.count > 2:
            raise BadInput(f"{file} is a picture, such as a hillshade. An elevation model has one band, of heights.")
        if not dataset.crs or dataset.transform.is_identity or dataset.transform.is_degenerate:
            raise BadInput(f"{file} does not say where it lies. Save it as a GeoTIFF with its CRS inside.")
        if unit not in UNITS_M:
            raise BadInput(f'The values of {file} are in "{unit[:40]}". Heights must be in metres or feet.')
        self._file, self.dataset = file, dataset
        self.scale_m, self.offset_m = (UNITS_M[unit] * each[0] for each in (dataset.scales, dataset.offsets))
        self._projection = _projection(dataset.crs.to_wkt())

    def cells(self, lat_lon: np.ndarray) -> np.ndarray:
        """Rows of (row, column), which are whole numbers at the centres of cells."""
        x, y = self._projection.transform(lat_lon[:, 1], lat_lon[:, 0])
        with np.errstate(invalid="ignore"):
            if self._projection.target_crs.axis_info[0].unit_name == "degree":  # some run from 0 to 360
                middle = self.dataset.xy(0, self.dataset.width // 2)[0]
                x = middle + wrap(x - middle)
            to_cells = np.reshape(tuple(~self.dataset.transform), (3, 3))
            return np.column_stack([x, y, np.ones(len(x))]) @ to_cells[[1, 0]].T - 0.5

    def cell_m(self) -> float:
        """The side of a square as large as the cell in the middle."""
        row, column = self.dataset.height // 2, self.dataset.width // 2
        corners = self.dataset.xy([row, row + 1, row], [column, column, column + 1])
        lon, lat = np.array(self._projection.transform(*corners, direction="INVERSE"))
        with np.errstate(invalid="ignore"):
            side_m = float(np.sqrt(haversine_m(lat[0], lon[0], lat[1:], lon[1:]).prod()))
        if not side_m > 0:
            raise BadInput(f"The size of its cells puts {self._file} off the globe. Check its CRS and its transform.")
        return side_m


def find_tiles(elevation: Elevation, lat_lon: np.ndarray) -> tuple[Tile, ...]:
    """Those that may touch these points. A folder is expected to hold others too."""
    is_several = isinstance(elevation, Iterable) and not isinstance(elevation, str | bytes)
    given: list[Any] = list(elevation) if is_several else [elevation]  # type: ignore[arg-type]
    paths = list(map(user_path, given))
    if not paths or "" in given:  # as a path, that would be the whole working directory
        raise BadInput("The list of elevation files, or a name in it, is empty.")
    outline = lat_lon[np.r_[lat_lon.argmin(axis=0), lat_lon.argmax(axis=0), : len(lat_lon) : OUTLINE_POINTS]]
    touching = {path: [file for file in _files(path) if _touches(file, outline)] for path in paths}
    if not any(touching.values()):
        raise no_heights(paths, lat_lon)
    for path in (path for path, files in touching.items() if not files):
        logging.getLogger("navplanner").warning("%s lies outside the map, and is not used.", path)
    files = sorted({file.absolute() for files in touching.values() for file in files})
    return tuple(Tile(file, file_digest(file)) for file in files)


def no_heights(paths: Iterable[Path], lat_lon: np.ndarray) -> BadInput:
    return BadInput(f"There are no heights for this map in {', '.join(map(str, paths))}. {where(lat_lon)}")


def where(lat_lon: np.ndarray) -> str:
    """A sentence that helps to find the tiles for these points."""
    (south, west), (north, east) = lat_lon.min(axis=0), lat_lon.max(axis=0)
    corners = np.unique(np.floor(lat_lon).astype(int), axis=0).tolist()
    names = [f"{'NS'[lat < 0]}{abs(lat):02}{'EW'[lon < 0]}{abs(lon):03}" for lat, lon in corners]
    listed = ", ".join(names[:8]) + ", …" * (len(names) > 8)
    return f"Heights are needed from {south:.3f},{west:.3f} to {north:.3f},{east:.3f} (in SRTM, {listed})."


@contextmanager
def open_raster(file: Path) -> Iterator[Raster]:
    """With one driver only, since formats such as VRT can name a URL."""
    try:
        import rasterio
    except ModuleNotFoundError:
        raise BadInput(
            'Elevation needs rasterio. Install the terrain extra. In a clone: pip install ".[terrain]"'
        ) from None
    from pyproj.exceptions import ProjError

    try:
        with rasterio.Env(**NO_SIDECARS):
            with warnings.catch_warnings(action="ignore", category=rasterio.errors.NotGeoreferencedWarning):
                dataset = rasterio.open(file.absolute(), driver="SRTMHGT" if _is_hgt(file) else "GTiff")
            with dataset:
                yield Raster(file, dataset)
    except (ProjError, rasterio.errors.CRSError):
        raise BadInput(f"The CRS of {file} cannot be converted to latitude and longitude.") from None
    except (rasterio.errors.RasterioError, OSError):
        raise BadInput(
            f"{file} is damaged, or is no GeoTIFF or HGT tile. An HGT tile needs its own name, "
            "such as N43E007.hgt or N43E007.hgt.zip."
        ) from None


def _is_hgt(file: Path) -> bool:
    return file.name.lower().endswith(HGT_SUFFIXES)


def _files(path: Path) -> list[Path]:
    files = [path]
    if path.is_dir():
        files = [file for file in path.rglob("[!.]*") if file.name.lower().endswith(SUFFIXES) and not file.is_dir()]
        if not files:
            raise BadInput(f"The folder {path} has no elevation files ({', '.join(SUFFIXES)}).")
    return [readable_file(file, what="raster", max_bytes=MAX_FILE_BYTES) for file in files]


def _touches(file: Path, outline: np.ndarray) -> bool:
    with open_raster(file) as raster:
        cells, shape = raster.cells(outline), raster.dataset.shape
    cells = cells[np.isfinite(cells).all(axis=1)]
    if not len(cells):
        return False
    # The outline is only a sample, and a projection may turn it.
    margin = 1 + np.ptp(cells, axis=0) / 4
    return bool(((cells.max(axis=0) + margin > 0) & (cells.min(axis=0) - margin < shape)).all())


@lru_cache(16)
def _projection(crs: str) -> Any:
    import pyproj

    return pyproj.Transformer.from_crs("EPSG:4326", pyproj.CRS(crs).to_2d(), always_xy=True)
