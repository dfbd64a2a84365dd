"""Refuse a table if the map shows that a column of unknown title holds a part that its addresses lack."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from navplanner.errors import BadInput, all_at_once
from navplanner.streets.inputs.precision import precision_of
from navplanner.streets.places.place import AmbiguousPlace

if TYPE_CHECKING:
    from navplanner.streets.inputs.stops_header import Columns
    from navplanner.streets.places.index import PlaceIndex

ROWS_SAMPLED, COLUMNS_SAMPLED, LONGEST_PART, LONGEST_TOWN_WORDS = 12, 100, 80, 4
HOUSE_NUMBER = re.compile(r"[1-9]\d{0,4}(?: ?[a-z]|[-/]\w{1,3})?", re.IGNORECASE)
LEFT_OUT = re.compile(r"\bnotes?\b", re.IGNORECASE)
HOLDS = {"city": "towns of this map", "postcode": "postcodes of this map", "address": "streets of this map"}
Extents = Callable[[str], set[str]]


@dataclass(frozen=True)
class UnreadColumn:
    source: str
    name: str
    owner: str
    lacking: tuple[str, ...]
    """The titles of the parts that it could supply."""
    samples: tuple[tuple[str, str], ...]
    """Some of its cells, each with the text that its row asks for."""

    def problem(self, extents: Extents) -> BadInput | None:
        for part in self.lacking:
            cells = [cell for cell, text in self.samples if _supplies(part, cell, text, extents)]
            if 2 * len(cells) > len(self.samples):
                title = f"{self.owner} {part}".strip()
                return BadInput(
                    f"{self.source}: {self.name} holds {HOLDS.get(part, 'house numbers')}, such as "
                    f'"{cells[0]}", which the addresses lack. Call it "{title}" to use it, or "note" to leave it out.'
                )
        return None


def unread_columns(source: str, columns: "Columns", rows: Sequence[tuple[list[str], str]]) -> tuple[UnreadColumn, ...]:
    """`rows` are the cells and the text of those that are looked up."""
    roles = columns.roles
    street = roles.get("street", roles.get("address"))
    lacks = {
        "city": "town" not in roles and "district" not in roles,
        "postcode": "postcode" not in roles,
        "address": street is None and "place" not in roles,
    }
    unread = []
    for column in columns.unknown[:COLUMNS_SAMPLED]:
        pairs = [(cells[column], text) for cells, text in rows if column < len(cells) and cells[column]]
        samples = pairs[:: len(pairs) // ROWS_SAMPLED + 1]
        counts_rows = len(pairs) > 1 and all(cell == str(count) for count, (cell, _) in enumerate(pairs, 1))
        is_beside = street is not None and abs(column - street) == 1 and "number" not in roles and not counts_rows
        lacking = tuple(part for part, is_lacking in (lacks | {"house number": is_beside}).items() if is_lacking)
        if samples and lacking and not LEFT_OUT.search(title := columns.titles[column]):
            name = f'The column "{title}"' if title else f"Column {column + 1}"
            unread.append(UnreadColumn(source, name, columns.owner, lacking, tuple(samples)))
    return tuple(unread)


def check_unread(columns: Sequence[UnreadColumn], places: "Callable[[], PlaceIndex]") -> None:
    @cache
    def extents(text: str) -> set[str]:
        try:
            found = [places().resolve(text)]
        except AmbiguousPlace as error:
            found = list(error.candidates)
        except BadInput:
            found = []
        return {"address" if place.kind == "address" else precision_of(place) for place in found}

    if problems := [problem for column in columns if (problem := column.problem(extents))]:
        raise all_at_once(problems)


def _supplies(part: str, cell: str, text: str, extents: Extents) -> bool:
    if part == "house number":
        return bool(HOUSE_NUMBER.fullmatch(cell)) and extents(text) == {"street"}
    if not 2 < len(cell) <= LONGEST_PART or f", {cell.casefold()}," in f", {text.casefold()},":
        return False
    if part == "address":
        return bool(extents(cell) & {"address", "street"})
    extent = "town" if part == "city" else "postcode"
    return extent in extents(cell) and not any(extent in extents(ending) for ending in _endings(text))


def _endings(text: str) -> list[str]:
    """Where a whole address has its town and its postcode."""
    parts = [part.split() for part in text.split(",")]
    runs = [words[-count:] for words in parts for count in range(1, LONGEST_TOWN_WORDS + 1)]
    return [" ".join(run) for run in [*runs, *(words[:1] for words in parts[1:])] if run]
