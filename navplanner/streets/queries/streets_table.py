"""The directed streets as a table, under the (u, v, key) of `planner.graph`."""

from typing import Any

import numpy as np

from navplanner.streets.inputs.shapes import geo_frame
from navplanner.streets.network.graphs.views import edge_columns, segment_shapes
from navplanner.streets.network.segments import street_of
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats, Ints


def open_streets(scenario: Scenario) -> Any:
    segment_s = scenario.through_weights().segment_s
    segments = np.flatnonzero(segment_s < np.inf).astype(np.int32)
    own = {} if scenario.rates.own_cost is None else {"cost": scenario.rates.own_cost[segments]}
    return streets_frame(scenario, segments, travel_time=segment_s[segments], **own)


def streets_frame(scenario: Scenario, segments: Ints, **columns: Floats) -> Any:
    import pandas as pd

    network = scenario.network
    ways, streets = network.ways, street_of(segments)
    way = network.streets.way[streets]
    _, examples, label = np.unique(ways.label[way], return_index=True, return_inverse=True)
    described = {
        "osmid": ways.osm_id[ways.first_osm_id[way]],
        "name": np.array([ways.names(each).get("name") for each in way[examples].tolist()], object)[label],
        "highway": np.array(ways.kinds, object)[ways.kind[way]],
        "length": network.streets.length_m[streets],
    }
    index = pd.MultiIndex.from_arrays(edge_columns(network, segments), names=["u", "v", "key"])
    return geo_frame(described | columns, segment_shapes(network, segments), index).sort_index()
