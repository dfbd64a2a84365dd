"""Check a fleet's plan against its orders. It shares no code with the planner."""

from collections.abc import Sequence
from typing import NamedTuple


class Order(NamedTuple):
    opens_s: int
    closes_s: int
    service_s: int
    load: int


class Round(NamedTuple):
    """The first stop is the depot, which the vehicles leave at 0."""

    stops: Sequence[Order]
    vehicles: int
    capacity: int


def broken_rules(day: Round, orders: Sequence[Sequence[int]], legs_s: Sequence[Sequence[float]]) -> list[str]:
    """`orders` leave out the depot, and `legs_s` are what each vehicle takes from there and back."""
    broken = ["too many vehicles"] * (len(orders) > day.vehicles)
    visited = [row for order in orders for row in order]
    broken += [f"stop {row} is not visited once" for row in range(1, len(day.stops)) if visited.count(row) != 1]
    for order, seconds in zip(orders, legs_s, strict=True):
        if sum(day.stops[row].load for row in order) > day.capacity:
            broken.append(f"the vehicle to stop {order[0]} is overloaded")
        clock = 0.0
        for row, leg_s in zip([*order, 0], seconds, strict=True):
            stop = day.stops[row]
            clock = max(clock + leg_s, stop.opens_s)
            if clock > stop.closes_s:
                broken.append(f"stop {row} is reached late")
            clock += stop.service_s
    return broken
