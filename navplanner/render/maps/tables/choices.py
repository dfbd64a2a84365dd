"""Which rows stand for each kind of result, and what colours them unless the user says."""

from functools import reduce
from typing import Any, NamedTuple

import pandas as pd

from navplanner.render.exports.result_tables import table_of
from navplanner.render.maps.tables.colouring import Colouring
from navplanner.render.maps.tables.congestion import congestion_classes, congestion_subtitle, is_of_traffic
from navplanner.render.results import kind_of
from navplanner.render.text.wording import Wording, phrases
from navplanner.streets.queries.timing import Timing

MOST_ROUTES_AS_LINES, MOST_COLOURED_ROUTES_AS_LINES = 100, 2000
MINIMIZED = {"time": "duration_s", "distance": "distance_m", "cost": "cost"}
FACILITY_COLUMNS = ("facility_name", "facility_id", "facility", "facility_line", "facility_row")


class ShownTable(NamedTuple):
    frame: Any
    values: Any = None
    """A Series, or None for one colour."""
    title: str = ""
    subtitle: str = ""
    is_marks: bool = False
    """Whether its points are landmarks, over another table or a reach."""
    details: Any = None
    """A Series of more to say of each row."""


def shown_tables(result: Any, colouring: Colouring, wording: Wording) -> list[ShownTable]:
    """From the bottom up."""
    choose = {"table": _frame, "routes": _routes, "nearest": _nearest, "reaches": _reaches}[kind_of(result)]
    return choose(result, colouring, wording)


def is_of_streets(frame: Any) -> bool:
    return list(frame.index.names) == ["u", "v", "key"]


def _frame(frame: Any, colouring: Colouring, wording: Wording) -> list[ShownTable]:
    values, is_of_places = colouring.values_for(frame), {"name", "kind"} <= set(frame.columns)
    if values is None and is_of_traffic(frame):
        classes, subtitle = congestion_classes(frame, wording), congestion_subtitle(frame, wording)
        return [ShownTable(frame, classes, wording.say("Traffic"), subtitle)]
    if values is None:
        usual = [title for title in ("load", "duration_s", "minutes", "metres") if title in frame.columns]
        values = Colouring(usual[0], wording).values_for(frame) if usual else None
    if values is None and is_of_places:
        kinds = frame["kind"].map(lambda kind: wording.kind(str(kind)), na_action="ignore")
        if kinds.nunique() > 1:
            return [ShownTable(frame, kinds, wording.say("Places"))]
        return [ShownTable(frame, None, wording.say("Places"), phrases(*kinds.dropna()[:1]))]
    return [ShownTable(frame, values)]


def _routes(routes: Any, colouring: Colouring, wording: Wording) -> list[ShownTable]:
    """Many lines would hide each other, and fill the page."""
    subtitle = phrases(_mode(routes, wording), wording.say("Routes: {}", wording.number(len(routes))))
    is_few = len(routes) <= MOST_ROUTES_AS_LINES
    frame = _rows_of(routes) if is_few or colouring.is_open else None
    values = colouring.values_for(frame)
    if values is None and (not is_few or colouring.column == "load"):
        (load,) = _frame(routes.street_load(), colouring, wording)
        return [load._replace(subtitle=subtitle)]
    assert frame is not None
    if len(routes) <= MOST_COLOURED_ROUTES_AS_LINES:
        lines = routes.to_frame(geometry=True).geometry.values
        frame = frame.set_geometry(lines.fillna(frame.geometry.values))  # a row with no route shows at its origin
    values = frame[MINIMIZED[routes.scenario.minimize]] if values is None else values
    return [ShownTable(frame, values, subtitle=subtitle)]


def _nearest(nearest: Any, colouring: Colouring, wording: Wording) -> list[ShownTable]:
    say, frame = wording.say, _rows_of(nearest)
    frame = frame[frame["rank"].to_numpy() == 1]
    named = frame[[title for title in FACILITY_COLUMNS if title in frame.columns]].astype("string")
    frame = frame.assign(**named)  # ids are no quantities
    if (values := colouring.values_for(frame)) is None:
        values = frame[MINIMIZED[nearest.scenario.minimize]]
    way = say("From the nearest facility") if nearest.towards else say("To the nearest facility")
    details = ("← " if nearest.towards else "→ ") + reduce(
        pd.Series.fillna, (cells.replace("", None) for _, cells in named.items())
    )
    origins = ShownTable(frame, values, subtitle=phrases(way, _mode(nearest, wording)), details=details)
    return [origins, _marks(nearest.requests[1], say("Facilities"))]


def _reaches(reaches: Any, colouring: Colouring, wording: Wording) -> list[ShownTable]:
    """Their union is drawn as a reach is, unless a colour tells the origins' own bands apart."""
    origins = _marks(reaches.requests, wording.say("Destinations") if reaches.towards else wording.say("Origins"))
    if colouring.is_open and (values := colouring.values_for(frame := _rows_of(reaches))) is not None:
        return [ShownTable(frame, values, subtitle=_mode(reaches, wording)), origins]
    return [origins]


def _rows_of(result: Any) -> Any:
    """As a file with shapes would hold them, where a CSV file's numbers are numbers."""
    return table_of([result], ".gpkg", geometry=False)


def _marks(requests: Any, title: str) -> ShownTable:
    """The result's notes name the bad rows."""
    import geopandas

    rows = requests.good_rows()
    lat, lon = requests.requested[rows].T
    labels = pd.Series([requests[row].label for row in rows.tolist()], dtype="string")
    # A name is written on the map, while an id waits for the pointer.
    names, named = requests.table.names, {request.label for request in requests.named}
    is_name = labels.isin(named if names is None else named | set(map(str, names)))
    columns = {"name": labels.where(is_name), "id": labels.mask(is_name)}
    frame = geopandas.GeoDataFrame(columns, geometry=geopandas.points_from_xy(lon, lat))
    return ShownTable(frame, title=title, is_marks=True)


def _mode(result: Any, wording: Wording) -> str:
    return phrases(wording.mode(result.scenario.profile.name), wording.timing(Timing.of(result)))
