"""All that a search reads, made once for each table."""

from collections.abc import Sequence
from typing import NamedTuple

from navplanner.streets.places.addresses import Addresses
from navplanner.streets.places.areas import Area, PostcodeBook, Town
from navplanner.streets.places.gazetteer import Gazetteer
from navplanner.streets.places.street_names import StreetNames
from navplanner.streets.places.table import PlaceTable


class Sources(NamedTuple):
    gazetteer: Gazetteer
    street_names: StreetNames
    addresses: Addresses
    postcodes: PostcodeBook

    @staticmethod
    def of(table: PlaceTable) -> "Sources":
        gazetteer, street_names = Gazetteer(table), StreetNames(table.streets)
        return Sources(
            gazetteer, street_names, Addresses(gazetteer, street_names.labels), PostcodeBook(table.postcodes.codes)
        )

    def area(self, towns: Sequence[Town] = (), postcode: Sequence[str] = ()) -> Area:
        """With neither, it is the whole map."""
        return Area(self.gazetteer, self.postcodes, towns, postcode)
