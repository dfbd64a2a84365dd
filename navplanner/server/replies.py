"""JSON answers, and errors in OSRM's form, with a `code` and a `message`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson
from starlette.requests import Request
from starlette.responses import Response

from navplanner.errors import BadInput, NoPath, OffMap

Json = dict[str, Any]

RETRY_AFTER_S = 5
CLIENT_CLOSED_REQUEST = 499
TABLES = frozenset({"durations", "distances"})
LONG_FIELDS = TABLES | {"routes", "trips", "legs"}
NUMBERS_PER_PIECE = 10_000


class Refusal(BadInput):
    """Bad input that has a code of its own."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Busy(Exception):
    """A sound request that cannot be taken now. It is no NavError, so that nothing takes it for an answer."""


def to_json(content: Any) -> bytes:
    """Takes contiguous NumPy arrays too. Infinity and NaN become null."""
    return orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY)


def json_pieces(content: Any, key: str = "") -> Iterator[bytes]:
    """As `to_json`, but a piece at a time, because no other thread can run while orjson writes.

    An array among TABLES is rounded to 0.1. It empties `content`, so as not to hold it twice.
    """
    if isinstance(content, dict) and not LONG_FIELDS.isdisjoint(content):
        for position, name in enumerate(list(content)):
            yield (b"," if position else b"{") + to_json(name) + b":"
            yield from json_pieces(content.pop(name), name)
        yield b"}"
    elif isinstance(content, list) and content and key in LONG_FIELDS:
        for position in range(len(content)):
            yield b"," if position else b"["
            yield from json_pieces(content[position])
            content[position] = None
        yield b"]"
    elif isinstance(content, np.ndarray) and content.size:
        rows = max(1, NUMBERS_PER_PIECE * len(content) // content.size)
        for start in range(0, len(content), rows):
            block = np.ascontiguousarray(content[start : start + rows])
            yield (b"," if start else b"[") + to_json(block.round(1) if key in TABLES else block)[1:-1]
        yield b"]"
    else:
        yield to_json(content)


class JsonReply(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return to_json(content)


async def error_reply(request: Request, error: Exception) -> Response:
    """The answer to any NavError that a handler lets through."""
    if isinstance(error, Refusal):
        code = error.code
    else:
        code = "NoRoute" if isinstance(error, NoPath) else "NoSegment" if isinstance(error, OffMap) else "InvalidValue"
    return JsonReply({"code": code, "message": str(error)}, 400)


async def busy_reply(request: Request, error: Exception) -> Response:
    message = f"The server is busy. {error}"
    return JsonReply({"code": "Busy", "message": message}, 503, {"Retry-After": str(RETRY_AFTER_S)})


async def cancelled_reply(request: Request, error: Exception) -> Response:
    """Only a log will see it."""
    return Response(status_code=CLIENT_CLOSED_REQUEST)
