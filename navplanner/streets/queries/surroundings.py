"""The scenery that a picture shows around a scenario's streets."""

from collections.abc import Callable
from typing import Any

import numpy as np

from navplanner.streets.queries.drawing import metres_from, name_in
from navplanner.streets.scenario import Scenario
from navplanner.streets.scenery.table import Scenery, Shapes
from navplanner.support.arrays import Floats, Ints

MAX_MEASURED = 10_000
# Something twice as large matters twice as far away, within these sizes.
ORDINARY_SIZE_M, GREAT_SIZE_M = 300, 3000
# A label's text weighs as much as this many points.
POINTS_PER_LABEL = 8

Selection = dict[str, Ints]
"""Some shapes of each layer."""


def scenery_of(scenario: Scenario) -> Scenery | None:
    """None for a graph, and for a file that has gone or changed."""
    return scenario.prepared.scenery


def all_but_own_streets(scenario: Scenario, scenery: Scenery) -> Selection:
    """That leaves the roads that are closed to the mode."""
    ways, streets = scenario.network.ways, scenario.network.streets
    is_closed = ~np.isin(scenery.layers["roads"].way_id, ways.osm_id[ways.first_osm_id[streets.way]])
    whole = {layer: np.arange(len(shapes.kind), dtype=np.int32) for layer, shapes in scenery.layers.items()}
    return whole | {"roads": whole["roads"][is_closed]}


def point_count(scenery: Scenery, selection: Selection) -> int:
    return sum(int(_weights(scenery, layer)[shapes].sum()) for layer, shapes in selection.items())


def nearest_part(
    scenery: Scenery, selection: Selection, focus: Floats, max_points: int, importance: Callable[[str], float]
) -> Selection:
    """As much as `max_points` allows. A kind of twice the `importance` is kept twice as far out."""
    if point_count(scenery, selection) <= max_points:
        return selection
    remoteness = {layer: _remoteness(scenery.layers[layer], focus, importance)[at] for layer, at in selection.items()}
    weights = np.concatenate([_weights(scenery, layer)[shapes] for layer, shapes in selection.items()])
    nearest = np.argsort(np.concatenate(list(remoteness.values())), kind="stable")
    is_kept = np.zeros(len(nearest), bool)
    is_kept[nearest[np.cumsum(weights[nearest]) <= max_points]] = True
    by_layer = np.split(is_kept, np.cumsum(list(map(len, selection.values())))[:-1])
    return {layer: shapes[kept] for (layer, shapes), kept in zip(selection.items(), by_layer, strict=True)}


def shape_names(scenery: Scenery, layer: str, shapes: Ints, language: str) -> tuple[list[str], Any]:
    """A list of names, and each shape's position in it."""
    used, position = np.unique(scenery.layers[layer].name[shapes], return_inverse=True)
    return [name_in(language, scenery.names[name]) for name in used.tolist()], position


def _weights(scenery: Scenery, layer: str) -> Ints:
    return scenery.layers[layer].point_counts() * (POINTS_PER_LABEL if layer == "labels" else 1)


def _remoteness(shapes: Shapes, focus: Floats, importance: Callable[[str], float]) -> Floats:
    """Shapes lie along a space-filling curve, so one stands for its block."""
    block = len(shapes.kind) // MAX_MEASURED + 1
    to_start_m = np.repeat(metres_from(focus, shapes.starts()[::block]), block)[: len(shapes.kind)]
    by_size = shapes.size_m.clip(ORDINARY_SIZE_M, GREAT_SIZE_M) / ORDINARY_SIZE_M
    by_kind = np.array(list(map(importance, shapes.kinds)))[shapes.kind]
    return (to_start_m - shapes.size_m).clip(0) / (by_kind * by_size)
