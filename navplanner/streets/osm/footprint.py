"""The memory that a map needs, and the refusal of one that cannot fit.

The figures are a little below the least that real maps took, so that one that would fit is never refused.
"""

from contextlib import suppress
from pathlib import Path

from navplanner.errors import BadInput
from navplanner.support.files import FilePath

CUT_IT = "Cut a part out of it with --bbox or --around."
BYTES_PER_POINT, BYTES_PER_COMMON_ROAD, BYTES_PER_TURN = 55, 1_300, 85
COMMON_ROADS = frozenset({"primary", "secondary", "tertiary", "unclassified", "residential", "living_street"})
"""Every mode uses these."""
BYTES_WORTH_A_CHECK = 100_000_000
OWN_GROUPS, ALL_GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
GROUP_LIMITS = {"": "memory.max", "memory": "memory.limit_in_bytes"}
"""By controller, for versions 2 and 1 of Linux's control groups."""


def check_reading(source: FilePath, point_count: int, common_road_count: int) -> None:
    """Before the ways are read: for reading their points, or for preparing the roads that are sure to be used."""
    _require(source, max(BYTES_PER_POINT * point_count, BYTES_PER_COMMON_ROAD * common_road_count))


def check_preparing(source: FilePath, turn_count: int, advice: str = CUT_IT) -> None:
    """Once the streets are known, and before nearly all of the work."""
    _require(source, BYTES_PER_TURN * turn_count, advice)


def _require(source: FilePath, more_bytes: int, advice: str = CUT_IT) -> None:
    if more_bytes < BYTES_WORTH_A_CHECK:
        return
    import psutil

    process = psutil.Process()
    held, mapped, *_ = memory = process.memory_info()
    left_in_groups = [limit - held + memory.shared for limit in _group_limits()]
    free = min([psutil.virtual_memory().available, *left_in_groups]) + psutil.swap_memory().free
    if psutil.LINUX and (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:  # `ulimit -v`
        free = min(free, limit - mapped)
    if more_bytes > free:
        need, there_is = (f"{(held + size) / 1e9:,.2f} GB" for size in (more_bytes, free))
        raise BadInput(f"{source} needs at least {need} of memory, and {there_is} is available. {advice}")


def _group_limits() -> list[int]:
    """Those of a container or a batch job, which kill without a word. psutil sees only the whole machine."""
    limits = []
    for line in OWN_GROUPS.read_text(errors="replace").splitlines() if OWN_GROUPS.exists() else ():
        _, controller, own = line.split(":", 2)
        for group in (Path(own), *Path(own).parents) if controller in GROUP_LIMITS else ():
            with suppress(OSError, ValueError):  # not mounted, or "max"
                file = ALL_GROUPS / controller / group.relative_to("/") / GROUP_LIMITS[controller]
                limits.append(int(file.read_text()))
    return limits
