"""From a route to directions.

`signs` describes the streets, `junctions` finds where a traveller needs telling, `maneuvers` joins what
happens at once, and `steps` puts it into the words of `messages`.
"""
