"""Prepared data on disk. It is disposable: whatever is wrong with an entry, it is built again.

An entry is one file: arrays that are memory-mapped in place, then a JSON index and a checksum.
"""

import contextlib
import hashlib
import json
import mmap
import os
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
import platformdirs

from navplanner.errors import BadInput
from navplanner.runtime.files import replacing
from navplanner.runtime.fingerprint import fingerprint

Record = TypeVar("Record", bound=tuple[Any, ...])

MAX_BYTES = 2 * 1024**3
ABANDONED_AFTER_S = 600
SUFFIX = ".navplanner-cache"
ALIGNMENT = 64


def cache_folder() -> Path:
    return Path(os.environ.get("NAVPLANNER_CACHE_DIR") or platformdirs.user_cache_dir("navplanner"))


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def cached(kind: type[Record], key: str | None, build: Callable[[], Record], *, built_by: str) -> Record:
    """The record stored under `key`, or else a new one, which is stored. A key of None skips the cache.

    A record is a NamedTuple of arrays, JSON values and such NamedTuples.
    `built_by` names the module whose code decides its content.
    """
    if key is None:
        return build()
    name = hashlib.sha256(f"{kind.__name__} {key} {fingerprint(built_by)}".encode()).hexdigest()[:32]
    path = cache_folder() / (name + SUFFIX)
    with contextlib.suppress(OSError, ValueError):
        return _load(kind, path)
    record = build()
    with contextlib.suppress(OSError, BadInput):
        path.parent.mkdir(parents=True, exist_ok=True)
        _store(record, path)
        _evict(keep=path)
    return record


def _checksum_seed(path: Path) -> int:
    # An intact entry under another entry's name must fail too.
    return zlib.crc32(path.name.encode())


def _store(record: tuple[Any, ...], path: Path) -> None:
    chunks: list[Any] = []

    def describe(value: Any) -> Any:
        if hasattr(value, "_fields"):
            return [describe(field) for field in value]
        if not isinstance(value, np.ndarray):
            return {"value": value}
        start = sum(map(len, chunks))
        chunks.extend([value.reshape(-1).view(np.uint8), bytes(-value.nbytes % ALIGNMENT)])
        return {"dtype": value.dtype.str, "shape": value.shape, "start": start}

    index = json.dumps(describe(record)).encode()
    chunks += [index, len(index).to_bytes(8)]
    checksum = _checksum_seed(path)
    with replacing(path) as scratch, scratch.open("wb") as stream:
        for chunk in chunks:
            stream.write(chunk)
            checksum = zlib.crc32(chunk, checksum)
        stream.write(checksum.to_bytes(4))


def _load(kind: type[Record], path: Path) -> Record:
    with path.open("rb") as stream:
        # Copy-on-write keeps the arrays writable in Numba's eyes, so kernels need no second compilation.
        data = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY))
    if len(data) < 12 or zlib.crc32(data[:-4], _checksum_seed(path)) != int.from_bytes(data[-4:]):
        raise ValueError("damaged cache entry")
    with contextlib.suppress(OSError):
        path.touch()

    def rebuild(annotation: Any, entry: Any) -> Any:
        if isinstance(entry, list):
            return annotation(*map(rebuild, get_type_hints(annotation).values(), entry))
        if "value" in entry:
            return entry["value"]
        return np.ndarray(entry["shape"], entry["dtype"], data, entry["start"])

    return rebuild(kind, json.loads(bytes(data[-12 - int.from_bytes(data[-12:-4]) : -12])))


def _evict(keep: Path) -> None:
    """Drop the entries used longest ago, and scratch files that a killed process left."""
    entries = sorted(((file.stat(), file) for file in keep.parent.glob("*" + SUFFIX)), key=lambda e: -e[0].st_mtime)
    total = 0
    for status, file in entries:
        total += status.st_size
        abandoned = file.name.startswith(".") and status.st_mtime < time.time() - ABANDONED_AFTER_S
        if file != keep and (abandoned or total > MAX_BYTES):
            file.unlink(missing_ok=True)
