"""Tracks from a file, a data frame or arrays."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.inputs.tracks.track import MAX_FIXES, Track, track_of_array
from navplanner.support.files import readable_file

MAX_FILE_BYTES = 200_000_000


def read_tracks(source: Any, *, encoding: str | None = None, sheet: str | None = None) -> list[Track]:
    """The GPS tracks in a file or a data frame.

    Args:
        source: A GPX file, or a table with a row for each fix: CSV, Excel, GeoJSON or a data frame. It has `lat` and
            `lon`, and may have `time` and `track`. A time without a zone is in that of the map it is matched to.
        encoding: That of a text file, if it is not Unicode.
        sheet: The one to read in a workbook.
    """
    if hasattr(source, "columns"):
        from navplanner.streets.inputs.tracks.table import tracks_of_frame

        return tracks_of_frame(source)
    file = readable_file(source, what="file of tracks", max_bytes=MAX_FILE_BYTES)
    with file.open("rb") as stream:
        is_xml = stream.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
    if is_xml or file.suffix.lower() == ".gpx":
        from navplanner.streets.inputs.tracks.gpx import read_gpx

        return read_gpx(file)
    from navplanner.streets.inputs.table import read_table
    from navplanner.streets.inputs.tracks.table import tracks_of_table
    from navplanner.streets.inputs.tracks.titles import header_score

    limits = {"max_rows": MAX_FIXES, "max_bytes": MAX_FILE_BYTES}
    return tracks_of_table(
        read_table(file, of="fixes", header_score=header_score, encoding=encoding, sheet=sheet, **limits)
    )


def one_or_many_tracks(given: Any) -> Track | list[Track]:
    """Rows of numbers are one track. A list, a dict by id, a file or a data frame holds any number."""
    if isinstance(given, Track):
        return given
    if isinstance(given, np.ndarray) and given.ndim == 2:
        return track_of_array(given)
    if _is_read(given):
        return read_tracks(given)
    if not isinstance(given, Iterable):
        raise BadInput(f"A track is rows of (lat, lon) or (lat, lon, Unix seconds), not {given!r:.80}.")
    items = dict(given) if isinstance(given, Mapping) else dict(enumerate(given, 1))
    if not items:
        raise BadInput("There is no track to match.")
    if _is_fix(next(iter(items.values()))):
        return track_of_array(list(items.values()))
    return _told_apart({key: _tracks_in(item, key) for key, item in items.items()}, isinstance(given, Mapping))


def _told_apart(sources: dict[Any, list[Track]], are_ids: bool) -> list[Track]:
    """A dict's keys are the ids. Each file or frame numbers its own tracks, so where those clash, a list's are too."""
    tracks = [track for some in sources.values() for track in some]
    if not are_ids and len({track.id for track in tracks}) == len(tracks):
        return tracks
    return [
        replace(track, id=key if len(some) == 1 else f"{key} {track.id}")
        for key, some in sources.items()
        for track in some
    ]


def _is_read(given: Any) -> bool:
    return isinstance(given, str | os.PathLike) or hasattr(given, "columns")


def _is_fix(item: Any) -> bool:
    return isinstance(item, tuple | list | np.ndarray) and len(item) > 0 and np.isscalar(item[0])


def _tracks_in(item: Any, id_: Any) -> list[Track]:
    return [item] if isinstance(item, Track) else read_tracks(item) if _is_read(item) else [track_of_array(item, id_)]
