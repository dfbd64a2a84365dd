"""Results as a notebook shows them: a table or a picture, small enough for a code host. None declines a form."""

from collections.abc import Sequence
from html import escape
from io import BytesIO
from typing import Any

from navplanner.render.results import kind_of
from navplanner.render.text.comparison_table import comparison_rows, number
from navplanner.render.text.plain import printable
from navplanner.search.comparison import Comparison
from navplanner.support.languages.translator import Translator

MOST_STEPS = 40
MOST_EDGES_DRAWN = 100_000


def notebook_html(result: Any) -> str | None:
    if isinstance(result, Comparison):
        return _table(comparison_rows(result, number, Translator()))
    return _directions(result) if kind_of(result) == "route" else None


def notebook_png(result: Any) -> bytes | None:
    """A copy of a graph's solution has no graph to draw."""
    table = getattr(result, "table", None)
    if getattr(result, "result_kind", "").startswith("maze"):
        from navplanner.render.exports.maze_image import notebook_picture

        picture = notebook_picture(result)
    elif table is not None and len(table.edges) <= MOST_EDGES_DRAWN:
        from navplanner.render.exports.graph_image import graph_picture

        picture = graph_picture(result)
    else:
        return None
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _directions(route: Any) -> str:
    from navplanner.render.text.wording import Wording, phrases
    from navplanner.streets.queries.timing import Timing

    wording, steps = Wording(), route.steps
    rows = [(step.instruction, wording.distance(step.distance_m) if step.distance_m else "") for step in steps]
    if len(rows) > MOST_STEPS:
        rows[MOST_STEPS - 2 : -1] = [(f"… {len(rows) - MOST_STEPS + 1} more steps", "")]
    title = phrases(wording.between(route.origin, route.destination), wording.mode(route.mode))
    heading = title, wording.totals(route.distance_m, route.duration_s)
    timing = [(text, "")] if (text := wording.timing(Timing.of(route))) else []
    return _table([heading, *timing, *rows, *((note, "") for note in route.notes)])


def _table(rows: Sequence[Sequence[str]]) -> str:
    """The heading first. Notebooks would take what stands between dollar signs for TeX."""

    def row(tag: str, cells: Sequence[str]) -> str:
        first, *others = (escape(printable(cell)).replace("$", "<span>$</span>") for cell in cells)
        rest = "".join(f"<{tag}>{cell}</{tag}>" for cell in others)
        return f'<tr><{tag} style="text-align: left">{first}</{tag}>{rest}</tr>'

    body = "\n".join(row("td", cells) for cells in rows[1:])
    return f"<table>\n<thead>{row('th', rows[0])}</thead>\n<tbody>\n{body}\n</tbody>\n</table>"
