"""The measurements. Each is a function from one input to rows of a table."""
