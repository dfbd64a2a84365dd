"""All that can be worked out for a plan. One part's failure leaves the others on the map."""

from typing import Any

from navplanner.errors import NavError, NoPath, OffMap
from navplanner.render.maps.packing import Json
from navplanner.render.maps.scene import Scene
from navplanner.server.page_plan import Plan, resolve_stop
from navplanner.server.page_problems import MarkedStop, Problems
from navplanner.streets.inputs.waypoints import Request
from navplanner.streets.planner import Planner
from navplanner.support.coordinates import LatLon


def results(planner: Planner, plan: Plan) -> Json:
    problems, moment = Problems(planner, plan), plan.moment(planner)
    points, stops = _located(planner, plan, problems)
    shown = [planner]
    if len(stops) > 1 and not problems.found:
        shown += _routes(planner, plan, stops, problems)
    shown += _reach(planner, plan, stops, problems)
    clock = moment and {"moment": f"{moment:%Y-%m-%dT%H:%M}", "zone": str(moment.tzinfo).replace("_", " ")}
    scene = Scene(shown, plan.wording).description()
    return {"points": points, "scene": scene, "problems": problems.found, "clock": clock}


def _located(planner: Planner, plan: Plan, problems: Problems) -> tuple[list[LatLon | None], list[MarkedStop]]:
    """Where each stop's marker stands, and the stops that have a street."""
    outcomes = [_resolved(planner, text) if text else None for text in plan.stops]
    points = [each.requested if isinstance(each, Request) else None for each in outcomes]
    stops = []
    for at, (text, outcome) in enumerate(zip(plan.stops, outcomes, strict=True)):
        mark = "A" if at == 0 else "B" if at == len(points) - 1 else plan.wording.say("Stop {}", at)
        if isinstance(outcome, NavError):
            neighbours = filter(None, [*reversed(points[:at]), *points[at:]])
            problems.unresolved(mark, text, outcome, next(neighbours, None))
        elif outcome:
            stop = MarkedStop(mark, text, outcome)
            try:
                planner.nearest_streets(outcome)
                stops.append(stop)
            except OffMap as error:
                problems.off_map(stop, error)
    return points, stops


def _resolved(planner: Planner, text: str) -> Request | NavError:
    try:
        return resolve_stop(planner, text)
    except NavError as error:
        return error


def _routes(planner: Planner, plan: Plan, stops: list[MarkedStop], problems: Problems) -> list[Any]:
    try:
        return list(plan.routes(planner, [stop.request for stop in stops]))
    except NoPath as error:
        problems.no_route(stops, error)
    return []


def _reach(planner: Planner, plan: Plan, stops: list[MarkedStop], problems: Problems) -> list[Any]:
    try:
        if (minutes := plan.minutes()) and stops and stops[0].mark == "A":
            return [planner.reach(stops[0].request, minutes, depart=plan.moment(planner))]
    except NavError as error:
        if not (isinstance(error, NoPath) and problems.shut(stops[0])):
            problems.add(plan.wording.note(error))
    return []
