"""Listen on a port, and run an application under uvicorn until Ctrl-C."""

import errno
import gc
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import uvicorn
from starlette.types import ASGIApp

from navplanner.errors import BadInput
from navplanner.server.connection import BoundedHttp

GRACE_S = 1.0
GIL_TURN_S = 0.0002


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # TypeError: a name that IDNA cannot encode
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadInput(f"Port {port} is in use. Choose another with --port.") from None
        raise BadInput(f"Cannot listen on {host}, port {port}: {error}") from None


def run(app: ASGIApp, listener: socket.socket, *, tidy_up: Callable[[], None]) -> None:
    """`tidy_up` removes what unfinished work would leave behind."""
    # The event loop lets go of the GIL in every kernel. By default a busy thread would keep it for 5 ms.
    sys.setswitchinterval(GIL_TURN_S)
    # A full collection stops every thread, and would spend most of its time on the objects of Numba's compiler.
    gc.freeze()
    config = uvicorn.Config(
        app, http=BoundedHttp, ws="none", log_level="warning", access_log=False, proxy_headers=False,
        server_header=False,
    )  # fmt: skip

    def drop_work() -> None:
        tidy_up()
        os._exit(0)

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            """A thread cannot be interrupted, so work that outlasts the grace is dropped with the process."""
            super().handle_exit(sig, frame)
            deadline = threading.Timer(0 if self.force_exit else GRACE_S, drop_work)
            deadline.daemon = True
            deadline.start()

    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
