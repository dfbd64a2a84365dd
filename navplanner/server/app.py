"""The web application: OSRM's HTTP API, and the page."""

from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from navplanner.errors import NavError
from navplanner.server.osrm_routes import OSRM_ROUTES, not_found
from navplanner.server.page import PAGE_ROUTES
from navplanner.server.planners import Planners
from navplanner.server.replies import Busy, busy_reply, cancelled_reply, error_reply
from navplanner.server.workers import Workers
from navplanner.streets.planner import choose_profile
from navplanner.streets.terrain.tiles import Elevation
from navplanner.streets.traffic.table import Traffic
from navplanner.support.files import FilePath
from navplanner.support.threads import Cancelled

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")


def create_app(
    map_file: FilePath,
    *,
    mode: str = "car",
    elevation: Elevation | None = None,
    traffic: Traffic | FilePath | None = None,
    allowed_hosts: Sequence[str] = LOOPBACK_HOSTS,
    allowed_origins: Sequence[str] = (),
) -> Starlette:
    """It answers for the map as it is now, and its page opens on `mode`.

    `traffic` is for the page's plans that have a departure, in the modes that it serves.

    Handlers work through `app.state.workers`, and may raise any NavError.
    """
    opening_mode = choose_profile(mode).name
    app = Starlette(
        routes=[*OSRM_ROUTES, *PAGE_ROUTES],
        exception_handlers={NavError: error_reply, Busy: busy_reply, Cancelled: cancelled_reply, 404: not_found},
    )
    app.state.opening_mode = opening_mode
    app.state.planners = Planners(map_file, elevation, traffic)
    app.state.workers = Workers(app.state.planners)
    if allowed_origins:
        app.add_middleware(CORSMiddleware, allow_origins=allowed_origins, expose_headers=["Retry-After"])
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=allowed_hosts, www_redirect=False)
    return app
