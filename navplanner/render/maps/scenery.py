"""Water, parks, railways, buildings and place names, as static/scenery.js and place_names.js draw them."""

import numpy as np

from navplanner.render.maps.packing import Json, packed, packed_points
from navplanner.streets.queries.surroundings import Selection, shape_names
from navplanner.streets.scenery.table import Scenery, Shapes
from navplanner.support.arrays import Ints, expand

# How far from a result each kind still matters, where a street is 1. Large things matter further out besides.
RANGE_OF_SCENERY = {
    "sea": 12.0, "water": 3.0, "river": 2.0, "railway": 2.0, "stream": 0.3, "siding": 0.5,
    "city": 100.0, "town": 30.0, "village": 6.0, "suburb": 6.0, "building": 0.3, "landmark": 0.3, "pool": 0.3,
}  # fmt: skip


def packed_scenery(scenery: Scenery, chosen: Selection, language: str) -> Json:
    layers = scenery.layers

    def largest_first(layer: str) -> Ints:
        return chosen[layer][np.argsort(-layers[layer].size_m[chosen[layer]], kind="stable")]

    def named(layer: str, shapes: Ints) -> Json:
        names, name = shape_names(scenery, layer, shapes, language)
        return _shapes(layers[layer], shapes) | {"names": names, "name": packed(name)}

    labels = largest_first("labels")
    return {
        "frame": scenery.frame,
        "sheet": scenery.sheet,
        "areas": _areas(layers["areas"], largest_first("areas")),  # so that a lawn shows in its park
        "buildings": _areas(layers["buildings"], chosen["buildings"]),
        "lines": named("lines", chosen["lines"]),
        "labels": named("labels", labels) | {"size_m": packed(layers["labels"].size_m[labels])},
    }


def _shapes(layer: Shapes, shapes: Ints) -> Json:
    """With a kind for each part."""
    kind = layer.kind[shapes][expand(layer.first_part, shapes)[0]]
    return {"lines": packed_points(*layer.points_of(shapes)), "kinds": layer.kinds, "kind": packed(kind)}


def _areas(layer: Shapes, shapes: Ints) -> Json:
    shape, ring = expand(layer.first_part, shapes)
    return _shapes(layer, shapes) | {"is_hole": packed(ring != layer.first_part[shapes][shape])}
