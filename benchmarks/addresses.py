"""Type real addresses as people do, and see where they lead: python -m benchmarks.addresses MAP...

A map's name must start with one of: reisterstown, london, helsinki, monaco, moscow.
"""

import argparse
import csv
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import navplanner as nav
from benchmarks.address_forms import FORMS, Address, read_addresses
from navplanner.support.geodesy import haversine_m

SAMPLE, SHEET_ROWS = 1000, 10_000
RIGHT_WITHIN_M = 50
SEVERAL_TOWNS = ("reisterstown", "monaco")


def _house(address: Address) -> tuple[str, ...]:
    return tuple(re.sub(r"\W", "", text.lower().replace("saint", "st")) for text in (address.street, address.number))


def typed_right(planner: nav.Planner, country: str, addresses: list[Address], sample: list[Address]) -> Iterator:
    """Right is exact, and at a house that the map gives this street and number."""
    houses = defaultdict(list)
    for each in addresses:
        houses[_house(each)].append(each)
    for address in sample:
        twins = houses[_house(address)]
        for text in FORMS[country](address):
            try:
                place = planner.resolve(text).place
            except nav.BadInput as error:
                yield "refused", text, error
                continue
            here = (
                each for each in twins if address.town in ("", each.town) or not each.town or country != "reisterstown"
            )
            is_right = min(haversine_m(*place.point, *each.point) for each in here) <= RIGHT_WITHIN_M
            yield "approximate" if place.precision != "exact" else "found" if is_right else "wrong", text, place


def typed_missing(planner: nav.Planner, country: str, addresses: list[Address], sample: list[Address]) -> Iterator:
    """A number that the street lacks in this town: one that it has in another if there is any, or else a new one."""
    streets = defaultdict(list)
    for each in addresses:
        streets[each.street].append(each)
    shared = [each for each in addresses if len({other.town for other in streets[each.street]} - {""}) > 1]
    chance = random.Random(2)
    for address in sample[: SAMPLE // 2] + chance.sample(shared, min(len(shared), SAMPLE // 2)):
        street = streets[address.street]
        own = [
            re.findall(r"\d+", each.number) for each in street if each.town.startswith(address.town) or not each.town
        ]
        taken = {str(n) for ends in own if ends for n in (int(ends[0]), *range(int(ends[0]), int(ends[-1]) + 1))}
        foreign = sorted({each.number for each in street if each.number.isdigit()} - taken)
        close = int(re.findall(r"\d+", address.number + " 1")[0])
        number = chance.choice(foreign or [str(n) for n in range(close, close + 2000) if str(n) not in taken][:20])
        text = FORMS[country](address._replace(number=number))[0]
        try:
            place = planner.resolve(text).place
        except nav.BadInput as error:
            yield "refused", text, error
            continue
        # A point is in another town if it is much nearer to the street's houses there than to those in this one.
        here, there = (
            min(
                (
                    haversine_m(*place.point, *each.point)
                    for each in street
                    if each.town and is_here == each.town.startswith(address.town)
                ),
                default=inf,
            )
            for is_here in (True, False)
        )
        is_elsewhere = country in SEVERAL_TOWNS and address.town and there + RIGHT_WITHIN_M < here
        yield "another town" if is_elsewhere else place.precision, text, place


def typed_elsewhere(planner: nav.Planner, country: str, addresses: list[Address], sample: list[Address]) -> Iterator:
    """With the town and postcode of a house more than 2 km from any on its street. The only right answer is none."""
    chance = random.Random(4)
    for address in sample[: SAMPLE // 4] if country in SEVERAL_TOWNS else ():
        other, street = chance.choice(addresses), [each for each in addresses if each.street == address.street]
        is_far = all(haversine_m(*other.point, *each.point) > 2000 for each in street)
        if other.town and is_far and not any(each.town.startswith(other.town) for each in street):
            for postcode in (other.postcode, ""):
                text = FORMS[country](address._replace(town=other.town, postcode=postcode))[0]
                try:
                    place = planner.resolve(text).place
                except nav.BadInput:
                    yield "not found", text, None
                else:
                    yield (
                        "street" if place.precision != "exact" and place.town == other.town else "another town",
                        text,
                        place,
                    )


def suggestion_ms(planner: nav.Planner, country: str, addresses: list[Address]) -> list[float]:
    """After every keystroke of some addresses and streets."""
    times = []
    for address in addresses:
        for text in (FORMS[country](address)[0], address.street):
            for length in range(1, len(text) + 1):
                started = perf_counter()
                planner.find(text[:length], 6, near=address.point)
                times.append(1000 * (perf_counter() - started))
    return times


def sheet_seconds(path: Path, country: str, addresses: list[Address]) -> float:
    """The whole command, with the map in the cache."""
    chance = random.Random(3)
    rows = [[chance.choice(FORMS[country](each))] for each in chance.sample(addresses, SHEET_ROWS)]
    with TemporaryDirectory() as folder, Path(folder, "sheet.csv").open("w", newline="", encoding="utf-8") as sheet:
        csv.writer(sheet).writerows([["address"], *rows])
        sheet.flush()
        found, started = Path(folder, "found.csv"), perf_counter()
        subprocess.run(
            [sys.executable, "-m", "navplanner", "locate", path, sheet.name, "-o", found], capture_output=True
        )
        assert len(found.read_text(encoding="utf-8").splitlines()) > SHEET_ROWS
        return perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.addresses", description=__doc__)
    parser.add_argument("maps", type=Path, nargs="+")
    parser.add_argument("--show", type=int, default=0, help="how many misses of each kind to print")
    options = parser.parse_args()
    for path in options.maps:
        country = next(name for name in FORMS if path.name.startswith(name))
        planner, addresses = nav.Planner.open(path, "foot"), read_addresses(path)
        sample = random.Random(1).sample(addresses, min(len(addresses), SAMPLE))
        print(f"{path.name}: {len(addresses):,} addresses")
        for trial in (typed_right, typed_missing, typed_elsewhere):
            counts: Counter[str] = Counter()
            for outcome, text, answer in trial(planner, country, addresses, sample):
                counts[outcome] += 1
                if outcome not in ("found", "not found", "interpolated", "street") and counts[outcome] <= options.show:
                    print(f"    {outcome}: {text} -> {answer}"[:400])
            print(
                f"  {trial.__name__}: {counts.total():,} texts;",
                ", ".join(f"{k} {n:,}" for k, n in counts.most_common()),
            )
        times = suggestion_ms(planner, country, sample[:60])
        middle, p99 = median(times), quantiles(times, n=100)[-1]
        print(f"  suggestions: median {middle:.1f} ms, p99 {p99:.1f}, worst {max(times):.1f}")
        if len(addresses) >= SHEET_ROWS:
            print(f"  a sheet of {SHEET_ROWS:,}: {sheet_seconds(path, country, addresses):.1f} s")


if __name__ == "__main__":
    main()
