"""From the objects of a map to the tables of an index. An index from the cache imports none of this."""
