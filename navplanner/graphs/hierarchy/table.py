"""Many-to-many costs.

Targets are sorted by rank, so those below any ancestor are a run of columns. A row is then one
vectorised pass over such a run for each ancestor through which the source has a shortest path. The runs stand for the
buckets of Knopp et al., "Computing Many-to-Many Shortest Paths Using Highway Hierarchies", 2007.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.errors import BadInput
from navplanner.graphs.hierarchy.climb import Seeds, best_from_above, climb
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.query import Labels
from navplanner.graphs.hierarchy.structure import DOWN, UP
from navplanner.native.jit import kernel, wide
from navplanner.native.pinning import Address, Pinned, unpin
from navplanner.support.arrays import Floats, Ints
from navplanner.support.progress import Progress
from navplanner.support.threads import CORES, PerThread, share_out

MAX_CELLS = 400_000_000
BLOCK_COLUMNS = 2048
MAX_TASK_SIZE = 128
LABELS_WORTH_A_THREAD = 16_000
ROUNDING = 1e-9


class Block(NamedTuple):
    """A run of sorted targets, with their labels at [depth * width + position]."""

    targets: Seeds
    column: Ints
    rank: Ints
    cost: Floats
    value: Floats
    width: int


class Job(NamedTuple):
    metric: CustomizedMetric
    link_value: Floats
    sources: Seeds
    row_order: Ints
    block: Block
    table: Floats
    table_width: int
    costs: Floats
    """The table itself, where they are not wanted: the values are written last."""


class Row(NamedTuple):
    labels: Labels
    cost: Floats
    value: Floats


def check_table_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise BadInput(f"{rows:,} × {columns:,} is too large a matrix. The limit is {MAX_CELLS:,} cells.")


def cost_table(
    metric: Pinned[CustomizedMetric],
    sources: Seeds,
    targets: Seeds,
    link_value: Floats | None = None,
    progress: Progress | None = None,
    costs: Floats | None = None,
) -> Floats:
    """The sum of `link_value`, by default the cost, along each cheapest path. `progress` hears the fraction done.

    `costs` is a table to fill with the costs of those paths.
    """
    tree = metric.record.tree
    rows, columns = len(sources.first) - 1, len(targets.first) - 1
    table = np.empty((rows, columns))
    if table.size == 0:
        return table
    source_rank, rank = (np.minimum.reduceat(tree.rank[ends.node], ends.first[:-1]) for ends in (sources, targets))
    # Neighbouring sources share their ancestors, which then stay in the CPU's cache.
    row_order, order = np.argsort(source_rank).astype(np.int32), np.argsort(rank).astype(np.int32)
    widest = min(columns, BLOCK_COLUMNS)
    cost, value = np.empty((2, tree.height * widest))
    workspace = PerThread(lambda: Pinned(Row(Labels.allocate(tree), np.empty(widest), np.empty(widest))))
    values = metric.record.weight if link_value is None else link_value

    def fill(block: Block, columns_done: int) -> None:
        job = Pinned(
            Job(metric.record, values, sources, row_order, block, table, columns, table if costs is None else costs)
        )
        spans = _spans(block.width, tree.height)
        share_out(lambda span: _label_targets(job.address, workspace.value.address, *span), spans)

        def fill_rows(span: tuple[int, int]) -> None:
            _fill_rows(job.address, workspace.value.address, *span)
            if progress:
                progress((columns_done + block.width * span[1] / rows) / columns)

        share_out(fill_rows, _spans(rows, tree.height))

    for start in range(0, columns, BLOCK_COLUMNS):
        column = order[start : start + BLOCK_COLUMNS]
        fill(Block(targets, column, rank[column], cost, value, len(column)), start)
    return table


def _spans(count: int, height: int) -> list[tuple[int, int]]:
    step = max(LABELS_WORTH_A_THREAD // height, 16, min(MAX_TASK_SIZE, -(-count // CORES)))
    return [(start, min(start + step, count)) for start in range(0, count, step)]


@kernel
def _label_targets(job_address: Address[Job], row_address: Address[Row], start: int, stop: int) -> None:
    metric, link_value, _, _, block, _, _, _ = unpin(job_address, Job)
    label = unpin(row_address, Row).labels.backward
    for position in range(start, stop):
        deepest = climb(metric, wide(DOWN), label, block.targets, wide(block.column[position]), link_value)
        for depth in range(deepest + 1):
            block.cost[depth * block.width + position] = label.cost[depth]
            block.value[depth * block.width + position] = label.value[depth]


@kernel
def _fill_rows(job_address: Address[Job], row_address: Address[Row], start: int, stop: int) -> None:
    metric, link_value, sources, row_order, block, table, table_width, costs = unpin(job_address, Job)
    labels, row_cost, row_value = unpin(row_address, Row)
    label, shortest = labels.forward, labels.backward.cost
    for turn in range(start, stop):
        row = wide(row_order[turn])
        deepest = climb(metric, wide(UP), label, sources, row, link_value)
        # Most ancestors are reached more cheaply through a higher one, and need no pass.
        for depth in range(deepest + 1):
            shortest[depth] = min(label.cost[depth], best_from_above(metric, UP, shortest, label.chain[depth])[0])

        low = 0
        for position in range(block.width):
            row_cost[position] = row_value[position] = inf
            low += block.rank[position] < label.chain[deepest]
        high = low
        for depth in range(deepest, -1, -1):
            hub, cost, value = label.chain[depth], label.cost[depth], label.value[depth]
            if cost == inf or cost - shortest[depth] > ROUNDING * abs(cost):
                continue
            while low > 0 and block.rank[low - 1] >= metric.tree.lowest_below[hub]:
                low -= 1
            while high < block.width and block.rank[high] <= hub:
                high += 1
            at = depth * block.width
            for position in range(low, high):
                total, known = cost + block.cost[at + position], row_cost[position]
                total_value, known_value = value + block.value[at + position], row_value[position]
                row_value[position] = total_value if total < known else known_value
                row_cost[position] = total if total < known else known

        for position in range(block.width):
            cell = row * table_width + block.column[position]
            costs[cell] = row_cost[position]
            table[cell] = row_value[position]
