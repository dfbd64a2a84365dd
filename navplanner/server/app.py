"""The web application: OSRM's HTTP API, and the page."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.routing import BaseRoute

from navplanner.errors import NavError
from navplanner.runtime.files import FilePath
from navplanner.server.osrm.endpoint import OSRM_ROUTES, not_found
from navplanner.server.page import PAGE_ROUTES
from navplanner.server.planners import Planners
from navplanner.server.replies import error_reply

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
LARGE_REQUESTS_AT_ONCE = 2
"""The rest wait their turn, which bounds the memory."""


def create_app(
    map_file: FilePath, *, allowed_hosts: Sequence[str] = LOOPBACK_HOSTS, allowed_origins: Sequence[str] = ()
) -> Starlette:
    """A handler gets its planner from `request.app.state.planners`, and may raise any NavError."""
    routes: list[BaseRoute] = [*OSRM_ROUTES, *PAGE_ROUTES]
    app = Starlette(routes=routes, exception_handlers={NavError: error_reply, 404: not_found})
    app.state.planners = Planners(Path(map_file))
    app.state.large_requests = asyncio.Semaphore(LARGE_REQUESTS_AT_ONCE)
    if allowed_origins:
        app.add_middleware(CORSMiddleware, allow_origins=allowed_origins)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=allowed_hosts, www_redirect=False)
    return app
