"""Places, and the points of a matrix, as a page shows them."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from math import isfinite
from string import ascii_uppercase
from typing import TYPE_CHECKING

import numpy as np

from navplanner.render.maps.layers import Layer, colour_of, gathered
from navplanner.render.maps.packing import Json, packed_dots
from navplanner.render.text.wording import Wording, phrases
from navplanner.streets.queries.timing import Timing
from navplanner.support.coordinates import LatLon

if TYPE_CHECKING:
    from navplanner.streets.inputs.requests import Requests
    from navplanner.streets.places.place import Place
    from navplanner.streets.queries.matrix import Matrix

MAX_LISTED_PINS = 99
MAX_TABLE_ROWS, MAX_TABLE_COLUMNS = 50, 12
POINT, DESTINATION = colour_of(0), colour_of(1)

LabelledPoint = tuple[LatLon | None, str, str]
"""With its label and its detail. A bad row has no point."""


def letters() -> Iterator[str]:
    """A to Z, then AA, as a spreadsheet names its columns."""
    return ("".join(word) for length in count(1) for word in product(ascii_uppercase, repeat=length))


class PointScenes:
    """No two pins of a page get one mark. `free_letters` are those that nothing else has."""

    def __init__(self, wording: Wording, meridian: float, free_letters: Iterator[str]) -> None:
        self._wording, self._meridian = wording, meridian
        self._numbers, self._letters = map(str, count(1)), free_letters

    def places(self, places: Sequence["Place"]) -> tuple[Json, Layer]:
        wording = self._wording
        points = [
            (each.point, each.label, phrases(wording.kind(each.kind), each.town, wording.note(each.note or "")))
            for each in places
        ]
        return self._group(wording.say("Places"), points, self._numbers, POINT, MAX_LISTED_PINS)

    def matrix(self, matrix: "Matrix") -> tuple[Json, list[Layer]]:
        """Origins have numbers and destinations letters, unless they are the same points."""
        say = self._wording.say
        origins, destinations = map(self._labelled, matrix.requests)
        if origins == destinations:
            sides = [self._group(say("Points"), origins, self._numbers, POINT, MAX_LISTED_PINS)]
        else:
            sides = [
                self._group(say("Origins"), origins, self._numbers, POINT, MAX_TABLE_ROWS),
                self._group(say("Destinations"), destinations, self._letters, DESTINATION, MAX_TABLE_ROWS),
            ]
        has_table = 0 < len(origins) <= MAX_TABLE_ROWS and 0 < len(destinations) <= MAX_TABLE_COLUMNS
        described = {
            "title": say("Travel times"),
            "size": " × ".join(self._wording.number(len(side)) for side in (origins, destinations)),
            "mode": self._wording.mode(matrix.scenario.profile.name),
            "timing": self._wording.timing(Timing.of(matrix)),
            "groups": [group for group, _ in sides],
            "table": [list(map(self._cell, row)) for row in matrix.duration_s.tolist()] if has_table else None,
        }
        return described, [layer for _, layer in sides]

    def _labelled(self, side: "Requests") -> list[LabelledPoint]:
        bad = self._wording.say("Not on the map")
        return [
            (None, each.label if each.stop or isfinite(each.point[0]) else "–", bad)
            if row in side.problems
            else (each.point, each.label, "")
            for row, each in enumerate(side)
        ]

    def _cell(self, seconds: float) -> str:
        return self._wording.duration(seconds) if isfinite(seconds) else "–"

    def _group(
        self, title: str, points: Sequence[LabelledPoint], marks: Iterator[str], colour: str, most_pins: int
    ) -> tuple[Json, Layer]:
        """Past `most_pins`, points are plain dots."""
        wording, layer = self._wording, Layer(title, "points", self._meridian)
        rest = [each for each in points[most_pins:] if each[0]]
        style = {"role": "point", "colour": colour}
        pins = [
            {"mark": next(marks), "label": wording.label(label), "detail": detail, "point": point, **style}
            for point, label, detail in points[:most_pins]
        ]
        layer.add_pins(gathered([pin for pin in pins if pin["point"]]))
        if rest:
            layer.include(lat_lon := np.array([point for point, _, _ in rest]))
            dots, labels = packed_dots(lat_lon), [wording.label(label) for _, label, _ in rest]
            layer.add_bulk(dots, labels=labels, role="dots", colour=colour, radius=5)
        notes = [wording.say("The map shows {} more points.", len(rest))] if rest else []
        if bad := sum(point is None for point, _, _ in points):
            notes.append(wording.say("Rows that have no place on the map: {}.", wording.number(bad)))
        return {"title": title, "pins": pins, "notes": notes}, layer
