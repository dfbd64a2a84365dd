"""The planning page, and the requests that only it makes. Each takes the page's own query string."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from navplanner.errors import NavError, choose
from navplanner.render.exports.gpx import gpx_text
from navplanner.render.maps.base_map import base_map, streets_to_draw
from navplanner.render.maps.packing import Json
from navplanner.render.maps.page import MAP, Page, script_json, static
from navplanner.render.replay.streets import street_replay
from navplanner.render.replay.trials import REPLAY
from navplanner.render.text.wording import Wording, script_words
from navplanner.search.algorithms import ALGORITHMS
from navplanner.server.page_places import SUGGESTIONS, offered_places
from navplanner.server.page_plan import MAX_CLOSURES, MAX_CORNERS, MAX_STOPS, Plan
from navplanner.server.page_results import results
from navplanner.server.planners import load_places, load_scenery
from navplanner.server.sending import Body
from navplanner.streets.inputs.vehicle_size import SIZES
from navplanner.streets.planner import PROFILES, Planner
from navplanner.support.languages import LANGUAGES
from navplanner.support.local_time import FIRST_YEAR, LAST_YEAR

STATIC = Path(__file__).with_name("static")
STATE = "plan.js", "plan_minutes.js", "plan_state.js", "page_requests.js"
PANEL = (
    "planner.css",
    "stop_field.js",
    "stop_boxes.js",
    "departure_field.js",
    "size_fields.js",
    "plan_form.js",
    "plan_notices.js",
    "plan_sheet.js",
)
ON_MAP = "plan_map.js", "plan_gestures.js", "closure_tool.js", "replay_dialog.js"
FILES = (*MAP, *REPLAY, *static(*STATE, *PANEL, *ON_MAP, "planner.js", folder=STATIC))
FEW_BANDS, FEW_STOPS = 10, 9


async def page(request: Request) -> Response:
    wording = _wording(request)
    settings = {
        "title": request.app.state.planners.map.original.name,
        "opening": {
            "mode": request.app.state.opening_mode,
            "depart": "now" if request.app.state.planners.modes_with_traffic else "",
        },
        "truck": {name: wording.number(getattr(PROFILES["truck"], field), "g") for name, field in SIZES.items()},
        "years": (FIRST_YEAR, LAST_YEAR),
        "language": wording.language,
        "words": script_words(wording.language),
        "algorithms": {name: algorithm.title for name, algorithm in ALGORITHMS.items()},
        "languages": {code: messages.name for code, messages in LANGUAGES.items()},
        "kinds": wording.road_kinds(),
        "max_stops": MAX_STOPS,
        "max_closures": MAX_CLOSURES,
        "max_corners": MAX_CORNERS,
    }
    return HTMLResponse(Page(FILES, settings).html())


def streets(planner: Planner, plan: Plan) -> Json:
    """On a map too large to send whole, those around `near`."""
    near = np.array([plan.near]) if plan.near else None
    return base_map(planner.scenario, streets_to_draw(planner.scenario, near), plan.wording.language, near)


def places(planner: Planner, plan: Plan) -> Json:
    """`near` is the other stop, or else the middle of the view."""
    found = planner.find(plan.query.get("text", ""), SUGGESTIONS, near=plan.near)
    return {"places": offered_places(found, plan.near, plan.wording)}


def order(planner: Planner, plan: Plan) -> Json:
    """The stops' positions in their best order, between the same two ends."""
    return {"order": planner.trip(plan.requests(planner), round_trip=False, depart=plan.moment(planner)).order}


def replay(planner: Planner, plan: Plan) -> Json:
    origin, *via, destination = plan.requests(planner)
    names = [name for name in plan.query.getlist("algorithm") if choose("algorithm", name, ALGORITHMS)]
    comparison = planner.compare(origin, destination, names or ALGORITHMS, via=via, depart=plan.moment(planner))
    return street_replay(comparison, language=plan.wording.language, units=plan.wording.units)


async def gpx(request: Request) -> Response:
    def track(planner: Planner, plan: Plan) -> Body:
        routes = {str(number): route for number, route in enumerate(plan.routes(planner, plan.requests(planner)))}
        route = choose("route", plan.query.get("choice", "0"), routes)
        text = gpx_text([route], plan.wording.language, plan.wording.units)
        attachment = {"Content-Disposition": 'attachment; filename="route.gpx"'}
        return Body([text.encode()], "application/gpx+xml", attachment)

    return await _reply(request, track, gpx)


def _json_route(answer: Callable[[Planner, Plan], Json]) -> Route:
    def body(planner: Planner, plan: Plan) -> Body:
        return Body([script_json(answer(planner, plan)).encode()], "application/json")

    async def endpoint(request: Request) -> Response:
        try:
            return await _reply(request, body, answer)
        except NavError as error:  # an ordinary outcome of planning, which the page shows
            return Response(script_json({"problem": _wording(request).note(error)}), media_type="application/json")

    return Route(f"/page/{answer.__name__}", endpoint)


def _wording(request: Request) -> Wording:
    """Even a link with a wrong language gets a page, which can say so."""
    language = request.query_params.get("language", "")
    return Wording(language if language in LANGUAGES else "en")


async def _reply(request: Request, body: Callable[[Planner, Plan], Body], question: object) -> Response:
    """`question` is the function that was asked for, which decides the lane and what is loaded first."""
    plan, workers = Plan(request.query_params), request.app.state.workers
    if question is order and len(plan.stops) > FEW_STOPS:
        lane = workers.trips
    else:
        lane = workers.large if question is replay or plan.band_count > FEW_BANDS else workers.page
    looks_up = question is places or plan.has_names()
    extras = [load_scenery] if question is streets else [load_places] if looks_up else []
    return await workers.reply(request.receive, lane, plan.variant, lambda planner: body(planner, plan), *extras)


PAGE_ROUTES = [
    Route("/", page),
    Route("/page/route.gpx", gpx),
    *map(_json_route, (streets, places, results, order, replay)),
]
