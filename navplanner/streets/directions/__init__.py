"""From a route to directions.

`signs` describes the streets, with `roundabouts`. `junctions` finds where a traveller needs telling, and `exits` counts
a roundabout's. `maneuvers` joins or drops what needs no step of its own. `cue_sheet` runs those in compiled code, which
gives a leg's `cues`, and `steps` puts them into words, from `sentences`.

Outside streets/, only `Step`, `Guide`, `cues` and `measures` are used.
"""
