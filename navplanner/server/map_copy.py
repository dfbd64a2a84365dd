"""The map as it was when the server started, whatever happens to its file afterwards."""

import os
import secrets
import shutil
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from navplanner.errors import BadInput, NavError
from navplanner.streets.osm.map_file import checked_map_or_graph
from navplanner.support.files import FilePath


class MapCopy:
    """Kept in a file without a name, which no cleaner can remove and no crash can leave behind."""

    def __init__(self, path: FilePath) -> None:
        self.original = checked_map_or_graph(path)
        self._lock = threading.Lock()
        with self._copying(), self.original.open("rb") as source:
            self._folder = Path(tempfile.gettempdir(), f"navplanner-{secrets.token_hex(8)}").resolve()
            self._content = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._content.close)
            before = os.fstat(source.fileno())
            shutil.copyfileobj(source, self._content)
            self._content.flush()
            after = os.fstat(source.fileno())
        if (before.st_size, before.st_mtime_ns) != (after.st_size, after.st_mtime_ns):
            raise BadInput(f"{self.original} is being written. Start again when it is complete.")

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """Readers need a path, so there is one during the block: always the same. Errors name the original."""
        file = self._folder / self.original.name
        with self._lock:
            try:
                with self._copying():
                    self._folder.mkdir(mode=0o700)
                    self._content.seek(0)
                    with file.open("wb") as target:
                        shutil.copyfileobj(self._content, target)
                yield file
            except NavError as error:
                error.args = (str(error).replace(str(file), str(self.original)),)
                raise
            finally:
                self.tidy_up()

    def tidy_up(self) -> None:
        """Also for a process that must end while a reader is at work."""
        shutil.rmtree(self._folder, ignore_errors=True)

    @contextmanager
    def _copying(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            problem = f"Cannot copy {self.original} to the temporary folder: {error.strerror}."
            raise BadInput(f"{problem} Free some room, or set TMPDIR.") from None
