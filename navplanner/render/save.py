"""Save any result in the format that the file's suffix names."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from navplanner.errors import BadInput
from navplanner.render.results import MATCH_KINDS, NOTHING_TO_COLOUR, TABLE_KINDS, either_spelling, flatten, kind_of
from navplanner.support.files import FilePath, check_output, replacing

TYPED = ".gpkg", ".parquet"
TABLES = ".csv", ".xlsx", ".geojson", *TYPED, ".html"
SUFFIXES = {
    "route": (".html", ".geojson", ".gpx", ".csv", *TYPED),
    "trip": (".html", ".geojson", ".gpx", ".csv", *TYPED),
    "fleet": (".html", ".csv", ".xlsx", ".geojson", ".gpx", *TYPED),
    "place": (".html", ".geojson", ".gpx", ".csv", *TYPED),
    **dict.fromkeys(MATCH_KINDS, (".html", ".geojson", ".gpx", ".csv", *TYPED)),
    "reach": (".html", ".geojson", *TYPED),
    "matrix": TABLES,
    "route comparison": (".html", ".geojson", ".gpx", ".csv"),
    "sheet": (".csv", ".xlsx", ".geojson"),
    **dict.fromkeys(TABLE_KINDS, TABLES),
    "planner": (".html",),
    "traffic": (".csv", ".html"),
    "graph solution": (".html", ".png"),
    "graph search without a path": (".html", ".png"),
    "graph comparison": (".html", ".png", ".csv"),
    "problem comparison": (".csv",),
    "maze": (".png",),
    "maze solution": (".html", ".png", ".gif"),
    "maze comparison": (".html", ".png", ".gif", ".csv"),
}


def check_save(path: FilePath, kind: str, *inputs: FilePath) -> None:
    """Refuse, before any long work, a file that cannot hold this kind of result or would replace an input."""
    if Path(path).suffix.lower() not in SUFFIXES[kind]:
        what = "table" if kind in TABLE_KINDS else "match" if kind in MATCH_KINDS else kind
        raise BadInput(f"Cannot save a {what} as {path}. End the name with one of: {', '.join(SUFFIXES[kind])}.")
    check_output(path, *inputs)


def check_colour(colour: Any, path: FilePath | None) -> None:
    if colour is not None and Path(path or "").suffix.lower() != ".html":
        raise BadInput("Only a page has colours. Save to a name that ends in .html.")


def save(
    result: Any, path: FilePath, *, language: str = "en", units: str = "metric", quantity: str = "duration_s",
    colour: Any = None, color: Any = None,
) -> None:  # fmt: skip
    """Write a result in the format that the suffix names. A file is replaced only once the new one is complete.

    Args:
        result: A result on streets, a maze or a graph; a data frame; a planner or a maze itself; or a list of
            street results.
        path: Ends in .html, .geojson, .gpx, .csv, .gpkg or .parquet, for a table or a matrix in .xlsx too, for a
            graph in .html or .png, or for a maze in those or .gif. `BadInput` lists those that suit the result.
        language: Of directions, map pages and replays: "en", "de", "es", "fr", "pt" or "zh".
        units: "metric" or "imperial".
        quantity: What a matrix's .csv or .xlsx holds: "duration_s", "distance_m" or "cost".
        colour: What colours the rows of a table on a page, as for `draw_map`.
        color: The same.
    """
    results = flatten(result)
    kinds = {kind_of(item) for item in results}
    if not results:
        raise BadInput(f"There is nothing to save in {path}.")
    if len(results) > 1 and any(kind.startswith("maze") for kind in kinds):
        raise BadInput("A maze needs a file of its own.")
    if len(results) > 1 and any(kind.startswith("graph") for kind in kinds):
        raise BadInput("A search of a graph needs a file of its own. To show several, compare them.")
    for kind in sorted(kinds):
        check_save(path, kind, *(item.file for item in results if kind_of(item) == "sheet"))

    suffix, colour = Path(path).suffix.lower(), either_spelling(colour, color)
    check_colour(colour, path)
    if colour is not None and kinds.isdisjoint((*TABLE_KINDS, "traffic")):
        raise BadInput(NOTHING_TO_COLOUR)
    are_fixes = kinds.intersection(MATCH_KINDS) and suffix == ".csv"
    is_plan = "fleet" in kinds and suffix in (".csv", ".xlsx")
    if suffix in TYPED or are_fixes or is_plan or (kinds.intersection(TABLE_KINDS) and suffix != ".html"):
        from navplanner.render.exports.frames import write_frame
        from navplanner.render.exports.result_tables import table_of

        write_frame(table_of(results, suffix), path)
        return
    if suffix == ".png" and kind_of(results[0]).startswith("graph"):
        from navplanner.render.exports.graph_image import graph_picture

        with replacing(path) as scratch:
            graph_picture(results[0]).save(scratch, "PNG")
        return
    if suffix in (".png", ".gif"):
        from navplanner.render.exports.maze_image import write_gif, write_png

        (write_png if suffix == ".png" else write_gif)(results[0], path)
        return
    if suffix == ".xlsx":
        from navplanner.render.exports.workbook import result_workbook

        if len(results) > 1:
            raise BadInput("A workbook holds one table.")
        with replacing(path) as scratch:
            scratch.write_bytes(result_workbook(results[0], quantity))
        return
    # Without a byte order mark, Excel misreads accents.
    encoding = "utf-8-sig" if suffix == ".csv" else "utf-8"
    with replacing(path) as scratch, scratch.open("w", encoding=encoding, newline="") as file:
        file.writelines(_text(results, suffix, language, units, quantity, colour))


def _text(results: Sequence[Any], suffix: str, language: str, units: str, quantity: str, colour: Any) -> Iterable[str]:
    if suffix == ".geojson":
        from navplanner.render.exports.geojson import geojson_text

        return [geojson_text(results)]
    if suffix == ".gpx":
        from navplanner.render.exports.gpx import gpx_text

        return [gpx_text(results, language, units)]
    if suffix == ".csv":
        from navplanner.render.exports.spreadsheet import results_csv

        return results_csv(results, language=language, units=units, quantity=quantity)
    return [_page(results, language, units, colour)]


def _page(results: Sequence[Any], language: str, units: str, colour: Any) -> str:
    """A replay of one search or comparison, or else a map."""
    from navplanner.render.replay.trials import replay_page

    kind = kind_of(results[0])
    if kind.startswith("maze"):
        from navplanner.render.replay.mazes import maze_replay

        return replay_page(maze_replay(results[0], language=language)).html()
    if kind.startswith("graph"):
        from navplanner.render.replay.graphs import graph_replay

        return replay_page(graph_replay(results[0], language=language)).html()
    if kind == "route comparison" and len(results) == 1:
        from navplanner.render.replay.streets import street_replay

        return replay_page(street_replay(results[0], language=language, units=units)).html()
    from navplanner.render.maps.folium_map import draw_map

    return draw_map(results, colour=colour, language=language, units=units).get_root().render()
