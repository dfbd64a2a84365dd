"""A row of GPS fixes."""

from dataclasses import dataclass
from datetime import tzinfo
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.support.arrays import Floats
from navplanner.support.coordinates import checked_coordinates

MAX_FIXES = 2_000_000
LATEST_S = 1e10
"""In the year 2286. A larger number counts in smaller units."""
LARGEST_ANGLES = np.array([90.0, 180.0])


@dataclass(frozen=True, eq=False, repr=False)
class Track:
    """The fixes of one journey, in order. `read_tracks` makes them.

    Attributes:
        id: Its name or id in the file, or else its number from 1.
        lat_lon: A row for each fix.
        seconds: Since 1970, for each fix, or NaN.
        is_naive: Its times came without a zone. `seconds` then count on the local clock, and not in UTC.
    """

    id: Any
    lat_lon: Floats
    seconds: Floats
    is_naive: bool = False

    def __post_init__(self) -> None:
        """Kernels trust these arrays."""
        lat_lon, seconds = _floats(self.lat_lon), _floats(self.seconds)
        if not len(lat_lon) or lat_lon.shape[1:] != (2,) or seconds.shape != (len(lat_lon),):
            raise BadInput(f"Track {self.id} needs one or more rows of (lat, lon), and a time or NaN for each.")
        if not (is_on_earth := np.abs(lat_lon) <= LARGEST_ANGLES).all():
            fix = int(is_on_earth.all(axis=1).argmin())
            try:
                checked_coordinates(lat_lon[fix])
            except BadInput as error:
                raise BadInput(f"Track {self.id}, fix {fix}: {error}") from None
        if (is_wild := np.abs(seconds) > LATEST_S).any():
            raise BadInput(f"Track {self.id}, fix {is_wild.argmax()}: Its time is centuries from now. Mend or drop it.")
        vars(self).update(lat_lon=lat_lon, seconds=seconds)

    def __len__(self) -> int:
        return len(self.lat_lon)

    def __repr__(self) -> str:
        return f"Track({self.id!r}, {len(self):,} fixes)"

    def unix_seconds(self, zone: tzinfo) -> Floats:
        """With naive times taken to be in `zone`."""
        if not self.is_naive:
            return self.seconds
        import pandas as pd

        clock = pd.to_datetime(np.round(self.seconds * 1000), unit="ms")
        # When the clocks go back, an hour comes twice, and the second begins where the times fall.
        is_first_time = np.cumsum(np.diff(self.seconds, prepend=-np.inf) < -1800) == 0
        return seconds_of(clock.tz_localize(zone, ambiguous=is_first_time, nonexistent=pd.Timedelta(hours=1)))


def seconds_of(times: Any) -> Floats:
    """Of pandas's times, with a zone or without."""
    return (times.to_numpy("M8[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "s")


def in_seconds(unix_times: Floats) -> Floats:
    """From seconds, milliseconds, microseconds or nanoseconds, whichever gives a date in our era."""
    if np.isinf(unix_times).any():
        raise BadInput("A fix's time must be a finite number.")
    sizes = np.sort(np.abs(unix_times[np.abs(unix_times) > 0]))
    usual = sizes[len(sizes) // 2] if len(sizes) else 0  # one stray must not change the unit of all
    while usual > LATEST_S:
        unix_times, usual = unix_times / 1000, usual / 1000
    return unix_times


def track_of_array(given: Any, id_: Any = 1) -> Track:
    rows = _floats(given)
    if rows.ndim != 2 or rows.shape[1] not in (2, 3) or not len(rows):
        raise BadInput(f"A track is rows of (lat, lon) or (lat, lon, Unix seconds), not {given!r:.80}.")
    if len(rows) > MAX_FIXES:
        raise BadInput(f"The track has {len(rows):,} fixes. The limit is {MAX_FIXES:,}.")
    return Track(id_, rows[:, :2], in_seconds(rows[:, 2]) if rows.shape[1] == 3 else np.full(len(rows), np.nan))


def _floats(given: Any) -> Floats:
    """A copy, laid out as kernels want it. Empty if it is not all numbers."""
    try:
        return np.array(given, float, order="C", ndmin=1)
    except (TypeError, ValueError, OverflowError):
        return np.empty(0)
