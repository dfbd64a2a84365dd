"""Small maps with places on them. A point is metres (east, north)."""

from itertools import count

import navplanner as nav
from navplanner.streets.places.index import PlaceIndex
from tests.streets.sketch import tag_xml

METRES = 111_195.08


def east_north(point):
    return round(point[1] * METRES), round(point[0] * METRES)


def lat_lon(east, north):
    return north / METRES, east / METRES


def box(west, south, east, north):
    return [(west, south), (east, south), (east, north), (west, north), (west, south)]


class Atlas:
    """Tags are keywords, with `__` for a colon."""

    def __init__(self, folder):
        self.file, self._nodes, self._rest, self._ids = folder / "atlas.osm", {}, [], count(1)

    def node(self, point, **tags):
        number, known = self._nodes.setdefault(point, (next(self._ids), {}))
        known.update(tags)
        return number

    def way(self, points, **tags):
        refs = "".join(f'<nd ref="{self.node(point)}"/>' for point in points)
        self._rest.append(f'<way id="{(number := next(self._ids))}">{refs}{_xml(tags)}</way>')
        return number

    def street(self, name, *points, **tags):
        return self.way(points, **{"highway": "residential", "name": name} | tags)

    def house(self, number, street, point, town="", postcode="", **tags):
        address = {"housenumber": number, "street": street, "city": town, "postcode": postcode}
        self.node(point, **{f"addr__{key}": value for key, value in address.items()}, **tags)

    def boundary(self, name, ways, level="8", **tags):
        members = "".join(f'<member type="way" ref="{way}" role="outer"/>' for way in ways)
        tags = {"type": "boundary", "boundary": "administrative", "admin_level": level, "name": name} | tags
        self._rest.append(f'<relation id="{next(self._ids)}">{members}{_xml(tags)}</relation>')

    def save(self):
        nodes = [
            '<node id="{}" lat="{:.7f}" lon="{:.7f}">{}</node>'.format(number, *lat_lon(*point), _xml(tags))
            for point, (number, tags) in self._nodes.items()
        ]
        self.file.write_text(f'<osm version="0.6">{"".join(nodes + self._rest)}</osm>', encoding="utf-8")
        return self.file

    def index(self):
        return PlaceIndex.open(self.save(), None)

    def planner(self, mode="car"):
        return nav.Planner.open(self.save(), mode)


def _xml(tags):
    return tag_xml({key.replace("__", ":"): value for key, value in tags.items()})
