"""Results as text, pictures, pages and data files."""
