"""All the places of a kind, as columns."""

import logging
from collections import Counter
from difflib import get_close_matches
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.osm.place_keys import AMENITY_KEYS
from navplanner.streets.places.gazetteer import Gazetteer
from navplanner.streets.places.kinds import EVERYDAY, KIND_KEYS, kinds_called
from navplanner.streets.places.table import PlaceTable
from navplanner.streets.places.words import fold

MOST_KINDS_NAMED = 12
UNSEARCHED = {"address": ("address", "addresses"), "street": ("street", "streets"), "path": ("path", "paths")}


def place_columns(gazetteer: Gazetteer, kinds: Any) -> dict[str, Any]:
    """`kinds` is one word or several. With none, every place but the streets and the addresses."""
    table = gazetteer.table
    if kinds is None:
        is_wanted = _of_kinds(table, [kind for kind in table.kinds if kind not in UNSEARCHED])
    else:
        words = [kinds] if isinstance(kinds, str) or not hasattr(kinds, "__iter__") else kinds
        is_wanted = np.zeros(len(table.kind), bool)
        for word in words:
            is_wanted |= _meant(table, word)
    places = np.flatnonzero(is_wanted).tolist()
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


def _meant(table: PlaceTable, word: Any) -> np.ndarray:
    if not isinstance(word, str):
        raise BadInput(f'A kind of place is a word such as "pharmacy", not {word!r:.80}.')
    key, equals, value = (part.strip().lower() for part in word.partition("="))
    if equals or (key in KIND_KEYS and key != "place"):  # which is also the kind of those that have no other
        return _tagged(table, key, value if equals else "*")
    return _of_kinds(table, _kinds_meant(table, word))


def _of_kinds(table: PlaceTable, kinds: list[str]) -> np.ndarray:
    return np.isin(table.kind, table.kind_numbers(kinds))


def _tagged(table: PlaceTable, key: str, value: str) -> np.ndarray:
    """Whatever their kind: a cafe in a church is building=church too. The value * stands for any."""
    if key not in KIND_KEYS:
        raise BadInput(f'Places are not listed by "{key[:80]}". Their keys are: {", ".join(sorted(KIND_KEYS))}.')
    tag_sets = [[line.lower().partition("=") for line in tags.split("\n")] for tags in table.tag_sets]
    values = [[each for own, _, text in tags if own == key for each in text.split(";")] for tags in tag_sets]
    fits = [bool(own) if value == "*" else value.replace(" ", "_") in own for own in values]
    limit = f"Objects tagged {key}= are places only if they have a name, or are also an amenity, a shop or the like."
    if not (is_tagged := np.array(fits, bool)[table.tag_set]).any():
        others = sorted({f"{own}={text}" for tags in tag_sets for own, _, text in tags if text == value})
        close = others or [f"{key}={each}" for each in get_close_matches(value, set().union(*values), cutoff=0.75)]
        advice = f" Did you mean {' or '.join(close)}?" if close else f" {limit}" * (key not in AMENITY_KEYS)
        raise BadInput(f"This map has no place tagged {key}={value[:80]}.{advice}")
    if key not in AMENITY_KEYS:
        logging.getLogger("navplanner").warning(limit)
    return is_tagged


def _kinds_meant(table: PlaceTable, word: str) -> list[str]:
    """The map's own word means only itself: a chemist sells no medicines, though people call a pharmacy so."""
    known = table.kinds
    folded = fold(word.replace("_", " "))
    own = [kind for kind in known if folded in UNSEARCHED.get(kind, map(fold, [kind, *kind.split(";")]))]
    if kinds := own or kinds_called(folded, known):
        return kinds
    counts = Counter(known[kind] for kind in table.kind.tolist())
    close = [] if folded in EVERYDAY else get_close_matches(folded, known, cutoff=0.75)
    common = ", ".join(kind for kind, _ in counts.most_common(MOST_KINDS_NAMED))
    advice = f" Did you mean {' or '.join(close)}?" if close else f" Its commonest kinds are: {common}." * bool(common)
    raise BadInput(f'This map has no place of the kind "{word[:80]}".{advice}')
