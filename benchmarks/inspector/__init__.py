"""Judges a car's route from the raw map file, and a fleet's plan from its orders. It imports no navplanner."""
