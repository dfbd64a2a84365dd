"""Data frames, and results with many rows, coloured by a value."""
