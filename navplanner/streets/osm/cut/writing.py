"""Write the part of a map that a box needs."""

import os
from pathlib import Path

import numpy as np
import osmium

from navplanner.errors import BadInput
from navplanner.streets.osm.box import Box
from navplanner.streets.osm.cut.extract import Extract
from navplanner.streets.osm.cut.opl import opl_lines
from navplanner.streets.osm.cut.selection import BoxIsEmpty, Selection, among, select
from navplanner.streets.osm.map_file import NO_ROOM, declared_bounds, map_suffix, map_writer, open_blocks
from navplanner.streets.osm.pbf_objects import Nodes, Objects, Ways
from navplanner.support.progress import shown


def write_cut(source: Path, box: Box, target: Path) -> None:
    """In the format that the target's name asks for."""
    with shown(None, "Cutting") as progress, open_blocks(source, to_cut=True) as blocks:
        extract = Extract(blocks, progress)
        try:
            _write(extract, select(extract, box), target, _header(source, box))
        except BoxIsEmpty as empty:
            raise BadInput(_explain_miss(source, box, *empty.extent)) from None
        except RuntimeError as error:  # pyosmium has no error class of its own
            if reason := next((text for text in map(os.strerror, NO_ROOM) if text in str(error)), None):
                raise BadInput(f"Cannot write the cut in {target.parent}: {reason}.") from None
            raise


def _header(source: Path, box: Box) -> osmium.io.Header:
    """It says where the map ends. A header cannot hold a box that crosses the antimeridian."""
    header, outer = osmium.io.Header(), declared_bounds(source) or box[:4]
    (west, south), (east, north) = map(max, box[:2], outer[:2]), map(min, box[2:4], outer[2:])
    if west < east and south < north:
        header.add_box(osmium.osm.Box(west, south, east, north))
    return header


def _write(extract: Extract, chosen: Selection, file: Path, header: osmium.io.Header) -> None:
    # Other programs refuse a file with either feature, so it has them only if it needs them.
    features = ",history=true" * chosen.has_deleted + ",locations_on_ways=true" * chosen.carries_locations
    target = osmium.io.File(file.absolute(), f"{map_suffix(file)[1:]},add_metadata=version{features}")
    pool = osmium.io.ThreadPool(1)
    with map_writer(target, header) as writer:
        for group in extract.groups(Objects):
            ids = (
                chosen.nodes
                if isinstance(group, Nodes)
                else chosen.ways
                if isinstance(group, Ways)
                else chosen.relations
            )
            if len(rows := np.flatnonzero(among(group.id, ids))):
                # A border may follow a road, which with its tags would be an island far outside.
                text = "".join(opl_lines(group, rows, untagged_ways=chosen.outlines)).encode()
                with osmium.io.Reader(osmium.io.FileBuffer(text, "opl"), thread_pool=pool) as reader:
                    osmium.apply(reader, writer)


def _explain_miss(source: Path, box: Box, west: float, south: float, east: float, north: float) -> str:
    if not np.isfinite(west):
        return f"{source} has no points to cut by."
    problem = (
        f"{source} has nothing in {box.name}. "
        f"The map spans longitudes {west:.3f} to {east:.3f}, and latitudes {south:.3f} to {north:.3f}."
    )
    if box.south <= east and west <= box.north and box.west <= north and south <= box.east:
        problem += " Are latitude and longitude swapped? A box is west,south,east,north, and a point is lat,lon."
    return problem
