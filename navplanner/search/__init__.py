"""State-space search. Start reading at loop.py."""
