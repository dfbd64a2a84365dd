"""A map's own addresses, and the ways that people of its country type them. It shares no code with the search."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import osmium

# What local people call a few of the words, beside the map's spelling.
SHORT = {
    "us": {"Road": "Rd", "Avenue": "Ave", "Street": "St", "Court": "Ct", "Drive": "Dr", "Lane": "Ln", "Circle": "Cir",
           "Boulevard": "Blvd", "Place": "Pl", "Terrace": "Ter", "West": "W", "East": "E", "North": "N", "South": "S"},
    "gb": {"Street": "St", "Road": "Rd", "Lane": "Ln", "Square": "Sq", "Place": "Pl", "Court": "Ct", "Saint": "St"},
    "fr": {"Avenue": "av.", "Boulevard": "bd", "Place": "pl.", "Chemin": "ch.", "Route": "rte", "Saint": "St"},
    "ru": {"улица": "ул.", "проезд": "пр-д", "переулок": "пер.", "проспект": "пр-т", "бульвар": "б-р", "шоссе": "ш."},
}  # fmt: skip


class Address(NamedTuple):
    number: str
    street: str
    town: str
    postcode: str
    state: str
    point: tuple[float, float]


def read_addresses(path: Path) -> list[Address]:
    found = []
    for item in osmium.FileProcessor(path, osmium.osm.NODE | osmium.osm.WAY).with_locations():
        if "addr:housenumber" in item.tags and "addr:street" in item.tags:
            spots = [item.location] if item.is_node() else [node.location for node in item.nodes]
            if points := [(spot.lat, spot.lon) for spot in spots if spot.valid()]:
                tags = (
                    item.tags.get(f"addr:{key}", "") for key in ("housenumber", "street", "city", "postcode", "state")
                )
                number, *rest = tags
                middle = tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))
                found.append(Address(re.split("[;,]", number)[0], *rest, middle))
    return found


def _short(country: str, street: str) -> str:
    return " ".join(SHORT[country].get(word, word) for word in street.split())


def _line(*parts: str) -> str:
    return ", ".join(" ".join(part.split()) for part in parts if part.strip())


def american(a: Address) -> list[str]:
    short, end = f"{a.number} {_short('us', a.street)}", f"{a.state} {a.postcode}"
    return [
        _line(f"{a.number} {a.street}", a.town, end),
        _line(short, a.town, end, "USA"),
        f"{short} {a.town} {end}".upper(),
        _line(f"{short} Apt 4B", a.town, f"Maryland {a.postcode and a.postcode + '-1234'}"),
        _line(f"{short} #210", a.town),
        _line(short, a.postcode),
    ]


def british(a: Address) -> list[str]:
    house = f"{a.number} {a.street}"
    return [
        _line(house, f"London {a.postcode}"),
        _line("Flat 2", house, "London", a.postcode),
        _line(f"{a.number} {_short('gb', a.street)}", f"London {a.postcode}", "UK"),
        f"{house} London {a.postcode.replace(' ', '')}".lower(),
        _line("3rd Floor", f"{a.number}, {a.street}", a.postcode),
    ]


def finnish(a: Address) -> list[str]:
    house, is_plain = f"{a.street} {a.number}", a.number.isdigit()
    return [
        _line(house, f"{a.postcode} Helsinki"),
        _line(f"{house} A 12" if is_plain else f"{house} as. 12", f"{a.postcode} HELSINKI"),
        f"{house} {a.postcode} Helsinki",
        _line(house, f"{a.postcode and 'FI-' + a.postcode} Helsinki", "Finland"),
        _line(f"{re.sub('katu$', 'k.', a.street)} {a.number}", "Helsinki"),
    ]


def french(a: Address) -> list[str]:
    end = f"{a.postcode} {a.town}"
    return [
        _line(f"{a.number} {a.street}", end),
        _line(a.number, a.street[0].lower() + a.street[1:], end),
        f"{a.number} {_short('fr', a.street)} {end}",
        _line("Appt 12", f"{a.number} {a.street}", end.upper(), "Monaco" if a.postcode == "98000" else ""),
    ]


def russian(a: Address) -> list[str]:
    words = _short("ru", a.street).split()
    street = " ".join(sorted(words, key=lambda word: word not in SHORT["ru"].values()))
    spelled = re.sub(r" к(\w+)", r", корп. \1", re.sub(r" с(\w+)", r", стр. \1", a.number))
    return [
        _line(a.postcode, "г. Москва", street, f"д. {spelled}"),
        _line("Россия", "Москва", a.street, a.number.replace(" ", "")),
        _line(" ".join(words), f"дом {spelled}", "кв. 15", "Москва", a.postcode),
        f"Москва {street} {a.number}".lower(),
    ]


FORMS: dict[str, Callable[[Address], list[str]]] = {
    "reisterstown": american, "london": british, "helsinki": finnish, "monaco": french, "moscow": russian,
}  # fmt: skip
