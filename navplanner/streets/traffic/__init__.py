"""Traffic: a table of rules that outlives any one extract, how it lies on a network, and how it is learnt."""
