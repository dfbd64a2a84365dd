"""The order of contraction: nested dissection, by METIS."""

import numpy as np

from navplanner.runtime.arrays import Ints


def undirected(node_count: int, tail: Ints, head: Ints) -> tuple[Ints, Ints]:
    """(first, neighbour): each node's neighbours, ascending, without loops or repeats."""
    from scipy.sparse import csr_array

    apart = tail != head
    ends = np.concatenate([tail[apart], head[apart]]), np.concatenate([head[apart], tail[apart]])
    matrix = csr_array((np.ones(len(ends[0]), bool), ends), shape=(node_count, node_count))
    matrix.sum_duplicates()
    return matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32)


def dissect(node_count: int, tail: Ints, head: Ints, sizes: Ints | None = None) -> Ints:
    """The nodes in the order to contract them. `sizes` counts the states that each stands for."""
    import pymetis

    first, neighbour = undirected(node_count, tail, head)
    if len(neighbour) == 0:
        return np.arange(node_count, dtype=np.int32)
    index = pymetis.zero_copy_dtype()
    adjacency = pymetis.CSRAdjacency(first.astype(index), neighbour.astype(index))
    weights = None if sizes is None else sizes.astype(index)
    # The best of three separators, with halves allowed to be uneven, shortens queries by about a sixth.
    options = pymetis.Options(nseps=3, ufactor=500)
    order, _ = pymetis.nested_dissection(adjacency, vweights=weights, options=options)
    return np.asarray(order, np.int32)
