"""The directed streets as a table, under the (u, v, key) of `planner.graph`."""

import logging
from collections.abc import Iterable
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.inputs.shapes import geo_frame
from navplanner.streets.network.graphs.views import edge_columns, segment_shapes
from navplanner.streets.network.segments import street_of
from navplanner.streets.scenario import Scenario
from navplanner.support.arrays import Floats, Ints

OWN_TITLES = {"osmid", "length", "travel_time", "cost", "grade", "geometry"}


def open_streets(scenario: Scenario, tags: Any = ()) -> Any:
    segment_s = scenario.through_weights().segment_s
    segments = np.flatnonzero(segment_s < np.inf).astype(np.int32)
    own = {} if scenario.rates.own_cost is None else {"cost": scenario.rates.own_cost[segments]}
    if terrain := scenario.prepared.terrain:
        own["grade"] = terrain.rise_m(segments) / np.maximum(
            scenario.network.streets.length_m[street_of(segments)], 1e-9
        )
    own |= _tag_columns(scenario, segments, tags)
    return streets_frame(scenario, segments, travel_time=segment_s[segments], **own)


def _tag_columns(scenario: Scenario, segments: Ints, tags: Any) -> dict[str, Any]:
    keys = [tags] if isinstance(tags, str) or not isinstance(tags, Iterable) else list(tags)
    if not all(isinstance(key, str) for key in keys):
        raise BadInput(f'Tags go by their keys, such as "bridge", not {tags!r:.80}.')
    if not (keys := [key for key in keys if key not in ("name", "highway")]):
        return {}
    ways = scenario.network.ways
    used, way = np.unique(scenario.network.streets.way[street_of(segments)], return_inverse=True)
    tag_sets = [ways.tag_sets[ways.tag_set[each]] | ways.names(each) for each in used.tolist()]
    known = set().union(*tag_sets)
    if missing := [key[:80] for key in keys if key not in known]:
        message = "No street has %s among the tags that are kept. They have: %s."
        logging.getLogger("navplanner").warning(message, " or ".join(missing), ", ".join(sorted(known)))
    # A tag may be called like one of the table's own columns, which it must not replace.
    titles = {key: f"{key}_tag" if key in OWN_TITLES else key for key in keys}
    return {title: np.array([each.get(key) for each in tag_sets], object)[way] for key, title in titles.items()}


def streets_frame(scenario: Scenario, segments: Ints, /, **columns: Floats) -> Any:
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
