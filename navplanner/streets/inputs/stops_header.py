"""Recognise the header row of a table of stops, and choose the column for each role."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from navplanner.errors import BadInput
from navplanner.streets.inputs.delivery_titles import delivery_columns
from navplanner.streets.inputs.stop_address import AREA_PARTS, NUMBER_PARTS, PARTS, STREET_PARTS
from navplanner.streets.inputs.stop_owners import one_owner
from navplanner.streets.inputs.stop_titles import FOUND_TITLES, Title, found_columns, meaning

ANGLES = (("lat", "lon"), ("y", "x"))
LABELS = ("name", "id")
PAIRS = ("geometry", "lon_lat", "lat_lon")
WHERE = ("lat", "found_lat", *PAIRS, "address", "place", "street", "district", "town", "postcode")
# After an unknown word, any other role needs company: "Baker Street" and "Sales Region" are no parts of an address.
AFTER_ANY_WORD = ("lat", "lon", "lat_lon", "address", "town", "postcode", "name", "id")
ONE_OF_EACH = (*PAIRS[1:], "address", "place", "street", "number", "town")
NUMBER_FIRST = re.compile(r"^\d+[a-z]?[ ,]", re.IGNORECASE)
NUMBER_FIRST_OR_LAST = re.compile(rf"{NUMBER_FIRST.pattern}|\D \d+ ?[a-z]?$", re.IGNORECASE)
PHONE_NUMBER = re.compile(r"(?:\d\D{0,2}){7}")
PROJECTED = "Export the points in WGS 84 (EPSG:4326), as degrees of latitude and longitude."


@dataclass(frozen=True)
class Columns:
    titles: Sequence[str]
    roles: dict[str, int]
    """Which column plays each role, from 0. The "label" is the user's text, and a "name" can be looked up too."""
    unclear: str | None = None
    """Why a row without coordinates cannot be read."""
    owner: str = ""
    """Whose address is read, such as "shipping"."""
    foreign: set[int] = field(default_factory=set)
    """The columns of someone else's address."""
    found: dict[str, int] = field(default_factory=dict)
    """Those that locating the sheet added."""

    @property
    def unused(self) -> list[int]:
        """Untitled ones too."""
        read = {*self.found.values(), *(at for role, at in self.roles.items() if role not in ("id", "projected"))}
        return [column for column in range(len(self.titles)) if column not in read]

    @property
    def for_a_fleet(self) -> list[int]:
        """Those of windows, service and load."""
        return [column for column in delivery_columns(self.titles) if column in self.unused]

    @property
    def spare_place(self) -> int | None:
        """A "Location" beside a street counts only where that is empty."""
        return self.roles.get("place") if "address" in self.roles or "street" in self.roles else None

    @property
    def unknown(self) -> list[int]:
        """Those that may be part of the address after all. So may a label that was taken for want of a better."""
        doubtful = dict.fromkeys(
            at for at in (self.roles.get("label"), self.spare_place, *self.unused) if at is not None
        )
        known = {*self.foreign, *self.for_a_fleet}
        titles = {column: meaning(self.titles[column]) for column in doubtful if column not in known}
        return [column for column, title in titles.items() if not title or title.role not in LABELS]


def header_score(cells: list[str]) -> int:
    """How many titles a row has; 0 if it is no header."""
    titles = _titles(cells).values()
    roles = {title.role for title in titles}
    has_angles = any(lat in roles and lon in roles for lat, lon in ANGLES)
    sure = {title.role for title in titles if title.is_sure}
    # "Phuoc Long" and "New Address" are names, unless other titles stand beside them.
    is_titled = sure & {*WHERE[1:], "name", "id"} or ("address" in roles and sum(map(bool, cells)) > 1)
    if not (has_angles or is_titled) or any(re.fullmatch(r"-?\d+[.,]\d{2,}", cell) for cell in cells):
        return 0
    if len(sure) < 2 and not has_angles and any(re.search(r"\d[.,]\d{2}|^-?[\d.,]+$", cell) for cell in cells):
        return 0
    return max(len(sure), 1) + 2 * has_angles


def read_header(cells: list[str], first_rows: Sequence[Sequence[str]] = ()) -> Columns:
    """`first_rows` tell a column of house numbers from one that counts the rows."""
    owner, titles, foreign = one_owner(_titles(cells))
    rivals = _rivals(titles, owner)
    roles = {role: columns[0] for role, columns in rivals.items()}
    _choose_angles(cells, rivals, roles)
    if "found_lat" not in roles or "found_lon" not in roles:
        roles.pop("found_lat", None)
    if len(towns := rivals.get("town", [])) == 2 and titles[towns[0]].owner == titles[towns[1]].owner:
        roles["second_town"] = rivals["town"].pop()
    if (number := roles.pop("some_number", None)) is not None and _is_house_number(number, roles, first_rows):
        roles["number"] = number
    for whole, parts in (("number", tuple(NUMBER_PARTS)), ("street", STREET_PARTS)):
        roles = {role: column for role, column in roles.items() if whole in roles or role not in parts}
    is_placed = any(role in roles for role in WHERE)
    if "projected" in roles and not is_placed:
        raise BadInput(f'The column "{cells[roles["projected"]]}" holds projected metres. {PROJECTED}')
    _choose_label(cells, titles, roles, foreign)
    if not is_placed and sum(map(bool, cells)) > 1:
        raise BadInput("No column says where the stops are. Call them lat and lon, or call one place.")

    doubles = [role for role in ONE_OF_EACH if len(rivals.get(role, ())) > 1]
    if "address" in roles or "street" in roles:
        doubles = [role for role in doubles if role != "place"]
    unclear = _could_each(cells, rivals[doubles[0]]) if doubles else _mixed(cells, titles, roles)
    # Whoever chooses between two addresses should have to do so once.
    if doubles and len(owners := {titles[column].owner for column in rivals[doubles[0]]}) > 1:
        others = [column for column, title in titles.items() if title.owner in owners and title.role in PARTS]
        unclear = _could_each(cells, others, "Keep one address, and delete the other columns.")
    if unclear and not {"lat", "geometry", "found_lat"} & set(roles):
        raise BadInput(unclear)
    return Columns(cells, roles, unclear, owner, foreign, found_columns(cells))


def _titles(cells: list[str]) -> dict[int, Title]:
    titles = {column: title for column, cell in enumerate(cells) if (title := meaning(cell))}
    owners = Counter(owner for owner, _ in {(title.owner, title.role) for title in titles.values()} if owner)
    # Two titles with one owner, such as "Donor Street" and "Donor City", vouch for each other.
    vouched = {
        column: title._replace(is_sure=True) if owners[title.owner] > 1 else title for column, title in titles.items()
    }
    return {column: title for column, title in vouched.items() if title.is_sure or title.role in AFTER_ANY_WORD}


def _mixed(cells: list[str], titles: dict[int, Title], roles: dict[str, int]) -> str | None:
    """A bare "Address" may take a "Customer City", but not a "Store Zip" as well."""
    owned = [at for role, at in roles.items() if role in AREA_PARTS and titles[at].owner and titles[at].is_sure]
    return _could_each(cells, owned) if len({titles[column].owner for column in owned}) > 1 else None


def _rivals(titles: dict[int, Title], owner: str) -> dict[str, list[int]]:
    """The best columns for each role. A "Delivery Address" takes the "Delivery City" before a bare "City"."""
    ranked: dict[str, dict[tuple[bool, int], list[int]]] = {}
    for column, title in titles.items():
        is_strangers = bool(owner) and title.role not in ("address", "street", "name", "id") and title.owner != owner
        ranked.setdefault(title.role, {}).setdefault((is_strangers, title.rank), []).append(column)
    return {role: columns[min(columns)] for role, columns in ranked.items()}


def _choose_angles(cells: list[str], rivals: dict[str, list[int]], roles: dict[str, int]) -> None:
    """Leaves "lat" and "lon" in `roles`, or neither."""
    named = [role for pair in ANGLES for role in pair if roles.pop(role, None) is not None]
    lats, lons = (next((rivals[role] for role in axis if role in named), []) for axis in zip(*ANGLES, strict=True))
    if len(lats) == len(lons) == 1:
        roles["lat"], roles["lon"] = lats[0], lons[0]
    elif "geometry" in roles:
        return
    elif lats and lons:
        raise BadInput(_could_each(cells, max(lats, lons, key=len)))
    # A lone "x" may be a column of ticks, and the German "Länge" is also a length.
    elif named and (named[0] == "lat" or not any(role in roles for role in WHERE) or _is_english(cells, lons)):
        raise BadInput("The header names only one of latitude and longitude. Call them lat and lon.")


def _is_english(cells: list[str], lons: list[int]) -> bool:
    return any(cells[column].lower().startswith(("lon", "lng")) for column in lons)


def _could_each(cells: list[str], columns: list[int], advice: str = "Keep one.") -> str:
    titles = " and ".join(f'"{cells[column]}"' for column in columns)
    return f"The columns {titles} could each give the stop. {advice}"


def _is_house_number(column: int, roles: dict[str, int], rows: Sequence[Sequence[str]]) -> bool:
    """Whether a column called "No." goes with the street."""
    street = roles.get("street", roles.get("address"))
    if street is None or "number" in roles or ("street" not in roles and column < street):
        return False
    pairs = [(row[column], row[street]) for row in rows if len(row) > max(column, street)]
    # In "Street,No." the number belongs even to Route 66.
    numbered = NUMBER_FIRST if "street" in roles and column > street else NUMBER_FIRST_OR_LAST
    if 2 * sum(bool(numbered.search(name) or PHONE_NUMBER.search(number)) for number, name in pairs) > len(pairs):
        return False
    numbers = [number.rstrip(".") for number, _ in pairs]
    if column < street and len(numbers) > 1 and numbers == [str(count + 1) for count in range(len(numbers))]:
        raise BadInput(
            f"Column {column + 1} may count the rows or hold house numbers. Call it id, or else house number."
        )
    return True


def _choose_label(cells: list[str], titles: dict[int, Title], roles: dict[str, int], foreign: set[int]) -> None:
    """A name, else an id, else the first column that is left."""
    if "place" in roles and ("address" in roles or "street" in roles):
        roles.setdefault("name", roles["place"])
    found = [column for column, title in titles.items() if title.role in FOUND_TITLES]
    taken = {*roles.values(), *found, *foreign, *delivery_columns(cells)}
    left = [column for column, title in enumerate(cells) if title and column not in taken]
    has_text = any(role in roles for role in ("address", "place", "street", "lat_lon"))
    if "name" in roles or "id" in roles:
        roles["label"] = roles["name" if "name" in roles else "id"]
    # In "City,Population" the city is the label.
    elif (
        left
        and not ("lat" in roles and has_text)
        and (has_text or left[0] < roles.get("town", roles.get("district", len(cells))))
    ):
        roles["label"] = roles["name"] = left[0]
