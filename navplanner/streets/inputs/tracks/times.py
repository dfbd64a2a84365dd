"""A column of times, as numbers, text or pandas's own."""

import re
from typing import Any

import numpy as np
import pandas as pd

from navplanner.streets.inputs.tracks.track import in_seconds, seconds_of
from navplanner.support.arrays import Floats

ZONE = r"\d:\d\d.*(?:Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)(?: \d{4})?$|T\d{6}.*[-+Z]"
YEAR_LAST = re.compile(r"^(\d\d?)([./-])(\d\d?)[./-](\d{4}|\d\d)\b")
MONTH_NAME = r"(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*\b\d{4}\b"
SPREADSHEET_DAYS, SPREADSHEET_1970 = (30_000, 70_000), 25_569
COMPACT = r"(?:19|20)\d\d[01]\d[0-3]\d[0-2]\d[0-5]\d[0-5]\d"


def read_times(column: Any) -> tuple[Floats, np.ndarray, dict[int, str]]:
    """Seconds since 1970 or NaN, whether each came without a zone, and the problem of each bad row."""
    if pd.api.types.is_datetime64_any_dtype(column):
        return seconds_of(column), np.full(len(column), column.dt.tz is None), {}
    if pd.api.types.is_numeric_dtype(column):
        if not re.fullmatch(COMPACT, f"{column.astype(float).max():.0f}"):
            return *_of_numbers(column.to_numpy(float, na_value=np.nan)), {}
        column = column.round().astype("Int64")
    text = column.astype("string").fillna("").str.strip()
    is_number = (text.str.fullmatch(r"-?\d+(?:[.,]\d*)?") & ~text.str.fullmatch(COMPACT)).to_numpy(bool)
    seconds, is_naive, problems = np.full(len(text), np.nan), np.zeros(len(text), bool), {}
    seconds[is_number], is_naive[is_number] = _of_numbers(text[is_number].str.replace(",", ".").to_numpy(float))
    if (is_date := ~is_number & (text != "").to_numpy(bool)).any():
        dates, advice = _as_iso(text[is_date])
        seconds[is_date] = seconds_of(pd.to_datetime(dates, format="ISO8601", utc=True, errors="coerce"))
        if (is_worded := is_date & text.str.contains(MONTH_NAME).to_numpy(bool)).any():
            worded = dates[is_worded[is_date]]  # pandas would take GMT+0200 for two hours behind
            seconds[is_worded] = seconds_of(pd.to_datetime(worded, format="mixed", utc=True, errors="coerce"))
        is_naive[is_date] = ~dates.str.contains(ZONE).to_numpy(bool)
        for row in np.flatnonzero(is_date & np.isnan(seconds)).tolist():
            problems[row] = f"{text.iloc[row]!r:.60} {advice} Write it like 2024-05-31T08:30:00, or in Unix seconds."
    return seconds, is_naive, problems


def _of_numbers(times: Floats) -> tuple[Floats, np.ndarray]:
    """Spreadsheets count days on the local clock. As seconds, those would be a hundred fixes a second and more."""
    distinct, (first, last) = np.unique(times[~np.isnan(times)]), SPREADSHEET_DAYS
    are_days = len(distinct) > 1 and first < distinct[0] and distinct[-1] < last and np.diff(distinct).min() < 0.005
    seconds = ((times - SPREADSHEET_1970) * 86_400).round(3) if are_days else in_seconds(times)
    return seconds, np.full(len(times), are_days)


def _as_iso(text: Any) -> tuple[Any, str]:
    """With what to say of those that stay unread. Day and month are told apart only where the column shows how."""
    text = (
        text.str.upper()
        .str.replace(r"(?<=[-+]\d{4}) \(.*\)$", "", regex=True)
        .str.replace(r" ?(?:UTC|GMT)(?=[-+])", "", regex=True)
        .str.replace(r" ?(?:UTC|GMT)$", "Z", regex=True)
    )
    text = text.str.replace(r"^(\d{8})(\d{6})$", r"\1T\2", regex=True)
    text = text.str.replace(r"(:\d\d),(\d)", r"\1.\2", regex=True).str.replace(", ", " ")
    text = text.str.replace(r" 12(:[\d:.]+) ?([AP]M)$", r" 0\1\2", regex=True).str.replace(r" ?AM$", "", regex=True)
    text = text.str.replace(r" (\d+)(:[\d:.]+) ?PM$", lambda late: f" {int(late[1]) + 12}{late[2]}", regex=True)
    parts = text.str.extract(YEAR_LAST).dropna()
    first, second = parts[0].astype(int), parts[2].astype(int)
    if (first > 12).any() or (parts[1] == ".").any() or (first == second).all():
        day, month = 1, 3
    elif (second > 12).any():
        day, month = 3, 1
    else:
        return text, "is no time, or could have the day or the month first."
    iso = text.str.replace(YEAR_LAST, lambda date: f"{('20' + date[4])[-4:]}-{date[month]}-{date[day]}", regex=True)
    return iso, "is not a date with a time."
