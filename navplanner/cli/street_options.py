"""The options that the commands route, matrix, reach and trip share, and the planner that they describe."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from navplanner.cli.terminal import AsJson
from navplanner.errors import BadInput, choose
from navplanner.render.save import check_save
from navplanner.support.defaults import MAX_SNAP_M
from navplanner.support.languages import LANGUAGES

if TYPE_CHECKING:
    from navplanner.streets.planner import Planner


def one_of(choices: str) -> Any:
    """An option that takes a name, in any case."""
    return typer.Option(help=f"{choices}.", callback=lambda name: name.lower())


MapFile = Annotated[Path, typer.Argument(metavar="MAP", help="An OpenStreetMap file or osmnx GraphML.")]


@dataclass
class StreetOptions:
    map_file: MapFile
    mode: Annotated[str, one_of("car, bike or foot")] = "car"
    avoid: Annotated[
        list[str] | None,
        typer.Option(metavar="WHAT", help="toll, motorway, ferry, steps, way/ID or a GeoJSON file. Repeatable."),
    ] = None
    speeds: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Live speeds: the columns way and speed_kmh.")
    ] = None
    max_snap_m: Annotated[
        float, typer.Option("--max-snap", metavar="M", min=0, help="How far a point may move to a street, in metres.")
    ] = MAX_SNAP_M
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Prepare the map afresh, and store nothing.")] = False
    as_json: AsJson = False
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save the result, in the format of the suffix."),
    ] = None

    def open_planner(self, result_kind: str, *inputs: Path | None, minimize: str = "time") -> "Planner":
        """The map comes last, so that a slip in an option or a small file does not wait for a large map."""
        avoid, speeds = self.avoid or (), self.speeds
        if self.output:
            check_save(self.output, result_kind, self.map_file, *filter(None, [*inputs, speeds, *avoid]))
        from navplanner.streets.planner import Planner
        from navplanner.streets.scenario import OBJECTIVES

        choose("quantity to minimize", minimize, OBJECTIVES)
        if not (avoid or speeds):
            return Planner.open(self.map_file, self.mode, cache=not self.no_cache)
        from navplanner.streets.inputs.change_files import read_speeds

        closures, speeds_kmh = _closures(avoid), read_speeds(speeds) if speeds else {}
        planner = Planner.open(self.map_file, self.mode, cache=not self.no_cache).avoiding(**closures)
        return planner.with_speeds(speeds_kmh) if speeds_kmh else planner


@dataclass
class WordedOptions(StreetOptions):
    """For a result that is put into words."""

    language: Annotated[str, one_of(" or ".join(LANGUAGES))] = "en"
    units: Annotated[str, one_of("metric or imperial")] = "metric"

    @property
    def wording(self) -> dict[str, str]:
        return {"language": self.language, "units": self.units}


def street_command(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options, so show it the fields of the command's first parameter in its place."""
    shared, *own = signature(command).parameters.values()
    fields = signature(shared.annotation).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        command(shared.annotation(**{name: given.pop(name) for name in fields}), **given)

    map_file, *options = fields.values()
    run.__signature__ = Signature([map_file, *own, *options])  # type: ignore[attr-defined]
    return run


def _closures(avoid: Sequence[str]) -> dict[str, list[Any]]:
    from navplanner.streets.inputs.change_files import read_areas
    from navplanner.streets.inputs.changes import KINDS, PLURALS

    closures: dict[str, list[Any]] = {"areas": [], "ways": [], "kinds": []}
    for text in avoid:
        words = [word.strip().lower() for word in text.split(",")]
        ways = [way[1] for word in words if (way := re.fullmatch(r"way/(-?[0-9]+)", word))]
        kinds = [word for word in words if word in KINDS or word in PLURALS]
        if len(ways) + len(kinds) == len(words):
            closures["ways"] += ways
            closures["kinds"] += kinds
        elif Path(text).suffix or Path(text).is_file():
            closures["areas"] += read_areas(text)
        else:
            raise BadInput(f'Cannot avoid "{text}". Give {", ".join(KINDS)}, way/ID or a GeoJSON file.')
    return closures
