"""Prepared data on disk. It is disposable: whatever is wrong with an entry, it is built again."""

import contextlib
import hashlib
import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import platformdirs

from navplanner.errors import BadInput
from navplanner.support.fingerprint import fingerprint, source_is_unchanged
from navplanner.support.records import Record, load_record, store_record

MAX_BYTES = 2 * 1024**3
# Enough for every record of four profiles, so that a sweep over many cannot fill the disk.
SPARED_ENTRIES = 40
ABANDONED_AFTER_S = 600
SUFFIX = ".navplanner-cache"


def cache_folder() -> Path:
    return Path(os.environ.get("NAVPLANNER_CACHE_DIR") or platformdirs.user_cache_dir("navplanner"))


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@contextlib.contextmanager
def unchanged(file: Path, digest: str) -> Iterator[None]:
    """Raise unless what the block reads from `file` is the content with this digest."""

    # The digest alone would miss a file that was swapped for another and then put back.
    def stamp() -> list[tuple[int, int, int]]:
        return [(status.st_ino, status.st_mtime_ns, status.st_ctime_ns) for status in (file.stat(), file.lstat())]

    changed = BadInput(f"{file} has changed since it was opened. Open it again.")
    try:
        before = stamp()
        if file_digest(file) != digest:
            raise changed
        try:
            yield
        finally:
            if stamp() != before:
                raise changed
    except OSError as error:
        raise BadInput(f"{file} can no longer be read: {error.strerror}.") from None


def cached(
    kind: type[Record], digest: str | None, build: Callable[[], Record], *, variant: str = "",
    is_current: Callable[[Record], bool] = lambda _: True,
) -> Record:  # fmt: skip
    """The record stored for the file with this digest, or else a new one, which is stored. None skips the cache.

    A record is a NamedTuple of arrays, built-in values and such NamedTuples.
    `variant` says all that decides its content, besides the map and our code.
    A stored record that `is_current` rejects is replaced.
    """
    if digest is None:
        return build()
    name = hashlib.sha256(f"{kind.__name__} {digest} {variant} {fingerprint()}".encode()).hexdigest()
    family = f"{digest[:16]}{fingerprint()[:8]}"
    path = cache_folder() / f"{family}-{name[:32]}{SUFFIX}"
    with contextlib.suppress(OSError, ValueError):
        if is_current(record := load_record(kind, path)):
            with contextlib.suppress(OSError):
                os.utime(path)
            return record
    record = build()
    with contextlib.suppress(OSError, BadInput):
        if source_is_unchanged():
            path.parent.mkdir(parents=True, exist_ok=True)
            store_record(record, path)
            _evict(path.parent, spared_family=family)
    return record


def _evict(folder: Path, *, spared_family: str) -> None:
    """Drop the entries used longest ago, but not those of the map at hand, and what a killed process left.

    A map that would take most of the room gets room of its own, or the next small one would push it out.
    """
    status = {file: file.stat() for file in folder.glob("*" + SUFFIX)}
    by_last_use = sorted(status, key=lambda file: -status[file].st_mtime)
    spared = [file for file in by_last_use if file.name.startswith(spared_family)][:SPARED_ENTRIES]
    families = defaultdict[str, list[int]](list)
    for file in by_last_use:
        families[file.name.partition("-")[0]].append(status[file].st_size)
    largest = max((sum(sizes[:SPARED_ENTRIES]) for sizes in families.values()), default=0)
    limit = MAX_BYTES + (largest if 2 * largest > MAX_BYTES else 0)
    total = sum(status[file].st_size for file in spared)
    for file in by_last_use:
        if file.name.startswith("."):
            if status[file].st_mtime < time.time() - ABANDONED_AFTER_S:
                file.unlink(missing_ok=True)
        elif file not in spared:
            total += status[file].st_size
            if total > limit:
                file.unlink(missing_ok=True)
