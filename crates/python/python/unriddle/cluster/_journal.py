"""Files of JSON lines that are only added to, and the journal that says which job they are of."""

import json
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .. import _native

_KIND = "unriddle cluster"
_VERSION = 1
_SYNC_SECONDS = 1.0


def check_suffix(output: Path, *formats: str) -> None:
    """Refuses a new `output` whose suffix names a format that is none of `formats`."""
    named = _native.format_of_name(output.name.encode(errors="replace").decode())
    if named not in (None, *formats) and not output.exists():
        expected = " or ".join(f".{it}" for it in formats)
        raise ValueError(f"{output}: found the suffix {output.suffix}; expected {expected}")


class Lines:
    """An open file of JSON objects, one on each line."""

    def __init__(self, path: Path) -> None:
        self.path, self._synced = path, time.monotonic()
        self.file = path.open("a+b")

    def read(self) -> Iterator[tuple[int, bytes, dict[str, Any]]]:
        """Each line's number, bytes and object. A last line without its newline was cut off."""
        self.file.seek(0)
        self._whole_bytes = 0
        for number, line in enumerate(self.file, 1):
            if not line.endswith(b"\n"):
                return
            try:
                record = json.loads(line)
            except ValueError:
                record = None
            if not isinstance(record, dict):
                raise self.damaged(number)
            self._whole_bytes += len(line)
            yield number, line, record

    def damaged(self, number: int) -> ValueError:
        return ValueError(f"{self.path}, line {number}: this file is damaged, and is left alone")

    def drop_tail(self) -> None:
        """Drops whatever follows the lines that were read."""
        self.file.truncate(self._whole_bytes)

    def add(self, lines: bytes, *, is_urgent: bool = False) -> None:
        self.file.write(lines)
        self.file.flush()
        if is_urgent or time.monotonic() - self._synced >= _SYNC_SECONDS:
            os.fsync(self.file.fileno())
            self._synced = time.monotonic()


class Journal:
    """`OUTPUT.job`: a line that describes the job, and then its notes. One runner holds it."""

    def __init__(self, output: Path, job: dict[str, Any]) -> None:
        check_suffix(output, "json", "txt")
        path = output.with_name(output.name + ".job")
        if output.exists() and not output.is_file():
            raise ValueError(f"{output}: this is no ordinary file; name one for the answers")
        self._output, self._has_output = output, output.exists() and output.stat().st_size > 0
        if self._has_output and not path.exists():
            raise ValueError(f"{output} exists, and no cluster job wrote it; name another file")
        self._lines = Lines(path)
        self._heading = {"kind": _KIND, "version": _VERSION, **job}
        self.notes: list[dict[str, Any]] = []

    def __enter__(self) -> "Journal":
        try:
            self._lock()
            self._resume()
        except BaseException:
            self._lines.file.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._lines.file.close()

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._lines.file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise ValueError(f"{self._output}: another run is writing this") from None
            except OSError:
                # Some shared file systems have no locks.
                pass

    def _resume(self) -> None:
        path = self._lines.path
        heading, *self.notes = [record for _, _, record in self._lines.read()] or [{}]
        if not heading and not self._has_output and not self._is_foreign():
            return self._begin()
        if heading.get("kind") != _KIND:
            raise ValueError(f"{path} is not the journal of a cluster job; name another output")
        if heading.get("version") != _VERSION:
            raise ValueError(f"{path} is of format {heading.get('version')}; expected {_VERSION}")
        # Whoever removes a batch's answers wants them made again.
        if not self._has_output and (heading.get("job") == "batch" or not self.notes):
            return self._begin()
        for name, value in self._heading.items():
            if heading.get(name) != value:
                raise ValueError(
                    f"{self._output} is of another job, which differs in its {name}; name another"
                    f" file, or remove it and {path.name}"
                )
        return self._lines.drop_tail()

    def _is_foreign(self) -> bool:
        """Whether a file with no whole line is anything but the beginning of a heading."""
        opening = json.dumps({"kind": _KIND})[:-1].encode()
        self._lines.file.seek(0)
        return not opening.startswith(self._lines.file.read(len(opening)))

    def _begin(self) -> None:
        self._lines.file.truncate(0)
        self.notes = []
        self.add(self._heading, is_urgent=True)

    def add(self, note: dict[str, Any], *, is_urgent: bool = False) -> None:
        self._lines.add(json.dumps(note).encode() + b"\n", is_urgent=is_urgent)

    def damaged(self, place: int) -> ValueError:
        """The error for `notes[place]`."""
        return self._lines.damaged(place + 2)
