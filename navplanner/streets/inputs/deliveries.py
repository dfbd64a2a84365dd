"""A sheet of deliveries: each stop's window, service time and load."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import inf
from os import PathLike
from typing import Any

import numpy as np

from navplanner.errors import MAX_PROBLEMS_LISTED, BadInput, all_at_once
from navplanner.streets.inputs.amounts import amounts_and_problems
from navplanner.streets.inputs.clock_times import (
    DAY,
    Window,
    checked_window,
    hours_and_minutes,
    is_blank,
    read_clock,
    read_window,
)
from navplanner.streets.inputs.delivery_day import DAY_OF_DELIVERY, PAST_MIDNIGHT, SOME_DAY, read_day, without_time
from navplanner.streets.inputs.delivery_titles import DeliveryTitle, delivery_columns
from navplanner.streets.inputs.delivery_units import SECONDS, load_unit, split_unit
from navplanner.streets.inputs.given_columns import GivenColumns, given_columns, with_given_labels
from navplanner.streets.inputs.point_files import read_points
from navplanner.streets.inputs.point_table import PointTable
from navplanner.streets.inputs.points import point_table
from navplanner.streets.inputs.stop import Stop
from navplanner.streets.inputs.table_rows import cell_text
from navplanner.streets.inputs.vehicles import Capacity, Shift, read_vehicles
from navplanner.support.arrays import Floats

MAX_FLEET_STOPS = 2000
MOST_DAYS_READ = 50
LONGEST_SERVICE_AS_A_CLOCK = timedelta(hours=4)
"""Beyond it, "5:00" is likelier to be minutes and seconds."""
LOOKS_LIKE_A_TIME = re.compile(r"(?:\D{0,8}\d\d?(?::\d\d|\s?[ap]m)){1,2}(?::00)?\D{0,4}|\d+ ?mins?", re.IGNORECASE)
IN_MINUTES = re.compile(r".[\s_(\[]min(?:s|utes|uten)?\.?[)\]]?$", re.IGNORECASE)
OWN_TITLES = "To use it, call it opens, closes, window, service_min or load, and rename any rival."
USUAL_TITLES = {"service": "service_min"}


@dataclass(frozen=True)
class Deliveries:
    """The first row is the depot. `capacities` are in the `unit` of the loads, which is empty if none was written."""

    table: PointTable
    columns: GivenColumns
    windows: Sequence[Window]
    service_s: Floats
    load: Floats
    unit: str
    capacities: Sequence[float]
    shifts: Sequence[Shift]
    day: date | None


def read_deliveries(
    stops: Any,
    vehicles: Any = None,
    capacity: Any = None,
    shift: Any = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Deliveries:
    """One BadInput names every cell that cannot be read. The log tells of columns that are left out."""
    if isinstance(stops, Deliveries):  # the command reads them before it opens the map
        return stops
    capacities, shifts = read_vehicles(vehicles, capacity, shift)
    table, columns = _table(stops, encoding, sheet)
    reader = _Reader(table, columns)
    windows, service_s = reader.windows(), reader.service_s()
    load, unit = reader.loads(capacities)
    reader.refuse_bad_rows()
    day = reader.day()
    reader.say_unread()
    if load[0]:
        reader.warn(f"The first row is the depot, so its load of {load[0]:g} is left out.")
        load[0] = 0
    capacities_in_unit = [_in_unit(each, unit) for each in capacities]
    return Deliveries(table, columns, windows, service_s, load, unit, capacities_in_unit, shifts, day)


def titles_for_a_fleet(columns: GivenColumns) -> list[str]:
    """Of those columns that hold something which only a fleet heeds."""
    known = delivery_columns([title for title, _ in columns])
    return [columns[at][0] for at, title in known.items() if _holds_its_role(title, columns[at][1])]


def _table(stops: Any, encoding: str | None, sheet: str | None) -> tuple[PointTable, GivenColumns]:
    if isinstance(stops, str | PathLike):
        stops = read_points(stops, encoding=encoding, sheet=sheet, max_rows=MAX_FLEET_STOPS)
    elif encoding or sheet:
        raise BadInput("encoding and sheet are for stops that are given as the path of a file.")
    elif hasattr(stops, "__iter__") and not hasattr(stops, "__len__"):
        stops = list(stops)
    if hasattr(stops, "__len__") and not 2 <= len(stops) <= MAX_FLEET_STOPS:
        raise BadInput(
            f"A fleet takes 2 to {MAX_FLEET_STOPS:,} rows, of which the first is the depot, not {len(stops):,}."
        )
    columns = given_columns(stops, table := point_table(stops))
    return with_given_labels(table, columns), columns


def _holds_its_role(title: DeliveryTitle, cells: Any) -> bool:
    """A "To" may be a person, and a "Service" may be "Express"."""
    texts = [cell_text(cell) for cell in cells if not is_blank(cell)]
    is_vague = title.rank > 0 or (title.role == "service" and not title.unit)
    return any(re.match(r"\D{0,8}\d", text) for text in texts) if is_vague else bool(texts)


def _in_unit(capacity: Capacity, unit: str) -> float:
    if not (capacity.unit and unit):
        return capacity.amount
    own, wanted = load_unit(capacity.unit), load_unit(unit)
    if own.measure != wanted.measure:
        raise BadInput(f'The loads are in "{unit}" and a capacity is in "{capacity.unit}". Give both in one measure.')
    return capacity.amount * own.size / wanted.size


class _Reader:
    """Gathers the problems of all the columns."""

    def __init__(self, table: PointTable, columns: GivenColumns) -> None:
        self._table, self._titles = table, [title.strip() for title, _ in columns]
        self._cells = [list(cells) for _, cells in columns]
        known = delivery_columns(self._titles)
        self._known = {at: title for at, title in known.items() if _holds_its_role(title, self._cells[at])}
        self._read, self._problems = set[int](), list[tuple[int, str]]()

    def windows(self) -> list[Window]:
        ranks = {role: min(self._ranks(role), default=inf) for role in ("opens", "closes", "window")}
        ends_rank, count = min(ranks["opens"], ranks["closes"]), len(self._table)
        if ranks["window"] == ends_rank < inf:
            raise self._rivals([at for at, title in self._known.items() if title.role in ranks], "window")
        if ranks["window"] < ends_rank:
            return [window or (None, None) for window in self._each(self._column("window"), read_window)]
        opens, closes = (self._each(self._column(role), read_clock) for role in ("opens", "closes"))
        windows = (self._tried(row, None, checked_window, opens[row], closes[row]) for row in range(count))
        return [window or (None, None) for window in windows]

    def service_s(self) -> Floats:
        if (column := self._column("service")) is None:
            return np.zeros(len(self._table))
        texts, usual = self._texts(column), self._known[column].unit or "min"
        lengths = [
            cell if isinstance(cell, timedelta) else hours_and_minutes(text)
            for cell, text in zip(self._cells[column], texts, strict=True)
        ]
        amounts, units = self._amounts(
            column, [text if length is None else "" for text, length in zip(texts, lengths, strict=True)]
        )
        seconds = amounts * [SECONDS.get(unit or usual, 0) for unit in units]
        for row, (text, length, unit) in enumerate(zip(texts, lengths, units, strict=True)):
            seconds[row] = seconds[row] if length is None else length.total_seconds()
            if unit and unit not in SECONDS:
                self._refuse(row, column, f'"{text}" is no length of time. Write it like 15, or "15 min".')
            elif length and ":" in text and length > LONGEST_SERVICE_AS_A_CLOCK:
                self._refuse(row, column, f'"{text}" may be hours or minutes. Write it like "15 min" or "5 h".')
            elif not 0 <= seconds[row] <= DAY.total_seconds():
                self._refuse(row, column, f'A service time of "{text}" is not between 0 and 24 hours.')
        return seconds

    def loads(self, capacities: Sequence[Capacity]) -> tuple[Floats, str]:
        is_limited = any(capacity.amount < inf for capacity in capacities)
        asked = list(dict.fromkeys(capacity.unit for capacity in capacities if capacity.unit))
        column = self._load_column(asked, is_limited)
        if column is None:
            if is_limited and asked:
                raise BadInput(f'A capacity is in "{asked[0]}", but no column gives the loads. Call one "load".')
            if is_limited:
                self.warn('No column gives the loads, so each stop counts as 1 of the capacity. Call one "load".')
            return np.minimum(np.arange(len(self._table)), float(is_limited)), ""
        title, usual = self._titles[column], self._known[column].unit
        if not is_limited:
            self.warn(f'No capacity is given, so "{title}" limits no vehicle.')
        amounts, units = self._amounts(column, texts := self._texts(column))
        if is_limited and (empty := [row for row, text in enumerate(texts) if row and not text]):
            more = f" and {len(empty) - 1:,} more" if len(empty) > 1 else ""
            first = row_name(self._table, empty[0]).removeprefix(f"{self._table.file}, ")
            self.warn(f'A stop with no "{title}" takes up none of the capacity: {first}{more}.')
        written = list(dict.fromkeys(filter(None, [usual, *units])))
        if not written and set(map(load_unit, asked)) - {load_unit("kg")} and self._is_measured(asked):
            raise BadInput(f'A capacity is in "{asked[0]}", but "{title}" has no unit. Add one, as in "{title} (kg)".')
        unit = next(iter(written or asked), "")
        is_mixed = (
            not usual
            and len({size for measure, size in map(load_unit, written) if measure == load_unit(unit).measure}) > 1
        )
        for row, own in enumerate(units):
            if own and load_unit(own).measure != load_unit(unit).measure:
                self._refuse(row, column, f'"{own}" cannot be added to "{unit}". Give all the loads in one measure.')
            elif is_mixed and amounts[row] and not own:
                self._refuse(row, column, f"{amounts[row]:g} may be in {' or '.join(written)}. Add its unit.")
            amounts[row] *= load_unit(own or unit).size / load_unit(unit).size
        if is_mixed and is_limited and not asked:
            raise BadInput(f'"{title}" is in {" and ".join(written)}, so give the capacity a unit, as in "1200 kg".')
        return amounts, unit

    def day(self) -> date | None:
        for column, title in enumerate(self._titles):
            texts = self._texts(column)[1:] if DAY_OF_DELIVERY.fullmatch(title) else []
            if written := set(filter(None, map(without_time, texts))):
                days = {read_day(text) or text for text in sorted(written)[:MOST_DAYS_READ]}
                if len(days) > 1:
                    one, other, *_ = sorted(map(str, days))
                    raise BadInput(
                        f'"{title}" has several days, such as {one} and {other}, and a plan is for one. '
                        'Keep only the rows of that day, or add "note" to the title to plan them all.'
                    )
                if isinstance(day := days.pop(), date):
                    if any(map(PAST_MIDNIGHT.search, texts)):
                        self.warn(f'The plan heeds the day in "{title}", but not its times. Put them under closes.')
                    return day
                self.warn(f'The plan does not heed "{title}". Write it like 2027-03-01.')
        return None

    def refuse_bad_rows(self) -> None:
        if messages := [message for _, message in sorted(self._problems, key=lambda problem: problem[0])]:
            error = all_at_once(list(map(BadInput, messages[:MAX_PROBLEMS_LISTED])), len(messages))
            error.problems = tuple(messages)
            raise error

    def say_unread(self) -> None:
        """No list of titles is complete, so times under any other are pointed out."""
        for column, title in enumerate(self._titles):
            texts = list(filter(None, self._texts(column)))
            holds_times = texts and (IN_MINUTES.search(title) or all(map(LOOKS_LIKE_A_TIME.fullmatch, texts)))
            if column not in self._read and (holds_times or column in self._known):
                self.warn(f'The plan does not heed "{title}". {OWN_TITLES}')
            elif SOME_DAY.fullmatch(title) and len(days := set(texts)) > 1:
                self.warn(
                    f'"{title}" has {len(days):,} different values, but the plan does not heed it. '
                    "Keep only the rows of the day that you plan."
                )

    def warn(self, message: str) -> None:
        logging.getLogger("navplanner").warning("%s%s", f"{self._table.file}: " if self._table.file else "", message)

    @staticmethod
    def _is_measured(units: Sequence[str]) -> bool:
        return any(load_unit(unit).measure in ("weight", "volume") for unit in units)

    def _load_column(self, asked: Sequence[str], is_limited: bool) -> int | None:
        """Between weight and pallets, the unit of the capacity decides."""
        loads = [at for at, title in self._known.items() if title.role == "load"]
        measures = {load_unit(unit).measure for unit in asked}

        def fits(column: int) -> bool:
            names = (
                self._known[column].unit,
                self._titles[column].lower(),
                *(split_unit(text)[1] for text in self._texts(column)),
            )
            return any(load_unit(name).measure in measures for name in names)

        if not is_limited and self._ranks("load").count(min(self._ranks("load"), default=0)) > 1:
            return None
        return self._column("load", list(filter(fits, loads)))

    def _ranks(self, role: str) -> list[int]:
        return [title.rank for title in self._known.values() if title.role == role]

    def _column(self, role: str, among: Sequence[int] = ()) -> int | None:
        rivals = among or [at for at, title in self._known.items() if title.role == role]
        best = [at for at in rivals if self._known[at].rank == min(self._known[each].rank for each in rivals)]
        if len(best) > 1:
            raise self._rivals(best, role)
        self._read.update(best)
        return best[0] if best else None

    def _rivals(self, columns: Sequence[int], role: str) -> BadInput:
        titles = " and ".join(f'"{self._titles[column]}"' for column in columns)
        advice = 'Call one "load", or give the capacity a unit.' if role == "load" else "Rename all but one."
        return BadInput(f'The columns {titles} could each give a stop\'s "{USUAL_TITLES.get(role, role)}". {advice}')

    def _texts(self, column: int) -> list[str]:
        return ["" if is_blank(cell) else cell_text(cell)[:80] for cell in self._cells[column]]

    def _amounts(self, column: int, texts: Sequence[str]) -> tuple[Floats, Sequence[str]]:
        """And their units. An empty cell is 0, and so is a bad one."""
        numbers, units = zip(*map(split_unit, texts), strict=True)
        amounts, problems = amounts_and_problems(numbers, self._titles[column], may_be_empty=True)
        for row in np.flatnonzero((amounts < 0) | (amounts == inf)).tolist():
            problems[row] = f'"{texts[row]}" is no amount of 0 or more.'
        for row, problem in problems.items():
            self._refuse(row, column, problem)
            amounts[row] = 0
        return np.nan_to_num(amounts), units

    def _each(self, column: int | None, read: Callable[[Any], Any]) -> list[Any]:
        if column is None:
            return [None] * len(self._table)
        return [self._tried(row, column, read, cell) for row, cell in enumerate(self._cells[column])]

    def _tried(self, row: int, column: int | None, read: Callable[..., Any], *cells: Any) -> Any:
        try:
            return read(*cells)
        except BadInput as error:
            self._refuse(row, column, str(error))
        return None

    def _refuse(self, row: int, column: int | None, problem: str) -> None:
        title = "" if column is None else f', "{self._titles[column]}"'
        self._problems.append((row, f"{row_name(self._table, row)}{title}: {problem}"))


def row_name(table: PointTable, row: int) -> str:
    if not table.lines and isinstance(stop := table.others.get(row), Stop):
        return stop.describe()
    return f"Row {table.index[row]}" if table.has_own_index else table.where(row)
