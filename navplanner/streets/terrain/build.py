"""Lay a network over elevation tiles."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from navplanner.streets.network.build import Network
from navplanner.streets.network.profiles import Profile
from navplanner.streets.terrain.ground import read_ground
from navplanner.streets.terrain.heights import Terrain
from navplanner.streets.terrain.levelling import interpolated, smoothed
from navplanner.streets.terrain.lie import Lie, is_on_ground, junctions_on_ground, street_lies
from navplanner.streets.terrain.slopes import hill_speeds
from navplanner.streets.terrain.survey import survey_streets
from navplanner.streets.terrain.tiles import Tile, no_heights, where
from navplanner.support.arrays import owners
from navplanner.support.geodesy import in_space

HARMLESS_GAP_M = 100


def build_terrain(network: Network, profile: Profile, tiles: Sequence[Tile]) -> Terrain:
    lies = street_lies(network)
    survey = survey_streets(network.streets, lies == Lie.FERRY)
    links, station, street = survey.links, survey.station, owners(survey.first_sample)
    ground = read_ground(tiles, survey.lat_lon)
    is_read = ~np.isnan(ground.height_m)
    if not is_read.any():
        raise no_heights([tile.file for tile in tiles], survey.lat_lon)
    # A blank takes the nearest height, which lasts only on streets that lead to no known one.
    nearest, gap_m = np.arange(len(street)), np.zeros(len(street))
    if not is_read.all():
        xyz = in_space(*survey.lat_lon.T)
        gap_m[~is_read], found = KDTree(xyz[is_read]).query(xyz[~is_read])
        nearest[~is_read] = np.flatnonzero(is_read)[found]

    is_grounded = is_on_ground(lies)[street]
    is_grounded[survey.end_samples()] = junctions_on_ground(network, lies)[network.streets.start]
    is_known = np.bincount(station, is_grounded & is_read) > 0
    is_counted = (is_grounded & is_read) | ~is_known[station]
    count = np.bincount(station, is_counted)
    height_m, error_m = (np.bincount(station, is_counted * each[nearest]) / count for each in ground)
    height_m = smoothed(links, lies, interpolated(links, lies, height_m, is_known), error_m, is_known)
    height_m = interpolated(links, lies, height_m, is_known)

    is_lacking = is_grounded & (gap_m > HARMLESS_GAP_M)
    is_uncovered, warning = np.bincount(street, is_lacking) > 0, ""
    if is_lacking.any():
        share = f"{max(is_lacking.sum() / is_grounded.sum(), 0.01):.0%}"
        warning = f"The elevation files miss {share} of the streets, whose hills are unknown. "
        warning += where(survey.lat_lon[is_lacking])
    slope = (height_m[links.head] - height_m[links.tail]) / links.length_m
    speed_kmh = hill_speeds(network, profile, links.street, slope)
    return Terrain(survey.first_sample, height_m[station], is_uncovered, speed_kmh, warning)
