"""GPS tracks, as devices and programs give them."""
