"""Join the pieces of each street into chains: the parts that a person would call one street."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from navplanner.streets.places.building.geometry import apart, centres, distinct_rows, space_of, vertices
from navplanner.streets.places.table import NOBODY
from navplanner.support.arrays import Floats, Ints

# Squares, bridges and roundabouts with names of their own interrupt a street for up to this long.
GAP_M = 500
CELL_M = 100
# A park, a river or a motorway interrupts it for longer. It then goes on in the same line, or in the same town.
LONG_GAP_M = 3000
GAP_IN_TOWN_M = 1500
# A map that names no town, and is no larger than this, is taken for part of one.
TOWN_ACROSS_M = 12_000
SIDESTEP_M, DRIFT = 60, 0.05
PARALLEL = 0.9


def find_chains(shapes: Sequence[Floats], name: Ints, piece: Ints, samples: Floats, town: Ints) -> Ints:
    """A number for each piece. `piece` and `town` are by sample."""
    example, cell = distinct_rows(np.column_stack([samples // CELL_M, name[piece]]))
    close = KDTree(apart(samples[example], name[piece[example]], GAP_M)).query_pairs(GAP_M, output_type="ndarray")
    links = np.concatenate([close, np.column_stack([cell, len(example) + piece])])
    chain = _components(links, len(example) + len(name))[len(example) :]

    # Only names that are left with several chains are worth the wider search.
    firsts = np.unique(chain, return_index=True)[1]
    example = example[np.bincount(name[firsts])[name[piece[example]]] > 1]
    pairs = KDTree(apart(samples[example], name[piece[example]], LONG_GAP_M)).query_pairs(
        LONG_GAP_M, output_type="ndarray"
    )
    one, other = example[pairs].T
    kept = (chain[piece[one]] != chain[piece[other]]) & (town[one] == town[other])
    one, other = one[kept], other[kept]
    ends = chain[piece[one]], chain[piece[other]]
    is_one_town = len(samples) and np.ptp(samples, axis=0).max() <= TOWN_ACROSS_M and (town == NOBODY).all()
    is_near = (is_one_town | (town[one] != NOBODY)) & (
        np.linalg.norm(samples[one] - samples[other], axis=1) <= GAP_IN_TOWN_M
    )
    joins = is_near | _in_line(shapes, chain, *ends)
    return _components(np.column_stack(ends)[joins], len(firsts))[chain]


def _components(links: np.ndarray, size: int) -> Ints:
    graph = coo_array((np.ones(len(links), bool), tuple(links.T)), shape=(size, size))
    return connected_components(graph, directed=False)[1]


def _in_line(shapes: Sequence[Floats], chain: Ints, one: Ints, other: Ints) -> np.ndarray:
    """Whether two chains run the same way, and one's axis leads to the other."""
    piece, lat_lon = vertices(shapes)
    owner, space = chain[piece], space_of(lat_lon)
    centre = centres(space, owner)
    offset = space - centre[owner]
    spread = centres((offset[:, :, None] * offset[:, None, :]).reshape(-1, 9), owner).reshape(-1, 3, 3)
    axis, between = np.linalg.eigh(spread)[1][:, :, -1], centre[one] - centre[other]
    aside_m = np.minimum(*(np.linalg.norm(np.cross(between, axis[each]), axis=1) for each in (one, other)))
    is_parallel = np.abs((axis[one] * axis[other]).sum(axis=1)) >= PARALLEL
    return is_parallel & (aside_m <= SIDESTEP_M + DRIFT * np.linalg.norm(between, axis=1))
