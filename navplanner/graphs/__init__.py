"""networkx graphs as search problems, their compiled snapshots and the contraction hierarchy."""
