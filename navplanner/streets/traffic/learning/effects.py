"""How much slower each class of road, area, way and junction is than the week's curve says.

A window's time is the sum of its runs, waits and turns, and each of those is a product of effects. The fit is a
quasi-Poisson regression, which keeps sums of times right. Each effect has a normal prior around none, so a street
that few tracks saw stays near its class and area.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse

from navplanner.streets.traffic.learning.passages import Passages
from navplanner.streets.traffic.learning.week import CLOCK, KIND_OF_DAY
from navplanner.streets.traffic.rules import Rules, new_rules
from navplanner.streets.traffic.sites import Sites
from navplanner.support.arrays import Floats
from navplanner.support.threads import stop_if_cancelled

RUNS, WAITS, BOTH = ("slowdown",), ("delay_slowdown",), ("slowdown", "delay_slowdown")


class Term(NamedTuple):
    """An effect for each combination of `keys`, on the `quantities`, with this prior spread of its logarithm."""

    keys: tuple[str, ...]
    quantities: tuple[str, ...]
    spread: float
    zoom: int = 0


TERMS = (
    Term((), RUNS, 1.0),
    Term(("junction",), WAITS, 1.0),
    Term(("highway",), RUNS, 0.25),
    Term(("highway",), WAITS, 0.3),
    *(Term(("tile",), BOTH, 0.07, zoom) for zoom in (12, 13, 14, 15, 16)),
    Term(("highway", "tile"), RUNS, 0.1, 13),
    Term(("way",), RUNS, 0.15),
    Term(("way", "direction"), RUNS, 0.15),
    Term(("node",), WAITS, 0.6),
    Term(("way", "direction", "node"), WAITS, 0.6),
    Term(("highway", "period"), BOTH, 0.1),
    Term(("tile", "period"), BOTH, 0.1, 14),
    Term(("way", "direction", "period"), BOTH, 0.2),
)
PERIOD_STARTS = np.array([0, 7, 10, 16, 20, 24])
PERIOD_DAYS = np.array([0b0011111, 0b1100000])
PERIOD = (KIND_OF_DAY > 0) * (len(PERIOD_STARTS) - 1) + np.searchsorted(PERIOD_STARTS, CLOCK, "right") - 1
"""By hour of the week. Only by whole periods may a place depart from the week's curve."""
PERIODS = int(PERIOD.max()) + 1
FEWEST_TRACKS = 3
"""An effect needs as many, away from their ends, so that the file does not trace a single journey or a doorstep."""
LEAST_DEPARTURE, DEPARTURE_ERRORS = 0.08, 2.5
"""Departures from the curve slow the router's search, so each must be this large, and this many standard errors."""
USUAL_WAIT_S, TURN_SPREAD = 2.0, 0.5
OUTLIER_FACTOR = 3.0
MOST_EVALUATIONS = 50
USUAL_DISPERSION_S, WINDOWS_WORTH_USUAL = 10.0, 20


class Effects:
    """Fitted to some passages. A cell is a segment in one period, and `logs` ends with the effect on turns."""

    def __init__(self, sites: Sites, passages: Passages) -> None:
        self._sites, self._passages = sites, passages
        cells, self._cell = _numbered(passages["segment"].astype(np.int64) * PERIODS + PERIOD[passages["hour"]])
        self._segment, self._period = np.divmod(cells, PERIODS)
        self._first_of_window = np.append(np.flatnonzero(passages["opens_window"]), len(passages))
        self._waits = passages["goes_on"] * (sites.junction[passages["segment"]] > 0) * np.float32(USUAL_WAIT_S)

        inner = ~passages["is_near_end"]
        seen = (np.ones(inner.sum(), bool), (self._cell[inner], passages["track"][inner]))
        tracks_by_cell = sparse.csr_array(seen, (len(cells), passages["track"].max() + 1))
        members, self._templates = zip(*(self._members(term, tracks_by_cell) for term in TERMS), strict=True)
        term = np.repeat(np.arange(len(TERMS)), list(map(len, self._templates)))
        every = sparse.vstack([*members, sparse.csr_array((1, len(cells)))]).T.tocsr()

        def by_effect(by_term: list[Any], of_turns: Any) -> np.ndarray:
            return np.append(np.array(by_term)[term], of_turns)

        self._scales = {name: by_effect([name in term.quantities for term in TERMS], False) for name in BOTH}
        self._on_runs, self._on_waits = ((every * self._scales[name]).tocsr() for name in BOTH)
        self._precision = by_effect([term.spread for term in TERMS], TURN_SPREAD) ** -2.0
        self._is_departure = by_effect(["period" in term.keys for term in TERMS], False)
        self._is_free = ~self._is_departure
        self.logs = np.zeros(len(self._precision))

    def expected_s(self) -> Floats:
        """Of each passage, before the week's curve."""
        run, wait, turn = self._factors(self.logs)
        passages, cell = self._passages, self._cell
        return passages["run_s"] * run[cell] + self._waits * wait[cell] + passages["turn_s"] * turn

    def fit(self, scale: Floats, *, departs: bool = False) -> None:
        """`scale` is a known factor on each passage. With `departs`, have the departures that tracks support."""
        passages, first = self._passages, self._first_of_window
        shape = len(first) - 1, len(self._segment)
        runs = sparse.csr_array((passages["run_s"] * scale, self._cell, first), shape)
        waits = sparse.csr_array((self._waits * scale, self._cell, first), shape)
        turns = np.add.reduceat(passages["turn_s"] * scale, first[:-1])
        seconds = np.add.reduceat(passages["seconds"], first[:-1], dtype=float)

        def model(logs: Floats) -> tuple[Floats, Any]:
            """The time of each window, and a function that weighs their derivatives by `logs`."""
            run, wait, turn = self._factors(logs)

            def pull(weights: Floats) -> Floats:
                total = (weights @ runs * run) @ self._on_runs + (weights @ waits * wait) @ self._on_waits
                total[-1] = turn * (weights * turns).sum()
                return total

            return runs @ run + waits @ wait + turns * turn + 1e-3, pull

        expected, pull = model(self.logs)
        usual = expected * np.median(seconds / expected)
        seconds = seconds.clip(usual / OUTLIER_FACTOR, usual * OUTLIER_FACTOR + 60)
        misfit = ((seconds - usual) ** 2 / usual).sum()
        dispersion = (misfit + WINDOWS_WORTH_USUAL * USUAL_DISPERSION_S) / (len(seconds) + WINDOWS_WORTH_USUAL)
        information = pull(np.ones(len(seconds))) / dispersion
        if departs:
            slope = pull(seconds / expected - 1) / dispersion
            is_large = np.abs(slope) > LEAST_DEPARTURE * (information + self._precision)
            self._is_free &= ~self._is_departure | (np.abs(self.logs) > LEAST_DEPARTURE)
            self.logs *= self._is_free
            self._is_free |= is_large & (np.abs(slope) > DEPARTURE_ERRORS * np.sqrt(information))
        # In units of its own standard error, every effect converges at about the same rate.
        unit = self._is_free / np.sqrt(information + self._precision)

        def loss(steps: Floats) -> tuple[float, Floats]:
            stop_if_cancelled()
            logs = self.logs + unit * steps
            expected, pull = model(logs)
            deviance = (expected - seconds + seconds * np.log((seconds + 1e-9) / expected)).sum() / dispersion
            gradient = pull(1 - seconds / expected) / dispersion + self._precision * logs
            return deviance + (self._precision * logs**2).sum() / 2, unit * gradient

        # L-BFGS-B would wake BLAS's threads at each step, which on a busy machine takes ten times as long.
        best = optimize.minimize(loss, 0 * unit, jac=True, method="TNC", options={"maxfun": MOST_EVALUATIONS})
        self.logs = self.logs + unit * best.x

    def rules(self) -> Rules:
        """The first holds everywhere. The effect of a kind of junction is its delay."""
        rules, factors = np.concatenate(self._templates), np.exp(self.logs)
        for name, is_scaled in self._scales.items():
            rules[name] = np.where(is_scaled, factors, np.nan)[:-1]
        kinds = rules["where"]["junction"] > 0
        rules["delay_s"][kinds], rules["delay_slowdown"][kinds] = USUAL_WAIT_S * factors[:-1][kinds], np.nan
        rules["turn_slowdown"][0] = factors[-1]
        return rules[self._is_free[:-1]]

    def _factors(self, logs: Floats) -> tuple[Floats, Floats, float]:
        return np.exp(self._on_runs @ logs), np.exp(self._on_waits @ logs), float(np.exp(logs[-1]))

    def _members(self, term: Term, tracks_by_cell: Any) -> tuple[Any, Rules]:
        """The cells of each of the term's effects, and a rule without values that selects the same."""
        sites, segment = self._sites, self._segment
        keys = {name: getattr(sites, name)[segment] for name in term.keys if name not in ("tile", "period")}
        keys |= {"tile": sites.tile(term.zoom, segment)} if term.zoom else {}
        keys |= {"period": self._period} if "period" in term.keys else {}
        cells = np.flatnonzero((sites.junction[segment] > 0) | (term.quantities != WAITS))
        effect = np.zeros(len(cells), np.int64)
        for values in keys.values():
            effect = _numbered(effect * len(values) + _numbered(values[cells])[1])[1]
        members = sparse.csr_array((np.ones(len(cells)), (effect, cells)), (effect.max(initial=-1) + 1, len(segment)))
        if term.keys not in ((), ("junction",)):
            members = members[np.diff((members.astype(bool) @ tracks_by_cell).indptr) >= FEWEST_TRACKS]
        fields = {name: values[members.indices[members.indptr[:-1]]] for name, values in keys.items()}
        if "highway" in fields:
            fields["highway"] = sites.highways[fields["highway"]]
        if "period" in fields:
            days, span = np.divmod(fields.pop("period"), len(PERIOD_STARTS) - 1)
            fields |= {"days": PERIOD_DAYS[days], "hour": PERIOD_STARTS[span], "hours": np.diff(PERIOD_STARTS)[span]}
        return members, new_rules(members.shape[0], zoom=term.zoom, **fields)


def _numbered(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.unique(values, return_inverse=True)
