"""One networkx graph and one weight, with each engine prepared on first use."""

import gzip
import pickle
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import osmium

import navplanner as nav
from benchmarks.maps import ORDINARY_STREETS, copy_for_peers, derived
from benchmarks.peers.graph_engines import Arcs, Query

LINKED_ROADS = ("motorway", "trunk", "primary", "secondary", "tertiary")
CAR_ROADS = {*ORDINARY_STREETS, *LINKED_ROADS, *(f"{kind}_link" for kind in LINKED_ROADS)} | {
    "living_street",
    "service",
}


@dataclass
class GraphCase:
    graph: Any
    weight: str
    scale: float
    """Makes the weights whole numbers, for the peers that take no others."""

    @cached_property
    def compiled(self) -> nav.CompiledGraph:
        return nav.CompiledGraph(self.graph, self.weight)

    @cached_property
    def arcs(self) -> Arcs:
        return Arcs.of(self.graph, self.weight)

    def queries(self, count: int) -> list[Query]:
        nodes = list(self.graph)
        pairs = np.random.default_rng(0).choice(self._connected, (count, 2)).tolist()
        return [Query(nodes[source], nodes[target], source, target) for source, target in pairs]

    @cached_property
    def _connected(self) -> list[int]:
        largest = max(nx.strongly_connected_components(self.graph), key=len)
        return [number for number, node in enumerate(self.graph) if node in largest]


def osmnx_car_graph(file: Path) -> Any:
    """What osmnx makes of the map's car roads: simplified, with `length` and `travel_time`."""

    def write_roads(path: Path) -> None:
        source = copy_for_peers(file)
        roads = osmium.filter.TagFilter(*(("highway", kind) for kind in CAR_ROADS))
        with osmium.BackReferenceWriter(path, source, overwrite=True) as writer:
            for way in osmium.FileProcessor(source).with_locations().with_filter(roads):
                if way.is_way() and all(node.location.valid() for node in way.nodes):
                    writer.add_way(way)

    def write_graph(path: Path) -> None:
        import osmnx

        graph = osmnx.graph_from_xml(derived(file, "car-roads.osm", write_roads))
        path.write_bytes(pickle.dumps(osmnx.add_edge_travel_times(osmnx.add_edge_speeds(graph, fallback=30))))

    return pickle.loads(derived(file, "osmnx-car.pickle", write_graph).read_bytes())


def dimacs_graph(arcs_file: Path) -> Any:
    """From NAME.gr.gz, with arcs in metres, and NAME.co.gz beside it, in millionths of a degree."""

    def records(file: Path, letter: str) -> list[list[int]]:
        with gzip.open(file, "rt") as lines:
            return np.loadtxt((line for line in lines if line[0] == letter), int, usecols=(1, 2, 3)).tolist()

    nodes = records(arcs_file.with_name(arcs_file.name.replace(".gr.", ".co.")), "v")
    graph = nx.DiGraph(crs="epsg:4326")
    graph.add_nodes_from((node, {"x": x / 1e6, "y": y / 1e6}) for node, x, y in nodes)
    graph.add_weighted_edges_from(records(arcs_file, "a"), "length")
    return graph
