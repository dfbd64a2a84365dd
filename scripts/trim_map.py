"""Cut an extract down to what navplanner uses: python scripts/trim_map.py EXTRACT OUTPUT"""

import sys
from typing import Any

import osmium

from navplanner.streets.osm.place_keys import NODE_KEYS, WAY_KEYS
from navplanner.streets.osm.read_roads import bears_on_roads, is_road
from navplanner.streets.places.building.reading import bears_on_places, is_place
from navplanner.streets.scenery.building.features import area_kind, bears_on_scenery, line_kind

EDITORS_NOTES = ("source", "created_by", "note", "fixme", "FIXME")


def is_wanted(item: Any) -> bool:
    tags = dict(item.tags)
    if item.is_relation():
        return bears_on_roads(tags) or bears_on_places(tags) or bears_on_scenery(tags)
    if item.is_node():
        return is_place(tags, NODE_KEYS)
    return is_place(tags, WAY_KEYS) or is_road(tags) or bool(area_kind(tags) or line_kind(tags))


def trim(extract: str, output: str) -> None:
    item: Any
    kept = osmium.IdTracker()
    keep = {"n": kept.add_node, "w": kept.add_way, "r": kept.add_relation}
    for item in filter(is_wanted, osmium.FileProcessor(extract)):
        keep[item.type_str()](item.id)
    kept.complete_backward_references(extract, relation_depth=1)
    with osmium.SimpleWriter(osmium.io.File(output, "pbf,add_metadata=false"), overwrite=True) as writer:
        for item in osmium.FileProcessor(extract).with_filter(kept.id_filter()):
            tags = {key: value for key, value in item.tags if not key.startswith(EDITORS_NOTES)}
            writer.add(item.replace(tags=tags))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    trim(*sys.argv[1:])
