"""Open an OpenStreetMap file for pyosmium, or say what is wrong with it."""

import bz2
import ctypes
import errno
import gzip
import os
import re
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import osmium

from navplanner.errors import BadInput, NavError
from navplanner.support.files import FilePath, line_chunks, readable_file

MAX_FILE_BYTES = 1_000_000_000
MAX_UNPACKED_XML_BYTES = 4_000_000_000
# Maps shrink 3 to 20 times. Small files get an allowance, as their ratio says little.
MAX_COMPRESSION = 100
FREELY_UNPACKED_BYTES = 32_000_000
SAMPLE_BYTES = 16_384
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

SUFFIXES = (".osm.pbf", ".pbf", ".osm", ".osm.gz", ".osm.bz2")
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


def checked_map(path: FilePath) -> Path:
    """`path`, once it is known to be a readable file with a map's name and within the size limit."""
    file = readable_file(path, what="map", max_bytes=MAX_FILE_BYTES)
    map_suffix(file)
    return file


@contextmanager
def open_map(path: FilePath) -> Iterator[osmium.io.File]:
    """A source that pyosmium can read any number of times. Its errors in the block become BadInput."""
    file = checked_map(path)
    try:
        if map_suffix(file) == ".osm.pbf":
            _check_pbf(file)
            yield osmium.io.File(file.absolute(), "pbf")
        else:
            with ExitStack() as cleanup:
                yield osmium.io.File(_plain_xml(file, cleanup).absolute(), "osm")
    except NavError:
        raise
    except MemoryError:
        raise BadInput(f"{file} does not fit in memory. Use a smaller extract.") from None
    # pyosmium has no error class of its own: C++ exceptions arrive as these.
    except (RuntimeError, ValueError, IndexError, EOFError, OSError, zlib.error, osmium.InvalidLocationError) as error:
        raise BadInput(_explain(file, error)) from error


@contextmanager
def map_writer(target: osmium.io.File) -> Iterator[osmium.SimpleWriter]:
    """A writer that survives a full disk."""
    writer = osmium.SimpleWriter(target)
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


def _plain_xml(file: Path, cleanup: ExitStack) -> Path:
    """`file`, or a copy that libosmium reads as it was meant."""

    def scratch() -> Path:
        return Path(cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)), "map.osm")

    xml = file
    if map_suffix(file) != ".osm":
        _unpack(file, xml := scratch())
    head, tail = file_ends(xml)
    if error := overpass_error(head) or overpass_error(tail):
        raise BadInput(f"{file} is a partial reply from Overpass, which said: {error}")
    if not head.strip():
        raise BadInput(f"{file} is empty.")
    if b"<osmChange" in head:  # libosmium would read its changes as a whole map
        raise BadInput(f"{file} is not a map but a list of changes (osmChange).")
    if JOSM_FILE.search(head):
        edited, xml = xml, scratch()
        xml.write_bytes(JOSM_DELETED.sub(b"", edited.read_bytes()))
    if any(b"</member>" in chunk for chunk in line_chunks(xml)):
        nested, xml = xml, scratch()
        xml.write_bytes(RELATION.sub(_with_members_as_ways, nested.read_bytes()))
    return xml


def _with_members_as_ways(relation: re.Match[bytes]) -> bytes:
    ways = [b'<way id="%b">%b</way>' % (way, points) for _, way, points in MEMBER_WITH_POINTS.findall(relation[0])]
    return b"".join(ways) + MEMBER_WITH_POINTS.sub(rb"\1/>", relation[0])


def _check_compression(file: Path, *, packed: int, unpacked: int) -> None:
    if unpacked > FREELY_UNPACKED_BYTES + MAX_COMPRESSION * packed:
        raise BadInput(
            f"{file} unpacks to over {MAX_COMPRESSION} times its size, as no map does. "
            "It looks like a decompression bomb."
        )


def _check_pbf(file: Path) -> None:
    # Protobuf is imported here because a map from the cache does not need it.
    from navplanner.streets.osm.pbf_blocks import ends_among_ways, pbf_blocks

    blocks, unpacked = [], 0
    for block in pbf_blocks(file):
        blocks.append(block)
        unpacked += block.unpacked_bytes
        _check_compression(file, packed=block.end, unpacked=unpacked)
    if ends_among_ways(file, header=blocks[0], last=blocks[-1]):
        raise BadInput(
            f"{file} is cut short, it seems: it stops after a full block of ways, with many nodes that no way uses. "
            "Write it again. If it is whole, convert it to .osm.gz."
        )


def _unpack(file: Path, xml: Path) -> None:
    """libosmium could unpack it, but may stop after the first of the streams that pbzip2 writes."""
    unpacker = gzip if file.suffix.lower() == ".gz" else bz2
    with file.open("rb") as packed, unpacker.open(packed) as source, xml.open("wb") as target:
        while chunk := source.read(1 << 20):
            target.write(chunk)
            _check_compression(file, packed=packed.tell(), unpacked=target.tell())
            if target.tell() > MAX_UNPACKED_XML_BYTES:
                limit = f"{MAX_UNPACKED_XML_BYTES / 1e6:,.0f} MB"
                raise BadInput(f"{file} unpacks to more than {limit}, the limit. Use a .osm.pbf extract.")
