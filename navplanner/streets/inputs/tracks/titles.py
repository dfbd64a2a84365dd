"""Which columns of a table of fixes hold the position, the time and the track."""

import re
from collections.abc import Sequence
from typing import Any

from navplanner.errors import BadInput
from navplanner.streets.inputs.stop_titles import CAMEL_HUMP, REMARK, meaning
from navplanner.streets.places.words import fold

_JOURNEYS = (
    "track|trk|trace|trajectory|traj|trip|journey|ride|tour|activity|session|fahrt|trajet|viaje|viagem|轨迹|订单"
)
_TRAVELLERS = "vehicle|veh|device|taxi|car|truck|bus|bike|driver|user|unit|tracker|asset|imei|fahrzeug|vehicule|车辆"
_ID = "(?:id|no|nr|number|name|fid|uid|key|编号)?"
# Of several columns that could play a role, the one that fits the earliest pattern does.
PATTERNS = {
    "journey": [f"(?:{_JOURNEYS}){_ID}|id(?:{_JOURNEYS})", f"route{_ID}"],
    "segment": [f"(?:track|trk)?seg(?:ment)?{_ID}"],
    "traveller": [f"(?:{_TRAVELLERS}){_ID}|id(?:{_TRAVELLERS})|plate|licenseplate|uid|tid"],
    "label": ["id", "name"],
    "time": [
        "(?:gps|fix|utc|local|unix|epoch|iso|device|location|event|record)?"
        "(?:timestamp|datetime|dateandtime|time|zeitstempel|horodatage|datumzeit|fechahora|datahora|时间戳?|日時)"
        "(?:utc|gmt|local|unix|epoch|iso|iso8601|s|sec|seconds|ms|millis|milliseconds|ns)?",
        "t|ts|tst|epoch(?:ms|s|seconds)?|unix(?:ms|s|seconds)?|utc|seconds|when|(?:recorded|created|captured|logged)(?:at)?|"
        "zeit|uhrzeit|heure|hora|ora|tijd|время|時刻",
    ],
    "date": ["(?:gps|utc|local)?(?:date|datum|fecha|data|дата|日期)(?:utc)?"],
}
POSITIONS = (("lat", "lon"), ("y", "x"), ("lat_lon",), ("lon_lat",), ("geometry",))


def roles_of(titles: Sequence[Any]) -> dict[str, int]:
    """The column of each role."""
    texts = [title if isinstance(title, str) and not re.search("[;|\t]", title) else "" for title in titles]
    words = [fold(CAMEL_HUMP.sub(" ", REMARK.sub("", text))).replace(" ", "") for text in texts]
    meanings = sorted((title.rank, column, title.role) for column, title in enumerate(map(meaning, texts)) if title)
    roles = {role: column for _, column, role in reversed(meanings) if any(role in each for each in POSITIONS)}
    for role, patterns in PATTERNS.items():
        fitting = (column for pattern in patterns for column, word in enumerate(words) if re.fullmatch(pattern, word))
        if (column := next(fitting, None)) is not None:
            roles[role] = column
    return roles


def hinted_role(title: Any) -> str | None:
    """What a column that has no role may have been meant for."""
    words = fold(CAMEL_HUMP.sub(" ", REMARK.sub("", str(title))))
    return (
        "time"
        if re.search(r"time|\bts$", words)
        else "track"
        if re.search(r"\b(?:id|no|number|name)$", words)
        else None
    )


def header_score(titles: list[str]) -> int:
    return len(roles_of(titles))


def position_roles(roles: dict[str, int], titles: Sequence[Any]) -> tuple[str, ...]:
    for position in POSITIONS:
        if roles.keys() >= set(position):
            return position
    found = ", ".join(map(str, titles))[:200]
    raise BadInput(f"A table of fixes needs a header with lat and lon, and may have time and track. Found: {found}.")


def says_utc(title: Any) -> bool:
    return bool(re.search("utc|gmt", str(title), re.IGNORECASE))
