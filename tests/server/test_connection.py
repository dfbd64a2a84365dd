"""The bounds that need a real socket. Each test runs uvicorn on loopback, in its own event loop."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import uvicorn
from starlette.responses import PlainTextResponse

from navplanner.server import connection
from navplanner.server.running import listen
from navplanner.server.sending import Body, PacedReply, departure
from tests.server.asgi_client import play, until

REQUEST = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
MORE_THAN_SOCKETS_HOLD = 64_000_000


@asynccontextmanager
async def connected(app):
    """Gives the client's reader and writer, and the server's open connections."""
    config = uvicorn.Config(app, http=connection.BoundedHttp, ws="none", lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    with listen("127.0.0.1", 0) as listener:
        address = listener.getsockname()
        serving = asyncio.create_task(server.serve([listener]))
        reader, writer = await asyncio.open_connection(*address)
        await until(lambda: server.server_state.connections)
        try:
            yield reader, writer, server.server_state.connections
        finally:
            writer.transport.abort()
            server.should_exit = server.force_exit = True
            await serving


def long_answer(held, *, is_in_the_way):
    async def app(scope, receive, send):
        body = Body([bytes(MORE_THAN_SOCKETS_HOLD)], "application/octet-stream")
        await PacedReply(body, held.append, lambda: is_in_the_way)(scope, receive, send)

    return app


async def never_read(held, *, is_in_the_way):
    async with connected(long_answer(held, is_in_the_way=is_in_the_way)) as (_, writer, connections):
        writer.write(REQUEST)
        await until(lambda: not connections and sum(held) == 0)


def test_a_client_that_never_reads_is_dropped_in_the_end(monkeypatch, caplog):
    monkeypatch.setattr(connection, "LONGEST_STALL_S", 0.05)
    held = []
    play(lambda: never_read(held, is_in_the_way=False))
    assert held[0] == MORE_THAN_SOCKETS_HOLD and not caplog.records


def test_one_that_holds_others_up_is_dropped_without_that_wait(monkeypatch, caplog):
    monkeypatch.setattr(connection, "LONGEST_STALL_S", 1e6)
    held = []
    play(lambda: never_read(held, is_in_the_way=True))
    assert held[0] == MORE_THAN_SOCKETS_HOLD and not caplog.records


def test_a_client_that_reads_gets_everything():
    async def scenario():
        async with connected(long_answer([], is_in_the_way=False)) as (reader, writer, connections):
            writer.write(REQUEST)
            assert b"200 OK" in await reader.readuntil(b"\r\n\r\n")
            assert not (await reader.readexactly(MORE_THAN_SOCKETS_HOLD)).strip(b"\0")
            assert connections

    play(scenario)


def test_the_first_of_pipelined_requests_hears_that_its_client_left():
    events = []

    async def app(scope, receive, send):
        events.append("started")
        await departure(receive)
        events.append("left")

    async def scenario():
        async with connected(app) as (_, writer, _):
            writer.write(REQUEST * 3)
            await until(lambda: events)
            writer.close()
            await until(lambda: len(events) > 1)

    play(scenario)
    assert events == ["started", "left"]


def test_pipelined_requests_are_all_answered_but_not_all_read_at_once():
    count, padded = 4000, REQUEST.replace(b"/ ", b"/" + b"x" * 1000 + b" ")
    open_connections, queued = [], []

    async def app(scope, receive, send):
        queued.append(len(open_connections[0].pipeline))
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    async def scenario():
        async with connected(app) as (reader, writer, connections):
            open_connections.extend(connections)
            writer.write(padded * count)
            for _ in range(count):
                assert b"204" in await reader.readuntil(b"\r\n\r\n")

    play(scenario)
    assert max(queued) < count / 4


@pytest.mark.parametrize("request_text", [REQUEST, REQUEST.replace(b"1.1", b"1.0")], ids=["kept open", "closed"])
def test_a_head_and_its_body_arrive_together(request_text):
    writes = []

    async def scenario():
        async with connected(PlainTextResponse("the body")) as (reader, writer, connections):
            (transport,) = (each.transport._transport for each in connections)
            transport.write = lambda data, write=transport.write: (writes.append(data), write(data))
            writer.write(request_text)
            assert [await reader.readuntil(b"the body")] == writes

    play(scenario)


def test_a_client_that_has_closed_its_own_half_gets_an_instant_answer():
    async def scenario():
        async with connected(PlainTextResponse("the body")) as (reader, writer, _):
            writer.write(REQUEST)
            writer.write_eof()
            assert (await reader.read()).endswith(b"the body")

    play(scenario)
