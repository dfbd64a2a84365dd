"""Scenery drawn as a `Sketch`, and what it shows at each point."""

import numpy as np
import shapely

from navplanner.streets.scenery.building.reading import read_scenery
from tests.streets.sketch import Sketch, parse_tags, tag_xml

COAST = "natural=coastline"


class Landscape(Sketch):
    """Only ways without tags are roads. A multipolygon is (tags, outer ways, inner ways). `lost` nodes are left out."""

    def __init__(self, folder, drawing, ways, multipolygons=(), lost="", **options):
        ways = {name: {"highway": ""} | parse_tags(tags) if tags else "" for name, tags in ways.items()}
        super().__init__(folder, drawing, ways, **options)
        gone = tuple(f'<node id="{ord(mark)}"' for mark in lost)
        *lines, end = (line for line in self.file.read_text("utf-8").splitlines() if not line.startswith(gone))
        for number, (tags, *members) in enumerate(multipolygons, 1):
            xml = "".join(
                f'<member type="way" ref="{self.way_id.get(name, 999)}" role="{role}"/>'
                for role, names in zip(("outer", "inner"), members, strict=True)
                for name in names.split()
            )
            lines.append(f'<relation id="{number}">{xml}{tag_xml(parse_tags(f"type=multipolygon {tags}"))}</relation>')
        self.file.write_text("\n".join([*lines, end]), "utf-8")
        self.scenery = read_scenery(self.file)

    def covered_by(self, kind, layer="areas"):
        """The digits that lie in areas of this kind."""
        marks = sorted(filter(str.isdigit, self.points))
        return "".join(mark for mark in marks if kind in kinds_at(self.scenery, self[mark], layer))


def polygons(shapes):
    rings = np.split(shapes.lat_lon, shapes.first_point[1:-1])
    spans = zip(shapes.first_part[:-1], shapes.first_part[1:], strict=True)
    return [shapely.Polygon(rings[first], rings[first + 1 : last]) for first, last in spans]


def kinds_at(scenery, point, layer="areas"):
    shapes, (lat, lon) = scenery.layers[layer], point
    lon += 360 * round((scenery.frame[1] - lon) / 360)
    return {shapes.kinds[kind] for kind in shapes.kind[shapely.contains_xy(polygons(shapes), lat, lon).astype(bool)]}
