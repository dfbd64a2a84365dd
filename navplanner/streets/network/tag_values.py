"""The values of OSM tags. Each parser gives None for what it does not understand."""

import re

NUMBER = r"\d{1,4}(?:[.,]\d+)?"
KMH_PER_UNIT = {"mph": 1.609344, "knots": 1.852}
MPH = KMH_PER_UNIT["mph"]
NAMED_SPEEDS_KMH = {
    "none": 150, "walk": 7, "living_street": 10, "bicycle_road": 30, "cyclestreet": 30,
    "urban": 50, "rural": 90, "trunk": 100, "motorway": 120,
    "ru:urban": 60, "by:urban": 60, "de:rural": 100, "at:rural": 100, "fr:rural": 80, "nl:rural": 80,
    "ch:rural": 80, "dk:rural": 80, "no:rural": 80, "de:motorway": 150, "ru:motorway": 110,
    "nsl_restricted": 30 * MPH, "nsl_single": 60 * MPH, "nsl_dual": 70 * MPH,
}  # fmt: skip
ABOUT_SIZE = re.compile(r"\b(?:max)?(?:weight|weightrating|axleload|length|height|width)\s*>")


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def speed_kmh(value: str) -> float | None:
    """A `maxspeed`. Of several, the lowest."""
    speeds = [speed for part in re.split("[;|]", value.lower()) if (speed := _one_speed(part.strip()))]
    return min(speeds, default=None)


def _one_speed(text: str) -> float | None:
    if plain := re.fullmatch(rf"({NUMBER}) ?(mph|knots|km/?h|kph)?", text):
        speed = _number(plain[1]) * KMH_PER_UNIT.get(plain[2], 1)
    elif zone := re.fullmatch(r"([a-z-]+):(?:zone:?)?(\d{1,3})", text):
        speed = int(zone[2]) * (MPH if zone[1] in ("gb", "uk", "us") else 1)
    else:
        return NAMED_SPEEDS_KMH.get(text) or NAMED_SPEEDS_KMH.get(text.rpartition(":")[2])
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
    """A `maxheight` or `maxwidth`."""
    if metres := re.fullmatch(rf"({NUMBER}) ?m?", value.strip()):
        return _number(metres[1]) or None
    if feet := re.fullmatch(rf"({NUMBER}) ?(?:'|ft) ?(?:({NUMBER}) ?(?:\"|in))?", value.strip()):
        return (_number(feet[1]) * 12 + _number(feet[2] or "0")) * 0.0254 or None
    return None


def conditional_values(value: str) -> list[str]:
    """What a `*:conditional` tag may come to at some time. Conditions on large vehicles are left out."""
    clauses = re.findall(r"([^;@()]+)@\s*(\([^)]*\)[^;]*|[^;]*)", value)
    return [outcome.strip() for outcome, condition in clauses if not ABOUT_SIZE.search(condition)]
