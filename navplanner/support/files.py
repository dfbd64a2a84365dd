"""Read and write the user's files without losing any."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from navplanner.errors import BadInput

FilePath = str | os.PathLike[str]

SAVE_AS_UTF_8 = 'Save it as UTF-8, or in a spreadsheet as "CSV UTF-8".'


def user_path(path: FilePath) -> Path:
    """With `~` expanded. Unlike Path.expanduser, it accepts a name such as Excel's "~$stops.csv"."""
    if not isinstance(path, str | os.PathLike):
        raise BadInput(f"Expected the name of a file, not {type(path).__name__}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111


def readable_file(path: FilePath, *, what: str, max_bytes: int) -> Path:
    """`path`, once it is known to be a file that can be read, is not empty and is within the limit."""
    file = user_path(path)
    try:
        if file.exists() and not file.is_file():
            raise BadInput(f"{file} is not a file.")
        with file.open("rb") as stream:
            size = stream.seek(0, os.SEEK_END)
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}.") from None
    if size == 0:
        raise BadInput(f"{file} is empty.")
    if size > max_bytes:
        raise BadInput(f"{file} is {size / 1e6:,.0f} MB. The limit for a {what} is {max_bytes / 1e6:,.0f} MB.")
    return file


def file_text(file: Path, encoding: str | None = None, *, advice: str = SAVE_AS_UTF_8) -> str:
    """In the encoding that its byte order mark names, else in `encoding` or UTF-8. Every line ends in \\n."""
    with file.open("rb") as stream:
        marked = json.detect_encoding(stream.read(4))
    try:
        return file.read_text(encoding if encoding and marked == "utf-8" else marked)
    except UnicodeError:
        raise BadInput(f"{file} is not {encoding or 'Unicode'} text. {advice}") from None
    except (LookupError, TypeError, ValueError):
        raise BadInput(f"Unknown encoding {encoding!r}. Give one such as windows-1252, gbk or utf-8.") from None


def check_output(path: FilePath, *inputs: FilePath) -> None:
    """Refuse, before any long work, an output that cannot be written or that would replace an input."""
    file = user_path(path)
    try:
        if not file.parent.is_dir():
            raise BadInput(f"Cannot write {file}: the folder {file.parent} does not exist.")
        if file.is_dir():
            raise BadInput(f"Cannot write {file}: it is a folder.")
        if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
            raise BadInput(f"Cannot write {file}: it or its folder is read-only.")
        if file.exists() and any(source.exists() and file.samefile(source) for source in map(user_path, inputs)):
            raise BadInput(f"Cannot write {file}: it is an input of this command. Choose another name.")
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from None


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """Give a scratch path with the same suffixes, which replaces `path` only if the block succeeds."""
    check_output(path)
    file = user_path(path).resolve()
    scratch = file.with_name(f".{secrets.token_hex(4)}.{file.name[-100:]}")
    try:
        yield scratch
        if file.exists():
            scratch.chmod(file.stat().st_mode)
        scratch.replace(file)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        scratch.unlink(missing_ok=True)
