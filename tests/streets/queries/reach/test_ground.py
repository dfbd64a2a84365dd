import numpy as np
import pytest

from navplanner.streets.queries.reach.ground import ground_of, queue_leaves


@pytest.mark.parametrize(("west", "east"), [(-0.002, 0.003), (359.998, 360.003), (170, 360.003), (1, 2)])
def test_the_leaves_under_a_box_are_found_whichever_way_round_the_globe(monaco, west, east):
    ground = ground_of(monaco.scenario.router).record
    boxes, (left, right, bottom, top) = ground.boxes, ground.boxes.bounds.T.astype(float)
    flat = ground._replace(boxes=boxes._replace(bounds=boxes.bounds.astype(float).ravel()))
    lon, lat = boxes.origin_lon, boxes.origin_lat
    places = queue_leaves(flat, lon + west, lat - 0.001, lon + east, lat + 0.002)
    is_across = np.any([(left + turn <= east) & (west <= right + turn) for turn in (0, 360)], axis=0)
    expected = np.flatnonzero(is_across & (bottom <= 0.002) & (top >= -0.001))
    assert ground.queue[places].tolist() == expected[expected >= boxes.inner_count].tolist()
    assert (len(places) > 0) == (west != 1)
