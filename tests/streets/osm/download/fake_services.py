"""A loopback Nominatim and Overpass. It runs a query on the sample map, or misbehaves to order."""

import json
import re
import threading
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import chain
from typing import NamedTuple
from urllib.parse import parse_qs
from xml.sax.saxutils import quoteattr

import osmium
import shapely

from tests.conftest import DATA

BOUNDARY = shapely.Polygon([(7.409, 43.727), (7.420, 43.722), (7.441, 43.749), (7.436, 43.752), (7.412, 43.735)])
# Monaco has no square that is a multipolygon. This one lies round the Casino, and has no name.
SQUARE = b"""n9000000001 x7.4285 y43.7392
n9000000002 x7.4300 y43.7392
n9000000003 x7.4300 y43.7400
n9000000004 x7.4285 y43.7400
w9000000001 Nn9000000004,n9000000001,n9000000002
w9000000002 Nn9000000002,n9000000003,n9000000004
r9000000001 Ttype=multipolygon,highway=pedestrian Mw9000000001@outer,w9000000002@outer
"""
KINDS = {"node": "n", "way": "w", "rel": "r"}
QUERY = re.compile(r"(?s)\[out:xml\]\[timeout:\d+\]\[maxsize:(?P<bytes>\d+)\];(?P<statements>.*)out body;\s*")
DUPLICATE = b"""<?xml version="1.0" encoding="UTF-8"?>
<html><head><title>OSM3S Response</title></head><body><p><strong>Error</strong>: runtime error: open64: 0 Success
/osm3s_osm_base Dispatcher_Client::request_read_and_idx::duplicate_query </p></body></html>"""
OUT_OF_MEMORY = b"""<osm version="0.6">
<remark> runtime error: Query ran out of memory in "query" at line 3. </remark></osm>"""
STATEMENT = re.compile(
    r"(?:\.(?P<set>\w+)|(?P<kind>node|way|rel)(?:\((?P<link>w|r|bw)\.(?P<of>\w+)\))?"
    r'(?P<tags>(?:\["[^"]+"(?:[=~]"[^"]+")?\])*)(?:\((?P<where>[^()]+)\))?)(?:->\.(?P<into>\w+))?;'
)


class Item(NamedTuple):
    tags: dict
    members: list
    geometry: shapely.Geometry
    xml: str


@cache
def sample():
    items = {}
    sources = DATA / "monaco.osm.pbf", osmium.io.FileBuffer(SQUARE, "opl")
    for item in chain.from_iterable(map(osmium.FileProcessor, sources)):
        body = "".join(f"<tag k={quoteattr(key)} v={quoteattr(value)}/>" for key, value in item.tags)
        if item.is_node():
            members, geometry = [], shapely.Point(item.lon, item.lat)
            xml = f'<node id="{item.id}" lat="{item.lat}" lon="{item.lon}">{body}</node>'
        elif item.is_way():
            members = [("n", node.ref) for node in item.nodes]
            body += "".join(f'<nd ref="{ref}"/>' for _, ref in members)
            xml = f'<way id="{item.id}">{body}</way>'
        else:
            members = [(member.type, member.ref) for member in item.members]
            for member in item.members:
                kind = {"n": "node", "w": "way", "r": "relation"}[member.type]
                body += f'<member type="{kind}" ref="{member.ref}" role={quoteattr(member.role)}/>'
            xml = f'<relation id="{item.id}">{body}</relation>'
        if not item.is_node():
            geometry = shapely.union_all([items[key].geometry for key in members if key in items])
        items[item.type_str(), item.id] = Item(dict(item.tags), members, geometry, xml)
    return dict(sorted(items.items(), key=lambda item: ("nwr".index(item[0][0]), item[0][1])))


@cache
def inside(where):
    if where.startswith("poly:"):
        numbers = list(map(float, where.removeprefix("poly:").strip('"').split()))
        shape = shapely.Polygon(zip(numbers[1::2], numbers[::2], strict=True))
    else:
        south, west, north, east = map(float, where.split(","))
        shape = shapely.box(west, south, east, north)
    shapely.prepare(shape)
    hits = shapely.intersects(shape, [item.geometry for item in sample().values()])
    return {key for key, hit in zip(sample(), hits, strict=True) if hit}


@cache
def having(key):
    return {identity for identity, item in sample().items() if key in item.tags}


def select(statement, sets):
    if statement["set"]:
        return sets[statement["set"]]
    items, source = sample(), sets[statement["of"]] if statement["link"] else None
    if statement["link"] == "bw":
        found = {key for key, item in items.items() if key[0] == "r" and source & set(item.members)}
    elif statement["link"]:
        found = {member for key in source if key[0] == statement["link"] for member in items[key].members}
    else:
        found = inside(statement["where"])
    if statement["link"]:
        found = found & (inside(statement["where"]) if statement["where"] else items.keys())
    for key, operator, value in re.findall(r'\["([^"]+)"(?:([=~])"([^"]+)")?\]', statement["tags"]):
        pattern = f"^{re.escape(value)}$" if operator == "=" else value
        found = {k for k in found & having(key) if re.search(pattern, items[k].tags[key])}
    return {key for key in found if key[0] == KINDS[statement["kind"]]}


@cache
def answer(rest):
    """The XML for the part of Overpass QL that navplanner writes. Anything else fails."""
    sets, union = {}, None
    while rest := rest.lstrip():
        if step := re.match(r"\(", rest):
            union = set()
        elif step := re.match(r"\)(?:->\.(\w+))?;", rest):
            sets[step[1] or "_"], union = union, None
        else:
            step = STATEMENT.match(rest)
            sets[step["into"] or "_"] = found = select(step, sets)
            union = None if union is None else union | found
        rest = rest[step.end() :]
    body = "\n".join(item.xml for key, item in sample().items() if key in sets["_"])
    return f'<?xml version="1.0"?>\n<osm version="0.6">\n<note>ODbL</note>\n{body}\n</osm>\n'.encode()


def search_result(name, shape, tag="boundary=administrative", rank=16):
    west, south, east, north = shape.bounds
    return {
        "display_name": name,
        **dict(zip(("class", "type"), tag.split("="), strict=True)),
        "place_rank": rank,
        "importance": 0.5,
        "lat": str(shape.centroid.y),
        "lon": str(shape.centroid.x),
        "boundingbox": list(map(str, (south, north, west, east))),
        "geojson": shapely.geometry.mapping(shape),
    }


VILLAGE = search_result("Fontvieille, Monaco", shapely.Point(7.4170, 43.7285), "place=village", 19)
AROUND_THE_VILLAGE = shapely.box(7.414, 43.726, 7.420, 43.731)
PLACES = {
    "Fontvieille": [
        VILLAGE,
        search_result("Fontvieille, 1 Avenue des Papalins", AROUND_THE_VILLAGE, "tourism=hotel", 30),
        search_result("Fontvieille, a namesake", shapely.box(4.7, 43.7, 4.8, 43.8)),
        search_result("Fontvieille, the county", shapely.box(7.3, 43.6, 7.5, 43.8), rank=12),
        search_result("Monaco, the principality", BOUNDARY),
    ],
    "Fontvieille, Monaco": [VILLAGE, search_result("Fontvieille, the ward", AROUND_THE_VILLAGE, rank=18)],
    "Riviera": [search_result("Riviera", shapely.Point(7.42, 43.73).buffer(0.5))],
    "Monaco": [search_result("Monaco, the principality", BOUNDARY)],
    "Casino": [search_result("Casino de Monte-Carlo", shapely.Point(7.4285, 43.7392))],
    "France": [search_result("France", shapely.box(-4, 43, 8, 51))],
    "Escapes": [search_result("[red]Mon\x1b[2Jaco[/oops]", BOUNDARY)],
}


class Reply(NamedTuple):
    status: int = 200
    body: bytes = b""
    headers: tuple = ()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        place = parse_qs(self.path.partition("?")[2])["q"][0]
        self.reply("search", json.dumps(PLACES.get(place, [])).encode())

    def do_POST(self):
        query = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["data"][0]
        parts, queries = QUERY.fullmatch(query), self.server.queries
        # As in Overpass, comments and spaces make no difference to the duplicate filter.
        queries.append(re.sub(r"\s|//.*|/\*.*?\*/", "", query))
        self.server.reserved_mib.append(int(parts["bytes"]) / 2**20)
        if queries.count(queries[-1]) > 3:
            self.reply("interpreter", DUPLICATE)
        elif self.server.reserved_mib[-1] < self.server.needed_mib:
            self.reply("interpreter", OUT_OF_MEMORY)
        else:
            self.reply("interpreter", answer(parts["statements"]))

    def reply(self, service, body):
        assert self.path.partition("?")[0] in ("/search", "/api/interpreter")
        self.server.requests.append((service, self.headers["User-Agent"]))
        faults = self.server.faults[service]
        reply = faults.pop(0)(body) if faults else Reply(body=body)
        if reply is None:
            return
        self.send_response(reply.status)
        for name, value in reply.headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *_):
        pass


@contextmanager
def fake_services(monkeypatch):
    """`server.faults[service]` lists functions from the right body to a Reply, or to None for a hang-up."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.faults = [], {"search": [], "interpreter": []}
        server.queries, server.reserved_mib, server.needed_mib = [], [], 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("NAVPLANNER_NOMINATIM_URL", server.url)
        monkeypatch.setenv("NAVPLANNER_OVERPASS_URL", server.url + "/api")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
