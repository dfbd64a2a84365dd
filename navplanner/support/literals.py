"""Lists and dicts as people paste them into a file, in JSON or in Python. Nothing is run."""

import ast
import json
import re
from typing import Any

from navplanner.errors import BadInput

PREAMBLE = r"[\s\ufeff]*+(?:\#[ ].*\n\s*+)*+(?:\w+\ *=\s*)?"
"""Remarks, and a name that the value is given to."""
MAX_PYTHON_CHARACTERS = 1_000_000
"""Python's parser takes hundreds of bytes for each."""


def read_literals(text: str, what: str) -> tuple[Any, dict[str, Any]]:
    """The first value, and any that later lines give names to. `what` opens the message, as in "a list"."""
    text = re.sub(PREAMBLE, "", text, count=1).strip()
    try:
        return json.loads(text), {}
    except (ValueError, RecursionError) as error:
        if len(text) > MAX_PYTHON_CHARACTERS:
            raise BadInput(f"Over {MAX_PYTHON_CHARACTERS:,} characters, {what} must be JSON: {error}.") from None
    try:
        return _python_values(text)
    except SyntaxError as error:
        cause = f"{error.msg.rstrip('.?')}, on its line {error.lineno}"
    except (ValueError, TypeError, RecursionError, MemoryError):
        cause = "it may hold only numbers and quoted text"
    raise BadInput(f"The text starts like {what}, but is neither JSON nor Python: {cause}.")


def _python_values(text: str) -> tuple[Any, dict[str, Any]]:
    first, *later = ast.parse(text).body
    if not isinstance(first, ast.Expr):
        raise ValueError
    named = {}
    for statement in later:
        match statement:
            case ast.Assign([ast.Name(name)], value):
                named[name] = ast.literal_eval(value)
            case _:
                raise SyntaxError("expected a name, = and a value", (None, statement.lineno, None, None))
    return ast.literal_eval(first.value), named
