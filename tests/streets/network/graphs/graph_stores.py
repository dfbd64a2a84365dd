"""The forms that a street graph goes through between one program and the next. Each gives a planner."""

import geopandas as gpd
import networkx as nx
import osmnx
import pandas as pd

import navplanner as nav


def as_it_is(graph, folder, mode="car"):
    return nav.Planner.from_networkx(graph, mode)


def projected(graph, folder, mode="car"):
    return nav.Planner.from_networkx(osmnx.project_graph(graph), mode)


def graphml(graph, folder, mode="car"):
    osmnx.save_graphml(graph, folder / "graph.graphml")
    return nav.Planner.open(folder / "graph.graphml", mode, cache=False)


def graphml_as_text(graph, folder, mode="car"):
    osmnx.save_graphml(graph, folder / "graph.graphml")
    return nav.Planner.from_networkx(nx.read_graphml(folder / "graph.graphml", node_type=int), mode)


def through_geopackage(graph, folder, directed=True):
    osmnx.save_graph_geopackage(graph, folder / "graph.gpkg", directed=directed)
    nodes = gpd.read_file(folder / "graph.gpkg", layer="nodes").set_index("osmid")
    edges = gpd.read_file(folder / "graph.gpkg", layer="edges").set_index(["u", "v", "key"])
    return osmnx.graph_from_gdfs(nodes, edges)


def geopackage(graph, folder, mode="car"):
    return nav.Planner.from_networkx(through_geopackage(graph, folder), mode)


def through_csv(graph, folder):
    """Gaps stay as NaN, whole numbers beside them turn into floats, and geometry into text."""
    for table, name in zip(osmnx.graph_to_gdfs(graph), ("nodes.csv", "edges.csv"), strict=True):
        table.to_csv(folder / name)
    nodes, edges = (pd.read_csv(folder / name, low_memory=False) for name in ("nodes.csv", "edges.csv"))
    read = nx.MultiDiGraph(crs=graph.graph["crs"])
    read.add_nodes_from((row.pop("osmid"), row) for row in nodes.to_dict("records"))
    read.add_edges_from((row.pop("u"), row.pop("v"), row.pop("key"), row) for row in edges.to_dict("records"))
    return read


def csv(graph, folder, mode="car"):
    return nav.Planner.from_networkx(through_csv(graph, folder), mode)


def csv_then_graphml(graph, folder, mode="car"):
    return graphml(through_csv(graph, folder), folder, mode)


STORES = [as_it_is, projected, graphml, graphml_as_text, geopackage, csv, csv_then_graphml]
