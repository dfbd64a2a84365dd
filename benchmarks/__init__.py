"""Measurements and checks against other engines. Run them from the checkout, as `python -m benchmarks`."""
