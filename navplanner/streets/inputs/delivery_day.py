"""The day that a sheet of deliveries is for, where a column gives it."""

import re
from datetime import UTC, date, datetime

from navplanner.support.local_time import FIRST_YEAR, LAST_YEAR

DAY_OF_DELIVERY = re.compile(
    r"delivery[ _]?(?:date|day)|liefer(?:datum|tag|termin)|date (?:de )?livraison", re.IGNORECASE
)
SOME_DAY = re.compile(r"date|day|datum|due[ _]?(?:date|day)", re.IGNORECASE)
"""These may be the day of the order, or the last that will do."""
FROM_THE_CLOCK_ON = re.compile(r"[\s,T]*\d\d?:\d\d.*")
PAST_MIDNIGHT = re.compile(r"(?<![\d:+-])(?!0?0:00)\d\d?:\d\d")


def without_time(text: str) -> str:
    """The day as it is written, in whatever zone."""
    return FROM_THE_CLOCK_ON.sub("", text)


def read_day(text: str) -> date | None:
    """None where it is no date, could have the day or the month first, or stands for none, as 9999-12-31 does."""
    import pandas as pd

    from navplanner.streets.inputs.tracks.times import read_times

    seconds, _, problems = read_times(pd.Series([f"{text} 00:00"]))
    day = None if problems else datetime.fromtimestamp(seconds[0], UTC).date()
    return day if day and FIRST_YEAR <= day.year <= LAST_YEAR else None
