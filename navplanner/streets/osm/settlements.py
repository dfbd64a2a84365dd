"""How far the name of a place node carries, which decides the nodes that a cut needs from beyond its edge."""

REACH_M = {
    "city": 20_000, "town": 6000, "village": 3000,
    "borough": 4000, "suburb": 3000, "hamlet": 1500, "quarter": 1200, "neighbourhood": 1200,
}  # fmt: skip
