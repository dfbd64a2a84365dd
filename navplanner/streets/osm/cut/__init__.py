"""Cut a city out of a regional extract, a block of the file at a time.

pyosmium cannot choose the objects: it has no filter by location, its sets of ids take over a gigabyte for the ids of
today, and they cannot hold negative ones. It writes the result.
"""
