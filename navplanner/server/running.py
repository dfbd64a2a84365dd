"""Listen on a port, and run an application under uvicorn until Ctrl-C."""

import errno
import os
import socket
import sys
import threading
from contextlib import suppress
from types import FrameType

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from navplanner.errors import BadInput
from navplanner.server.replies import to_json

MAX_URL_BYTES = 65_535
"""All that httptools can parse."""
GRACE_S = 1.0
GIL_TURN_S = 0.0002


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # TypeError: a name that IDNA cannot encode
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadInput(f"Port {port} is in use. Choose another with --port.") from None
        raise BadInput(f"Cannot listen on {host}, port {port}: {error}") from None


def run(app: ASGIApp, listener: socket.socket) -> None:
    # The event loop lets go of the GIL in every kernel. By default a busy thread would keep it for 5 ms.
    sys.setswitchinterval(GIL_TURN_S)
    config = uvicorn.Config(
        app, http=_BoundedHttp, ws="none", log_level="warning", access_log=False, proxy_headers=False,
        server_header=False,
    )  # fmt: skip
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A thread cannot be interrupted, so work that outlasts the grace is dropped with the process."""
        super().handle_exit(sig, frame)
        deadline = threading.Timer(0 if self.force_exit else GRACE_S, os._exit, [0])
        deadline.daemon = True
        deadline.start()


class _BoundedHttp(HttpToolsProtocol):
    """Refuses an overlong URL as it arrives, and says why."""

    url = b""

    def on_url(self, url: bytes) -> None:
        super().on_url(url)
        if len(self.url) > MAX_URL_BYTES:
            raise OverflowError

    def send_400_response(self, msg: str) -> None:
        if len(self.url) > MAX_URL_BYTES:
            problem = f"A URL may have {MAX_URL_BYTES:,} bytes. Coordinates take less room as polyline6(...)."
            msg = to_json({"code": "TooBig", "message": problem}).decode()
        super().send_400_response(msg)
