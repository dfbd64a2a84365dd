"""A fleet's plan as a table for a file, and as a JSON object."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Any

from navplanner.render.exports.street_json import trip_json
from navplanner.streets.inputs.table_rows import plain_value
from navplanner.streets.queries.timing import Timing
from navplanner.support.local_time import iso

if TYPE_CHECKING:
    from navplanner.streets.queries.fleet.result import FleetPlan, Visit

TIMES = "arrive", "service_start", "leave"


def fleet_table(plan: "FleetPlan", suffix: str) -> Any:
    """A workbook knows no zones, so its times are by the map's clocks."""
    import pandas as pd

    frame = plan.to_frame()
    if not plan.requests.table.has_own_ids:
        frame = frame.reset_index(drop=True)
    if suffix not in (".csv", ".xlsx"):
        return frame
    for title in TIMES:
        moments = frame[title].dt.tz_localize(None) if suffix == ".xlsx" else frame[title]
        cells = [
            None if each is pd.NaT else each.to_pydatetime() if suffix == ".xlsx" else iso(each) for each in moments
        ]
        frame[title] = pd.Series(cells, frame.index, object)
    return frame.drop(columns="geometry")


def fleet_json(plan: "FleetPlan", *, language: str, units: str) -> dict[str, Any]:
    trips = [
        {"vehicle": trip.vehicle, "capacity": trip.capacity, "load": trip.load}
        | trip_json(trip, language=language, units=units)
        | {"visits": list(map(_visit_json, trip.visits))}
        for trip in plan.trips
    ]
    names = "vehicles", "distance_m", "duration_s", "load_unit", "notes"
    unserved = [vars(stop) | {"columns": _pairs(stop.columns)} for stop in plan.unserved]
    return (
        {name: getattr(plan, name) for name in names}
        | Timing.of(plan).fields()
        | {"trips": trips, "unserved": unserved}
    )


def _visit_json(visit: "Visit") -> dict[str, Any]:
    fields = {name: iso(value) if isinstance(value, datetime) else value for name, value in vars(visit).items()}
    return fields | {"waypoint": asdict(visit.waypoint), "columns": _pairs(visit.columns)}


def _pairs(columns: Iterable[tuple[str, Any]]) -> list[tuple[str, Any]]:
    return [(title, plain_value(cell)) for title, cell in columns]
