"""How commands take a second table, and give one."""

import sys
from pathlib import Path
from typing import Any

from navplanner.cli.street_options import StreetOptions, sheet_chosen_by
from navplanner.cli.terminal import save_result, warn


def points_or_kind(text: Any, options: StreetOptions, sheet: str | None, option: str = "--sheet") -> Any:
    """The table that `text` names, or else the text, as a kind of place."""
    from navplanner.streets.inputs.point_files import read_points

    if not (isinstance(text, Path) or Path(text).suffix or Path(text).is_file()):
        return text
    with sheet_chosen_by(option):
        return read_points(text, encoding=options.encoding, sheet=sheet)


def give_table(
    result: Any, output: Path | None, as_json: bool, planner: Any = None, geometry: bool | None = None, **wording: str
) -> None:
    """To the file, or else as CSV to stdout. The planner is for the base map of a page."""
    from navplanner.render.exports.frames import csv_text, json_text, table_of

    for note in result.notes if hasattr(type(result), "notes") else ():
        warn(note)
    if output and (suffix := output.suffix.lower()) == ".html":
        save_result([planner, result] if planner else result, output, **wording)
    elif output:
        save_result(table_of([result], suffix, geometry=geometry), output)
    if as_json or not output:
        # A pipe in the locale's encoding would put "?" into the user's own cells.
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        frame = table_of([result], ".json" if as_json else ".csv", geometry=geometry)
        sys.stdout.writelines([json_text(frame)] if as_json else csv_text(frame))
