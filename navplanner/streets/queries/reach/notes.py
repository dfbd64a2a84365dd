"""What a reach may get wrong: the edge of the map, and the streets and gates that close at times."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from navplanner.phrase import Phrase
from navplanner.streets.network.build import Network
from navplanner.streets.network.closure_notes import MOST_NOTES_OF_AN_AREA, closure_notes
from navplanner.streets.routing.bounded_search import Scope
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import Snap
from navplanner.streets.routing.vicinity import states_within
from navplanner.support.arrays import expand


def edge_of_map(network: Network, bands: Sequence[Any]) -> tuple[str, ...]:
    if all(band.is_empty or network.covers(*band.bounds) for band in bands):
        return ()
    return (Phrase("The map ends within this reach, so the streets beyond its edge are left out."),)


def closures_within(router: Router, snap: Snap, scope: Scope) -> tuple[str, ...]:
    """Notes on the first few."""
    network, (states, totals) = router.network, states_within(router, snap, scope)
    turns, closures, states = network.turns, network.closures, np.sort(states[totals[states] < scope.limit])
    segments, (_, arcs) = turns.segment[states], expand(turns.first_out, states)
    before, after = turns.segment[turns.tail[arcs]], turns.segment[turns.head[arcs]]
    gates = np.flatnonzero(closures.at_gate(network.streets, before, after))
    gates = gates[np.isin(turns.head[arcs[gates]], states)]
    runs = [*segments[closures.of_segment[segments] > 0, None], *np.column_stack([before[gates], after[gates]])]
    notes = dict.fromkeys(note for run in runs for note in closure_notes(network, run))
    more = len(notes) - MOST_NOTES_OF_AN_AREA
    return (*islice(notes, MOST_NOTES_OF_AN_AREA), *[Phrase("So may {} more streets or gates.", more)] * (more > 0))
