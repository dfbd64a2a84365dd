"""Street maps as search problems, and the planner that answers questions about them."""
