"""From a route to directions.

Once for a map, `signs` reads the `streetscape`, with `roundabouts`, and `junctions` judges each turn.
For a leg, `cue_sheet` makes its `cues` in compiled code: `exits` counts a roundabout's, and `maneuvers` joins or drops
what needs no step of its own. `steps` puts the cues into words, from `sentences` and each way's `wording`.

Outside streets/, only `Step`, `Guide`, `cues`, `measures` and `remembered` are used.
"""
