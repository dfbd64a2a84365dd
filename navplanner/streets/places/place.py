"""What a search by name returns."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from navplanner.errors import BadInput

MAX_LISTED = 10


@dataclass(frozen=True, slots=True, repr=False)
class Place:
    """`town` is the one in the place's address, or else the nearest. `osm` reads like "way/49209155"."""

    result_kind = "place"
    name: str
    kind: str
    lat: float
    lon: float
    town: str | None = None
    osm: str | None = None
    street: str | None = None
    postcode: str | None = None
    precision: str = "exact"
    note: str | None = None

    @property
    def point(self) -> tuple[float, float]:
        return self.lat, self.lon

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        geometry = {"type": "Point", "coordinates": (self.lon, self.lat)}
        return {"type": "Feature", "geometry": geometry, "properties": asdict(self)}

    def __str__(self) -> str:
        details = f"{self.kind}, {self.town}" if self.town else self.kind
        return f"{self.name} ({details}) at {self.lat:.5f},{self.lon:.5f}"

    def __repr__(self) -> str:
        return f"Place({self.name!r}, {self.kind!r}, {self.lat:.5f}, {self.lon:.5f})"


class AmbiguousPlace(BadInput):
    """Several places, far apart, fit a name equally well. `candidates` holds them all."""

    def __init__(self, message: str, candidates: Sequence[Place] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


def listed(places: Sequence[Place]) -> str:
    lines = [f"\n  {place}" for place in places[:MAX_LISTED]]
    if len(places) > MAX_LISTED:
        lines.append(f"\n  and {len(places) - MAX_LISTED:,} more")
    return "".join(lines)
