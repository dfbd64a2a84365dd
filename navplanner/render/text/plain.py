"""Plain text for people."""

import re
import sys
from collections.abc import Sequence

# Control characters drive terminals, and the bidirectional overrides disguise the text around them.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def table(rows: Sequence[Sequence[str]], *, text_columns: int = 1) -> str:
    """Aligned columns: the first `text_columns` to the left and the rest, numbers, to the right."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(justify="left" if at < text_columns else "right") for at in range(len(rows[0])))
    grid = Table.grid(*columns, padding=(0, 2))
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))  # rich would read a plain string as markup
    lines = Console(width=sys.maxsize).render_lines(grid, pad=False)
    return "\n".join("".join(segment.text for segment in line).rstrip() for line in lines)
