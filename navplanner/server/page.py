"""The planning page, and the requests that only it makes. Each takes the page's own query string."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from navplanner.errors import NavError, choose
from navplanner.render.exports.gpx import gpx_text
from navplanner.render.maps.base_map import base_map, streets_to_draw
from navplanner.render.maps.packing import Json
from navplanner.render.maps.page import MAP, Page, script_json, static
from navplanner.render.maps.scene import Scene
from navplanner.render.replay.streets import street_replay
from navplanner.render.replay.trials import REPLAY
from navplanner.render.text.wording import Wording, phrases, script_words
from navplanner.search.algorithms import ALGORITHMS
from navplanner.server.page_plan import MAX_STOPS, Plan
from navplanner.server.sending import Body
from navplanner.streets.inputs.changes import KINDS
from navplanner.streets.places.place import Place
from navplanner.streets.planner import Planner
from navplanner.support.coordinates import LatLon, checked_coordinates
from navplanner.support.geodesy import haversine_m
from navplanner.support.languages import LANGUAGES

STATIC = Path(__file__).with_name("static")
FORM = static("planner.css", "plan.js", "stop_fields.js", "plan_form.js", folder=STATIC)
TOOLS = static("closure_tool.js", "replay_dialog.js", folder=STATIC)
SUGGESTIONS = 6
FEW_BANDS = 10


async def page(request: Request) -> Response:
    settings = {
        "title": request.app.state.planners.map.original.name,
        "words": script_words("en"),
        "algorithms": {name: algorithm.title for name, algorithm in ALGORITHMS.items()},
        "languages": {code: messages.name for code, messages in LANGUAGES.items()},
        "kinds": list(KINDS),
        "max_stops": MAX_STOPS,
    }
    return HTMLResponse(Page((*MAP, *REPLAY, *FORM, *TOOLS, STATIC / "planner.js"), settings).html())


def streets(planner: Planner, plan: Plan) -> Json:
    """On a map too large to send whole, those around `near`."""
    near = np.array([checked_coordinates(plan.query["near"].split(","))]) if "near" in plan.query else None
    return base_map(planner.scenario, streets_to_draw(planner.scenario, near), plan.wording.language)


def places(planner: Planner, plan: Plan) -> Json:
    """`near` is the other stop, or else the middle of the view."""
    near = checked_coordinates(plan.query["near"].split(",")) if "near" in plan.query else None
    found = planner.find(plan.query.get("text", ""), SUGGESTIONS, near=near)
    details = _details(found, near, plan.wording)
    return {
        "places": [
            asdict(place) | {"label": place.label, "detail": each} for place, each in zip(found, details, strict=True)
        ]
    }


def _details(found: list[Place], near: LatLon | None, wording: Wording) -> list[str]:
    """What tells each suggestion from the others."""
    lines = [
        phrases(place.kind, place.beside, place.town, near and wording.distance(haversine_m(*near, *place.point)))
        for place in found
    ]
    counts = Counter((place.name, line) for place, line in zip(found, lines, strict=True))
    return [
        phrases(line, counts[place.name, line] > 1 and "{:.5f},{:.5f}".format(*place.point))
        for place, line in zip(found, lines, strict=True)
    ]


def results(planner: Planner, plan: Plan) -> Json:
    """All that can be worked out. One part's failure leaves the markers, closures and reach on the map."""
    problems: list[str] = []

    def attempt(work: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return work(*arguments)
        except NavError as error:
            problems.append(str(error))
            return None

    stops = [attempt(planner.resolve, stop) if stop else None for stop in plan.stops]
    given, shown = [stop for stop in stops if stop], [planner]
    if len(given) > 1 and not problems:
        shown += attempt(plan.routes, planner, given) or ()
    if plan.minutes and stops and stops[0] and (reach := attempt(planner.reach, stops[0], plan.minutes)):
        shown.append(reach)
    return {
        "points": [stop and (stop.place or stop).point for stop in stops],
        "scene": Scene(shown, plan.wording).description(),
        "problem": "\n".join(dict.fromkeys(problems)),
    }


def replay(planner: Planner, plan: Plan) -> Json:
    origin, *via, destination = plan.requests(planner)
    names = [name for name in plan.query.getlist("algorithm") if choose("algorithm", name, ALGORITHMS)]
    comparison = planner.compare(origin, destination, names or ALGORITHMS, via=via)
    return street_replay(comparison, units=plan.wording.units)


async def gpx(request: Request) -> Response:
    def track(planner: Planner, plan: Plan) -> Body:
        routes = {str(number): route for number, route in enumerate(plan.routes(planner, plan.requests(planner)))}
        text = gpx_text([choose("route", plan.query.get("choice", "0"), routes)])
        attachment = {"Content-Disposition": 'attachment; filename="route.gpx"'}
        return Body([text.encode()], "application/gpx+xml", attachment)

    return await _reply(request, track)


def _json_route(answer: Callable[[Planner, Plan], Json]) -> Route:
    def body(planner: Planner, plan: Plan) -> Body:
        return Body([script_json(answer(planner, plan)).encode()], "application/json")

    async def endpoint(request: Request) -> Response:
        try:
            return await _reply(request, body, is_large=answer is replay, finds_places=answer is places)
        except NavError as error:  # an ordinary outcome of planning, which the page shows
            return Response(script_json({"problem": str(error)}), media_type="application/json")

    return Route(f"/page/{answer.__name__}", endpoint)


async def _reply(
    request: Request, body: Callable[[Planner, Plan], Body], *, is_large: bool = False, finds_places: bool = False
) -> Response:
    plan, workers = Plan(request.query_params), request.app.state.workers
    lane = workers.large if is_large or len(plan.minutes) > FEW_BANDS else workers.page
    lookup = finds_places or plan.has_names()
    return await workers.reply(request.receive, lane, plan.variant, lambda planner: body(planner, plan), places=lookup)


PAGE_ROUTES = [Route("/", page), Route("/page/route.gpx", gpx), *map(_json_route, (streets, places, results, replay))]
