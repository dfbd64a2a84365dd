"""Bounds on work, memory and waiting. The tests hold work up with events, and time nothing."""

import asyncio
import gc
import threading
import weakref
from itertools import combinations

import pytest

from navplanner.server import osrm_routes, planners, sending, workers
from navplanner.server.app import create_app
from navplanner.streets.inputs.changes import KINDS
from navplanner.streets.planner import Planner
from navplanner.support.threads import Cancelled, stop_if_cancelled
from tests.server.asgi_client import Client, play, until
from tests.server.serving import CASINO, HILL, STADIUM, lon_lats

ROUTE = f"/route/v1/car/{lon_lats(STADIUM, CASINO)}"
SMALL_TRIP = f"/trip/v1/car/{lon_lats(STADIUM, CASINO, HILL)}"
LARGE_TRIP = f"/trip/v1/car/{lon_lats(*[STADIUM, CASINO, HILL] * 4)}"
LARGE_TABLE = f"/table/v1/car/{lon_lats(*[STADIUM, CASINO] * 250)}"
PLAN = "/page/results?stop={},{}&stop={},{}".format(*STADIUM, *CASINO)
EXCLUSIONS = [f"{ROUTE}?exclude={','.join(kinds)}" for size in (1, 2, 3) for kinds in combinations(KINDS, size)]


def closing(number):
    return f"{PLAN}&closed=43.75,7.43;43.75,7.4301;43.7501{number:02},7.43"


@pytest.fixture
def app(monaco_file):
    app = create_app(monaco_file)
    app.state.planners.prepare("car")
    return app


class Held:
    """Stands in for a service. It works, checking for cancellation, until it is released."""

    def __init__(self):
        self.release, self.started, self.cancelled, self.threads = threading.Event(), 0, [], set()

    def __call__(self, planner, query):
        self.started += 1
        self.threads.add(threading.current_thread())
        try:
            while not self.release.wait(0.002):
                stop_if_cancelled()
        except Cancelled:
            self.cancelled.append(query)
            raise
        return {}

    def take_over(self, service, monkeypatch):
        others = osrm_routes.answer_query

        def answer_query(planner, query):
            return {"code": "Ok", **self(planner, query)} if query.service == service else others(planner, query)

        monkeypatch.setattr(osrm_routes, "answer_query", answer_query)


@pytest.fixture
def held(monkeypatch):
    held = Held()
    held.take_over("table", monkeypatch)
    yield held
    held.release.set()


async def codes(clients):
    return [(await client.json())["code"] for client in clients]


def test_large_tables_wait_for_each_other_and_nothing_waits_for_them(app, held):
    async def scenario():
        tables = [Client(app, LARGE_TABLE) for _ in range(50)]
        await until(lambda: held.started == 2)
        others = [Client(app, address) for address in (ROUTE, SMALL_TRIP, LARGE_TRIP, EXCLUSIONS[0])]
        assert await codes(others) == ["Ok"] * 4
        assert (await Client(app, PLAN).json())["problems"] == []
        assert held.started == 2
        held.release.set()
        assert await codes(tables) == ["Ok"] * 50
        assert len(held.threads) == 2

    play(scenario)


def test_long_trips_run_one_at_a_time(app, held, monkeypatch):
    held.take_over("trip", monkeypatch)

    async def scenario():
        trips = [Client(app, LARGE_TRIP) for _ in range(45)]
        await until(lambda: len(app.state.workers.trips.waiting) == 44)
        assert await codes([Client(app, ROUTE)]) == ["Ok"]
        held.release.set()
        assert await codes(trips) == ["Ok"] * 45
        assert len(held.threads) == 1

    play(scenario)


def test_a_full_queue_refuses_at_once_and_recovers(app, held):
    large = app.state.workers.large
    large.most_waiting = 3

    async def scenario():
        taken = [Client(app, LARGE_TABLE) for _ in range(5)]
        await until(lambda: len(large.waiting) == 3)
        for refused in (Client(app, LARGE_TABLE), Client(app, PLAN.replace("results", "replay"))):
            assert await codes([refused]) == ["Busy"]
            assert (refused.status, refused.headers[b"retry-after"]) == (503, b"5")
        held.release.set()
        assert await codes(taken) + await codes([Client(app, LARGE_TABLE)]) == ["Ok"] * 6

    play(scenario)


def test_waiting_has_an_end_but_running_work_may_finish(app, held, monkeypatch):
    monkeypatch.setattr(workers, "LONGEST_WAIT_S", 0.01)

    async def scenario():
        *running, late = [Client(app, LARGE_TABLE) for _ in range(3)]
        assert await codes([late]) == ["Busy"]
        held.release.set()
        assert await codes(running) == ["Ok"] * 2 and held.started == 2

    play(scenario)


@pytest.mark.parametrize("leave", [Client.leave, lambda client: client.task.cancel()], ids=["told", "cancelled"])
def test_work_for_a_client_that_left_stops_or_never_starts(app, held, leave):
    large = app.state.workers.large

    async def scenario():
        clients = [Client(app, LARGE_TABLE) for _ in range(10)]
        await until(lambda: held.started == 2 and len(large.waiting) == 8)
        for client in clients:
            leave(client)
        await until(lambda: len(held.cancelled) == 2 and large.running == 0)
        assert held.started == 2 and not large.waiting
        held.release.set()
        assert await codes([Client(app, LARGE_TABLE)]) == ["Ok"]

    play(scenario)


def test_a_mode_is_prepared_to_the_end_and_once_while_others_answer(app, monkeypatch):
    held, real_open = Held(), Planner.open
    monkeypatch.setattr(Planner, "open", lambda *given, **named: held(None, None) or real_open(*given, **named))

    async def scenario():
        first, *others = [Client(app, ROUTE.replace("car", "bike")) for _ in range(5)]
        await until(lambda: held.started)
        first.leave()
        assert await codes([Client(app, SMALL_TRIP), Client(app, EXCLUSIONS[0])]) == ["Ok"] * 2
        held.release.set()
        assert await codes(others) == ["Ok"] * 4
        assert (held.started, held.cancelled) == (1, [])

    play(scenario)


def test_unread_answers_are_bounded_and_make_way_for_a_reader(app, monkeypatch):
    monkeypatch.setattr(workers, "MOST_UNSENT_BYTES", 1_000_000)
    large = app.state.workers.large

    async def scenario():
        await (reader := Client(app, LARGE_TABLE)).task
        size = len(reader.body)
        assert size > workers.MOST_UNSENT_BYTES
        with monkeypatch.context() as patch:
            patch.setattr(sending, "PATIENCE_S", 0.05)
            idlers, most = [Client(app, LARGE_TABLE, reads=False) for _ in range(12)], 0
            last = Client(app, LARGE_TABLE)
            while not last.task.done():
                most = max(most, large.unsent_bytes)
                await asyncio.sleep(0)
        assert last.body == reader.body
        assert size <= most <= large.threads * size
        assert sum(idler.task.done() for idler in idlers) >= 12 - large.threads
        for idler in idlers:
            idler.leave()
            await idler.task
        assert large.unsent_bytes == 0

    play(scenario)


def test_a_slow_reader_that_is_in_nobodys_way_gets_all_of_its_answer(app, monkeypatch):
    monkeypatch.setattr(workers, "MOST_UNSENT_BYTES", 1)
    monkeypatch.setattr(sending, "PATIENCE_S", 0.001)

    async def scenario():
        slow = Client(app, LARGE_TABLE, reads=False)
        await until(lambda: slow.status)
        await asyncio.sleep(50 * sending.PATIENCE_S)
        assert await codes([Client(app, SMALL_TRIP)]) == ["Ok"]
        slow.reading.set()
        assert len((await slow.json())["durations"]) == 500

    play(scenario)


@pytest.mark.parametrize(
    ("addresses", "remembered"),
    [
        ([closing(number) for number in range(24)], planners.REMEMBERED_AREAS),
        ([closing(number).replace("results", "replay") for number in range(12)], planners.REMEMBERED_AREAS),
        (EXCLUSIONS, planners.REMEMBERED_EXCLUSIONS),
        ([address.replace("7.4282", "9.0000") for address in EXCLUSIONS], planners.REMEMBERED_EXCLUSIONS),
    ],
    ids=["areas", "replays", "exclusions", "errors"],
)
def test_a_burst_of_closures_keeps_few_planners_alive(app, monkeypatch, addresses, remembered):
    alive, counts, real_avoiding = weakref.WeakSet(), [], Planner.avoiding

    def avoiding(*arguments, **options):
        alive.add(planner := real_avoiding(*arguments, **options))
        counts.append(len(alive))
        return planner

    async def scenario():
        for client in [Client(app, address) for address in addresses]:
            answer = await client.json()
            assert client.status != 503 and not (answer.get("problem") or answer.get("problems"))

    monkeypatch.setattr(Planner, "avoiding", avoiding)
    gc.disable()  # memory that waits for the collector is not bounded
    try:
        play(scenario)
    finally:
        gc.enable()
    assert len(counts) == len(addresses)
    assert max(counts) <= remembered + 2


def test_requests_under_one_closure_share_its_planner(app, monkeypatch):
    made, real_avoiding = [], Planner.avoiding
    monkeypatch.setattr(Planner, "avoiding", lambda *a, **options: made.append(options) or real_avoiding(*a, **options))

    async def scenario():
        for client in [Client(app, address) for address in [EXCLUSIONS[0], closing(1)] * 10]:
            await client.json()
            assert client.status == 200

    play(scenario)
    assert len(made) == 2
