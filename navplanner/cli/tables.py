"""How commands take a second table, and give one."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from navplanner.cli.street_options import StreetOptions, WordedOptions, sheet_chosen_by
from navplanner.cli.terminal import save_result, say_table, warn
from navplanner.errors import BadInput
from navplanner.render.results import kind_of
from navplanner.render.save import check_colour

if TYPE_CHECKING:
    from navplanner.render.text.wording import Wording
    from navplanner.streets.queries.timing import Timing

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


def warn_of_timing(timing: "Timing", wording: "Wording") -> None:
    """A table's cells have no room for it."""
    if text := wording.timing(timing):
        warn(wording.say("{}: {}", wording.say("Travel times"), text))


def give_table(
    result: Any, options: TableOptions, planner: Any = None, geometry: bool | None = None,
    timing: "Timing | None" = None,
) -> None:  # fmt: skip
    """To the file, or else as CSV to stdout. The planner is for the base map of a page, and `timing` for a frame."""
    from navplanner.render.exports.frames import csv_text, json_text
    from navplanner.render.exports.result_tables import table_of
    from navplanner.render.text.wording import Wording
    from navplanner.streets.queries.frames import notes_of, with_notes
    from navplanner.streets.queries.timing import Timing

    for note in notes_of(result):
        warn(note)
    output, as_json = options.output, options.as_json
    wording, timing = Wording(**options.wording), timing if kind_of(result) == "table" else Timing.of(result)
    if timing and not options.is_page:
        warn_of_timing(timing, wording)
    if options.is_page:
        drawn = result if geometry is None else table_of([result], ".gpkg", geometry=geometry)
        if timing and kind_of(drawn) == "table":
            drawn = with_notes(drawn, [*notes_of(result), *filter(None, [wording.timing(timing)])])
        save_result([planner, drawn] if planner else drawn, output, colour=options.colour, **options.wording)
    elif output:
        save_result(table_of([result], output.suffix.lower(), geometry=geometry), output)
    if as_json or not output:
        frame = table_of([result], ".json" if as_json else ".csv", geometry=geometry)
        say_table([json_text(frame)] if as_json else csv_text(frame))
