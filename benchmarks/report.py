"""Rows of results, as Markdown."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from tabulate import tabulate

from benchmarks.timing import US


class Check(NamedTuple):
    text: str
    passed: bool = True


class Row(NamedTuple):
    work: str
    ours_s: float
    peer: str
    peer_s: float
    check: Check


def rows_for(work: str, seconds: Mapping[str, float], check: Check) -> Iterator[Row]:
    """One for each peer."""
    return (Row(work, seconds[US], peer, peer_s, check) for peer, peer_s in seconds.items() if peer != US)


def same_costs(ours: ArrayLike, *peers: ArrayLike, tolerance: float = 1e-9) -> Check:
    equal = np.all([np.isclose(ours, theirs, rtol=tolerance, atol=0) for theirs in peers], axis=0)
    return Check(f"{equal.sum()} of {equal.size} costs equal", equal.all())


def median_ratio(ours: ArrayLike, theirs: ArrayLike) -> float:
    """Leaves out the trips that go nowhere, or that either engine cannot make."""
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = np.divide(ours, theirs)
    return float(np.median(ratios[np.isfinite(ratios) & (ratios > 0)]))


def table(title: str, rows: Iterable[Row]) -> str:
    cells = [
        (work, _time(ours_s), peer, _time(peer_s), f"{peer_s / ours_s:.2f}x", "FAILED: " * (not passed) + text)
        for work, ours_s, peer, peer_s, (text, passed) in rows
    ]
    headers = ("Work", US, "Peer", "Peer's time", "Ratio", "Check")
    alignment = ("left", "right", "left", "right", "right", "left")
    return f"### {title}\n\n{tabulate(cells, headers, tablefmt='pipe', colalign=alignment)}\n"


def _time(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.9995e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"
