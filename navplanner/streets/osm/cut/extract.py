"""A map of any size, read a block at a time and as often as needed."""

from collections.abc import Iterator
from typing import Any

from navplanner.streets.osm.pbf_blocks import Block
from navplanner.streets.osm.pbf_objects import BlockContent, Objects
from navplanner.support.progress import Progress, Tally
from navplanner.support.threads import in_order

# A cut reads the nodes three times and the ways four times.
READINGS = 3.4


class Extract:
    def __init__(self, blocks: list[Block], progress: Progress | None) -> None:
        self._kinds: dict[Block, set[type] | None] = dict.fromkeys(blocks)
        self._tally = Tally(progress, READINGS * len(blocks))

    def groups(self, kind: type[Objects]) -> Iterator[Any]:
        """A block that is known to hold none is not unpacked again."""
        wanted = [
            block for block, held in self._kinds.items() if held is None or any(issubclass(one, kind) for one in held)
        ]
        for block, groups in zip(wanted, in_order(_groups_in, wanted), strict=True):
            self._kinds[block] = set(map(type, groups))
            yield from (group for group in groups if isinstance(group, kind))
            self._tally.add(1)


def _groups_in(block: Block) -> list[Objects]:
    return list(BlockContent(block.unpacked()).groups())
