"""What a rule can select on one network, and which of it each selects."""

from functools import cached_property

import numpy as np

from navplanner.streets.network.build import Network
from navplanner.streets.network.nodes import has_signals
from navplanner.streets.network.segments import by_segment, is_backward, reverse_of, segment_of, street_of
from navplanner.streets.network.tags.one_ways import BACKWARD, FORWARD
from navplanner.streets.network.tags.rules import MAIN_ROADS
from navplanner.streets.traffic.rules import ANY_ID, JUNCTIONS, LONGEST_NAME, MAX_ZOOM, Selectors
from navplanner.support.arrays import Ints, Longs, expand, owners

PLAIN, SIDE_ROAD, SIGNALS = map(JUNCTIONS.index, ("plain", "side_road", "signals"))
RANKS = {name.encode(): rank for rank, name in enumerate(reversed(MAIN_ROADS), 1)}
MERCATOR_LIMIT = 85.05


class Sites:
    """Site g is segment g with the junction at its end. Any of `nodes` within a street adds a site each way."""

    def __init__(self, network: Network, nodes: Longs | None = None) -> None:
        self.network, streets = network, network.streets
        segments = np.arange(len(streets.start), dtype=np.int32)
        is_named = np.isin(streets.point_id, [] if nodes is None else nodes)
        is_named[streets.start_point()] = False
        within = owners(streets.first_point)[is_named]
        self.segment_count = len(segments)
        self.segment = np.concatenate([segments, segment_of(within, False), segment_of(within, True)])
        self._end = streets.start[reverse_of(segments)]
        self.node = np.concatenate([streets.node_id[self._end], np.tile(streets.point_id[is_named], 2)])
        self.direction = (1 + is_backward(self.segment)).astype(np.int8)
        highways = np.array([kind.split(";")[0].encode() for kind in network.ways.kinds], f"S{LONGEST_NAME}")
        self._way = streets.way[street_of(self.segment)]
        self.highways, number = np.unique(highways, return_inverse=True)
        self.highway = number[network.ways.kind[self._way]]
        """A position in `highways`."""

    @cached_property
    def way(self) -> Longs:
        """The OSM id; the first, of an edge that osmnx merged."""
        return self.network.ways.osm_id[self.network.ways.first_osm_id[self._way]]

    @cached_property
    def junction(self) -> np.ndarray:
        """A position in JUNCTIONS, which is 0 where the street only goes on."""
        streets, tags, end = self.network.streets, self.network.junction_tags, self._end
        ranks = [RANKS.get(name, 0) for name in self.highways.tolist()]
        rank = np.array(ranks)[self.highway[: len(end)]]
        top_rank = np.maximum.reduceat(rank[streets.leaving], streets.first_leaving[:-1])
        kind = np.where(rank < top_rank[end], SIDE_ROAD, PLAIN) * (streets.street_count[end] > 2)
        signals = np.array([[has_signals(each, facing) for facing in (FORWARD, BACKWARD)] for each in tags.tag_sets])
        kind[signals[tags.tag_set[end], self.direction[: len(end)] - 1]] = SIGNALS
        return np.pad(kind, (0, len(self.segment) - len(end))).astype(np.int8)

    def tile(self, zoom: int | np.ndarray, sites: Ints | slice = slice(None)) -> Longs:
        """The web map's tile that holds the middle point of the street, as x << 32 | y."""
        x, y = (axis[self.segment[sites]] >> MAX_ZOOM - zoom for axis in self._finest_tile)
        return x << 32 | y

    def selected(self, selectors: Selectors) -> tuple[np.ndarray, np.ndarray]:
        """(selector, site) for each site that each selects. An edge that osmnx merged counts for each of its ways."""
        highway = np.searchsorted(self.highways, selectors["highway"]).clip(max=len(self.highways) - 1)
        highway[self.highways[highway] != selectors["highway"]] = -1
        has_way, has_node, zoom = selectors["way"] != ANY_ID, selectors["node"] != ANY_ID, selectors["zoom"]
        has_highway, is_wide = selectors["highway"] != b"", ~has_way & ~has_node
        segments = np.arange(self.segment_count)
        of_way, position = expand(self.network.ways.first_osm_id, self._way)
        pairs = [
            _join(has_way, selectors["way"], of_way, self.network.ways.osm_id[position]),
            _join(has_node & ~has_way, selectors["node"], np.arange(len(self.node)), self.node),
            _join(is_wide & (zoom == 0) & has_highway, highway, segments, self.highway[segments]),
            _join(is_wide & (zoom == 0) & ~has_highway, zoom, segments, np.zeros_like(segments)),
            *(
                _join(is_wide & (zoom == each), selectors["tile"], segments, self.tile(each)[segments])
                for each in np.unique(zoom[is_wide & (zoom > 0)]).tolist()
            ),
        ]
        selector, site = map(np.concatenate, zip(*pairs, strict=True))
        fits = np.where(has_node[selector], selectors["node"][selector] == self.node[site], site < len(segments))
        fits &= ~has_highway[selector] | (highway[selector] == self.highway[site])
        for name in ("direction", "junction"):
            wanted = selectors[name][selector]
            fits &= (wanted == 0) | (wanted == getattr(self, name)[site])
        both = np.flatnonzero((~is_wide & (zoom > 0))[selector])
        fits[both] &= self.tile(zoom[selector[both]], site[both]) == selectors["tile"][selector[both]]
        return selector[fits], site[fits]

    @cached_property
    def _finest_tile(self) -> tuple[Longs, Longs]:
        streets = self.network.streets
        lat, lon = streets.lat_lon[(streets.first_point[:-1] + streets.first_point[1:] - 1) // 2].T
        x = (lon / 360 + 0.5) % 1
        y = 0.5 - np.arcsinh(np.tan(np.radians(lat.clip(-MERCATOR_LIMIT, MERCATOR_LIMIT)))) / (2 * np.pi)
        return by_segment((x * 2**MAX_ZOOM).astype(np.int64)), by_segment((y * 2**MAX_ZOOM).astype(np.int64))


def _join(is_asking: np.ndarray, wanted: np.ndarray, sites: np.ndarray, keys: np.ndarray) -> tuple[Longs, Longs]:
    """(selector, site) wherever the key that one of these selectors wants is the site's."""
    asking = np.flatnonzero(is_asking)
    asking = asking[np.argsort(wanted[asking], kind="stable")]
    first, last = (np.searchsorted(wanted[asking], keys, side) for side in ("left", "right"))
    owner, position = expand(np.column_stack([first, last]).astype(np.int32).reshape(-1), 2 * np.arange(len(keys)))
    return asking[position], sites[owner]
