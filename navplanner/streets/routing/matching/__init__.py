"""Map matching by a hidden Markov model (Newson and Krumm, 2009) over the legal states.

Fixes merge into `observations`, `viterbi` finds the likeliest states under them by way of `transitions`, and
`placing` lays the path out and puts each fix on it. `model` holds the probabilities, and `matcher` runs it all.
"""
