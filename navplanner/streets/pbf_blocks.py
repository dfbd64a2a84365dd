"""The framing of a PBF file, which shows a cut or a bomb without unpacking the map.

A block is a 4-byte length, a BlobHeader message of that length, and a Blob message.
"""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import osmium

BLOB_SIZE_FIELD = 3
UNPACKED_SIZE_FIELD = 2
MAX_FIELDS = 8
# The number of objects after which writers begin a new block.
FULL_BLOCK = 8000


class Block(NamedTuple):
    start: int
    end: int
    unpacked_bytes: int


def pbf_blocks(file: Path) -> Iterator[Block]:
    """Raises EOFError if the file stops inside a block."""
    size, start = file.stat().st_size, 0
    with file.open("rb") as stream:
        while start < size:
            blob = start + 4 + int.from_bytes(stream.read(4))
            end = blob + _number_in_message(stream, BLOB_SIZE_FIELD, end=blob)
            if end > size:
                raise EOFError
            if end == blob:
                raise ValueError(f"the block at byte {start:,} is damaged")
            stream.seek(blob)
            yield Block(start, end, _number_in_message(stream, UNPACKED_SIZE_FIELD, end=end))
            start = stream.seek(end)


def ends_among_ways(file: Path, *, header: Block, last: Block) -> bool:
    """PBF has no end mark, and a killed writer stops between two blocks.

    That shows as a last block full of ways, and bare nodes that none of the file's ways uses.
    """
    with file.open("rb") as stream:
        ending = stream.read(header.end if last != header else 0)
        stream.seek(last.start)
        ending += stream.read()
    if (
        sum(1 for _ in osmium.FileProcessor(osmium.io.FileBuffer(ending, "pbf"), osmium.osm.WAY))
        != FULL_BLOCK
    ):
        return False
    source = osmium.io.File(file.absolute(), "pbf")
    used = {node.ref for way in osmium.FileProcessor(source, osmium.osm.WAY) for node in way.nodes}  # type: ignore[union-attr]
    return any(
        not node.tags and node.id not in used for node in osmium.FileProcessor(source, osmium.osm.NODE)
    )


def _number_in_message(stream: BinaryIO, field: int, *, end: int) -> int:
    """One integer field of a Protocol Buffers message whose other fields are integers or bytes; else 0."""
    for _ in range(MAX_FIELDS):
        if stream.tell() >= end:
            break
        key, value = _varint(stream), _varint(stream)
        if key == field << 3:
            return value
        if key & 7 == 2:
            stream.seek(value, io.SEEK_CUR)
    return 0


def _varint(stream: BinaryIO) -> int:
    value = 0
    for shift in range(0, 35, 7):
        byte = stream.read(1)
        if not byte:
            raise EOFError
        value |= (byte[0] & 0x7F) << shift
        if byte[0] < 0x80:
            break
    return value
