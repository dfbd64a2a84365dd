"""Where two streets meet."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from navplanner.phrase import Phrase
from navplanner.streets.places.areas import Area
from navplanner.streets.places.gazetteer import Found, Gazetteer, Hit
from navplanner.streets.places.place import Place
from navplanner.streets.places.typed_text import LONGEST_NAME, TypedText
from navplanner.support.geodesy import haversine_m

JOINING_WORDS = {"and", "at", "x", "y", "e", "et", "und", "og", "ja", "con", "com", "ecke", "angolo", "и", "与", "和"}
OPENING_WORDS = {"corner", "cnr", "junction", "intersection", "crossing", "of", "ecke", "angle", "esquina", "угол"}
CLOSING_WORDS = set("交叉路口")
# A roundabout or a square may lie between two streets that are said to cross.
MOST_APART_M = 50


def halves(typed: TypedText) -> Iterator[tuple[range, range, range]]:
    """Each way to read the text as (one street, another, all that belongs to the two)."""
    for part in typed.parts():
        start = next((at for at in part if typed.texts[at] not in OPENING_WORDS), part.stop)
        for at in range(start + 1, min(start + LONGEST_NAME, part.stop, len(typed.words) - 1) + 1):
            is_word = typed.texts[at] in JOINING_WORDS
            if is_word or not set("&/").isdisjoint(typed.words[at].gap):
                stops = range(at + is_word + LONGEST_NAME, at + is_word, -1)
                for stop in (stop for stop in stops if typed.are_together(at, stop - 1)):
                    end = len(typed.words) if CLOSING_WORDS.issuperset(typed.texts[stop:]) else stop
                    yield range(start, at), range(at + is_word, stop), range(part.start, end)


def find_crossings(
    gazetteer: Gazetteer, labels: Sequence[str], ones: Sequence[int], others: Sequence[int], area: Area
) -> list[Found]:
    streets, found = gazetteer.table.streets, []
    for one, other in product(ones, others):
        corners, other_corners = (streets.corner[streets.corners.gather([each])] for each in (one, other))
        if one == other or not (len(corners) and len(other_corners)):
            continue
        shared = np.isin(corners @ (1, 1j), other_corners @ (1, 1j))
        precision, note = "exact", None
        if not shared.any():
            apart_m = haversine_m(*corners.T[:, :, None], *other_corners.T).min(axis=1)
            shared = (apart_m == apart_m.min()) & (apart_m <= MOST_APART_M)
            precision, note = "interpolated", Phrase("These streets do not touch. This is where they come closest.")
        samples, name = streets.samples.gather([one]), f"{labels[one]} & {labels[other]}"
        for lat, lon in np.unique(corners[shared], axis=0).tolist():
            member = int(samples[gazetteer.metres(samples, (lat, lon)).argmin()])
            place = Place(
                name, "crossing", lat, lon, gazetteer.town(member), street=labels[one], precision=precision, note=note
            )
            found.append(Found(member, Hit(place)))
    found = [each for each in found if each.hit.place.precision == "exact"] or found
    kept = area.narrow(np.array([each.member for each in found], np.int32))
    return [each for each in found if each.member in kept]
