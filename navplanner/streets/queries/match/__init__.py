"""Map matching: the streets that GPS tracks followed."""
