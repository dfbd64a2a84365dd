"""Defaults that `--help` shows, and so must cost nothing to import."""

MAX_SNAP_M = 500.0
