"""Put the parts of an address, from a row's separate columns, into one line of text."""

import re
from collections.abc import Mapping

from navplanner.errors import BadInput

NOTHING = re.compile(r"[-–—?.]+|[nN]/[aA]|NA|NULL|null|NaN|nan|<[Nn]ull>|\\N")
ERROR_CELL = re.compile(r"#(?:N/A|NV|DIV/0!|[A-ZА-Я_]{3,12}[!?])|#{3,}")
_MONTH = "jan|feb|fév|m[aä]r|mrz|apr|avr|abr|ma[yi]|jun|jui|jul|aug|aoû|ago|sep|o[ck]t|nov|d[eé][cz]|dic|ene"
# What a spreadsheet makes of the house numbers 3-5 and 12/4.
DATE = re.compile(
    rf"(?:19|20)\d\d([-/])\d\d?\1\d\d?(?:[ T][\d:]+)?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d|\d\d?月\d\d?日|\d\d:\d\d:00"
    rf"|\d\d?(?:-|\. ?)(?:{_MONTH})\w?\.?(?:-\d+)?|(?:{_MONTH})\w?\.?-\d+",
    re.IGNORECASE,
)
WHOLE_FLOAT = re.compile(r"^(\d+)[.,]0{1,2}$")
EXPONENT = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")
BARE_NUMBER = re.compile(r"#? ?\d+ ?[a-z]?", re.IGNORECASE)
UNIT_WORD = re.compile(r"^(?:(?:unit|apt|apartment|flat|suite|ste|кв)(?![^\W\d])\.?|[# ])+", re.IGNORECASE)
# In a list of deliveries, "Unit" may be that of the load.
MEASURE = re.compile(r"kgs?|lbs?|pcs?|each|ea|box(?:es)?|pallets?|cases?|tons?|m3", re.IGNORECASE)
NUMBER_PARTS = {"number": "{}", "number_suffix": " {}", "block": " к{}", "structure": " с{}"}
STREET_PARTS = ("street_prefix", "street", "street_suffix", "street_quadrant")
TOWN_PARTS = ("district", "town", "second_town")
AREA_PARTS = (*TOWN_PARTS, "region", "postcode", "country")
PARTS = {*NUMBER_PARTS, *STREET_PARTS, *AREA_PARTS, "address", "address_2", "address_3", "place", "unit"}


def address_text(cells: Mapping[str, str]) -> str:
    """From cells by role: "NUMBER STREET, Unit X, TOWN, REGION, POSTCODE, COUNTRY", or "NAME, TOWN" with no street."""
    parts = {role: _checked(role, cell) for role, cell in cells.items() if role in PARTS}
    parts = {role: part for role, part in parts.items() if not NOTHING.fullmatch(part)}
    lines = _street_lines(parts)
    # A borough may be given by its code, or repeat the town.
    if parts.get("district", "").isdigit():
        del parts["district"]
    towns = {parts[role].casefold(): parts[role] for role in TOWN_PARTS if role in parts}
    area = [*towns.values(), *(parts[role] for role in AREA_PARTS[len(TOWN_PARTS) :] if role in parts)]
    if lines and (unit := UNIT_WORD.sub("", parts.get("unit", ""))) and not MEASURE.fullmatch(unit):
        lines.append(f"Unit {unit}")
    if not lines and "number" in parts and "postcode" in parts and "place" not in parts:
        # In the Netherlands and Britain, these two tell the house.
        area.remove(parts["postcode"])
        lines = [_house_number(parts), parts["postcode"]]
    if not lines:
        name = parts.get("place") or _checked("name", cells.get("name", ""))
        if "number" in parts and not name:
            raise BadInput("The row has a house number and no street.")
        if not (name or towns or "postcode" in parts):
            return ""
        is_name = name and name not in area and not (area and name.isdigit())
        lines = [name] if is_name else []
    return ", ".join([*lines, *area])


def _street_lines(parts: Mapping[str, str]) -> list[str]:
    street = " ".join(parts[role] for role in STREET_PARTS if role in parts) if "street" in parts else ""
    address, number = parts.get("address", ""), ""
    if "number" in parts:
        number = _house_number(parts)
    elif street and BARE_NUMBER.fullmatch(address):
        address, number = "", address
    if street and (number or not address):
        lines = [_numbered(street, number)]
    else:
        lines = [_numbered(address, number)] if address else []
        # Shopify's "Street" is its address lines once more.
        is_repeat = address and street.casefold().startswith(f"{address.casefold()},")
        if street and not is_repeat and parts["street"].casefold() not in address.casefold():
            lines.append(street)
    for line in filter(None, (parts.get("address_2"), parts.get("address_3"))):
        is_unit = BARE_NUMBER.fullmatch(line) and any(letter.isdigit() for letter in "".join(lines))
        lines.append(f"Unit {line.lstrip('# ')}" if is_unit else line)
    return lines


def _house_number(parts: Mapping[str, str]) -> str:
    # A "Zusatz" may also be a remark, such as "Hinterhaus".
    roles = [role for role in NUMBER_PARTS if role in parts and (role != "number_suffix" or len(parts[role]) < 7)]
    number = "".join(NUMBER_PARTS[role].format(parts[role]) for role in roles)
    return re.sub(r"(?<=\d) (?=[a-zA-Z]$)", "", number)


def _numbered(street: str, number: str) -> str:
    """A full address may hold the number already, and "s/n" says that there is none."""
    first_line = street.partition(",")[0]
    has_it = first_line.startswith(f"{number} ") or first_line.endswith(f" {number}") or first_line == number
    if not number or has_it or number.lower() in ("s/n", "snc"):
        return street
    is_house_name = len(number) > 1 and not re.search(r"\d", number)
    return f"{number}, {street}" if is_house_name else f"{number} {street}"


def _checked(role: str, cell: str) -> str:
    if ERROR_CELL.fullmatch(cell):
        raise BadInput(f"The {role_name(role)} is the spreadsheet error {cell}.")
    if role in ("number", "address", "street", "postcode") and DATE.fullmatch(cell):
        raise BadInput(
            f'The {role_name(role)} "{cell}" is a date or a time, as a spreadsheet makes of 3-5 or 12/4. '
            "Format the column as text, and type it again."
        )
    if role in ("number", "postcode") and EXPONENT.fullmatch(cell):
        raise BadInput(f'The {role_name(role)} "{cell}" may have lost digits. Format the column as text.')
    # Shopify marks postcodes as text.
    cell = cell.removeprefix("'") if role == "postcode" else cell
    return WHOLE_FLOAT.sub(r"\1", " ".join(cell.split()))


def role_name(role: str) -> str:
    return "house number" if role == "number" else role.replace("_", " ")
