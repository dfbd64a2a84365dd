"""Other engines, each used in its fastest way. Their answers stay in the form they come in."""
