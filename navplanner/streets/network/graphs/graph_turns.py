"""Banned turns, written onto the edges of `planner.graph` and read back as restriction relations."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from navplanner.errors import BadInput
from navplanner.streets.network.build import Network
from navplanner.streets.network.graphs.graph_values import BANNED_TURNS, NO_BANS, TURN_ID, words
from navplanner.streets.network.graphs.graph_ways import Way
from navplanner.streets.osm.roads import Member, Relation


def ban_attributes(network: Network, edges: Mapping[int, tuple[int, int, int]]) -> defaultdict[int, dict[str, Any]]:
    """A ban is kept on its first edge, and names the others by an id that survives new node numbers and keys."""
    streets, rules = network.streets, network.turn_rules
    runs = {(*run, turn) for run, banned in rules.banned.items() for turn in banned}
    for run, allowed in rules.only.items():
        junction = streets.start[run[-1] ^ 1]
        leaving = streets.leaving[streets.first_leaving[junction] : streets.first_leaving[junction + 1]]
        runs.update((*run, turn) for turn in leaving.tolist() if turn not in allowed)

    attributes, bans = defaultdict[int, dict[str, Any]](dict), defaultdict[int, list[str]](list)
    for first, *onward in sorted(run for run in runs if all(segment in edges for segment in run)):
        for segment in onward:
            attributes[segment][TURN_ID] = "{}>{}:{}".format(*edges[segment])
        bans[first].append(" ".join(attributes[segment][TURN_ID] for segment in onward))
    for first, texts in bans.items():
        attributes[first][BANNED_TURNS] = ";".join(texts)
    return attributes


def restrictions_of(ways: list[Way], mode: str) -> list[Relation]:
    """Members are positions in `ways`. A ban goes when one of its edges has left the graph."""
    edges = [(number, edge) for number, way in enumerate(ways) for edge in (way.forward, way.backward) if edge]
    leaving = {
        (edge.u, name): (number, edge.v)
        for number, edge in edges
        if TURN_ID in edge.data
        for name in words(edge.data[TURN_ID])
    }
    tags = {"type": "restriction", f"restriction:{mode}": "no_entry"}
    relations = []
    for number, edge in edges:
        bans = edge.data.get(BANNED_TURNS)
        if (type(bans) is str and bans == NO_BANS) or not words(bans):
            continue
        if not isinstance(bans, str):
            raise BadInput(f'An edge has {BANNED_TURNS} {bans!r}. It must be text: the {TURN_ID}s, joined by ";".')
        for ban in bans.split(";"):
            run, node = [number], edge.v
            for name in ban.split():
                if (node, name) not in leaving:
                    break
                onward, node = leaving[node, name]
                run.append(onward)
            else:
                via = [Member("w", way, "via") for way in run[1:-1]] or [Member("n", edge.v, "via")]
                if len(run) > 1:
                    relations.append(Relation(tags, [Member("w", number, "from"), *via, Member("w", run[-1], "to")]))
    return relations
