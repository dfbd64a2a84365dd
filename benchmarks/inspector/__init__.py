"""Judges a car's route from its coordinates and the raw map file. It imports nothing from navplanner."""
