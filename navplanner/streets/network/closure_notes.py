"""What to tell a traveller whose route passes a street or a gate that closes at times."""

import numpy as np

from navplanner.phrase import Phrase, street_name
from navplanner.streets.network.build import Network
from navplanner.support.arrays import Ints

MOST_NOTES_OF_AN_AREA = 5


def closure_notes(network: Network, segments: Ints) -> tuple[str, ...]:
    """A note for each closure along `segments`, in the order in which they are met."""
    closures, streets = network.closures, network.streets
    if len(closures.quotes) == 1:
        return ()
    met = np.zeros((len(segments), 2), np.int32)
    met[:, 0] = closures.of_segment[segments]
    before, after = segments[:-1], segments[1:]
    # A trip that turns round at a stop inside a street never reaches the junction ahead.
    met[:-1, 1] = closures.at_gate(streets, before, after) * (streets.start[before ^ 1] == streets.start[after])
    notes = []
    for position, is_gate in np.argwhere(met).tolist():
        ways = streets.way[segments[position : position + 1 + is_gate] >> 1]
        tags = [{key: _one_line(text) for key, text in network.ways.names(way).items()} for way in ways]
        names = [street_name(each) or each.get("ref") for each in tags]
        name = next(filter(None, reversed(names)), None)
        notes.append(_note(name, _one_line(closures.quotes[met[position, is_gate]]), bool(is_gate)))
    return tuple(dict.fromkeys(notes))


def _note(name: str | None, quote: str, is_gate: bool) -> str:
    if is_gate and name:
        return Phrase("A gate on {} may be closed: {}", name, quote)
    if is_gate:
        return Phrase("A gate on the route may be closed: {}", quote)
    if name:
        return Phrase("{} may be closed: {}", name, quote)
    return Phrase("A way on the route may be closed: {}", quote)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def closing_at_times(network: Network) -> tuple[np.ndarray, np.ndarray]:
    """Whether each segment does, and whether each turn passes a gate that does."""
    turns, closures = network.turns, network.closures
    at_gate = closures.at_gate(network.streets, turns.segment[turns.tail], turns.segment[turns.head])
    return closures.of_segment > 0, at_gate > 0
