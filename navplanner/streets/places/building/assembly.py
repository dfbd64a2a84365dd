"""Put the table of an index together."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from navplanner.streets.places.building.chains import find_chains
from navplanner.streets.places.building.entrances import locate_sites
from navplanner.streets.places.building.features import Feature, MapObject, features_of
from navplanner.streets.places.building.geometry import along, centres, lat_lon_of, least_by_group, nearest, space_of
from navplanner.streets.places.building.localities import Boundary, Localities
from navplanner.streets.places.building.postcodes import STREET_KEYS, find_postcodes, postcode_in
from navplanner.streets.places.building.streets import StreetNumbers
from navplanner.streets.places.building.towns import Placed, place_in_towns
from navplanner.streets.places.kinds import kind_tags
from navplanner.streets.places.names import name_table
from navplanner.streets.places.packing import Groups, pack_lines
from navplanner.streets.places.table import NOBODY, Lines, PlaceTable, Rank, Standing
from navplanner.streets.places.words import fold, name_key, spellings_of
from navplanner.support.arrays import Floats, Ints, offsets

SAMPLE_STEP_M = 100
NEAR_M, NEAR_TRIED = 1000, 12
# A namesake this near a street's middle, or a town's, is the same place.
MOST_STREET_RADIUS_M, TOWN_RADIUS_M = 300, 2000


def table_of_streets(names: Sequence[str | None], lat: ArrayLike, lon: ArrayLike) -> PlaceTable:
    shapes = np.stack([lat, lon], axis=-1, dtype=float)
    named = ([part for part in (name or "").split(";") if part.strip()] for name in names)
    lines = [
        Feature(MapObject("", {}, shape.reshape(-1, 2)), parts, "street", True)
        for parts, shape in zip(named, shapes, strict=True)
        if parts
    ]
    return _table(lines, [], [])


def table_of_map(objects: Sequence[MapObject], boundaries: Sequence[Boundary]) -> PlaceTable:
    return _table([feature for each in objects for feature in features_of(each)], objects, boundaries)


def _table(features: Sequence[Feature], objects: Sequence[MapObject], boundaries: Sequence[Boundary]) -> PlaceTable:
    lines = [feature for feature in features if feature.is_line]
    sites = locate_sites([feature for feature in features if not feature.is_line], objects)
    piece, samples = along([line.source.shape for line in lines], SAMPLE_STEP_M)
    site_count, lat_lon = len(sites.features), np.concatenate([sites.points, lat_lon_of(samples)])

    localities = Localities(objects, boundaries)
    placed = place_in_towns(localities, [localities.in_address(each.source.tags) for each in sites.features], lat_lon)
    chains, chain, middle, chain_radius_m = _join(lines, piece, samples, placed.town[site_count:])
    towns, town_member = _towns_without_a_node(localities, placed, lat_lon)
    places = [*sites.features, *chains, *towns]
    # A chain or a town is known by one of the members that are there already.
    member = np.concatenate(
        [np.arange(site_count), site_count + middle, town_member, np.arange(site_count, len(lat_lon))]
    )
    lat_lon = lat_lon[member]
    space, streets = space_of(lat_lon), StreetNumbers(lines, sites.features)

    own_codes = ["" if place.is_line else postcode_in(place.source.tags) for place in places]
    line_codes = [postcode_in(line.source.tags, ("addr:postcode", *STREET_KEYS)) for line in lines]
    is_road = np.array([line.kind == "street" for line in lines], bool)[piece]
    near = _streets_near(
        places, space[: len(places)], samples[is_road], [lines[at].label for at in piece[is_road].tolist()]
    )
    cells = ((p.label, p.source.osm, p.street, p.number, beside) for p, beside in zip(places, near, strict=True))
    kinds, kind = np.unique(np.array([place.kind for place in places], object), return_inverse=True)
    tagged = np.array(["" if place.kind == "address" else kind_tags(place.source.tags) for place in places], object)
    tag_sets, tag_set = np.unique(tagged, return_inverse=True)
    standing = np.array([place.standing for place in places], np.uint8)
    radius_m = np.concatenate([sites.radius_m, chain_radius_m, np.zeros(len(towns))])
    spelled = cache(spellings_of)
    return PlaceTable(
        lat_lon,
        pack_lines("\t".join(" ".join(text.split()) for text in row) for row in cells),
        standing,
        np.where(standing == Standing.TOWN, TOWN_RADIUS_M, radius_m).astype(np.float32),
        kind.astype(np.int32),
        kinds.tolist(),
        tag_set.astype(np.int32),
        tag_sets.tolist(),
        sites.entrances,
        name_table([spelling for name in place.names for spelling in spelled(name)] for place in places),
        streets.table(piece, site_count + chain[piece], space, len(places)),
        placed.towns._replace(context=placed.towns.context[member]),
        find_postcodes(own_codes, [line_codes[at] for at in piece.tolist()], boundaries, lat_lon, placed.fence[member]),
        _lines(lines, site_count + chain, sites.features),
    )


def _lines(lines: Sequence[Feature], chain: Ints, sites: Sequence[Feature]) -> Lines:
    shapes, sources = [line.source.shape for line in lines], (site.source for site in sites)
    return Lines(
        chain,
        offsets(np.array(list(map(len, shapes)), np.int32)),
        np.concatenate([np.empty((0, 2)), *shapes], dtype=np.float32),
        np.array([line.source.tags.get("bridge", "no") != "no" for line in lines], np.uint8),
        {each.osm: each.shape for each in sources if each.tags.get("man_made") == "bridge" and len(each.shape) > 3},
    )


def _join(
    lines: Sequence[Feature], piece: Ints, samples: Floats, town: Ints
) -> tuple[list[Feature], Ints, Ints, Floats]:
    """A feature for each chain, the chain of each line, and each chain's middle sample and radius."""
    if not lines:
        return [], piece, piece, np.empty(0)
    key = cache(lambda name: name_key(fold(name)))
    name = np.unique(np.array([f"{line.standing} {key(line.label)}" for line in lines], object), return_inverse=True)[1]
    chain = find_chains([line.source.shape for line in lines], name.astype(np.int32), piece, samples, town)
    owner = chain[piece]
    distance = np.linalg.norm(samples - centres(samples, owner)[owner], axis=1)
    # A street that goes on as a footpath is best met where cars can go.
    middle = least_by_group(owner, distance, np.array([line.kind == "path" for line in lines])[piece])
    pieces, joined = Groups.by(chain, len(middle)), []
    for at, shown in enumerate(lines[each] for each in piece[middle].tolist()):
        every_name = [*shown.names, *(name for each in pieces.gather([at]).tolist() for name in lines[each].names)]
        joined.append(shown._replace(names=list(dict.fromkeys(every_name))))
    return joined, chain, middle, np.minimum(distance[least_by_group(owner, -distance)], MOST_STREET_RADIUS_M)


def _towns_without_a_node(localities: Localities, placed: Placed, lat_lon: Floats) -> tuple[list[Feature], Ints]:
    """Those that only addresses or a boundary name, and a member in the middle of each."""
    towns, members = [], []
    for source, locality in zip(localities.sources, placed.towns.localities, strict=True):
        if locality.point and locality.rank == Rank.TOWN and not source.nodes:
            towns.append(Feature(MapObject("", {}, lat_lon[:0]), source.names, "town", standing=Standing.TOWN))
            members.append((lat_lon == locality.point).all(axis=1).argmax())
    return towns, np.array(members, np.int32)


def _streets_near(places: Sequence[Feature], space: Floats, samples: Floats, names: list[str]) -> list[str]:
    """The nearest to each place, but its own."""
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    own = np.array([numbers.get(place.street, NOBODY) for place in places], np.int32)
    found = np.array([*map(numbers.__getitem__, names), NOBODY])[nearest(samples, space, NEAR_M, NEAR_TRIED)[1]]
    found[found == own[:, None]] = NOBODY
    labels = [*numbers, ""]
    return [labels[number] for number in found[np.arange(len(found)), (found != NOBODY).argmax(axis=1)].tolist()]
