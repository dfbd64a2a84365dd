"""What the user asked to colour by: a column's name, or the values themselves."""

from typing import Any

import numpy as np
import pandas as pd

from navplanner.errors import BadInput
from navplanner.render.text.wording import Wording

MOST_LISTED = 40


class Colouring:
    """A name serves every table that has such a column. Values serve the first table."""

    def __init__(self, colour: Any, wording: Wording) -> None:
        self._colour, self._wording, self._is_used = colour, wording, False
        self.column: Any = colour if np.isscalar(colour) else None
        self._offered: dict[str, None] = {}
        self.notes: list[str] = []

    @property
    def is_open(self) -> bool:
        """Whether another table may be coloured."""
        return self.column is not None or (self._colour is not None and not self._is_used)

    def values_for(self, frame: Any) -> Any:
        """A Series with a value for each row, or None if this frame is not meant."""
        if not self.is_open:
            return None
        values = self._given_values(frame) if self.column is None else self._column_of(frame)
        self._is_used |= values is not None
        return values

    def check_used(self) -> None:
        if self._colour is not None and not self._is_used:
            listed = ", ".join(list(self._offered)[:MOST_LISTED]) + ", …" * (len(self._offered) > MOST_LISTED)
            raise BadInput(f'There is no column "{self.column}" to colour by. The columns are: {listed or "none"}.')

    def _column_of(self, frame: Any) -> Any:
        geometry = getattr(frame, "active_geometry_name", None)
        titles = [title for title in (*frame.columns, *frame.index.names) if title not in (geometry, None)]
        self._offered |= dict.fromkeys(map(str, titles))
        if self.column not in titles:
            return None
        if list(frame.columns).count(self.column) > 1:
            raise BadInput(f'Several columns are called "{self.column}". Rename the one to colour by.')
        return frame[self.column] if self.column in frame else frame.index.get_level_values(self.column).to_series()

    def _given_values(self, frame: Any) -> Any:
        if isinstance(self._colour, pd.Series | dict):
            return self._aligned(pd.Series(self._colour), frame.index)
        values = self._colour
        if isinstance(values, np.ndarray) and values.shape[1:] == (1,):  # as the arrays of a Nearest are
            values = values[:, 0]
        is_flat = hasattr(values, "__len__") and getattr(values, "ndim", 1) == 1 and not isinstance(values, set)
        if not is_flat or len(values) != len(frame):
            raise BadInput(f"Colour by the name of a column, or by one value for each of the {len(frame):,} rows.")
        return pd.Series(values)

    def _aligned(self, values: Any, index: Any) -> Any:
        if values.index.equals(index):
            return values
        is_alike = values.index.is_unique and values.index.nlevels == index.nlevels
        if not is_alike or not (matched := int(values.index.isin(index).sum())):
            raise BadInput("The index of the colours is not that of the table. To go by position, pass their .values.")
        if spare := len(values) - matched:
            self.notes.append(self._wording.say("Values that match no row: {}.", self._wording.number(spare)))
        return values.reindex(index)
