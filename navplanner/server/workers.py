"""All the work that is too long for the event loop. Each kind has a lane, so that none holds up another."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from starlette.responses import Response
from starlette.types import Receive

from navplanner.server.planners import Extra, Planners, Variant
from navplanner.server.replies import Busy
from navplanner.server.sending import Body, PacedReply, departure
from navplanner.streets.planner import Planner, choose_profile
from navplanner.support.threads import CORES, Cancelled, cancelled_by, stop_if_cancelled

Value = TypeVar("Value")

LONGEST_WAIT_S = 60.0
MOST_UNSENT_BYTES = 128_000_000


class Lane:
    """A queue of one kind of work, with a bound on its threads, its length, its waiting and its unsent answers.

    First come, first served. The threads are its own and last, because each keeps workspaces the size of the map.
    Only the event loop calls it.
    """

    def __init__(self, *, threads: int, most_waiting: int) -> None:
        self.threads, self.most_waiting = threads, most_waiting
        self.running = self.unsent_bytes = 0
        self.waiting: deque[asyncio.Future[None]] = deque()
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="navplanner-lane")

    async def reply(self, receive: Receive, work: Callable[[], Body]) -> Response:
        return PacedReply(await self.run(receive, work), self._count_unsent, self._waits_for_readers)

    async def run(self, receive: Receive, work: Callable[[], Value]) -> Value:
        """Raises Busy, or Cancelled if the client leaves."""
        if len(self.waiting) >= self.most_waiting:
            raise Busy(f"{self.most_waiting:,} requests of this kind are waiting already.")
        loop, unwanted = asyncio.get_running_loop(), threading.Event()
        leaving = loop.create_task(departure(receive))
        leaving.add_done_callback(lambda _: unwanted.set())
        self.waiting.append(turn := loop.create_future())
        try:
            self._admit()
            if not turn.done():
                await asyncio.wait([turn, leaving], timeout=LONGEST_WAIT_S, return_when=asyncio.FIRST_COMPLETED)
            if leaving.done():
                raise Cancelled
            if not turn.done():
                raise Busy(f"This request waited {LONGEST_WAIT_S:g} s for its turn.")
            return await loop.run_in_executor(self._pool, _unless, unwanted, work)
        finally:
            leaving.cancel()
            with suppress(ValueError):
                self.waiting.remove(turn)
            if turn.done():
                loop.call_soon(self._finish)  # by then, the answer is counted as unsent

    def _finish(self) -> None:
        self.running -= 1
        self._admit()

    def _count_unsent(self, change: int) -> None:
        self.unsent_bytes += change
        self._admit()

    def _waits_for_readers(self) -> bool:
        return bool(self.waiting) and self.unsent_bytes >= MOST_UNSENT_BYTES

    def _admit(self) -> None:
        while self.waiting and self.running < self.threads and not self._waits_for_readers():
            self.running += 1
            self.waiting.popleft().set_result(None)


def _unless(unwanted: threading.Event, work: Callable[[], Value]) -> Value:
    with cancelled_by(unwanted):
        stop_if_cancelled()
        return work()


class Workers:
    def __init__(self, planners: Planners) -> None:
        self._planners = planners
        self.small = Lane(threads=min(max(CORES, 2), 8), most_waiting=1000)
        self.page = Lane(threads=2, most_waiting=200)
        self.large = Lane(threads=2, most_waiting=200)
        self.trips = Lane(threads=1, most_waiting=200)
        self.closures = Lane(threads=1, most_waiting=200)
        self.preparing = Lane(threads=1, most_waiting=1000)

    async def reply(
        self, receive: Receive, lane: Lane, variant: Variant, answer: Callable[[Planner], Body], *extras: Extra
    ) -> Response:
        """`extras` load what the answer needs besides the streets."""
        planners = self._planners
        extras += (planners.load_departures,) * variant.departs
        if not planners.is_prepared(variant.mode, *extras):
            choose_profile(variant.mode)
            await self.preparing.run(receive, lambda: planners.prepare(variant.mode, *extras))
        if lane in (self.small, self.page) and not planners.ready(variant):
            lane = self.closures
        # The planner is fetched in the thread. Were it held while waiting, a queue could keep any number alive.
        return await lane.reply(receive, lambda: answer(planners.get(variant)))
