"""Map files and osmnx graphs, read into raw roads."""
