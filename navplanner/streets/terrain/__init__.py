"""Hills: from elevation tiles to the height along every street, and the speed that its slope allows."""
