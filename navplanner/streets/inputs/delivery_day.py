"""The day that a sheet of deliveries is for, where a column gives it."""

import re
from datetime import UTC, date, datetime

DAY_OF_DELIVERY = re.compile(
    r"delivery[ _]?(?:date|day)|liefer(?:datum|tag|termin)|date (?:de )?livraison", re.IGNORECASE
)
SOME_DAY = re.compile(r"date|day|datum|due[ _]?(?:date|day)", re.IGNORECASE)
"""These may be the day of the order, or the last that will do."""


def read_day(text: str) -> date | None:
    """None where it is no date, or could have the day or the month first."""
    import pandas as pd

    from navplanner.streets.inputs.tracks.times import read_times

    seconds, _, problems = read_times(pd.Series([text if ":" in text else f"{text} 00:00"]))
    return None if problems else datetime.fromtimestamp(seconds[0], UTC).date()
