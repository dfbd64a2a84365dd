"""From points to paths: snapping, the engines and the geometry of what they find."""
