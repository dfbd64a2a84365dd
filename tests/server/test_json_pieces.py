import copy
import json

import numpy as np
import pytest

from navplanner.server.replies import json_pieces, to_json
from navplanner.server.sending import CHUNK_BYTES, Body

LEG = {"steps": [{"name": 'Rue "Grimaldi"'}], "annotation": {"duration": np.array([0.25, 1.75])}}


@pytest.mark.parametrize(
    "content",
    [
        {"code": "Ok"},
        {"code": "Ok", "routes": [], "waypoints": [{"location": (7.4, 43.7)}]},
        {"trips": [{"legs": [LEG, LEG], "geometry": {"coordinates": np.ones((3, 2))}}, {"legs": []}], "code": "Ok"},
        {"durations": [[0.0, None]], "fallback_speed_cells": np.arange(60_002).reshape(-1, 2)},
        {"durations": [[0.0]], "fallback_speed_cells": np.empty((0, 2), int)},
    ],
)
def test_the_pieces_add_up_to_the_whole(content):
    assert b"".join(json_pieces(copy.deepcopy(content))) == to_json(content)


@pytest.mark.parametrize("shape", [(1, 1), (400, 300), (2, 25_000)])
def test_a_table_is_rounded_and_written_in_small_pieces(shape):
    table = np.random.default_rng(0).uniform(0, 999, (shape[0] + 1, shape[1] + 1))[1:, 1:]
    table[0, 0] = np.inf
    pieces = list(json_pieces({"distances": table}))
    rows = json.loads(b"".join(pieces))["distances"]
    assert rows[0][0] is None and max(map(len, pieces)) < CHUNK_BYTES
    rows[0][0] = np.inf
    assert rows == table.round(1).tolist()


@pytest.mark.parametrize("sizes", [[], [5], [CHUNK_BYTES], [CHUNK_BYTES - 1, 2, 3 * CHUNK_BYTES]])
def test_a_body_is_its_pieces_in_chunks(sizes):
    pieces = [np.random.default_rng(size).bytes(size) for size in sizes]
    body = Body(pieces, "text/plain")
    assert b"".join(body.chunks) == b"".join(pieces) and max(map(len, body.chunks)) <= CHUNK_BYTES
    assert body.headers["Content-Length"] == str(sum(sizes))
