from threading import Event

import numpy as np
import pytest

from navplanner.streets.queries.trips import order
from navplanner.support.threads import CORES, Cancelled, cancelled_by, share_out, stop_if_cancelled


def test_shared_work_stops_between_tasks():
    event, done = Event(), []

    def work(task):
        done.append(task)
        event.set()

    with cancelled_by(event), pytest.raises(Cancelled):
        share_out(work, range(1000))
    assert 1 <= len(done) <= CORES


def test_work_can_be_shielded_and_the_cancellation_ends_with_its_block():
    event, done = Event(), []
    event.set()
    with cancelled_by(event):
        with cancelled_by(None):
            share_out(done.append, range(5))
        with pytest.raises(Cancelled):
            stop_if_cancelled()
    share_out(done.append, range(5, 10))
    assert sorted(done) == [*range(10)]


def test_a_cancelled_matrix_stops_early_and_leaves_the_planner_sound(monaco):
    points, event, heard = np.tile([(43.7271, 7.4162), (43.7394, 7.4282)], (200 * CORES, 1)), Event(), []

    def hear(fraction):
        heard.append(fraction)
        event.set()

    with cancelled_by(event), pytest.raises(Cancelled):
        monaco.matrix(points, points[:2], progress=hear)
    assert max(heard) < 1
    assert monaco.matrix(points[:2]).duration_s[0, 1] == pytest.approx(monaco.route(*points[:2]).duration_s)


def test_the_trip_solver_stops_in_the_round_in_which_it_is_cancelled(monkeypatch):
    event, rounds = Event(), []

    def count_round():
        rounds.append(1)
        if len(rounds) == 3:
            event.set()
        stop_if_cancelled()

    monkeypatch.setattr(order, "stop_if_cancelled", count_round)
    with cancelled_by(event), pytest.raises(Cancelled):
        order.best_order(np.random.default_rng(0).random((200, 200)) * (1 - np.eye(200)))
    assert len(rounds) == 3
