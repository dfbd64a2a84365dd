"""Which columns of a sheet of stops hold opening hours, service time and load."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from navplanner.streets.inputs.delivery_units import LOAD_UNITS, SECONDS
from navplanner.streets.inputs.stop_titles import CAMEL_HUMP, REMARK, ranked_titles
from navplanner.streets.places.words import fold

_WINDOWS = (
    "window, time window, delivery window, tw, slot, time slot, delivery, time, delivery time, zeitfenster, "
    "lieferfenster, lieferzeitfenster, lieferzeit, lieferung, anlieferung, uhrzeit, zeit, créneau, heure, livraison"
)


def _of_a_window(ends: str, firsts: str) -> str:
    """`ends` stand after the word for a window, and `firsts` before it."""
    windows = _WINDOWS.split(", ")
    titles = [f"{window} {end}" for window in windows for end in ends.split(", ")]
    # A bare "Start time" may be a driver's, so it keeps its lower rank.
    titles += [f"{first} {window}" for window in windows if window != "time" for first in firsts.split(", ")]
    return ", ".join(titles)


# Where several columns play one role, those before a semicolon win over those after it.
TITLES = {
    "opens": "opens, open, opening, opens at, open from, open time, opening time, earliest, earliest time, "
    "earliest arrival, earliest delivery, ready time, not before, deliver from, deliver after, available from, "
    f"{_of_a_window('start, from, open, opens, begin, early, von, ab, début', 'start, earliest, früheste, début')}, "
    "öffnet, frühestens, früheste ankunft, ouverture, heure d'ouverture, au plus tôt, apertura, "
    "abre, abertura, 最早时间; from, from time, start, start time, after, von, ab, début, desde, 开始时间",
    "closes": "closes, close, closing, closes at, open until, close time, closing time, latest, latest time, "
    "latest arrival, latest delivery, due time, not after, deliver by, deliver before, deliver until, deadline, "
    f"{_of_a_window('end, until, close, closes, late, by, bis, fin', 'end, latest, späteste, fin')}, "
    "available until, time to, window to, tw to, time window to, delivery time to, schließt, spätestens, "
    "späteste ankunft, fermeture, heure fermeture, au plus tard, cierre, cierra, fecho, chiusura, 最晚时间; "
    "to, to time, until, till, end, end time, before, due, delivery to, bis, fin, hasta, 结束时间",
    "window": "window, time window, time windows, delivery window, tw, slot, time slot, delivery slot, zeitfenster, "
    "lieferfenster, lieferzeitfenster, créneau horaire, créneau livraison, "
    "créneau, plage horaire, franja horaria, ventana horaria, janela, fascia oraria, tijdvenster, "
    "时间窗; hours, opening hours, opening times, open hours, delivery hours, delivery time, öffnungszeiten, "
    "lieferzeit, horaires, horario",
    "service": "service, service time, service duration, stop time, stop duration, time at stop, time on site, dwell, "
    "dwell time, unloading, unloading time, unload time, handling time, visit duration, servicezeit, standzeit, "
    "drop time, abladezeit, aufenthalt, aufenthaltsdauer, servicedauer, durée service, temps d'arrêt, durée d'arrêt, "
    "entladezeit, temps de service, tiempo de servicio, tempo de serviço, 服务时间; "
    "duration, minutes, mins, dauer, durée, duración, duração, durata",
    "load": "load, demand, ladung, charge, carga, carico; weight, gross weight, total weight, wt, mass, volume, "
    "quantity, qty, units, parcels, packages, boxes, cartons, cases, crates, pallets, pieces, items, kg, kgs, kilos, "
    "lb, lbs, tonnes, m3, cbm, litres, liters, gewicht, menge, anzahl, paletten, pakete, volumen, poids, quantité, "
    "bruttogewicht, gesamtgewicht, poids total, poids brut, colis, palettes, peso, "
    "cantidad, bultos, quantidade, colli, 重量, 数量",
}
UNITS_OF = {"service": set(SECONDS), "load": set(LOAD_UNITS)}
WRITTEN_BY_US = ("duration_s",)
FILLER = re.compile(r"^(?:no of|number of|num|order|total|nb|nombre|anzahl) | (?:in|en|count|[1-9])$")
FRENCH_OF = re.compile(r" d[eu](?= )")


class DeliveryTitle(NamedTuple):
    role: str
    rank: int
    """The lowest wins."""
    unit: str = ""


KNOWN = {key: DeliveryTitle(role, rank) for key, role, rank in ranked_titles(TITLES)}


@lru_cache(maxsize=4096)
def delivery_title(title: str) -> DeliveryTitle | None:
    if len(title) > 80 or title in WRITTEN_BY_US:
        return None
    text = CAMEL_HUMP.sub(" ", title).replace("_", " ").replace("³", "3")
    words, plain = fold(text).split(), fold(REMARK.sub("", text))
    *first, last = words or [""]
    if (known := _known(" ".join(first))) and last in UNITS_OF.get(known.role, ()):
        return known._replace(unit=last)
    known = _known(plain)
    return known._replace(unit=last) if known and last in UNITS_OF.get(known.role, ()) else known


def delivery_columns(titles: Sequence[str]) -> dict[int, DeliveryTitle]:
    return {column: known for column, title in enumerate(titles) if (known := delivery_title(title))}


def _known(folded: str) -> DeliveryTitle | None:
    forms = folded, FILLER.sub("", folded), FILLER.sub("", FRENCH_OF.sub("", folded))
    return next(filter(None, (KNOWN.get(form.replace(" ", "")) for form in forms)), None)
