"""All the places of a kind, as columns."""

import logging
from collections import Counter
from difflib import get_close_matches
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.places.gazetteer import Gazetteer
from navplanner.streets.places.kinds import EVERYDAY, KIND_KEYS, kinds_called
from navplanner.streets.places.words import fold

MOST_KINDS_NAMED = 12
UNSEARCHED = {"address": ("address", "addresses"), "street": ("street", "streets"), "path": ("path", "paths")}


def place_columns(gazetteer: Gazetteer, kinds: Any) -> dict[str, Any]:
    """`kinds` is one word or several. With none, every place but the streets and the addresses."""
    table = gazetteer.table
    if kinds is None:
        wanted = [kind for kind in table.kinds if kind not in UNSEARCHED]
    else:
        words = [kinds] if isinstance(kinds, str) or not hasattr(kinds, "__iter__") else kinds
        wanted = [kind for word in words for kind in _kinds_meant(gazetteer, word)]
    places = np.flatnonzero(np.isin(table.kind, [table.kinds.index(kind) for kind in wanted])).tolist()
    labels, kind = list(map(gazetteer.label, places)), [table.kinds[at] for at in table.kind[places].tolist()]
    return {
        "osm": [label.osm for label in labels],
        "name": [None if label.name == of.capitalize() else label.name for label, of in zip(labels, kind, strict=True)],
        "kind": kind,
        "street": [label.street or None for label in labels],
        "number": [label.number or None for label in labels],
        "postcode": list(map(gazetteer.postcode, places)),
        "town": list(map(gazetteer.town, places)),
        "point": table.points[places],
    }


def _kinds_meant(gazetteer: Gazetteer, word: Any) -> list[str]:
    """The map's own word means only itself: a chemist sells no medicines, though people call a pharmacy so."""
    known = gazetteer.table.kinds
    if not isinstance(word, str):
        raise BadInput(f'A kind of place is a word such as "pharmacy", not {word!r:.80}.')
    folded = fold(word.rpartition("=")[2].replace("_", " "))
    own = [kind for kind in known if folded in UNSEARCHED.get(kind, (fold(kind),))]
    if own and folded in KIND_KEYS:
        message = (
            '"%s" lists only the places that are tagged %s=yes. For others, name their kinds, or none to list all.'
        )
        logging.getLogger("navplanner").warning(message, word, folded)
    if kinds := own or kinds_called(folded, known):
        return kinds
    counts = Counter(known[kind] for kind in gazetteer.table.kind.tolist())
    close = [] if folded in EVERYDAY else get_close_matches(folded, known, cutoff=0.75)
    common = ", ".join(kind for kind, _ in counts.most_common(MOST_KINDS_NAMED))
    advice = f" Did you mean {' or '.join(close)}?" if close else f" Its commonest kinds are: {common}." * bool(common)
    raise BadInput(f'This map has no place of the kind "{word[:80]}".{advice}')
