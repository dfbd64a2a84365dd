"""What a map shows around its streets. `table.py` is cached, and only `building/` needs Shapely and the file."""
