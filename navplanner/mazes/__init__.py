"""Mazes and grids as search problems."""
