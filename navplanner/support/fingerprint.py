"""The version of our code, for anything cached that it produced."""

import hashlib
import os
from functools import cache
from pathlib import Path

PACKAGE = str(Path(__file__).parents[1])


def _sources() -> dict[str, int]:
    """When each source file last changed. An editor's lock file starts with a dot, and leads nowhere."""
    folders, changed = [PACKAGE], {}
    for folder in folders:
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if entry.is_dir() and entry.name != "__pycache__":
                folders.append(entry.path)
            elif entry.name.endswith(".py") and not entry.name.startswith("."):
                changed[entry.path] = entry.stat().st_mtime_ns
    return changed


_AT_IMPORT = _sources()


@cache
def fingerprint() -> str:
    """A digest of all the package's source. Following imports instead could miss one."""
    digest = hashlib.sha256()
    for file in map(Path, _sources()):  # listed anew, because an upgrade may have removed a file since import
        digest.update(file.name.encode() + b"\0" + file.read_bytes() + b"\0")
    return digest.hexdigest()


def source_is_unchanged() -> bool:
    """After an edit, the running code may be of neither version, and what it makes must not be stored."""
    return _sources() == _AT_IMPORT
