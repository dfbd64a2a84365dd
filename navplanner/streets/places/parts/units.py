"""Flats, floors and the like, which do not move a point."""

import re
from collections.abc import Iterable

from navplanner.streets.places.parts.free_words import FreeWords
from navplanner.streets.places.words import UNSPACED, shorten


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FLOORS = _words("floor fl flr level etage stock og piano piso planta andar krs kerros sal tr эт этаж")
UNITS = FLOORS | _words(
    "flat apt apartment unit suite ste room rm bldg building block lot office shop box app appt appartement "
    "bat batiment whg wohnung top int interno scala sc esc escalier escalera puerta pta apto ap sala loja bloco lgh "
    "as bus lok кв квартира оф офис подъезд под пом помещение комн"
)
POSITIONS = _words(
    "ground basement rear front left right upper lower penthouse tv th mf st kl eg dg ug links rechts li re hh vh "
    "izq izda izquierda dcha der derecha bajo esq esquerdo dto dt dir direito frente rc rdc hs ph hinterhaus vorderhaus"
)
SHORT_CODE = re.compile(rf"\d{{1,4}}[^\W\d]{{0,2}}|[^\W\d{UNSPACED}]\d{{0,3}}|ph\d+|[室楼栋单元层]")


def take_units(free: FreeWords) -> None:
    """Those that say what they are, so that their numbers are not taken for the house's."""
    for at, word in enumerate(free.words):
        text, after = free.text(at), free.beside(at, 1)
        if text in FLOORS and _follows_its_floor(free, at):
            free.take(range(at - 1, at + 1))
        # In "Post Office 12 High Street" the word ends a name.
        elif (
            text in UNITS
            and SHORT_CODE.fullmatch(after)
            and not (free.leads_subject(at + 1) and free.beside(at, -1).isalpha())
        ):
            # In "Unit 3/12 George Street" the second number is the house's.
            goes_on = free.beside(at + 1, 1) and free.words[at + 2].gap in ("-", "/", ".")
            free.take(range(at, at + 2 + bool(goes_on and not free.leads_subject(at + 2))))
        elif text and "#" in word.gap and at > free.subject.stop - free.text(free.subject.start - 1)[:1].isdigit():
            free.take(range(at, at + 1))


def could_be_a_unit(texts: Iterable[str]) -> bool:
    return all(text in UNITS or text in POSITIONS or SHORT_CODE.fullmatch(text) for text in texts)


def _follows_its_floor(free: FreeWords, at: int) -> bool:
    """As in "2nd floor", "2. OG", "3 этаж" and "ground floor"."""
    before, after = free.beside(at, -1), free.beside(at, 1)
    is_ordinal = shorten(before).isdigit() and (not before.isdigit() or free.words[at - 1].is_cut)
    return bool(is_ordinal or before in POSITIONS or (SHORT_CODE.fullmatch(before) and not SHORT_CODE.fullmatch(after)))
