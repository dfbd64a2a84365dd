"""The planners of the one map that is served."""

import asyncio
from pathlib import Path

from starlette.concurrency import run_in_threadpool

from navplanner.errors import choose
from navplanner.streets.planner import Planner
from navplanner.streets.profiles import PROFILES


class Planners:
    """One for each mode, prepared on first use. Meanwhile the modes that are ready go on answering."""

    def __init__(self, map_file: Path) -> None:
        self.map_file = map_file
        self._ready: dict[str, Planner] = {}
        self._preparing = asyncio.Lock()

    async def get(self, mode: str) -> Planner:
        """`mode` is "car", "bike" or "foot"."""
        if mode not in self._ready:
            choose("mode", mode, PROFILES)
            async with self._preparing:
                await run_in_threadpool(self.prepare, mode)
        return self._ready[mode]

    def prepare(self, mode: str) -> None:
        if mode not in self._ready:
            self._ready[mode] = Planner.open(self.map_file, mode)
