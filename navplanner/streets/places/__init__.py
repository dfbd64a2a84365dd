"""Find places, streets and addresses by name, from the map alone."""

from navplanner.streets.places.index import PlaceIndex
from navplanner.streets.places.place import AmbiguousPlace, Place

__all__ = ["AmbiguousPlace", "Place", "PlaceIndex"]
