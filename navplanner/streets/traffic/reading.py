"""Read traffic from a table: one that was saved, or a feed's few columns."""

import logging
import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from navplanner.errors import BadInput, all_at_once
from navplanner.streets.inputs.change_files import UNIT_TITLE, WAY_TITLE, read_speed, refuse_other_unit
from navplanner.streets.inputs.speed_units import is_speed_title, unit_of_title
from navplanner.streets.inputs.table import Table, read_table
from navplanner.streets.traffic import cells
from navplanner.streets.traffic.rules import ANY_ID, QUANTITIES, RULE, VERSION, Rules, distinct, new_rules
from navplanner.streets.traffic.table import Traffic
from navplanner.support.collector import collector_paused
from navplanner.support.files import FilePath

MAX_ROWS, MAX_BYTES = 2_000_000, 150_000_000
MIN_SPEED_KMH = 0.1
NO_SPEED = ("", "nan", "na", "n/a", "null")
TITLES = {
    "version": r"version",
    "mode": r"mode",
    "direction": r"dir(?:ection)?",
    "node": r"(?:osm ?)?node(?: ?id)?",
    "highway": r"highway|(?:road )?class",
    "junction": r"junction",
    "tile": r"tile",
    "days": r"(?:week ?)?days?|day (?:of (?:the )?week|type)|dow",
    "hour": r"hours?|time|(?:hour|time) of (?:the )?day",
    "slowdown": r"slowdown",
    "delay_s": r"delay(?: (?:in )?(?:s|secs?|seconds))?",
    "delay_slowdown": r"delay slowdown",
    "turn_slowdown": r"turn slowdown",
}
# Leaving such a column out would apply its rows to other streets or times than were meant, or lose a delay.
SUSPECT_TITLE = re.compile(r"\b(?:way|node|dir|direction|days?|date|hours?|time|timestamp|period|start|end|delay)\b")
SHAPE = "It needs a column speed_kmh, slowdown or delay_s, and may have way, direction, node, days and hour."
READERS: dict[str, Callable[[str], Any]] = {
    "mode": cells.read_name,
    "way": partial(cells.read_id, "way"),
    "direction": cells.read_direction,
    "node": partial(cells.read_id, "node"),
    "highway": cells.read_name,
    "junction": cells.read_junction,
    "tile": cells.read_tile,
    "days": cells.read_days,
    "hour": cells.read_hours,
    **{title: partial(cells.read_quantity, title) for title in cells.LIMITS},
}


@collector_paused()
def read_traffic(path: FilePath, *, encoding: str | None = None, sheet: str | None = None) -> Traffic:
    """Read a file that `save` wrote, or a feed with columns such as way, direction, days, hour and speed_kmh.

    Args:
        path: A CSV file or an Excel workbook.
        encoding: That of a CSV file that is not UTF-8.
        sheet: That of a workbook.
    """
    limits: dict[str, Any] = {"max_rows": MAX_ROWS, "max_bytes": MAX_BYTES}
    table = read_table(path, of="traffic rows", header_score=_header_score, encoding=encoding, sheet=sheet, **limits)
    _check_version(table)
    if not (table.header and (columns := table.read_header(_columns)) and table.rows):
        raise BadInput(f"{table.file} has no traffic. {SHAPE}")
    titles = table.header.cells
    if unread := [title for column, title in enumerate(titles) if title and column not in columns.values()]:
        logging.getLogger("navplanner").warning(
            "%s: These columns are not used: %.200s.", table.file, ", ".join(unread)
        )
    rules = _rules(table, titles, columns)
    _check_rules(table, rules)
    is_empty = np.all([np.isnan(rules[name]) for name in QUANTITIES], axis=0)
    if is_empty.all():
        raise BadInput(f"{table.file} has no row that gives a speed, a slowdown or a delay.")
    table.say_skipped([(table.rows[row], "a row without a value") for row in np.flatnonzero(is_empty)])
    return Traffic(rules[~is_empty], str(table.file))


def _words(title: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title[:200]).lower()))


def _role(title: str) -> str | None:
    if role := next((role for role, spellings in TITLES.items() if re.fullmatch(spellings, _words(title))), None):
        return role
    if WAY_TITLE.fullmatch(title):
        return "way"
    return "unit" if UNIT_TITLE.fullmatch(title) else "speed_kmh" if is_speed_title(title[:200]) else None


def _header_score(titles: list[str]) -> int:
    return len(set(map(_role, titles)) - {None})


def _check_version(table: Table) -> None:
    """Before all else, since a later version may have other columns."""
    roles = [_role(title) for title in table.header.cells] if table.header else []
    column = roles.index("version") if "version" in roles else None
    for row in table.rows if column is not None else ():
        if (version := "".join(row.cells[column:][:1])) and not re.fullmatch(rf"{VERSION}(?:[.,]0+)?", version):
            problem = (
                f"This is version {version[:20]} of the traffic format, and this navplanner reads version {VERSION}."
            )
            raise table.problem(row, f"{problem} Upgrade navplanner.")


def _columns(titles: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, title in enumerate(titles):
        if role := _role(title):
            if columns.setdefault(role, column) != column:
                raise BadInput(f'Both "{titles[columns[role]]}" and "{title}" could give the {role}. Keep one.')
        elif SUSPECT_TITLE.search(_words(title)):
            raise BadInput(f'The column "{title[:80]}" is not known. {SHAPE} Call it "note" to leave it out.')
    if not columns.keys() & set(QUANTITIES):
        raise BadInput(SHAPE)
    return columns


def _rules(table: Table, titles: list[str], columns: dict[str, int]) -> Rules:
    readers = {role: (columns[role], cache(read)) for role, read in READERS.items() if role in columns}
    title_unit = table.read_header(
        lambda _: unit_of_title(titles[columns["speed_kmh"]]) if "speed_kmh" in columns else 1
    )
    if title_unit is None and "unit" not in columns:
        table.read_rows(refuse_other_unit, [row for row, _ in table.skipped])
    speed, unit = columns.get("speed_kmh"), columns.get("unit")

    @cache
    def kmh(cell: str, unit: str | None) -> float:
        if cell.lower() in NO_SPEED:
            return np.nan
        if (value := read_speed(cell, title_unit, unit)) < MIN_SPEED_KMH:
            raise BadInput(f"Traffic moves at {MIN_SPEED_KMH} km/h or more. To close a way, avoid it.")
        return value

    def read(row: list[str]) -> list[Any]:
        if table.delimiter and len(row) > len(titles):
            raise BadInput(f"The row has {len(row)} cells and the header {len(titles)}.")
        row = row + [""] * (len(titles) - len(row))
        given = np.nan if speed is None else kmh(row[speed], None if unit is None else row[unit])
        return [given, *(read(row[column]) for column, read in readers.values())]

    values = zip(*table.read_rows(read), strict=True)
    fields: dict[str, Any] = dict(zip(["speed_kmh", *readers], values, strict=True))
    for role, names in {"tile": ("zoom", "tile"), "hour": ("hour", "hours")}.items():
        if role in fields:
            fields |= dict(zip(names, np.array(fields[role]).T, strict=True))
    return new_rules(len(table.rows), **fields)


def _check_rules(table: Table, rules: Rules) -> None:
    where, gives = rules["where"], {name: ~np.isnan(rules[name]) for name in QUANTITIES}
    has_way, has_node = where["way"] != ANY_ID, where["node"] != ANY_ID
    is_placed = where != new_rules(1)["where"]
    faults = {
        "A speed needs a way, a highway or a tile.": gives["speed_kmh"] & ~is_placed,
        "A direction needs a way.": (where["direction"] != 0) & ~has_way,
        "A delay needs a node or a kind of junction.": gives["delay_s"] & ~has_node & (where["junction"] == 0),
        "A turn_slowdown holds for the whole map, so its row selects no streets.": gives["turn_slowdown"] & is_placed,
    }
    subjects = rules.view(np.uint8).reshape(len(rules), -1)[:, : RULE.fields[QUANTITIES[0]][1]].copy()  # type: ignore[index]
    for name in ("speed_kmh", "delay_s"):
        rows = np.flatnonzero(gives[name])
        first, subject = distinct(subjects[rows].view(f"V{subjects.shape[1]}").reshape(-1))
        differs = np.zeros(len(rules), bool)
        differs[rows] = rules[name][rows] != rules[name][rows[first[subject]]]
        faults[f"An earlier row gives another {name} for the same place and time."] = differs
    found = sorted((row, fault) for fault, is_faulty in faults.items() for row in np.flatnonzero(is_faulty).tolist())
    if found:
        raise all_at_once([table.problem(table.rows[row], fault) for row, fault in found[:100]], len(found))
