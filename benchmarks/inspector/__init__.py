"""Judges a car's route from the raw map file, and plans from their orders of stops. It imports no navplanner."""
