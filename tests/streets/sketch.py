"""Small maps, drawn as text. A letter is a node, and a character is 100 m. A way is named by its nodes."""

from xml.sax.saxutils import quoteattr

import navplanner as nav

STEP = 100 / 111_195.08


def tag_xml(tags):
    return "".join(f"<tag k={quoteattr(key)} v={quoteattr(value)}/>" for key, value in tags.items() if value)


def parse_tags(tags):
    return dict(tag.split("=", 1) for tag in tags.split()) if isinstance(tags, str) else tags


class Sketch:
    """A digit marks a point that is no node. Ways are residential unless tagged. A restriction is
    (tags, from, via, to), where via is a node's letter or ways separated by spaces."""

    def __init__(self, folder, drawing, ways, nodes=None, restrictions=(), at=(0.0, 0.0)):
        from math import cos, radians

        self.points = {
            mark: (at[0] - row * STEP, (at[1] + column * STEP / cos(radians(at[0])) + 180) % 360 - 180)
            for row, line in enumerate(drawing.splitlines())
            for column, mark in enumerate(line)
            if mark.isalnum()
        }
        ways = dict.fromkeys(ways.split(), "") if isinstance(ways, str) else ways
        self.way_id = {name: number for number, name in enumerate(ways, 1)}
        lines = [
            f'<node id="{ord(mark)}" lat="{lat:.7f}" lon="{lon:.7f}">'
            f"{tag_xml(parse_tags((nodes or {}).get(mark, '')))}</node>"
            for mark, (lat, lon) in self.points.items()
            if mark.isalpha()
        ]
        for name, tags in ways.items():
            refs = "".join(f'<nd ref="{ord(mark)}"/>' for mark in name)
            xml = tag_xml({"highway": "residential"} | parse_tags(tags))
            lines.append(f'<way id="{self.way_id[name]}">{refs}{xml}</way>')
        for number, (tags, *members) in enumerate(restrictions, 1):
            xml = "".join(
                f'<member type="node" ref="{ord(name)}" role="{role}"/>'
                if len(name) == 1
                else f'<member type="way" ref="{self.way_id.get(name, 999)}" role="{role}"/>'
                for role, names in zip(("from", "via", "to"), members, strict=True)
                for name in names.split()
            )
            tags = {"type": "restriction"} | parse_tags(
                tags if "=" in str(tags) or ":" in str(tags) else f"restriction={tags}"
            )
            lines.append(f'<relation id="{number}">{xml}{tag_xml(tags)}</relation>')
        self.file = folder / "sketch.osm"
        self.file.write_text('<osm version="0.6">\n' + "\n".join(lines) + "\n</osm>", encoding="utf-8")

    def __getitem__(self, mark):
        return self.points[mark]

    def planner(self, mode="car"):
        return nav.Planner.open(self.file, mode, cache=False)

    def route(self, marks, mode="car", planner=None, **options):
        origin, *via, destination = map(self.points.get, marks)
        options.setdefault("max_snap_m", 5)
        return (planner or self.planner(mode)).route(origin, destination, via=via, **options)

    def path(self, marks, mode="car", **options):
        """The junctions along the edges used, or None where there is no route."""
        try:
            edges = self.route(marks, mode, **options).edges
        except (nav.NoPath, nav.OffMap):
            return None
        return "".join(map(chr, [edges[0][0], *(edge[1] for edge in edges)])) if edges else ""


def weak_bridge_town(folder):
    """From a to d, the short way bears 7.5 t and is 3.5 m high."""
    main = {"highway": "primary", "name": "High Street"}
    bridge = main | {"maxweight": "7.5", "maxheight": "3.5"}
    ways = {"ab": main, "bc": bridge, "cd": main, "befc": main | {"name": "Long Way"}}
    return Sketch(folder, "a b   c d\n\n\n  e   f", ways)
