"""Find places, streets and addresses by name, from the map alone."""
