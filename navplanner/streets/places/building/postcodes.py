"""Give each member a postcode: its own, its district's, or that of the nearest member with one."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from navplanner.streets.osm.roads import Tags
from navplanner.streets.places.building.geometry import apart, distinct_rows, inside, nearest, space_of
from navplanner.streets.places.building.localities import Boundary
from navplanner.streets.places.packing import Groups
from navplanner.streets.places.table import NOBODY, Postcodes
from navplanner.support.arrays import Floats, Ints

STREET_KEYS = ("postal_code", "postal_code:left", "postal_code:right", "tiger:zip_left", "tiger:zip_right")
POSTCODE = re.compile(r"(?=.*\d)\w[\w -]{2,9}")
LENT_WITHIN_M = 3000
BEARER_CELL_M = 50
# A street's code, or a district's, is no house's own.
LEAST_LENT_M = 1


def postcode_in(tags: Tags, keys: Iterable[str] = ("addr:postcode",)) -> str:
    values = (re.split("[;,:]", tags[key])[0].strip() for key in keys if key in tags)
    return next((value.upper() for value in values if POSTCODE.fullmatch(value)), "")


def find_postcodes(
    own: Sequence[str], of_street: Sequence[str], boundaries: Iterable[Boundary], lat_lon: Floats, fence: Ints
) -> Postcodes:
    """`own` has the code of each place, and `of_street` that of each sample."""
    numbers = {"": NOBODY}
    code = np.array([numbers.setdefault(text, len(numbers) - 1) for text in (*own, *of_street)], np.int32)
    is_own = (code != NOBODY) & (np.arange(len(code)) < len(own))
    for boundary in boundaries:
        if (text := postcode_in(boundary.tags, ["postal_code"])) and (area := boundary.area()):
            code[(code == NOBODY) & inside(area, lat_lon)] = numbers.setdefault(text, len(numbers) - 1)

    space, bearers = space_of(lat_lon), np.flatnonzero(code != NOBODY)
    fenced = apart(space, fence, LENT_WITHIN_M)
    gap_m, lender = nearest(fenced[bearers], fenced, LENT_WITHIN_M)
    thinned = np.full_like(code, NOBODY)
    kept = bearers[distinct_rows(np.column_stack([code[bearers], space[bearers] // BEARER_CELL_M]))[0]]
    thinned[kept] = code[kept]
    code = np.where(code == NOBODY, np.append(code[bearers], np.int32(NOBODY))[lender], code)
    lent_m = np.where(is_own, 0, np.maximum(gap_m, LEAST_LENT_M)).astype(np.float32)
    return Postcodes(list(numbers)[1:], code, lent_m, Groups.by(thinned, len(numbers) - 1))
