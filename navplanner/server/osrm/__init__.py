"""OSRM's HTTP API, version 1: `query` reads a URL, `services` answer it, and `objects` shape the answer."""
