"""The values of OSM tags. Each parser gives None for what it does not understand."""

import re
from functools import lru_cache

from navplanner.streets.network.tags.speed_codes import MPH, coded_speed_kmh

NUMBER = r"\d{1,4}(?:[.,]\d+)?"
KMH_PER_UNIT = {"mph": MPH, "knots": 1.852}
TONNES_PER_UNIT = {
    **dict.fromkeys(("", "t", "to", "tonne", "tonnes", "т"), 1.0),
    **dict.fromkeys(("lb", "lbs"), 0.00045359),
    **dict.fromkeys(("st", "ton", "tons"), 0.90718),
    "kg": 0.001, "lt": 1.01605, "cwt": 0.0508,
}  # fmt: skip


def _number(text: str) -> float:
    return float(text.replace(",", "."))


@lru_cache(1024)
def speed_kmh(value: str) -> float | None:
    """A `maxspeed`. Of several, the lowest."""
    speeds = [speed for part in re.split("[;|]", value.lower()) if (speed := _one_speed(part.strip()))]
    return min(speeds, default=None)


def _one_speed(text: str) -> float | None:
    if plain := re.fullmatch(rf"({NUMBER}) ?(mph|knots|km/?h|kph)?", text):
        speed = _number(plain[1]) * KMH_PER_UNIT.get(plain[2], 1)
    elif zone := re.fullmatch(r"([a-z-]+):(?:zone:?)?(\d{1,3})", text):
        speed = int(zone[2]) * (MPH if zone[1][:2] in ("gb", "uk", "us") else 1)
    else:
        return coded_speed_kmh(text)
    return speed if speed >= 1 else None


def duration_s(value: str) -> float | None:
    """A `duration`: mm, hh:mm, hh:mm:ss or ISO 8601."""
    text = value.strip()
    if clock := re.fullmatch(r"(\d{1,4}):(\d\d?)(?::(\d\d?))?", text):
        parts = ("0", *clock.groups())
    elif iso := re.fullmatch(r"P(?:(\d{1,3})D)?T?(?:(\d{1,4})H)?(?:(\d{1,5})M)?(?:(\d{1,6})S)?", text):
        parts = iso.groups()
    elif re.fullmatch(NUMBER, text):
        parts = ("0", "0", text, "0")
    else:
        return None
    return sum(_number(part or "0") * unit for part, unit in zip(parts, (86400, 3600, 60, 1), strict=True)) or None


def size_m(value: str) -> float | None:
    """A `maxheight`, `maxwidth` or `maxlength`."""
    text = value.strip().lower().translate(str.maketrans("′’″”", "''\"\"")).replace("''", '"')
    if metres := re.fullmatch(rf"({NUMBER}) ?(m|м|cm|met[er]+s?)?", text):
        return _number(metres[1]) / (100 if metres[2] == "cm" else 1) or None
    if feet := re.fullmatch(rf"({NUMBER}) ?(?:'|ft|feet|\"(?=\d))[ -]?(?:({NUMBER}) ?(?:\"|in|')?)?", text):
        return (_number(feet[1]) * 12 + _number(feet[2] or "0")) * 0.0254 or None
    return None


def weight_t(value: str) -> float | None:
    found = re.fullmatch(r"(\d{1,6}(?:[., ]\d+)?) ?(\D*)", value.strip().lower())
    if not found or (unit := TONNES_PER_UNIT.get(found[2])) is None:
        return None
    digits = re.sub(r"[., ](?=\d{3}$)", "", found[1]) if unit < 0.01 else found[1]  # 10,000 lbs
    return None if " " in digits else _number(digits) * unit or None
