"""uvicorn's HTTP connection, with a bound on what one client can make it hold, and fewer writes."""

import asyncio
from collections.abc import Sized
from typing import Any, cast
from weakref import WeakSet

from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from navplanner.server.replies import to_json
from navplanner.server.sending import HANG_UP

MAX_URL_BYTES = 65_535
"""All that httptools can parse."""
LONGEST_STALL_S = 60.0
MOST_PIPELINED = 16


class BoundedHttp(HttpToolsProtocol):
    url = b""
    _stall: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._writes = _GatheredWrites(transport, self.loop)
        self.transport = cast(asyncio.Transport, self._writes)
        self.flow = _PipelineFlow(transport, self.pipeline)
        # Closing would wait for the client to read what is buffered.
        self.app_state = {**self.app_state, HANG_UP: transport.abort}
        self._earlier: WeakSet[RequestResponseCycle] = WeakSet()

    def connection_lost(self, exc: Exception | None) -> None:
        """Of pipelined requests, uvicorn tells only the last that the client has left."""
        self._end_stall()
        for cycle in self._earlier:
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    def eof_received(self) -> None:
        """The transport closes next, but a client that has only finished asking still reads."""
        self._writes.flush()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = self.loop.call_later(LONGEST_STALL_S, self.transport.abort)

    def resume_writing(self) -> None:
        self._end_stall()
        super().resume_writing()

    def on_url(self, url: bytes) -> None:
        """Refuses an overlong URL as it arrives."""
        if self.cycle and not self.cycle.response_complete:
            self._earlier.add(self.cycle)
        super().on_url(url)
        if len(self.url) > MAX_URL_BYTES:
            raise OverflowError

    def send_400_response(self, msg: str) -> None:
        if len(self.url) > MAX_URL_BYTES:
            problem = f"A URL may have {MAX_URL_BYTES:,} bytes. Coordinates take less room as polyline6(...)."
            msg = to_json({"code": "TooBig", "message": problem}).decode()
        super().send_400_response(msg)

    def _end_stall(self) -> None:
        if self._stall:
            self._stall.cancel()


class _GatheredWrites:
    """A transport that writes once in each turn of the loop.

    uvicorn writes a head and a body apart, and each write wakes the client, which takes about as long as a route.
    """

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport, self._loop, self.is_closing = transport, loop, transport.is_closing
        self._held: list[bytes] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._held:
            self._loop.call_soon(self.flush)
        self._held.append(data)

    def close(self) -> None:
        self.flush()
        self._transport.close()

    def flush(self) -> None:
        held, self._held = self._held, []
        if held and not self.is_closing():
            self._transport.write(b"".join(held))


class _PipelineFlow(FlowControl):
    """uvicorn reads on after each answer, so a client that asks faster than it is answered would fill the memory."""

    def __init__(self, transport: asyncio.Transport, pipeline: Sized) -> None:
        super().__init__(transport)
        self._pipeline = pipeline

    def resume_reading(self) -> None:
        if len(self._pipeline) <= MOST_PIPELINED:
            super().resume_reading()
