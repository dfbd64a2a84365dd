"""Open an OpenStreetMap file, for pyosmium or as PBF blocks, or say what is wrong with it."""

import bz2
import ctypes
import errno
import gzip
import os
import re
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import osmium

from navplanner.errors import BadInput, NavError
from navplanner.streets.osm.footprint import CUT_IT
from navplanner.support.files import FilePath, readable_file, user_path
from navplanner.support.threads import in_order, stop_if_cancelled

# Protobuf is imported late, because a map from the cache does not need it.
if TYPE_CHECKING:
    from navplanner.streets.osm.pbf_blocks import Block

MAX_FILE_BYTES = 1_000_000_000
MAX_UNPACKED_XML_BYTES = 4_000_000_000
USE_PBF = "Use a .osm.pbf extract."
# Maps shrink 3 to 20 times. Small files get an allowance, as their ratio says little.
MAX_COMPRESSION = 100
FREELY_UNPACKED_BYTES = 32_000_000
SAMPLE_BYTES, CHUNK_BYTES = 16_384, 1 << 20
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

SUFFIXES = (".osm.pbf", ".pbf", ".osm", ".osm.gz", ".osm.bz2")
UNPACKERS: dict[str, Any] = {".osm": nullcontext, ".osm.gz": gzip.open, ".osm.bz2": bz2.open}
LOSSLESS_PBF = "osh.pbf,add_metadata=version,locations_on_ways=true,pbf_compression_level=1"
# What failed downloads and clones leave under a map's name.
HTML_PAGE = re.compile(rb"<(?:!doctype html|html|body)", re.IGNORECASE)
LFS_POINTER = b"version https://git-lfs"
# How libosmium says that XML stops early.
XML_ENDS_EARLY = re.compile("no element found|unclosed token|partial character")
OVERPASS_ERROR = re.compile(rb"<remark>\s*([^<]*error[^<]*?)\s*</remark>")
# The JOSM editor saves what was deleted too, with a mark that libosmium does not read.
JOSM_FILE = re.compile(rb"""generator=["']JOSM""")
JOSM_DELETED = re.compile(
    rb"""<(node|way|relation)\s[^<>]*action=["']delete["'][^<>]*?(?:/>|>(?:[^<]|<(?:tag|nd|member)\b)*+</\1>)"""
)
# Overpass's `out geom` puts the points of a member way inside the relation, where libosmium refuses them.
RELATION = re.compile(rb"<relation\b[^<>]*(?<!/)>.*?</relation>", re.DOTALL)
MEMBER_WITH_POINTS = re.compile(
    rb"""(<member\b[^<>]*\bref=["'](-?\d+)[^<>]*(?<!/))>((?:\s*<nd\b[^<>]*>)+)\s*</member>"""
)


def map_suffix(path: FilePath) -> str:
    """The suffix that decides a map's format, in lower case. A history file's .osh, and .osm.xml, stand for .osm."""
    name = Path(path).name.lower().replace(".osh", ".osm").replace(".osm.xml", ".osm")
    for suffix in SUFFIXES:
        if name.endswith(suffix):
            return ".osm.pbf" if suffix == ".pbf" else suffix
    raise BadInput(f"{path} is not named like a map. The name must end in one of: {', '.join(SUFFIXES)}.")


def checked_map(path: FilePath, *, to_cut: bool = False) -> Path:
    """`path`, once it is known to be a readable file with a map's name and within the size limit.

    A PBF file that is `to_cut` may be of any size, since it is read a block at a time.
    """
    file = readable_file(path, what="map", max_bytes=sys.maxsize)
    is_pbf, size = map_suffix(file) == ".osm.pbf", file.stat().st_size
    if size > MAX_FILE_BYTES and not (is_pbf and to_cut):
        problem = f"{file} is {size / 1e6:,.0f} MB. The limit for a map is {MAX_FILE_BYTES / 1e6:,.0f} MB."
        raise BadInput(f"{problem} {CUT_IT if is_pbf else USE_PBF}")
    return file


def is_graphml(path: FilePath) -> bool:
    return user_path(path).suffix.lower() == ".graphml"


def checked_map_or_graph(path: FilePath) -> Path:
    return readable_file(path, what="map", max_bytes=MAX_FILE_BYTES) if is_graphml(path) else checked_map(path)


@contextmanager
def open_map(path: FilePath) -> Iterator[osmium.io.File]:
    """A source that pyosmium can read any number of times. Its errors in the block become BadInput."""
    file = checked_map(path)
    with _explained(file), ExitStack() as cleanup:
        yield _source(file, cleanup)


@contextmanager
def open_blocks(path: FilePath, *, to_cut: bool = False) -> Iterator[list["Block"]]:
    """The blocks of objects. A map in another format is converted first. Errors are as for `open_map`."""
    from navplanner.streets.osm.pbf_blocks import pbf_blocks

    file = checked_map(path, to_cut=to_cut)
    with _explained(file), ExitStack() as cleanup:
        blocks = _checked_blocks(file) if map_suffix(file) == ".osm.pbf" else []
        if blocks and all(block.is_readable for block in blocks):
            with osmium.io.Reader(osmium.io.File(file.absolute(), "pbf"), osmium.osm.NOTHING) as reader:
                reader.header()  # it refuses a file that needs unknown features
            yield blocks[1:]
            _check_ending(file, blocks)
            return
        converted = _scratch(cleanup)
        with (
            osmium.io.Reader(_source(file, cleanup), osmium.osm.OBJECT) as reader,
            map_writer(osmium.io.File(converted, LOSSLESS_PBF)) as writer,
        ):
            osmium.apply(reader, writer)
        yield list(pbf_blocks(converted))[1:]


def declared_bounds(path: FilePath) -> tuple[float, ...]:
    """The (west, south, east, north) in the file's header, as a cut and most extracts have. Empty without one."""
    header = _header(osmium.io.File(user_path(path).absolute(), map_suffix(path)[1:]))
    if header.box().valid() and map_suffix(path) != ".osm.pbf":
        # JOSM saves a box for each download. pyosmium shows only the first, but writes one round them all in a PBF.
        with ExitStack() as cleanup:
            joined = osmium.io.File(_scratch(cleanup), "pbf")
            with map_writer(joined, header):
                pass
            header = _header(joined)
    if (box := header.box()).valid() and box.size() > 0:
        return box.bottom_left.lon, box.bottom_left.lat, box.top_right.lon, box.top_right.lat
    return ()


def _header(source: osmium.io.File) -> osmium.io.Header:
    with suppress(RuntimeError, ValueError), osmium.io.Reader(source, osmium.osm.NOTHING) as reader:
        return reader.header()
    return osmium.io.Header()


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except NavError:
        raise
    except MemoryError:
        raise BadInput(f"{file} does not fit in memory. {CUT_IT}") from None
    # pyosmium has no error class of its own: C++ exceptions arrive as these.
    except (RuntimeError, ValueError, IndexError, EOFError, OSError, zlib.error, osmium.InvalidLocationError) as error:
        raise BadInput(_explain(file, error)) from error


@contextmanager
def map_writer(target: osmium.io.File, header: osmium.io.Header | None = None) -> Iterator[osmium.SimpleWriter]:
    """A writer that survives a full disk."""
    writer = osmium.SimpleWriter(target, header=header)
    try:
        yield writer
        writer.close()
    except BaseException:
        try:
            writer.close()
        except RuntimeError:
            # Its destructor would close it again and abort the interpreter, so it must never be freed.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(writer))
        raise


def overpass_error(xml: bytes) -> str | None:
    """Overpass reports a failure in a remark, beside the part of the data that it did get."""
    remark = OVERPASS_ERROR.search(xml)
    return remark[1].decode(errors="replace") if remark else None


def file_ends(file: Path) -> tuple[bytes, bytes]:
    """The first and the last few kilobytes."""
    with file.open("rb") as stream:
        head = stream.read(SAMPLE_BYTES)
        stream.seek(max(0, file.stat().st_size - SAMPLE_BYTES))
        return head, stream.read()


def _explain(file: Path, error: Exception) -> str:
    if any(os.strerror(code) in str(error) for code in NO_ROOM):
        return f"There is no room in {tempfile.gettempdir()} to unpack {file}. Free some, or set TMPDIR."
    head = b""
    with suppress(OSError):
        head = file_ends(file)[0]
    if head.startswith(LFS_POINTER):
        return f"{file} is not a map but a Git LFS pointer. Fetch the map with `git lfs pull`."
    if HTML_PAGE.search(head):
        return f"{file} is not a map but an HTML page, probably an error from a server."
    if b'"osm3s"' in head:
        return f"{file} is Overpass JSON. Ask Overpass for [out:xml]."
    if isinstance(error, EOFError) or XML_ENDS_EARLY.search(str(error)):
        return f"{file} is cut short. Download or copy it again."
    return f"{file} is damaged, or is not the {map_suffix(file)} map that its name says: {error}."


def _scratch(cleanup: ExitStack) -> Path:
    return Path(cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)), "map")


def _source(file: Path, cleanup: ExitStack) -> osmium.io.File:
    if map_suffix(file) != ".osm.pbf":
        return _xml_source(file, cleanup)
    blocks = _checked_blocks(file)
    for _ in in_order(lambda block: block.is_readable and block.unpacked(), blocks[1:]):
        stop_if_cancelled()
    _check_ending(file, blocks)
    return osmium.io.File(file.absolute(), "pbf")


def _xml_source(file: Path, cleanup: ExitStack) -> osmium.io.File:
    """`file`, or a packed copy that libosmium reads as it was meant."""

    def packed_copy() -> Any:
        return gzip.open(_scratch(cleanup), "wb", compresslevel=1)

    head, tail, has_nested_points, source, suffix = b"", b"", False, file, map_suffix(file)
    with ExitStack() as writing:
        # libosmium could unpack bz2, but may stop after the first of the streams that pbzip2 writes.
        copy: IO[bytes] | None = writing.enter_context(packed_copy()) if suffix == ".osm.bz2" else None
        for chunk in _unpacked(file):
            has_nested_points |= b"</member>" in tail + chunk
            head, tail = head or chunk[:SAMPLE_BYTES], (tail + chunk[-SAMPLE_BYTES:])[-SAMPLE_BYTES:]
            if copy:
                copy.write(chunk)
                source, suffix = Path(copy.name), ".osm.gz"
    if error := overpass_error(head) or overpass_error(tail):
        raise BadInput(f"{file} is a partial reply from Overpass, which said: {error}")
    if not head.strip():
        raise BadInput(f"{file} is empty.")
    if b"<osmChange" in head:  # libosmium would read its changes as a whole map
        raise BadInput(f"{file} is not a map but a list of changes (osmChange).")
    if (is_edited := JOSM_FILE.search(head)) or has_nested_points:
        xml = b"".join(_unpacked(file))
        xml = JOSM_DELETED.sub(b"", xml) if is_edited else xml
        with packed_copy() as repaired:
            repaired.write(RELATION.sub(_with_members_as_ways, xml) if has_nested_points else xml)
            source, suffix = Path(repaired.name), ".osm.gz"
    return osmium.io.File(source.absolute(), suffix[1:])


def _with_members_as_ways(relation: re.Match[bytes]) -> bytes:
    ways = [b'<way id="%b">%b</way>' % (way, points) for _, way, points in MEMBER_WITH_POINTS.findall(relation[0])]
    return b"".join(ways) + MEMBER_WITH_POINTS.sub(rb"\1/>", relation[0])


def _check_compression(file: Path, *, packed: int, unpacked: int) -> None:
    if unpacked > FREELY_UNPACKED_BYTES + MAX_COMPRESSION * packed:
        raise BadInput(
            f"{file} unpacks to over {MAX_COMPRESSION} times its size, as no map does. "
            "It looks like a decompression bomb."
        )


def _checked_blocks(file: Path) -> list["Block"]:
    from navplanner.streets.osm.pbf_blocks import pbf_blocks

    blocks, unpacked = [], 0
    for block in pbf_blocks(file):
        blocks.append(block)
        unpacked += block.unpacked_bytes
        _check_compression(file, packed=block.end, unpacked=unpacked)
    return blocks


def _check_ending(file: Path, blocks: list["Block"]) -> None:
    """libosmium reads the blocks for this, so they must have been checked by unpacking."""
    from navplanner.streets.osm.pbf_blocks import ends_among_ways

    # It may need the id of every node in memory, which an extract past the limit cannot afford.
    if blocks[-1].end <= MAX_FILE_BYTES and ends_among_ways(blocks):
        raise BadInput(
            f"{file} is cut short, it seems: it stops after a full block of ways, with many nodes that no way uses. "
            "Write it again. If it is whole, convert it to .osm.gz."
        )


def _unpacked(file: Path) -> Iterator[bytes]:
    """The XML, a piece at a time."""
    size = 0
    with file.open("rb") as packed, UNPACKERS[map_suffix(file)](packed) as source:
        while chunk := source.read(CHUNK_BYTES):
            size += len(chunk)
            _check_compression(file, packed=packed.tell(), unpacked=size)
            if size > MAX_UNPACKED_XML_BYTES:
                limit = f"{MAX_UNPACKED_XML_BYTES / 1e6:,.0f} MB"
                raise BadInput(f"{file} unpacks to more than {limit}, the limit. {USE_PBF}")
            yield chunk
