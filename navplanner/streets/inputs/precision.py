"""How closely a row of a sheet was found."""

from navplanner.streets.places.place import Place

FROM_COORDINATES, BY_HAND = "coordinates", "manual"
SETTLEMENTS = (
    "city", "town", "village", "hamlet", "municipality", "borough", "suburb", "quarter", "neighbourhood",
    "administrative", "district", "county", "province", "region", "state", "country",
)  # fmt: skip
EXTENTS = {"street": "street", "path": "street", "postcode": "postcode"} | dict.fromkeys(SETTLEMENTS, "town")


def precision_of(place: Place) -> str:
    """A town may be just what its name asks for, but it is no door to deliver to."""
    return EXTENTS.get(place.kind, place.precision)
