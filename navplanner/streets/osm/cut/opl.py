"""Chosen objects as lines of OPL, the text from which libosmium builds them fastest.

n7 v2 dV Tbarrier=bollard x7.41 y43.72
w8 v1 dV Thighway=path Nn7,n9x7.42y43.73
r3 v4 dD T M
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from math import isnan

import numpy as np

from navplanner.streets.osm.pbf_objects import Nodes, Objects, Relations, Ways
from navplanner.support.arrays import Floats, Longs

_escaped = partial(re.compile(r"[\0- ,=@%]").sub, lambda mark: f"%{ord(mark[0]):x}%")


def opl_lines(group: Nodes | Ways | Relations, rows: Longs, untagged_ways: Longs) -> Iterator[str]:
    is_bare = np.zeros(len(rows), bool)
    if isinstance(group, Nodes):
        letter, tails = "n", _locations(group.lat_lon(rows), " ")
    elif isinstance(group, Ways):
        letter, tails, is_bare = "w", _node_lists(group, rows), np.isin(group.id[rows], untagged_ways)
    else:
        letter, tails = "r", _member_lists(group, rows)
    columns = group.id[rows], *group.history(rows), is_bare
    for id_, version, is_deleted, bare, tags, tail in zip(
        *(column.tolist() for column in columns), _tag_lists(group, rows), tails, strict=True
    ):
        yield f"{letter}{id_} v{version} d{'VD'[is_deleted]} T{'' if bare else tags} {tail}\n"


def _tag_lists(group: Objects, rows: Longs) -> list[str]:
    return [
        ",".join([f"{_escaped(key)}={_escaped(value)}" for key, value in tags.items()]) for tags in group.tags(rows, {})
    ]


def _locations(lat_lon: Floats, between: str) -> list[str]:
    return ["" if isnan(lat) else f"x{lon:.7f}{between}y{lat:.7f}" for lat, lon in lat_lon.tolist()]


def _node_lists(ways: Ways, rows: Longs) -> list[str]:
    first, ids = ways.nodes(rows)
    nodes = [f"n{node}" for node in ids.tolist()]
    if (carried := ways.lat_lon(rows, first)) is not None:
        nodes = [node + location for node, location in zip(nodes, _locations(carried, ""), strict=True)]
    return ["N" + ",".join(nodes[start:stop]) for start, stop in pairwise(first.tolist())]


def _member_lists(relations: Relations, rows: Longs) -> list[str]:
    return [
        "M" + ",".join(f"{kind}{ref}@{_escaped(role)}" for kind, ref, role in members)
        for members in relations.members(rows)
    ]
