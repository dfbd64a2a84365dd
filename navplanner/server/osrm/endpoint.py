"""Answer a request: a plain route at once, and longer work in a thread."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from navplanner.server.osrm import services
from navplanner.server.osrm.query import SERVICES, URL, Query, read_query
from navplanner.server.replies import JsonReply, Refusal, error_reply
from navplanner.streets.planner import Planner

ANSWERERS = {"route": services.route, "table": services.table, "nearest": services.nearest, "trip": services.trip}
FEW_POINTS = 50


async def answer(request: Request) -> Response:
    scope = request.scope
    query = read_query(scope["path"], scope["query_string"].decode("latin-1"))
    state = request.app.state
    planner = await state.planners.get(query.mode, frozenset(query.listed("exclude")))
    if _is_instant(query):
        return _reply(planner, query)
    if len(query.points) <= FEW_POINTS and len(scope["query_string"]) <= 10 * FEW_POINTS:
        return await run_in_threadpool(_reply, planner, query)
    async with state.large_requests:
        return await run_in_threadpool(_reply, planner, query)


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


def _reply(planner: Planner, query: Query) -> Response:
    return JsonReply({"code": "Ok", **ANSWERERS[query.service](planner, query)})


OSRM_ROUTES = [Route(f"/{service}/{{rest:path}}", answer) for service in SERVICES]
