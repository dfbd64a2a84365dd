"""A map of any size, read a block at a time and as often as needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from navplanner.errors import BadInput, NavError
from navplanner.streets.osm.map_file import MAX_FILE_BYTES, map_suffix, open_blocks
from navplanner.streets.osm.pbf_blocks import Block, pbf_blocks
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


@contextmanager
def open_extract(file: Path, progress: Progress | None) -> Iterator[Extract]:
    """Only a PBF file may be past the limit for a map, since any other must be converted whole."""
    if file.stat().st_size <= MAX_FILE_BYTES or map_suffix(file) != ".osm.pbf":
        with open_blocks(file) as blocks:
            yield Extract(blocks, progress)
        return
    try:
        yield Extract(list(pbf_blocks(file))[1:], progress)
    except NavError:
        raise
    except (EOFError, ValueError, IndexError, RuntimeError) as error:
        raise BadInput(f"{file} is damaged or cut short. Download or copy it again.") from error


def _groups_in(block: Block) -> list[Objects]:
    return list(BlockContent(block.unpacked()).groups())
