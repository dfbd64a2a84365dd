"""From a map to a state space. Every road rule is settled here, so that no search contains one.

A street runs between two junctions. Segment 2 * street is its forward direction and 2 * street + 1 the reverse.
A state is a segment, or a copy of one that remembers how it was entered. An arc is a legal turn.
"""
