"""The frontiers in arrays. They give nodes up in the same order as those in frontiers.py."""

from typing import Any, NamedTuple

import numpy as np

from navplanner.native.instructions import lowest_bit
from navplanner.native.jit import inlined, with_methods
from navplanner.support.arrays import Ints, Longs

FRONT, BACK, IS_STACK = range(3)
SIZE, PUSHED, USES_COST = range(3)
LOW_TOP, HIGH_TOP, LOW_RANK, HIGH_RANK = range(4)
WAITING, SLOT, FREE, UNUSED = range(4)
CREDIT, PASSED = range(2)
NO_ENTRY = 0
RING = 512
WORD_BITS = 64
SECTOR = WORD_BITS**2
STEPS_ALLOWED_A_PUSH, FIRST_STEPS_ALLOWED = 6, 10_000
BANKRUPT = -(2**62)
"""No number of pushes earns this back."""
NODE_BITS = 31
LAST_RANK = 2**63 - 2


@with_methods
class ArrayLine(NamedTuple):
    """A queue or a stack. Neither revises, so each state enters once."""

    nodes: Ints
    counters: Longs

    @staticmethod
    def allocate(state_count: int) -> "ArrayLine":
        return ArrayLine(np.empty(state_count, np.int32), np.zeros(3, np.int64))

    def reset(self, is_stack: bool) -> None:
        self.counters[FRONT] = self.counters[BACK] = 0
        self.counters[IS_STACK] = is_stack

    def is_empty(self) -> bool:
        return self.counters[FRONT] == self.counters[BACK]

    def push(self, node: int, cost: float, estimate: float) -> None:
        self.nodes[self.counters[BACK]] = node
        self.counters[BACK] += 1

    def pop(self) -> int:
        if self.counters[IS_STACK]:
            self.counters[BACK] -= 1
            return self.nodes[self.counters[BACK]]
        self.counters[FRONT] += 1
        return self.nodes[self.counters[FRONT] - 1]


@inlined
def _leaves_first(rank: int, ticket: int, other_rank: int, other_ticket: int) -> bool:
    return rank < other_rank + (ticket > other_ticket)


@with_methods
class ArrayHeap(NamedTuple):
    """A priority frontier as a heap with four children to an entry.

    A rank is kept as the bits of its float, which sort alike and compare faster.
    A ticket is the order of arrival, with the node in its low bits.
    """

    ranks: Longs
    tickets: Longs
    counters: Longs
    capacity: int

    @staticmethod
    def allocate(action_count: int) -> "ArrayHeap":
        # Each action pushes at most once, unless rounding reopens a state. Untouched pages cost no memory.
        capacity = 2 * action_count + 64
        return ArrayHeap(
            np.empty(capacity + 4, np.int64), np.empty(capacity + 4, np.int64), np.zeros(3, np.int64), capacity
        )

    def reset(self, uses_cost: bool) -> None:
        self.counters[SIZE] = self.counters[PUSHED] = 0
        self.counters[USES_COST] = uses_cost

    def is_empty(self) -> bool:
        return self.counters[SIZE] == 0

    def push(self, node: int, cost: float, estimate: float) -> None:
        hole = min(self.counters[SIZE], self.capacity - 1)
        self.counters[SIZE] = hole + 1
        self.counters[PUSHED] += 1
        rank = cost + estimate if self.counters[USES_COST] else estimate
        self.sift_up(hole, np.float64(rank).view(np.int64), self.counters[PUSHED] << NODE_BITS | node)

    def sift_up(self, hole: int, rank: Any, ticket: int) -> None:
        ranks, tickets = self.ranks, self.tickets
        while hole > 0:
            above = (hole - 1) >> 2
            if not _leaves_first(rank, ticket, ranks[above], tickets[above]):
                break
            ranks[hole], tickets[hole] = ranks[above], tickets[above]
            hole = above
        ranks[hole], tickets[hole] = rank, ticket

    def pop(self) -> int:
        ranks, tickets = self.ranks, self.tickets
        node = tickets[0] & ((1 << NODE_BITS) - 1)
        last = self.counters[SIZE] - 1
        self.counters[SIZE] = last
        rank, ticket = ranks[last], tickets[last]
        for unused in range(4):
            ranks[last + unused] = LAST_RANK
        # Sinking the hole to the bottom needs no branch that depends on the data, and the last entry rarely rises.
        hole, child = 0, 1
        while child < last:
            left = child + _leaves_first(ranks[child + 1], tickets[child + 1], ranks[child], tickets[child])
            right = child + 2
            right += _leaves_first(ranks[right + 1], tickets[right + 1], ranks[right], tickets[right])
            child = left + (right - left) * _leaves_first(ranks[right], tickets[right], ranks[left], tickets[left])
            ranks[hole], tickets[hole] = ranks[child], tickets[child]
            hole, child = child, 4 * child + 1
        self.sift_up(hole, rank, ticket)
        return node


@with_methods
class BucketFrontier(NamedTuple):
    """A priority frontier for searches in which only two ranks ever wait: the lowest, and the next.

    That holds for Dijkstra when every action costs 1, and for A* with Manhattan distance, where a move leaves
    g + h as it was or adds 2. Nodes leave in the same order as from a heap, but in constant time.
    It is a bucket queue (Dial, "Shortest-Path Forest with Topological Ordering", 1969) with two buckets.
    They are stacks, in the even and the odd slots of `nodes`, and swap when the low one runs out.
    """

    nodes: Ints
    counters: Longs

    @staticmethod
    def storage(state_count: int) -> Ints:
        return np.empty(2 * state_count + 2, np.int32)

    def empty_out(self) -> None:
        self.counters[LOW_TOP], self.counters[HIGH_TOP] = 0, 1
        self.counters[LOW_RANK] = self.counters[HIGH_RANK] = -1

    def is_empty(self) -> bool:
        return self.counters[LOW_TOP] < 2 and self.counters[HIGH_TOP] < 2

    def push(self, node: int, cost: float, estimate: float) -> None:
        nodes, counters = self
        if cost + estimate == counters[LOW_RANK]:
            nodes[counters[LOW_TOP]] = node
            counters[LOW_TOP] += 2
        else:
            nodes[counters[HIGH_TOP]] = node
            counters[HIGH_TOP] += 2
            counters[HIGH_RANK] = cost + estimate

    def pop(self) -> int:
        nodes, counters = self
        if counters[LOW_TOP] < 2:
            counters[LOW_TOP], counters[HIGH_TOP] = counters[HIGH_TOP], counters[LOW_TOP]
            counters[LOW_RANK] = counters[HIGH_RANK]
        counters[LOW_TOP] -= 2
        return nodes[counters[LOW_TOP]]


@inlined
def _take_entry(links: Ints, counters: Longs) -> int:
    counters[WAITING] += 1
    entry = counters[FREE]
    if entry == NO_ENTRY:
        counters[UNUSED] += 2
        return counters[UNUSED] - 2
    counters[FREE] = links[entry + 1]
    return entry


@inlined
def _pop_entry(links: Ints, counters: Longs) -> int:
    """The first node of the current slot. Its entry becomes free."""
    entry = links[counters[SLOT]]
    links[counters[SLOT]] = links[entry + 1]
    links[entry + 1] = counters[FREE]
    counters[FREE] = entry
    counters[WAITING] -= 1
    return links[entry]


@with_methods
class RingFrontier(NamedTuple):
    """A priority frontier for whole ranks that never fall, and that wait fewer than RING apart.

    It is Dial's queue in full: a ring with a stack for each rank, so nodes leave in the same order as from a heap.
    `links` holds the top of each stack, and then the entries, each a node and the entry below it.
    A spent entry is the next to be used, which keeps them all in the CPU's cache.
    """

    links: Ints
    counters: Longs

    @staticmethod
    def storage(push_count: int) -> Ints:
        return np.empty(RING + 2 * push_count + 2, np.int32)

    def empty_out(self) -> None:
        links, counters = self
        for slot in range(RING):
            links[slot] = NO_ENTRY
        counters[WAITING], counters[SLOT], counters[FREE], counters[UNUSED] = 0, 0, NO_ENTRY, RING

    def is_empty(self) -> bool:
        return self.counters[WAITING] == 0

    def push(self, node: int, cost: float, estimate: float) -> None:
        links, counters = self
        entry, slot = _take_entry(links, counters), int(cost + estimate) & RING - 1
        links[entry], links[entry + 1] = node, links[slot]
        links[slot] = entry

    def pop(self) -> int:
        links, counters = self
        while links[counters[SLOT]] == NO_ENTRY:
            counters[SLOT] = counters[SLOT] + 1 & RING - 1
        return _pop_entry(links, counters)


@with_methods
class FineRingFrontier(NamedTuple):
    """As RingFrontier, for ranks too finely spaced to have a stack each. They may be floats, and fall by rounding.

    Ranks that agree when scaled and rounded down share a sorted list. `occupied` starts with a word for each sector.
    Its bits tell which of the sector's 64 further words are not 0, and their bits which lists are not empty.
    Ranks that crowd into a few lists would make it slow. It then gives up, and claims to be empty.
    """

    links: Ints
    ranks: Any
    occupied: Longs
    sectors: int
    """A power of two."""
    scale: float
    most_waiting: int
    counters: Longs
    more_counters: Longs

    @staticmethod
    def storage(sectors: int, entry_count: int, rank_type: type) -> tuple[Ints, Any, Longs]:
        links = np.zeros(sectors * SECTOR + 2 * entry_count + 2, np.int32)
        ranks: Any = np.empty(len(links) // 2, rank_type)
        ranks[NO_ENTRY] = LAST_RANK if rank_type is np.int64 else np.inf
        return links, ranks, np.zeros(sectors * (1 + WORD_BITS), np.int64)

    @staticmethod
    def scale_for(sectors: int, spread: float) -> float:
        """For ranks that wait at most `spread` apart. The highest never wraps round into the sector of the lowest."""
        return ((sectors - 1) * SECTOR - WORD_BITS) / spread

    def start_at(self, rank: Any) -> None:
        """Forget the last search, in time proportional to what it left waiting."""
        links, _, occupied, sectors, scale, _, counters, more_counters = self
        for sector in range(sectors):
            while occupied[sector]:
                word = sector << 6 | lowest_bit(occupied[sector])
                while occupied[sectors + word]:
                    links[word << 6 | lowest_bit(occupied[sectors + word])] = NO_ENTRY
                    occupied[sectors + word] &= occupied[sectors + word] - 1
                occupied[sector] &= occupied[sector] - 1
        more_counters[CREDIT], more_counters[PASSED] = FIRST_STEPS_ALLOWED, int(rank * scale)
        counters[WAITING], counters[FREE], counters[UNUSED] = 0, NO_ENTRY, sectors * SECTOR
        counters[SLOT] = more_counters[PASSED] & sectors * SECTOR - 1

    def gave_up(self) -> bool:
        return self.more_counters[CREDIT] < 0 or self.counters[WAITING] > self.most_waiting

    def is_empty(self) -> bool:
        return self.counters[WAITING] == 0 or self.gave_up()

    def push(self, node: int, cost: float, estimate: float) -> None:
        links, ranks, occupied, sectors, scale, _, counters, more_counters = self
        rank, entry = cost + estimate, _take_entry(links, counters)
        link = slot = max(int(rank * scale), more_counters[PASSED]) & sectors * SECTOR - 1
        while ranks[links[link] >> 1] < rank:
            link = links[link] + 1
            more_counters[CREDIT] -= 1
            if more_counters[CREDIT] < 0:  # at once, since one node may have a million more children to push
                more_counters[CREDIT] = BANKRUPT
                break
        more_counters[CREDIT] += STEPS_ALLOWED_A_PUSH
        links[entry], links[entry + 1], ranks[entry >> 1] = node, links[link], rank
        links[link] = entry
        occupied[sectors + (slot >> 6)] |= 1 << (slot & WORD_BITS - 1)
        occupied[slot >> 12] |= 1 << (slot >> 6 & WORD_BITS - 1)

    def pop(self) -> int:
        links, _, occupied, sectors, _, _, counters, more_counters = self
        sector, word = counters[SLOT] >> 12, counters[SLOT] >> 6
        if occupied[sectors + word] == 0:
            while occupied[sector] == 0:
                sector = sector + 1 & sectors - 1
            word = sector << 6 | lowest_bit(occupied[sector])
        words, slots = occupied[sector], occupied[sectors + word]
        slot = word << 6 | lowest_bit(slots)
        more_counters[PASSED] += slot - counters[SLOT] & sectors * SECTOR - 1
        counters[SLOT] = slot
        node = _pop_entry(links, counters)
        # x & x - 1 clears the lowest bit, so these need no branch.
        slots &= slots - int(links[slot] == NO_ENTRY)
        occupied[sectors + word], occupied[sector] = slots, words & words - int(slots == 0)
        return node
