"""Made-up land under a Sketch. A height is a function of metres east and south of the drawing's corner."""

import numpy as np
import pyproj
import rasterio

from tests.streets.sketch import STEP

CELL = 0.3 * STEP


def write_land(file, height, *, west_m=-600, east_m=3600, crs="EPSG:4326", unit=None, **options):
    """With cells of 30 m, for a sketch at (0, 0)."""
    to_crs = pyproj.Transformer.from_crs("EPSG:4326", crs, always_xy=True)
    left, top = to_crs.transform(west_m * STEP / 100, 6 * STEP)
    cell = CELL if to_crs.target_crs.is_geographic else 30
    rows, columns = np.mgrid[:80, : round((east_m - west_m) / 30)] + 0.5
    lon, lat = to_crs.transform(left + cell * columns, top - cell * rows, direction="INVERSE")
    grid = height(lon * 100 / STEP, -lat * 100 / STEP) + np.zeros(rows.shape)
    settings = {"driver": "GTiff", "count": 1, "dtype": "float32", "height": grid.shape[0], "width": grid.shape[1]}
    settings |= {"crs": crs, "transform": rasterio.Affine(cell, 0, left, 0, -cell, top)} | options
    with rasterio.open(file, "w", **settings) as dataset:
        dataset.write(np.stack([grid] * settings["count"]).astype(settings["dtype"]))
        if unit:
            dataset.units = [unit]
    return file


def ramp(east, south):
    return 100 + 0.05 * east
