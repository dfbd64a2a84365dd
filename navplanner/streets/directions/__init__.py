"""From a route to directions.

`signs` describes the streets, with `roundabouts`. `junctions` finds where a traveller needs telling, and `exits` counts
a roundabout's. `maneuvers` joins or drops what needs no step of its own, and `steps` puts the rest into words.

Outside streets/, only `Step`, `Guide`, `Maneuver` and `measures` are used.
"""
