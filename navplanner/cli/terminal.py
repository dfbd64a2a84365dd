"""Results go to stdout and messages to stderr, as plain text. However a command ends, it gives no traceback."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from navplanner.errors import NavError, NoPath
from navplanner.render.save import save
from navplanner.render.text.plain import printable

NO_PATH, BAD_INPUT = 1, 2
# What shells report for SIGINT and SIGPIPE.
INTERRUPTED, PIPE_CLOSED = 130, 141

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def say(text: str) -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def say_json(value: Any) -> None:
    print(json.dumps(value, allow_nan=False))


def say_table(pieces: Iterable[str]) -> None:
    """A pipe in the locale's encoding would put "?" into the user's own cells."""
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    sys.stdout.writelines(pieces)


def save_result(result: Any, output: Path | None, **options: Any) -> None:
    if output:
        save(result, output, **options)
        warn(f"Saved {output}.")


@contextmanager
def exit_codes() -> Iterator[None]:
    """Turns each failure into one message and an exit code."""
    sys.unraisablehook = _stop_if_interrupted
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        # Typer answers a closed pipe with 1, which here means "no path".
        if isinstance(stop.__context__, BrokenPipeError):
            _drop_output(PIPE_CLOSED)
        raise
    except BrokenPipeError:
        _drop_output(PIPE_CLOSED)
    except NavError as error:
        warn(str(error))
        sys.exit(NO_PATH if isinstance(error, NoPath) else BAD_INPUT)
    except MemoryError:
        warn("There is not enough memory for this input. Use a smaller map, maze or table.")
        sys.exit(BAD_INPUT)
    except OSError as error:
        warn(f"Cannot use {error.filename}: {error.strerror}." if error.filename else f"Cannot finish: {error}.")
        _drop_output(BAD_INPUT)


def _drop_output(code: int) -> NoReturn:
    """Python would otherwise try the unwritten output again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(code)


def _stop_if_interrupted(unraisable: Any) -> None:
    """Ctrl-C cannot be raised through a callback from C, and Numba's compiler spends much of its time in those."""
    if isinstance(unraisable.exc_value, KeyboardInterrupt):
        os._exit(INTERRUPTED)
    sys.__unraisablehook__(unraisable)
