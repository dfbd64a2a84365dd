"""Answer a request: a plain route at once, and longer work in a thread."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from navplanner.server.osrm.query import SERVICES, URL, Query, read_query
from navplanner.server.osrm.services import answer_query
from navplanner.server.planners import Variant
from navplanner.server.replies import JsonReply, Refusal, error_reply, json_pieces
from navplanner.server.sending import Body
from navplanner.server.workers import Lane, Workers
from navplanner.streets.planner import Planner

FEW_STOPS, FEW_TRIP_STOPS, FEW_TABLE_POINTS, FEW_CELLS = 50, 9, 1000, 40_000


async def answer(request: Request) -> Response:
    scope = request.scope
    query = read_query(scope["path"], scope["query_string"].decode("latin-1"))
    state, variant = request.app.state, Variant(query.mode, frozenset(query.listed("exclude")))
    if _is_instant(query) and (planner := state.planners.ready(variant)):
        return JsonReply(answer_query(planner, query))

    def body(planner: Planner) -> Body:
        return Body(json_pieces(answer_query(planner, query)), JsonReply.media_type)

    return await state.workers.reply(request.receive, _lane(state.workers, query), variant, body)


async def not_found(request: Request, error: Exception) -> Response:
    if URL.fullmatch(request.scope["path"]):
        problem = f"There is no such service. Choose from: {', '.join(SERVICES)}."
        return await error_reply(request, Refusal("InvalidService", problem))
    return JsonReply({"code": "InvalidUrl", "message": "There is nothing at this address."}, 404)


def _is_instant(query: Query) -> bool:
    """Whether the answer takes less time than handing it to a thread would."""
    if query.service == "route":
        return len(query.points) == 2 and not query.alternatives()
    return query.service == "nearest" and query.options["number"] == "1"


def _lane(workers: Workers, query: Query) -> Lane:
    count = len(query.points)
    if query.service == "trip":
        return workers.small if count <= FEW_TRIP_STOPS else workers.trips
    if query.service == "table":
        cells = len(query.indices("sources")) * len(query.indices("destinations"))
        return workers.small if count <= FEW_TABLE_POINTS and cells <= FEW_CELLS else workers.large
    return workers.small if count <= FEW_STOPS else workers.large


OSRM_ROUTES = [Route(f"/{service}/{{rest:path}}", answer) for service in SERVICES]
