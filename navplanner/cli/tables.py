"""How commands take a second table, and give one."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from navplanner.cli.street_options import StreetOptions, WordedOptions, sheet_chosen_by
from navplanner.cli.terminal import save_result, warn
from navplanner.errors import BadInput
from navplanner.render.save import check_colour

Colour = Annotated[
    str | None, typer.Option("--colour", "--color", metavar="COLUMN", help="What colours the rows on an .html page.")
]


@dataclass
class TableOptions(WordedOptions):
    """For a result that is a table. The words and the colour are those of its page."""

    colour: Colour = None

    def __post_init__(self) -> None:
        from navplanner.render.text.wording import Wording

        check_colour(self.colour, self.output)
        Wording(**self.wording)  # refuses a slip before the long work

    @property
    def is_page(self) -> bool:
        return self.output is not None and self.output.suffix.lower() == ".html"


def points_or_kind(text: Any, options: StreetOptions, sheet: str | None, option: str = "--sheet") -> Any:
    """The table that `text` names, or else the text, as a kind of place."""
    from navplanner.streets.inputs.point_files import read_points

    if not (isinstance(text, Path) or Path(text).suffix or Path(text).is_file()):
        if sheet is not None:
            raise BadInput(f'{option} chooses a sheet of a file, but "{text}" is a kind of place.')
        return text
    with sheet_chosen_by(option):
        return read_points(text, encoding=options.encoding, sheet=sheet)


def give_table(result: Any, options: TableOptions, planner: Any = None, geometry: bool | None = None) -> None:
    """To the file, or else as CSV to stdout. The planner is for the base map of a page."""
    from navplanner.render.exports.frames import csv_text, json_text, table_of
    from navplanner.streets.queries.frames import notes_of, with_notes

    for note in notes_of(result):
        warn(note)
    output, as_json = options.output, options.as_json
    if options.is_page:
        drawn = (
            result if geometry is None else with_notes(table_of([result], ".gpkg", geometry=geometry), notes_of(result))
        )
        save_result([planner, drawn] if planner else drawn, output, colour=options.colour, **options.wording)
    elif output:
        save_result(table_of([result], output.suffix.lower(), geometry=geometry), output)
    if as_json or not output:
        # A pipe in the locale's encoding would put "?" into the user's own cells.
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        frame = table_of([result], ".json" if as_json else ".csv", geometry=geometry)
        sys.stdout.writelines([json_text(frame)] if as_json else csv_text(frame))
