"""Say how a table's columns were read, since no list of titles is complete."""

import logging

from navplanner.streets.inputs.stop_address import PARTS, role_name
from navplanner.streets.inputs.stops_header import Columns

MAX_NAMED = 40


def say_columns(source: object, columns: Columns) -> None:
    """For a table in which some row is looked up. A label and a place alone leave nothing to doubt."""
    roles = {column: role for role, column in columns.roles.items() if role in PARTS or role in ("lat", "lon")}
    if columns.spare_place is not None:
        roles[columns.spare_place] = "place (in rows with no street)"
    if "label" in columns.roles:
        roles.setdefault(columns.roles["label"], "label")
    for_a_fleet = [f'"{columns.titles[column]}"' for column in columns.for_a_fleet]
    unused = [f'"{columns.titles[column]}"' for column in columns.unused if columns.titles[column]]
    unused = [title for title in unused if title not in for_a_fleet]
    if not unused and (len(roles) < 2 or set(roles.values()) <= {"label", "place", "lat", "lon"}):
        return
    read = ", ".join(f'"{columns.titles[column]}" as {role_name(role)}' for column, role in sorted(roles.items()))
    sentences = [f"Took the {columns.owner} address, and no other."] if columns.owner and columns.foreign else []
    sentences += [f"Read {read}."] if read else []
    sentences += [f"Times and loads, for a fleet: {', '.join(for_a_fleet[:MAX_NAMED])}."] if for_a_fleet else []
    if unused:
        more = f" and {len(unused) - MAX_NAMED} more" if len(unused) > MAX_NAMED else ""
        sentences.append(f"Not part of the address: {', '.join(unused[:MAX_NAMED])}{more}.")
    logging.getLogger("navplanner").warning("%s: %s", source, " ".join(sentences))
