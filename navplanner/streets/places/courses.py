"""Where a named street or bridge runs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from navplanner.streets.places.gazetteer import Gazetteer, Hit
from navplanner.streets.places.table import NOBODY, PlaceTable
from navplanner.support.arrays import Floats, Longs

PARTS_WITHIN_M = 1000


class Course(NamedTuple):
    """Its shapes are rows of (lat, lon)."""

    name: str
    ways: Longs
    lines: list[Floats]
    is_bridge: list[bool]
    """By line."""
    outlines: list[Floats]
    """Of a bridge that is mapped as an area."""


def has_course(table: PlaceTable, hit: Hit) -> bool:
    is_line = (
        hit.number != NOBODY and hit.place.kind in ("street", "path", "bridge") and hit.number in table.lines.chain
    )
    return is_line or hit.place.osm in table.lines.outlines


def course_of(gazetteer: Gazetteer, hits: Sequence[Hit]) -> Course:
    """Of one thing, which may be mapped both as lines and as an outline."""
    table, lines = gazetteer.table, gazetteer.table.lines
    own = np.flatnonzero(np.isin(lines.chain, [*(hit.number for hit in hits), *_parts_of(gazetteer, hits[0])]))
    shapes = [lines.points[lines.first_point[line] : lines.first_point[line + 1]].astype(float) for line in own]
    outlines = [lines.outlines[hit.place.osm] for hit in hits if hit.place.osm in lines.outlines]
    return Course(hits[0].place.name, table.streets.way_id[own], shapes, lines.is_bridge[own].tolist(), outlines)


def _parts_of(gazetteer: Gazetteer, whole: Hit) -> list[int]:
    """Such as "Old Bridge (upper deck)", beside which the bare name may be on a mere stub."""
    chains = np.unique(gazetteer.table.lines.chain)
    near = chains[gazetteer.metres(chains, whole.place.point) <= whole.radius_m + PARTS_WITHIN_M]
    return [chain for chain in near.tolist() if gazetteer.label(chain).name.startswith(f"{whole.place.name} (")]
