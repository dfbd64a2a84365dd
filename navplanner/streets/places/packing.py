"""Lists of numbers and lines of text as flat arrays, which the cache can hold."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from navplanner.support.arrays import Bytes, Ints, expand, group_by, offsets


class Groups(NamedTuple):
    """Lists of numbers, laid end to end."""

    first: Ints
    members: Ints

    @classmethod
    def of(cls, lists: Collection[Collection[int]]) -> "Groups":
        sizes = np.fromiter(map(len, lists), np.int32)
        return cls(offsets(sizes), np.fromiter(chain.from_iterable(lists), np.int32))

    @classmethod
    def by(cls, keys: np.ndarray, count: int) -> "Groups":
        """The positions that hold each key. A negative key is in no group."""
        first, members = group_by(keys + 1, count + 1)
        return cls(first[1:] - first[1], members[first[1] :])

    def gather(self, groups: Collection[int] | Ints) -> Ints:
        if len(groups) == 1:
            (group,) = groups
            return self.members[self.first[group] : self.first[group + 1]]
        return self.members[expand(self.first, np.fromiter(groups, np.int32))[1]]


def pack_lines(lines: Iterable[str]) -> Bytes:
    return np.frombuffer("".join(line + "\n" for line in lines).encode(errors="replace"), np.uint8)


def unpack_lines(packed: Bytes) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]
