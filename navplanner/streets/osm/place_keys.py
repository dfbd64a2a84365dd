"""The tags that make an object a place, which the reader and the download both ask for."""

NAMED_KEYS = ("name", "name:en", "addr:housenumber", "addr:housename", "addr:full")
# These are found by their kind, so they need no name.
AMENITY_KEYS = ("amenity", "shop", "healthcare", "tourism", "leisure", "aeroway")
PLACE_KEYS = (*NAMED_KEYS, *AMENITY_KEYS)
NODE_KEYS = (*PLACE_KEYS, "entrance", "railway")
WAY_KEYS = (*PLACE_KEYS, "addr:interpolation")
BOUNDARIES = ("administrative", "postal_code")
