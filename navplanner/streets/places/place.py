"""What a search by name returns."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from navplanner.errors import BadInput
from navplanner.phrase import Kind, Phrase, approximate, joined

MAX_LISTED = 10


@dataclass(frozen=True, slots=True, repr=False)
class Place:
    """A place, street, crossing, address or postcode of the map.

    Attributes:
        town: The one in its address, or else the town or suburb where it lies.
        osm: Reads like "way/49209155".
        street, postcode: Those of its address.
        near: The nearest street but its own, which tells namesakes apart.
        precision: "exact", or for a house number that is not mapped, "interpolated" or "street".
        note: How it differs from what was asked for, and what the map could not check.
    """

    result_kind = "place"
    name: str
    kind: str
    lat: float
    lon: float
    town: str | None = None
    osm: str | None = None
    street: str | None = None
    postcode: str | None = None
    near: str | None = None
    precision: str = "exact"
    note: str | None = None

    @property
    def point(self) -> tuple[float, float]:
        return self.lat, self.lon

    @property
    def label(self) -> str:
        """Its name, marked if it is approximate."""
        return marked(Kind(self.name) if self.name == self.kind.capitalize() else self.name, self.precision)

    @property
    def beside(self) -> str | None:
        """A street that tells it from its namesakes."""
        return self.near if self.street is None or self.street in self.name else self.street

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        geometry = {"type": "Point", "coordinates": (self.lon, self.lat)}
        return {"type": "Feature", "geometry": geometry, "properties": asdict(self)}

    def __str__(self) -> str:
        return str(self.describe())

    def __repr__(self) -> str:
        return f"Place({self.label!r}, {self.kind!r}, {self.lat:.5f}, {self.lon:.5f})"

    def describe(self, *, with_street: bool = False) -> str:
        """A line that finds this place again."""
        details = Kind(self.kind), self.town, Phrase("near {}", self.beside) if with_street and self.beside else None
        label = str(self.label) if with_street else self.label  # one to choose from must be found under this name
        return Phrase("{} ({}) at {}", label, joined(", ", details), f"{self.lat:.5f},{self.lon:.5f}")


class AmbiguousPlace(BadInput):
    """Several places, far apart, fit a name equally well. `candidates` holds them all."""

    def __init__(self, message: str, candidates: Sequence[Place] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


def marked(label: str, precision: str) -> str:
    return label if precision == "exact" else approximate(label)


def listed(places: Sequence[Place]) -> str:
    lines = [place.describe(with_street=True) for place in places[:MAX_LISTED]]
    if len(places) > MAX_LISTED:
        lines.append(Phrase("and {} more", len(places) - MAX_LISTED))
    return Phrase("\n  {}" * len(lines), *lines)
