"""Evenly spaced samples along every street, joined into one graph of stations."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from navplanner.streets.network.segments import by_direction
from navplanner.streets.network.streets import Streets
from navplanner.support.arrays import Floats, Ints, offsets, owners
from navplanner.support.geodesy import wrap

SPACING_M = 20
SHORTEST_LINK_M = 0.5


class Links(NamedTuple):
    """Between the stations of each two samples in a row."""

    tail: Ints
    head: Ints
    length_m: Floats
    street: Ints


class Survey(NamedTuple):
    """The samples of street s are first_sample[s] up to first_sample[s + 1]. The first and last are on junctions."""

    first_sample: Ints
    lat_lon: Floats
    station: Ints
    """Samples at one station have one height: those on a junction, and all that a ferry joins."""
    links: Links

    def end_samples(self) -> Ints:
        """Where each segment starts."""
        return _ends(self.first_sample)


def survey_streets(streets: Streets, is_ferry: np.ndarray) -> Survey:
    link_count = np.where(is_ferry, 1, np.ceil(streets.shape_m / SPACING_M).clip(1)).astype(np.int32)
    first_sample = offsets(link_count + 1)
    street = owners(first_sample)
    fraction = (np.arange(len(street)) - first_sample[street]) / link_count[street]
    # All the streets, laid out along one axis with gaps between them.
    samples, points = 2.0 * street + fraction, 2.0 * owners(streets.first_point) + streets.fraction
    lat, lon = streets.lat_lon.T
    lat_lon = np.column_stack([np.interp(samples, points, each) for each in (lat, np.unwrap(lon, period=360))])
    lat_lon[:, 1] = wrap(lat_lon[:, 1])

    landings = by_direction(streets.start)[:, is_ferry]
    ferries = coo_array((np.ones(landings.shape[1]), tuple(landings)), shape=(len(streets.node_id),) * 2)
    count, of_junction = connected_components(ferries, directed=False)
    station = (count - 1 + np.cumsum((fraction > 0) & (fraction < 1))).astype(np.int32)
    station[_ends(first_sample)] = of_junction[streets.start]

    tail = np.flatnonzero(fraction < 1)
    length_m = np.maximum(streets.length_m / link_count, SHORTEST_LINK_M)[street[tail]]
    return Survey(first_sample, lat_lon, station, Links(station[tail], station[tail + 1], length_m, street[tail]))


def _ends(first_sample: Ints) -> Ints:
    return np.column_stack([first_sample[:-1], first_sample[1:] - 1]).reshape(-1)
