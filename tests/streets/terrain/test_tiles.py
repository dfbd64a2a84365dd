import shutil
import sys
import zipfile

import numpy as np
import pytest
import rasterio

import navplanner as nav
from tests.streets.terrain.conftest import ROAD
from tests.streets.terrain.land import ramp, write_land


def assert_is_the_ramp(route):
    along_m, height_m = route.height_profile.T
    assert height_m == pytest.approx(ramp(along_m, 0), abs=1)
    assert not route.notes


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:4269", "EPSG:32631", "EPSG:3857"])
def test_any_crs(road, over, crs):
    assert_is_the_ramp(road.route("ad", planner=over(road, ramp, crs=crs)))


@pytest.mark.parametrize("options", [{"unit": "ft"}, {"unit": "US survey foot"}, {"crs": "EPSG:32631+6360"}])
def test_feet(road, over, options):
    assert_is_the_ramp(road.route("ad", planner=over(road, lambda *at: ramp(*at) / 0.3048, **options)))


def test_a_seam_in_a_list_or_a_folder(road, over, tmp_path):
    tiles = [write_land(tmp_path / "west.tif", ramp, east_m=1500), write_land(tmp_path / "east.TIF", ramp, west_m=1500)]
    write_land(tmp_path / "far.tif", ramp, west_m=90_000, east_m=93_000)
    assert_is_the_ramp(road.route("ad", planner=over(road, tiles)))
    assert_is_the_ramp(road.route("ad", planner=over(road, tmp_path)))


@pytest.mark.parametrize(("void", "nodata"), [(-32768, -32768), (-9999, None), (np.nan, None), (0, 0)])
def test_voids_are_filled(road, over, void, nodata):
    def holed(east, south):
        return np.where(np.hypot(east - 1500, south) < 200, void, ramp(east, south))

    route = road.route("ad", planner=over(road, holed, nodata=nodata))
    assert (route.ascent_m, route.descent_m, route.notes) == (pytest.approx(150, abs=1), 0, ())


@pytest.mark.parametrize("name", ["N10W001.hgt", "N10W001.hgt.zip", "N10W001.SRTMGL3.hgt.zip"])
def test_hgt(sketch, over, tmp_path, name):
    town, tile = sketch(ROAD, "abcd", at=(10.5, -0.5)), tmp_path / name
    data = np.tile(np.arange(1201), (1201, 1)).astype(">i2").tobytes()
    if name.endswith(".zip"):
        with zipfile.ZipFile(tile, "w") as archive:
            archive.writestr("N10W001.hgt", data)
    else:
        tile.write_bytes(data)
    assert town.route("ad", planner=over(town, tile)).heights_m[[0, -1]] == pytest.approx([600, 633], abs=0.5)


def test_across_the_antimeridian(sketch, over, tmp_path):
    town, cell = sketch(ROAD, "abcd", at=(0, 179.99)), 30 / 111_195.08
    corner = rasterio.Affine(cell, 0, 179.99 - 20 * cell, 0, -cell, 20 * cell)
    assert_is_the_ramp(town.route("ad", planner=over(town, ramp, transform=corner)))


def test_partial_cover_is_told_and_makes_no_cliff(road, over, caplog):
    planner = over(road, ramp, east_m=1500)
    assert "miss 46% of the streets" in caplog.text
    whole = road.route("ad", planner=planner)
    assert (whole.ascent_m, whole.descent_m) == (pytest.approx(75, abs=2), 0)
    assert "outside the elevation files" in whole.notes[0]
    assert not road.route("ab", planner=planner).notes


def test_a_tile_that_misses_the_map(road, over, tmp_path, caplog):
    far = write_land(tmp_path / "far.tif", ramp, west_m=90_000, east_m=93_000)
    with pytest.raises(nav.BadInput, match=r"no heights for this map in .*far.tif.*N00E000"):
        over(road, far)
    over(road, [far, write_land(tmp_path / "near.tif", ramp)])
    assert "far.tif lies outside the map" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 3, "dtype": "uint8"}, "is a picture"),
        ({"dtype": "uint8"}, "is a picture"),
        ({"unit": "degrees"}, "metres or feet"),
        ({"nodata": 100}, "no heights for this map"),
    ],
)
def test_a_raster_of_something_else(road, over, options, message):
    with pytest.raises(nav.BadInput, match=message):
        over(road, lambda *_: 100, **options)


def test_bad_files(road, over, tmp_path):
    good = write_land(tmp_path / "good.tif", ramp)
    with rasterio.open(shutil.copy(good, tmp_path / "nowhere.tif"), "r+") as dataset:
        dataset.crs = rasterio.CRS()
    (tmp_path / "cut.tif").write_bytes(good.read_bytes()[:3000])
    (tmp_path / "renamed.hgt").write_bytes(bytes(2 * 1201**2))
    (tmp_path / "empty").mkdir()
    messages = {
        "nowhere.tif": "does not say where it lies", "cut.tif": "damaged", "renamed.hgt": "needs its own name",
        "empty": "has no elevation files", "absent.tif": "Cannot read",
    }  # fmt: skip
    for name, message in messages.items():
        with pytest.raises(nav.BadInput, match=message):
            over(road, tmp_path / name)
    for value, message in ([], "is empty"), (5, "name of a file"), (True, "name of a file"):
        with pytest.raises(nav.BadInput, match=message):
            over(road, value)


def test_no_file_can_lead_to_another(road, over, tmp_path):
    from rasterio.shutil import copy

    good = write_land(tmp_path / "good.tif", ramp)
    copy(good, tmp_path / "pointer.tif", driver="VRT")
    with pytest.raises(nav.BadInput, match="no GeoTIFF or HGT"):
        over(road, tmp_path / "pointer.tif")
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=False), rasterio.open(good, "r+") as dataset:
        dataset.write_mask(False)
    assert (tmp_path / "good.tif.msk").exists()
    assert_is_the_ramp(road.route("ad", planner=over(road, good)))


def test_without_rasterio(road, over, tmp_path, monkeypatch):
    tile = write_land(tmp_path / "land.tif", ramp)
    monkeypatch.setitem(sys.modules, "rasterio", None)
    with pytest.raises(nav.BadInput, match="terrain extra"):
        over(road, tile)


@pytest.mark.parametrize("elevation", ["", [], [""]])
def test_an_empty_name_is_not_the_working_directory(monaco_file, elevation):
    with pytest.raises(nav.BadInput, match="is empty"):
        nav.Planner.open(monaco_file, "bike", elevation=elevation)


def test_cells_that_reach_off_the_globe_are_refused(road, over):
    from rasterio import Affine

    with pytest.raises(nav.BadInput, match="off the globe"):
        over(road, lambda east, south: 100, crs="EPSG:32631", transform=Affine(1e9, 0, 0, 0, -1e9, 0))
