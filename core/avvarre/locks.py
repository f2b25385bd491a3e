"""Locks between processes. The system releases them when the holder dies."""

from __future__ import annotations

import _thread
import os
import sys
import time

from avvarre import errors

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


# The folders that stand in for locks now, each with the thread that holds it. Two locks may share one.
_folders_held: set[tuple[str, int]] = set()


class Lock:
    """An exclusive lock on a file, held for the length of a `with` block.

    A sandbox may let a process write in the project but not where the file belongs. The file is then only read, and
    if it is missing the nearest folder above it is locked instead. With `exact`, that is an error.
    """

    def __init__(self, path: str, wait: float = 30, *, exact: bool = False) -> None:
        self._path, self._wait, self._exact = path, wait, exact or sys.platform == "win32"
        self._descriptor = -1
        self._folder = ("", 0)

    def _open(self) -> int:
        try:
            os.makedirs(os.path.dirname(self._path), exist_ok=True)
            return os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError:
            if self._exact:
                raise
        nearest = os.path.abspath(self._path)
        while not os.path.exists(nearest):
            nearest = os.path.dirname(nearest)
        if os.path.isdir(nearest):
            self._folder = (nearest, _thread.get_ident())
        return -1 if self._folder in _folders_held else os.open(nearest, os.O_RDONLY)

    def __enter__(self) -> Lock:
        self._descriptor = self._open()
        if self._descriptor < 0:
            return self
        deadline = time.monotonic() + self._wait
        while True:
            try:
                _take(self._descriptor)
            except OSError as error:
                is_held = isinstance(error, BlockingIOError | PermissionError)
                if is_held and time.monotonic() < deadline:
                    time.sleep(0.003)
                    continue
                os.close(self._descriptor)
                if is_held:
                    raise errors.BusyError(f"Another avvarre process holds {self._path}. Try again.") from None
                error.filename = self._path  # Some network file systems have no locks.
                raise
            if self._folder[0]:
                _folders_held.add(self._folder)
            return self

    def __exit__(self, *_: object) -> None:
        if self._descriptor >= 0:
            _folders_held.discard(self._folder)
            os.close(self._descriptor)
