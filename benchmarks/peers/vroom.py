"""VROOM, on a matrix that it is given."""

import numpy as np
import vroom

from benchmarks.inspector.rounds import Round

BEST_LEVEL = 5


def vroom_orders(day: Round, seconds: np.ndarray) -> list[list[int]]:
    """The stops of each vehicle, without the depot. One thread, as PyVRP has."""
    problem = vroom.Input()
    problem.set_durations_matrix("car", seconds.astype(np.uint32))
    shift = vroom.TimeWindow(0, day.stops[0].closes_s)
    for number in range(day.vehicles):
        problem.add_vehicle(vroom.Vehicle(number, start=0, end=0, capacity=[day.capacity], time_window=shift))
    for row, stop in enumerate(day.stops[1:], 1):
        windows = [vroom.TimeWindow(stop.opens_s, stop.closes_s)]
        problem.add_job(vroom.Job(row, row, default_service=stop.service_s, delivery=[stop.load], time_windows=windows))
    steps = problem.solve(exploration_level=BEST_LEVEL, nb_threads=1).routes
    return [jobs["id"].tolist() for _, jobs in steps[steps["type"] == "job"].groupby("vehicle_id")]
