"""Heights against known ones: python -m benchmarks.hills DATA, where DATA holds maps/ and elevation/."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import osmium
import rasterio

import navplanner as nav

CLIMBS = {
    "Andorra la Vella to Port d'Envalira": ((42.5075, 1.5218), (42.54018, 1.71938)),
    "La Massana to Port de Cabús": ((42.5450, 1.5150), (42.54638, 1.41975)),
    "Ordino to Coll d'Ordino": ((42.5560, 1.5335), (42.55606, 1.57229)),
}


def raw_heights(tile: Path, route: nav.Route) -> np.ndarray:
    with rasterio.open(tile) as dataset:
        heights = np.ma.concatenate(list(dataset.sample(route.coordinates[:, ::-1], masked=True)))
    return heights.compressed().astype(float)


def spoiled(tile: Path, copy: Path, *, cells: int, noise_m: float, relief: float = 1) -> Path:
    """Coarser by `cells`, and with noise in each cell."""
    with rasterio.open(tile) as dataset:
        shape = dataset.height // cells, dataset.width // cells
        grid = relief * dataset.read(1, out_shape=shape, resampling=rasterio.enums.Resampling.average)
        place = {"crs": dataset.crs, "transform": dataset.transform * rasterio.Affine.scale(cells)}
    with rasterio.open(copy, "w", "GTiff", shape[1], shape[0], 1, dtype="float32", **place) as dataset:
        dataset.write(grid + np.random.default_rng(0).normal(0, noise_m, shape), 1)
    return copy


def andorra(map_file: Path, tile: Path, scratch: Path) -> None:
    walker, errors = nav.Planner.open(map_file, "foot", elevation=tile), []
    for node in osmium.FileProcessor(map_file, osmium.osm.NODE).with_filter(osmium.filter.KeyFilter("mountain_pass")):
        point = node.lat, node.lon
        if "ele" in node.tags and (spot := walker.route(point, point, max_snap_m=np.inf)).origin.moved_m < 20:
            errors.append(abs(spot.heights_m[0] - float(node.tags["ele"])))
    print(f"{len(errors)} passes: off their ele by {np.median(errors):.0f} m in the median, {max(errors):.0f} at most")
    rider = nav.Planner.open(map_file, "bike", elevation=tile)
    for name, ends in CLIMBS.items():
        route = rider.route(*ends)
        raw = raw_heights(tile, route)
        print(f"{name}: {route}, up {route.ascent_m:.0f} m, down {route.descent_m:.0f} m", end="; ")
        print(f"ends {raw[-1] - raw[0]:.0f} m apart, raw ascent {np.diff(raw).clip(0).sum():.0f} m")
    flat = spoiled(tile, scratch / "flat.tif", cells=1, noise_m=3, relief=0)
    route = nav.Planner.open(map_file, "bike", elevation=flat).route(*next(iter(CLIMBS.values())))
    raw_m = np.diff(raw_heights(flat, route)).clip(0).sum()
    print(f"Flat land with 3 m of noise: {route}, up {route.ascent_m:.1f} m, raw ascent {raw_m:.0f} m")


def portland(map_file: Path, tile: Path, scratch: Path) -> None:
    """By distance, so that the routes are the same on every tile."""
    pairs = np.random.default_rng(0).uniform((45.505, -122.69), (45.535, -122.64), (100, 2, 2))
    ascents = {}
    for cells in (1, 3, 9):
        copy = spoiled(tile, scratch / "city.tif", cells=cells, noise_m=2 * (cells > 1))
        rider = nav.Planner.open(map_file, "bike", elevation=copy)
        ascents[cells] = np.array([rider.route(*pair, minimize="distance").ascent_m for pair in pairs])
        error_m = abs(ascents[cells] - ascents[1]).mean()
        print(f"Portland, cells of {10 * cells} m: mean ascent {ascents[cells].mean():.1f} m, off by {error_m:.1f} m")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        andorra(data / "maps/andorra.osm.pbf", data / "elevation/N42E001.hgt.zip", Path(folder))
        portland(data / "maps/portland-central.osm.pbf", data / "elevation/portland-ned.tif", Path(folder))
