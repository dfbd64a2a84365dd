"""Tables as a page shows them. static/value_layer.js draws their rows, and static/legend.js their keys."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from navplanner.render.maps.layers import Layer, colour_of
from navplanner.render.maps.packing import Json, packed, packed_texts
from navplanner.render.maps.tables.choices import ShownTable, is_of_streets, shown_tables
from navplanner.render.maps.tables.colouring import Colouring
from navplanner.render.maps.tables.scales import Scale, scale_of
from navplanner.render.maps.tables.shapes import Shapes
from navplanner.render.text.plain import printable
from navplanner.render.text.wording import Wording, phrases
from navplanner.support.arrays import Floats

MOST_FOCUS_POINTS = 2000
MARK = "#1c2028"
# These have their units from osmnx, and not in their names.
STREET_COLUMNS = {"length": "length_m", "travel_time": "duration_s"}


class TableScenes:
    def __init__(self, results: Sequence[Any], colour: Any, wording: Wording) -> None:
        """`colour` is as for `draw_map`."""
        self._wording, colouring = wording, Colouring(colour, wording)
        shown = [(result, shown_tables(result, colouring, wording)) for result in results]
        colouring.check_used()
        self.notes = colouring.notes
        self.reaches_as_bands = [result for result, tables in shown if all(table.is_marks for table in tables)]
        self._tables = [table for _, tables in shown for table in tables]
        self._shapes = [Shapes(table.frame) for table in self._tables]

    def focus(self) -> list[Floats]:
        """Some of the points of each table that has any."""
        corners = map(_framed_corners, self._tables, self._shapes)
        return [each[:: len(each) // MOST_FOCUS_POINTS + 1] for each in corners if len(each)]

    def scenes(self, meridian: float) -> list[tuple[Json, Layer]]:
        return [self._scene(number, scale, meridian) for number, scale in enumerate(self._scales())]

    def _scales(self) -> list[Scale | None]:
        """Tables that are coloured by one column share its scale, so that they can be compared."""
        scales: list[Scale | None] = [None] * len(self._tables)
        columns = {at: _column(table) for at, table in enumerate(self._tables) if table.values is not None}
        for column in set(columns.values()):
            sharing = {at: self._tables[at].values for at in columns if columns[at] == column}
            whole, start = scale_of(pd.concat(sharing.values(), ignore_index=True), column, self._wording), 0
            for at, values in sharing.items():
                rows = slice(start, start := start + len(values))
                scales[at] = whole._replace(key=whole.key[rows], texts=whole.texts[rows])
        return scales

    def _scene(self, number: int, scale: Scale | None, meridian: float) -> tuple[Json, Layer]:
        table, shapes, wording = self._tables[number], self._shapes[number], self._wording
        title, is_coloured, count = table.title or self._title(table, shapes), scale is not None, len(table.frame)
        if scale is None:
            key: Json = {"label": table.subtitle or title, "colour": MARK if table.is_marks else colour_of(number)}
            key |= {"emphasis": 0.5, "sign": "mark" if table.is_marks else None}
            scale = Scale([key], np.zeros(count, np.int64), [""] * count)
        is_widened = scale.is_diverging or "load" in _column(table).split("_")
        keys = [
            key | {"breadth": 0.7 + 2 * key["emphasis"] * abs(key["emphasis"]) if is_widened else 1}
            for key in scale.keys
        ]
        counts = np.bincount(scale.key[shapes.is_drawn], minlength=len(keys)).tolist()
        keeps_right = shapes.runs_both_ways

        layer = Layer(title, "marks" if table.is_marks else "values", meridian)
        if len(corners := _framed_corners(table, shapes)):
            layer.include(corners)
        names, ids = _names_and_ids(table.frame, wording)
        details = [""] * count if table.details is None else _texts(table.details)
        texts = {"name": names, "id": ids, "value": scale.texts, "detail": details}
        layer.add_bulk(
            shapes.packed(), role="values", keys=keys, key=packed(scale.key), keeps_right=keeps_right,
            texts={part: packed_texts(map(printable, each)) for part, each in texts.items()},
        )  # fmt: skip
        legend = [
            key | {"shape": shapes.commonest, "count": wording.number(rows)}
            for key, rows in zip(keys, counts, strict=True)
            if rows or not key["sign"]
        ]
        described = {"title": title, "subtitle": table.subtitle if is_coloured else "", "is_coloured": is_coloured}
        return described | {"keys": legend, "notes": self._notes(shapes, keeps_right)}, layer

    def _title(self, table: ShownTable, shapes: Shapes) -> str:
        say = self._wording.say
        if table.values is None:
            by_shape = {"dot": say("Points"), "line": say("Lines"), "band": say("Areas")}
            return say("Streets") if is_of_streets(table.frame) else by_shape[shapes.commonest]
        known = {"duration_s": say("Travel time"), "distance_m": say("Distance"), "cost": say("Cost")}
        known |= {
            "load": say("Street load"),
            "minutes": say("Travel time"),
            "metres": say("Distance"),
            "": say("Value"),
        }
        return known.get(_column(table), str(table.values.name))

    def _notes(self, shapes: Shapes, keeps_right: bool) -> list[str]:
        say, wording, left_out = self._wording.say, self._wording, int((~shapes.is_drawn).sum())
        applies = {
            say("The table has no rows."): not len(shapes.is_drawn),
            say("Rows that have no place on the map: {}.", wording.number(left_out)): left_out,
            say("Shapes are simplified by up to {}.", wording.distance(shapes.simplified_m)): shapes.simplified_m,
            say("Each direction is drawn on its right-hand side."): keeps_right,
        }
        return [note for note in applies if applies[note]]


def _column(table: ShownTable) -> str:
    name = getattr(table.values, "name", None)
    name = "" if name is None else str(name)
    return STREET_COLUMNS.get(name, name) if is_of_streets(table.frame) else name


def _framed_corners(table: ShownTable, shapes: Shapes) -> Floats:
    """A bad row of a result may lie on another continent, and must not decide the view."""
    if "problem" in table.frame.columns and "duration_s" in table.frame.columns:
        good = shapes.corners(table.frame["duration_s"].notna().to_numpy())
        return good if len(good) else shapes.corners()
    return shapes.corners()


def _names_and_ids(frame: Any, wording: Wording) -> tuple[list[str], list[str]]:
    """Positions, and the long ids of streets, are given only to rows that have no name."""
    titles = {str(title).lower(): at for at, title in enumerate(frame.columns)}
    name_at = titles.get("name", titles.get("label"))
    names = [""] * len(frame) if name_at is None else list(map(wording.names, _texts(frame.iloc[:, name_at])))
    if "id" in titles:
        return names, _texts(frame.iloc[:, titles["id"]])
    if is_of_streets(frame) and "osmid" in titles:
        ids = [f"way/{way}" for way in _texts(frame.iloc[:, titles["osmid"]])]
    else:
        ids = [phrases(*map(str, each)) if isinstance(each, tuple) else str(each) for each in frame.index]
        if frame.index.name is not None or not pd.api.types.is_integer_dtype(frame.index):
            return names, ids
        ids = [f"#{each}" for each in ids]
    return names, ["" if name else each for name, each in zip(names, ids, strict=True)]


def _texts(cells: Any) -> list[str]:
    return ["" if is_empty else str(cell) for cell, is_empty in zip(cells.tolist(), cells.isna().tolist(), strict=True)]
