"""The `navplanner` command. Each command imports what it needs when it runs, so start-up stays short."""

import atexit
import gc
import os
import sys
from typing import Any

import typer
from typer.core import TyperCommand

from navplanner.cli.cut import cut
from navplanner.cli.download import download
from navplanner.cli.find import find
from navplanner.cli.fleet import fleet
from navplanner.cli.graph import graph
from navplanner.cli.learn import learn
from navplanner.cli.locate import locate
from navplanner.cli.match import match
from navplanner.cli.maze import maze
from navplanner.cli.serve import serve
from navplanner.cli.street_commands import reach, route, trip
from navplanner.cli.table_commands import matrix, nearest, places, routes, streets
from navplanner.cli.terminal import exit_codes
from navplanner.errors import BadInput

ONCE_ADVICE = {
    "--output": "This command saves one file, so run it again for another.",
    "--to": "For stops on the way, use --via.",
    "--minutes": "For several bands, write them like 5,10,15.",
}


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """The parser would keep the last of several values, and drop the others without a word."""
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            if given.count(option) > 1 and not (option.multiple or getattr(option, "is_flag", True)):
                raise BadInput(f"Give {min(option.opts, key=len)} once. {ONCE_ADVICE.get(option.opts[0], '')}".strip())
        return super().parse_args(ctx, args)


app = typer.Typer(
    help="Search mazes and graphs, and plan routes on OpenStreetMap streets.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    download,
    cut,
    maze,
    graph,
    route,
    find,
    locate,
    places,
    streets,
    routes,
    nearest,
    matrix,
    reach,
    trip,
    fleet,
    learn,
    match,
    serve,
):
    app.command(cls=_Command)(command)


def main() -> None:
    """Exit 0: found. Exit 1: no path. Exit 2: bad input."""
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # Windows pipes are not Unicode
    # Nothing here uses BLAS. Its threads slow start-up, and hang it under a memory limit.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make a million objects that never die. Searching them for cycles, often and at exit, is wasted.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    with exit_codes():
        app(prog_name="navplanner")
