import asyncio
from threading import Event
from types import SimpleNamespace

import pytest

from navplanner.server.app import create_app
from navplanner.server.osrm import endpoint
from tests.server.serving import CASINO, STADIUM, lon_lats

ROUTE = f"/route/v1/driving/{lon_lats(STADIUM, CASINO)}"


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("[::1]:8000", 200), ("other.test", 400), ("127.0.0.1.other.test", 400)],
)
@pytest.mark.parametrize("path", [ROUTE, "/"])
def test_foreign_hosts_are_refused(server, host, status, path):
    assert server.get(path, headers={"Host": host}).status_code == status


def test_other_sites_are_not_let_in_by_default(server):
    assert "access-control-allow-origin" not in server.get(ROUTE, headers={"Origin": "http://other.test"}).headers


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/monaco.osm.pbf", 404, "InvalidUrl"),
        ("/%2e%2e/pyproject.toml", 404, "InvalidUrl"),
        ("/route/v1/..%2f..%2fdata/7,43;7,43", 400, "InvalidValue"),
        ("/match/v1/driving/7,43;7,43", 400, "InvalidService"),
        ("/route/v1/driving/%ff?%ff=%00", 400, "InvalidQuery"),
        (ROUTE + ";7,43" * 14_000, 400, "TooBig"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_wrong_addresses(server, path, status, code):
    reply = server.get(path)
    assert (reply.status_code, reply.json()["code"]) == (status, code)


def test_large_tables_wait_for_each_other_and_nothing_waits_for_them(monaco_file, monkeypatch):
    app, release, started = create_app(monaco_file), Event(), []

    def held_table(planner, query):
        started.append(query)
        assert release.wait(60)
        return {}

    def get(path):
        return endpoint.answer(SimpleNamespace(app=app, scope={"path": path, "query_string": b""}))

    async def scenario():
        tables = [asyncio.create_task(get(f"/table/v1/car/{lon_lats(*[CASINO] * 200)}")) for _ in range(4)]
        while len(started) < 2:
            await asyncio.sleep(0.01)
        replies = [await get(ROUTE), await get(ROUTE.replace("route", "trip"))]
        assert len(started) == 2
        release.set()
        return replies + await asyncio.gather(*tables)

    monkeypatch.setitem(endpoint.ANSWERERS, "table", held_table)
    assert [reply.status_code for reply in asyncio.run(scenario())] == [200] * 6
