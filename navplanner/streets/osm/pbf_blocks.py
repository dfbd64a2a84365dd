"""The blocks of a PBF file, and the faults in them that libosmium lets pass.

A block is a 4-byte length, a BlobHeader message of that length, and a Blob message.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import osmium
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

# Field numbers: of a BlobHeader, of a Blob, and of the data inside a Blob.
BLOB_KIND, BLOB_SIZE = 1, 3
RAW_DATA, UNPACKED_SIZE, ZLIB_DATA = 1, 2, 3
STRING_TABLE = 1
MAX_BLOCK_BYTES = 32 * 1024**2
# The number of objects after which writers begin a new block.
FULL_BLOCK = 8000
# Whole extracts hold a few nodes of no use: 0.02% at most, in a dozen from all the common tools.
MAX_STRAY_SHARE = 0.03


class Block(NamedTuple):
    file: Path
    start: int
    blob_start: int
    end: int
    unpacked_bytes: int
    is_readable: bool
    """False for a rare compression, which only libosmium knows."""

    def unpacked(self) -> bytes:
        with self.file.open("rb") as stream, _blaming(self.start):
            stream.seek(self.blob_start)
            blob = dict(_fields(stream.read(self.end - self.blob_start)))
            data = blob.get(RAW_DATA)
            if data is None:
                unpacker = zlib.decompressobj()
                data = unpacker.decompress(blob[ZLIB_DATA], min(self.unpacked_bytes, MAX_BLOCK_BYTES) + 1)
                if len(data) != self.unpacked_bytes or not unpacker.eof:
                    raise zlib.error
            _check_strings(dict(_fields(data)).get(STRING_TABLE, b""))
        return data


def pbf_blocks(file: Path) -> Iterator[Block]:
    """The first is the header. Raises EOFError if the file stops inside one, which libosmium can miss."""

    def read(size: int) -> bytes:
        if size > MAX_BLOCK_BYTES:
            raise ValueError("a block is larger than PBF allows")
        if len(data := stream.read(size)) < size:
            raise EOFError
        return data

    with file.open("rb") as stream:
        while stream.peek():
            with _blaming(start := stream.tell()):
                header, blob_start = dict(_fields(read(int.from_bytes(read(4))))), stream.tell()
                blob = dict(_fields(read(header[BLOB_SIZE])))
                if header[BLOB_KIND] != (b"OSMData" if start else b"OSMHeader"):
                    raise DecodeError
                is_readable = RAW_DATA in blob or ZLIB_DATA in blob
                block = Block(file, start, blob_start, stream.tell(), int(blob.get(UNPACKED_SIZE, 0)), is_readable)
            yield block


def ends_among_ways(blocks: list[Block]) -> bool:
    """PBF has no end mark, and a killed writer stops between two blocks.

    That shows as a last block full of ways, and many bare nodes that none of the file's ways uses.
    """
    header, last = blocks[0], blocks[-1]
    with header.file.open("rb") as stream:
        ending = stream.read(header.end if last != header else 0)
        stream.seek(last.start)
        ending += stream.read()
    if sum(1 for _ in osmium.FileProcessor(osmium.io.FileBuffer(ending, "pbf"), osmium.osm.WAY)) != FULL_BLOCK:
        return False
    source = osmium.io.File(header.file.absolute(), "pbf")
    used = {node.ref for way in osmium.FileProcessor(source, osmium.osm.WAY) for node in way.nodes}  # type: ignore[union-attr]
    is_stray = [node.id not in used and not node.tags for node in osmium.FileProcessor(source, osmium.osm.NODE)]
    return sum(is_stray) > MAX_STRAY_SHARE * len(is_stray)


@contextmanager
def _blaming(block_start: int) -> Iterator[None]:
    try:
        yield
    except (DecodeError, AttributeError, KeyError, TypeError, zlib.error):
        raise ValueError(f"the block at byte {block_start:,} is not PBF") from None


def _check_strings(table: bytes) -> None:
    """A NUL inside a tag makes libosmium read past the tag's end, which can crash the interpreter."""
    # The table opens with an empty string, whose length is the one NUL that most tables hold.
    if table.count(0) > table.startswith(b"\n\0") and any(0 in text for _, text in _fields(table)):
        raise ValueError("a tag holds a NUL character")


def _fields(message: bytes) -> list[tuple[int, Any]]:
    """The (number, value) pairs of a Protocol Buffers message, read without its schema."""
    return [(field.field_number, field.data) for field in UnknownFieldSet(Empty.FromString(message))]
