"""The options that the commands on streets share, and the planner that they describe."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from inspect import Parameter, Signature, signature
from operator import methodcaller
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from navplanner.cli.box_options import Around, BoxText, Radius, cut_options
from navplanner.cli.terminal import AsJson
from navplanner.errors import BadInput, choose
from navplanner.render.save import check_save
from navplanner.support.defaults import MAX_SNAP_M
from navplanner.support.languages import LANGUAGES

if TYPE_CHECKING:
    from navplanner.streets.planner import Planner


def one_of(choices: str) -> Any:
    """An option that takes a name, in any case."""
    return typer.Option(help=f"{choices}.", callback=lambda name: name and name.lower())


MapFile = Annotated[Path, typer.Argument(metavar="MAP", help="An OpenStreetMap file or osmnx GraphML.")]
Mode = Annotated[str, one_of("car, bike, foot or truck")]
MaxSnap = Annotated[
    float, typer.Option("--max-snap", metavar="M", min=0, help="How far a point may move to a street, in metres.")
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Prepare the map afresh, and store nothing.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save the result, in the format of the suffix.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Of CSV files that are not Unicode, such as windows-1252 or gbk.")
]
ElevationFiles = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Hills: a GeoTIFF, an HGT tile or a folder. Repeatable.")
]
Minimize = Annotated[str | None, one_of("time or distance. The default is time, or the costs of --costs")]
Language = Annotated[str, one_of(", ".join(LANGUAGES))]
Units = Annotated[str, one_of("metric or imperial")]
KeepGoing = Annotated[bool, typer.Option("--keep-going", help="Give a bad row an empty result and a reason.")]
TrafficFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Speeds by hour, from `navplanner learn` or a feed.")
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="Which sheet of the workbook to read.")]


@dataclass
class StreetOptions:
    map_file: MapFile
    mode: Mode = "car"
    weight: Annotated[str | None, typer.Option(metavar="T", help="Laden, such as 7.5 or 26000lbs. A truck: 26.")] = None
    height: Annotated[str | None, typer.Option(metavar="M", help="Such as 3.8 or 12ft6. A truck: 4.")] = None
    width: Annotated[str | None, typer.Option(metavar="M", help="A truck: 2.55.")] = None
    length: Annotated[str | None, typer.Option(metavar="M", help="A truck: 10.")] = None
    depart: Annotated[
        str | None,
        typer.Option(
            metavar="WHEN", help='"2027-03-01 08:30", 08:30 or now, by the map\'s clocks. With --traffic: now.'
        ),
    ] = None
    traffic: TrafficFile = None
    elevation: ElevationFiles = None
    avoid: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT",
            help="A street or bridge, toll, motorway, ferry, steps, way/ID or a GeoJSON file. Repeatable.",
        ),
    ] = None
    speeds: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Live speeds: the columns way and speed_kmh.")
    ] = None
    speeds_sheet: Sheet = None
    costs: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Costs to minimize: the columns u, v, key and cost.")
    ] = None
    cost_column: Annotated[str | None, typer.Option(metavar="TITLE", help="If it is not called cost.")] = None
    default_cost: Annotated[float | None, typer.Option(metavar="COST", help="Of a street that has none.")] = None
    encoding: Encoding = None
    max_snap_m: MaxSnap = MAX_SNAP_M
    bbox: BoxText = None
    around: Around = None
    radius: Radius = None
    no_cache: NoCache = False
    as_json: AsJson = False
    output: Output = None

    def open_planner(self, result_kind: str, *inputs: Path | None, minimize: str | None = None) -> "Planner":
        """The map comes last, so that a slip in an option or a small file does not wait for a large map."""
        if self.output:
            files = *inputs, self.speeds, self.costs, self.traffic, *(self.avoid or ()), *(self.elevation or ())
            check_save(self.output, result_kind, self.map_file, *filter(None, files))
        from navplanner.streets.inputs.vehicle_size import SIZES, with_sizes
        from navplanner.streets.planner import Planner, choose_profile
        from navplanner.streets.scenario import OBJECTIVES
        from navplanner.support.local_time import check_departure

        choose("quantity to minimize", minimize or "time", OBJECTIVES)
        if self.depart is not None:
            check_departure(self.depart)
        changes = self._changes(minimize)
        profile = with_sizes(choose_profile(self.mode), {name: getattr(self, name) for name in SIZES})
        part = cut_options(self.bbox, self.around, self.radius)
        planner = Planner.open(
            self.map_file, profile, elevation=self.elevation or None, cache=not self.no_cache, **part
        )
        for change in changes:
            planner = change(planner)
        return planner

    def moment(self, planner: "Planner") -> datetime | None:
        """Of departure. It is settled once, so that "now" is the same for all that one command asks."""
        return planner.scenario.moment(self.depart or "now") if self.depart or self.traffic else None

    def rules(self, minimize: str | None, keep_going: bool) -> dict[str, Any]:
        """For a question about many points."""
        errors = "coerce" if keep_going else "raise"
        return {"minimize": minimize, "max_snap_m": self.max_snap_m, "errors": errors, "depart": self.depart}

    def _changes(self, minimize: str | None) -> list[methodcaller]:
        changes = [methodcaller("avoiding", **_closures(self.avoid))] if self.avoid else []
        if self.speeds:
            from navplanner.streets.inputs.change_files import read_speeds

            with sheet_chosen_by("--speeds-sheet"):
                speeds_kmh = read_speeds(self.speeds, encoding=self.encoding, sheet=self.speeds_sheet)
            changes.append(methodcaller("with_speeds", speeds_kmh))
        if self.costs and minimize not in (None, "cost"):
            raise BadInput(f"--costs are what is minimized, so they cannot be combined with --minimize {minimize}.")
        if self.costs:
            from navplanner.streets.inputs.cost_files import read_costs

            costs = read_costs(self.costs, self.cost_column or "cost", encoding=self.encoding)
            changes.append(methodcaller("with_costs", costs, self.default_cost))
        elif self.cost_column or self.default_cost is not None:
            raise BadInput("--cost-column and --default-cost need --costs FILE.")
        if self.traffic:
            from navplanner.streets.planner import choose_profile
            from navplanner.streets.traffic.reading import read_traffic

            traffic = read_traffic(self.traffic, encoding=self.encoding)
            traffic.check_serves(choose_profile(self.mode).name)
            changes.append(methodcaller("with_traffic", traffic))
        return changes


@dataclass
class WordedOptions(StreetOptions):
    """For a result that is put into words."""

    language: Language = "en"
    units: Units = "metric"

    @property
    def wording(self) -> dict[str, str]:
        return {"language": self.language, "units": self.units}


def street_command(command: Callable[..., None], refused: Collection[str] = ()) -> Callable[..., None]:
    """Typer has no groups of options, so show it the fields of the command's first parameter in its place.

    The `refused` fields are left out of the help, but still read, so that the command can say why it refuses them.
    """
    shared, *own = signature(command).parameters.values()
    fields = signature(shared.annotation).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        command(shared.annotation(**{name: given.pop(name) for name in fields}), **given)

    map_file, *options = (_hidden(field) if name in refused else field for name, field in fields.items())
    run.__signature__ = Signature([map_file, *own, *options])  # type: ignore[attr-defined]
    return run


def _hidden(field: Parameter) -> Parameter:
    kind, shown = get_args(field.annotation)
    option = copy(shown)
    option.hidden = True
    return field.replace(annotation=Annotated[kind, option])


@contextmanager
def sheet_chosen_by(option: str) -> Iterator[None]:
    """For a command's second table, whose sheet is not chosen by the --sheet that the reader's messages advise."""

    import logging

    def reworded(text: str) -> str:
        return text.replace("--sheet NAME", f"{option} NAME")

    def reword(record: logging.LogRecord) -> bool:
        record.msg, record.args = reworded(record.getMessage()), ()
        return True

    logging.getLogger("navplanner").addFilter(reword)
    try:
        yield
    except BadInput as error:
        raise BadInput(reworded(str(error))) from None
    finally:
        logging.getLogger("navplanner").removeFilter(reword)


def _closures(avoid: Sequence[str]) -> dict[str, list[Any]]:
    from navplanner.streets.inputs.change_files import read_areas
    from navplanner.streets.inputs.changes import KINDS, PLURALS, is_name

    closures: dict[str, list[Any]] = {"areas": [], "ways": [], "kinds": [], "streets": []}
    for text in avoid:
        words = [word.strip().lower() for word in text.split(",")]
        ways = [way[1] for word in words if (way := re.fullmatch(r"way/(-?[0-9]+)", word))]
        kinds = [word for word in words if word in KINDS or word in PLURALS]
        if len(ways) + len(kinds) == len(words):
            closures["ways"] += ways
            closures["kinds"] += kinds
        elif re.search(r"\.(geo)?json$|\.[a-z]{3,4}$", text, re.IGNORECASE) or os.path.isfile(text):  # noqa: PTH113
            closures["areas"] += read_areas(text)
        elif is_name(text):
            closures["streets"].append(text)
        else:
            raise BadInput(f'Cannot avoid "{text}". Give a street, {", ".join(KINDS)}, way/ID or a GeoJSON file.')
    return closures
