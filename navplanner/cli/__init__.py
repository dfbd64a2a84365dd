"""The `navplanner` command. Each command imports what it needs when it runs, so start-up stays short."""

import atexit
import gc
import os
import sys

import typer

from navplanner.cli.download import download
from navplanner.cli.exits import exit_codes
from navplanner.cli.find import find
from navplanner.cli.matrix import matrix
from navplanner.cli.maze import maze
from navplanner.cli.reach import reach
from navplanner.cli.route import route
from navplanner.cli.serve import serve
from navplanner.cli.trip import trip

app = typer.Typer(
    help="Solve mazes and plan routes on OpenStreetMap streets.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(download)
app.command()(maze)
app.command()(route)
app.command()(find)
app.command()(matrix)
app.command()(reach)
app.command()(trip)
app.command()(serve)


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
