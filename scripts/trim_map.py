"""Cut an extract down to what routing and place search use: python scripts/trim_map.py EXTRACT OUTPUT"""

import sys
from typing import Any

import osmium

from navplanner.streets.places.features import PLACE_KEYS

OTHER_ROADS = {
    ("route", "ferry"),
    ("route", "shuttle_train"),
    ("man_made", "pier"),
    ("railway", "platform"),
    ("public_transport", "platform"),
}
EDITORS_NOTES = ("source", "created_by", "note", "fixme", "FIXME")


def is_wanted(item: Any) -> bool:
    tags = item.tags
    is_place = any(key in tags for key in PLACE_KEYS)
    if item.is_relation():
        kind = tags.get("type") or ""
        return kind.startswith("restriction") or (kind in ("multipolygon", "associatedStreet") and is_place)
    return is_place or (item.is_way() and ("highway" in tags or not OTHER_ROADS.isdisjoint(map(tuple, tags))))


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
