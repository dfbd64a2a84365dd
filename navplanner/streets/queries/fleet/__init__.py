"""A day's deliveries, shared among vehicles."""
