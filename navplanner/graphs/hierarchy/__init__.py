"""A customizable contraction hierarchy, in the order it is used.

After Dibbelt, Strasser and Wagner, "Customizable Contraction Hierarchies", 2016.

ordering.py ranks the nodes, separators last: separators.py cuts the cells of cells.py with the flows of flow.py.
structure.py adds every shortcut that any weights could need.
customization.py weighs the shortcuts and keeps the useful ones, and lazy.py puts that off until they are needed.

The rest search them, mostly by the two passes of climb.py: query.py for one path, hubs.py for many, table.py,
one_to_all.py, lazy_tree.py for just the nodes that are asked about, and shortlists.py for the nearest of many ends.
For alternative routes, via_nodes.py finds the candidates and plateaus.py measures them.

Each shortcut joins a node to one of its ancestors in the elimination tree. A search therefore needs no frontier:
it walks from a node to the root, and keeps its labels in a short array indexed by depth.
"""
