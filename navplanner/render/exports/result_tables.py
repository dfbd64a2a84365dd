"""Which data frame stands for some results in a file of each kind."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import pandas as pd
import shapely

from navplanner.errors import BadInput
from navplanner.render.exports.fleet import fleet_table
from navplanner.render.exports.workbook import PLAIN_NUMBER
from navplanner.render.results import MATCH_KINDS, TABLE_KINDS, kind_of
from navplanner.streets.inputs.shapes import geo_frame
from navplanner.streets.queries.timing import Timing

SHAPED_SUFFIXES = (".gpkg", ".parquet", ".geojson")


def table_of(results: Sequence[Any], suffix: str, *, geometry: bool | None = None) -> Any:
    """One frame for a file of this kind. Routes have their lines where it holds shapes, or as `geometry` says."""
    kinds = {kind_of(result) for result in results}
    if kinds == {"place"}:
        points = shapely.points([place.point[::-1] for place in results])
        return geo_frame(dict(pd.DataFrame(map(asdict, results)).items()), points)
    if len(results) > 1:
        if kinds not in ({"route"}, {"reach"}) and not kinds.issubset(MATCH_KINDS):
            raise BadInput("This file holds one table: some routes, reaches or places, or one other result.")
        return pd.concat([result.to_frame() for result in results], ignore_index=True)
    (result,) = results
    if kinds == {"table"}:
        return result
    if kinds == {"fleet"}:
        frame = fleet_table(result, suffix)
        return frame if suffix == ".csv" else _with_numbers(frame)
    has_lines = kinds == {"routes"} and (suffix in SHAPED_SUFFIXES if geometry is None else geometry)
    frame = result.to_frame(geometry=True) if has_lines else result.to_frame()
    if suffix in (".json", ".geojson") and kinds <= set(TABLE_KINDS):
        frame = frame.assign(**{name: each for name, each in Timing.of(result).fields().items() if name not in frame})
    given = getattr(result, "table", None)
    if given is None or given.own is None:
        return frame
    # The rows of a file are known by their own columns, which also say where they are.
    is_located = given.shapes is None and suffix not in SHAPED_SUFFIXES and kinds != {"reaches"} and not has_lines
    frame = frame.reset_index(drop=True).drop(columns=["geometry"] * is_located)
    return _with_numbers(frame) if suffix != ".csv" and given.lines else frame


def _with_numbers(frame: Any) -> Any:
    """Columns of text that holds only numbers, which they give back unchanged."""
    for title in frame.select_dtypes(["object", "string"]):
        cells = frame[title].mask(frame[title].astype(object).isin([""]))
        filled = cells.dropna()
        if len(filled) and all(isinstance(cell, str) and PLAIN_NUMBER.fullmatch(cell) for cell in filled):
            frame[title] = pd.to_numeric(cells)
    return frame
