"""The small files that users bring: tables of stops and speeds, and areas to avoid."""
