"""Many points, under the ids that came with them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.inputs.amounts import read_amounts
from navplanner.streets.inputs.stop import Stop
from navplanner.streets.inputs.table_rows import cell_text
from navplanner.support.arrays import Floats


@dataclass(frozen=True, eq=False)
class PointTable:
    """A point in each row, and what the user calls the rows."""

    lat_lon: Floats
    others: Mapping[int, Any]
    """The rows that are NaN there: each holds a name, a Place or the like, or the error of reading it."""
    index: Any = None
    """A pandas Index or a list of ids. Without one, rows go by their position."""
    ids: Any = None
    names: Any = None
    """The cells of an id column and of a name column."""
    shapes: Any = None
    """The user's GeoSeries, in their CRS."""
    lines: Sequence[int] = ()
    own: Sequence[tuple[str, Any]] | None = None
    """For a file: each row's line, and the title and the cells of each of its columns."""
    file: Path | None = None
    unread: Sequence[Any] = ()
    """For a data frame or dicts: each UnreadColumn. The stops of a file carry their own."""

    def __len__(self) -> int:
        return len(self.lat_lon)

    @property
    def has_own_index(self) -> bool:
        index = self.index
        return index is not None and (getattr(index, "start", None), getattr(index, "step", None)) != (0, 1)

    @property
    def has_own_ids(self) -> bool:
        """An index that is more than the labels of its stops."""
        return self.has_own_index and not isinstance(self.others.get(0), Stop)

    @property
    def keys(self) -> Any:
        """What tells its rows apart, if anything does."""
        return self.index if self.has_own_index else self.names if self.ids is None else self.ids

    def numbers_in(self, title: str) -> Floats:
        """A column of its file."""
        columns = {name.strip().casefold(): cells for name, cells in self.own or ()}
        if (cells := columns.get(title.strip().casefold())) is None:
            raise BadInput(
                f'There is no column "{title}". The columns are: {", ".join(name for name, _ in self.own or ())}.'
            )
        return read_amounts(list(map(cell_text, cells)), title, self.where, may_be_empty=False)

    def where(self, row: int) -> str:
        return f"{self.file}, line {self.lines[row]}" if self.lines else f"Row {row}"

    def label(self, row: int) -> str:
        cells = (cells[row] for cells in (self.names, self.keys) if cells is not None)
        return next((str(cell) for cell in cells if isinstance(cell, str | int | np.integer) and str(cell)), "")


def table_of_list(points: Any) -> PointTable:
    with suppress(TypeError, ValueError, OverflowError):
        lat_lon = np.array(points, np.float64, order="C")
        if lat_lon.shape[1:] == (2,):
            return PointTable(lat_lon, {row: points[row] for row in np.flatnonzero(~plain_rows(lat_lon)).tolist()})
    labels = [point.label for point in points] if len(points) and all(type(p) is Stop for p in points) else None
    return PointTable(np.full((len(points), 2), np.nan), dict(enumerate(points)), labels)


def plain_rows(lat_lon: Floats) -> np.ndarray:
    """Whether each holds degrees. Those that do not become NaN."""
    is_plain = (np.abs(lat_lon[:, 0]) <= 90) & (np.abs(lat_lon[:, 1]) <= 180)
    lat_lon[~is_plain] = np.nan
    return is_plain


def numbers(cells: Any) -> Floats:
    """NaN for a cell that is no plain number."""
    with suppress(TypeError, ValueError):
        return np.array(cells, float)
    import pandas as pd

    return np.array(pd.to_numeric(pd.Series(np.asarray(cells)), errors="coerce"), float)
