"""Matched tracks as a page shows them: each fix beside its route, and those that were not matched in red."""

from collections.abc import Sequence
from datetime import datetime
from math import isnan
from typing import TYPE_CHECKING

import numpy as np

from navplanner.render.maps.change_scene import CLOSED
from navplanner.render.maps.layers import Layer, colour_of
from navplanner.render.maps.packing import Json, packed_dots, packed_lines, packed_points
from navplanner.render.maps.route_scene import NOTICEABLE_MOVE_M
from navplanner.render.text.match_text import problems, totals
from navplanner.render.text.wording import Wording, phrases
from navplanner.support.arrays import Floats

if TYPE_CHECKING:
    from navplanner.streets.queries.match.result import Match
    from navplanner.streets.queries.route import Route

MOST_ROUTES_WITH_DIRECTIONS = 8
MOST_DOTS, MOST_LABELS = 50_000, 5_000
FIX = "#2b2f36"

Fix = tuple["Match", int]


def routes_with_directions(matches: Sequence["Match"]) -> list["Route"]:
    """All of them, or none where they are too many to choose from."""
    routes = [route for match in matches for route in match.routes]
    return routes if len(routes) <= MOST_ROUTES_WITH_DIRECTIONS else []


def match_focus(matches: Sequence["Match"]) -> Floats:
    """A wild fix may lie in another country, so the page opens on the matched ones."""
    points = np.concatenate([match.track.lat_lon for match in matches])
    is_matched = np.concatenate([match.is_matched for match in matches])
    return points[is_matched] if is_matched.any() else points


def match_scene(matches: Sequence["Match"], wording: Wording, meridian: float) -> tuple[Json, list[Layer]]:
    say, layers, keys, notes = wording.say, [], [], problems(matches, wording)
    lines = [each.coordinates for match in matches for each in match.routes]
    if lines and not routes_with_directions(matches):
        layers.append(Layer(say("Stretches"), "route", meridian))
        layers[-1].add_bulk(packed_lines(lines), role="track", colour=colour_of(0))
        keys.append({"shape": "line", "colour": colour_of(0), "label": say("Stretches")})
    for is_matched, label, colour, radius in ((True, say("Matched"), FIX, 3), (False, say("Not matched"), CLOSED, 5.5)):
        fixes = [(match, fix) for match in matches for fix in np.flatnonzero(match.is_matched == is_matched).tolist()]
        if (step := -(-len(fixes) // MOST_DOTS)) > 1:
            notes.append(phrases(label, say("One fix in {} is drawn.", step)))
        if fixes:
            layers.append(Layer(label, "marks", meridian))
            _add_fixes(layers[-1], fixes[::step], wording, colour=colour, radius=radius)
            keys.append({"shape": "dot", "colour": colour, "label": label})
    layers[0].include(match_focus(matches))
    title = phrases(say("Track"), wording.label(str(matches[0].track.id))) if len(matches) == 1 else say("GPS tracks")
    return {"title": title, "totals": totals(matches, wording), "keys": keys, "notes": notes}, layers


def _add_fixes(layer: Layer, fixes: Sequence[Fix], wording: Wording, *, colour: str, radius: float) -> None:
    given = np.array([match.track.lat_lon[fix] for match, fix in fixes])
    placed = np.array([match.fixes[fix] for match, fix in fixes])
    if (is_far := placed["moved_m"] >= NOTICEABLE_MOVE_M).any():
        moves = np.column_stack([given, placed["lat"], placed["lon"]])[is_far].reshape(-1, 2)
        layer.add_bulk(packed_points(moves, np.full(is_far.sum(), 2)), role="moved")
    are_few = len(fixes) <= MOST_LABELS
    labels = [_label(*fix, wording) for fix in fixes] if are_few else None
    dots = packed_dots(given)
    layer.add_bulk(dots, labels=labels, role="dots", colour=colour, radius=radius if are_few else radius / 2)


def _label(match: "Match", fix: int, wording: Wording) -> str:
    seconds, problem = match.seconds.item(fix), match.problem_of(fix)
    time = "" if isnan(seconds) else f"{datetime.fromtimestamp(seconds, match.scenario.time_zone):%H:%M:%S}"
    fate = (
        wording.note(problem)
        if problem
        else wording.say("moved {}", wording.distance(match.fixes["moved_m"].item(fix)))
    )
    return phrases(f"{wording.label(str(match.track.id))} #{fix}", time, fate)
