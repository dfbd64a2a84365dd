"""From a map file to its scenery. Geometry here is in metres, on the plane of `sheet.py`."""
