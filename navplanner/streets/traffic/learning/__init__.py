"""Learn traffic from matched tracks: passages → effects of places, and a curve for the week → rules."""
