"""One line on a terminal that shows how far long work has come. A pipe never gets it.

`install.py` uses this before any library is installed.
"""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable

_TICK_SECONDS = 1
_WORKING = "Working"
_STEPS = {
    "parse": "Reading {} files",
    "link": "Linking {} files",
    "words": "Listing the words of {} files",
    "embed": "Embedding {} notes",
    "check": "Checking {} files",
    "commits": "Reading {} commits",
    "model": "Waiting for the model: {} answers",
}


class _Line:
    """The line itself. While it has a label, a thread keeps its count of seconds going."""

    def __init__(self) -> None:
        self.is_on = False
        self._label, self._width = "", 0
        self._started = time.monotonic()
        self._lock = threading.Lock()
        self._ticker = threading.Thread(target=self._tick, daemon=True)

    def start(self) -> None:
        self._label, self.is_on = _WORKING, True
        if not self._ticker.is_alive():
            self._ticker.start()

    def _tick(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            self.draw()

    def draw(self, label: str | None = None) -> None:
        with self._lock, contextlib.suppress(OSError):
            self._label = self._label if label is None else label
            if self._label or self._width:
                line = self._label and f"{self._label} ({time.monotonic() - self._started:.0f} s)"
                # Not through sys.stderr, whose lock this thread could still hold when the program ends.
                os.write(sys.stderr.fileno(), f"\r{line:<{self._width}}\r".encode())
                self._width = len(line)


_line = _Line()


def start() -> None:
    """Turns the line on, if there is a terminal. It appears with the first count, or after a second."""
    if sys.stderr and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        _line.start()


def show(step: str, done: int, total: int) -> None:
    """Says how much of a step is done."""
    if _line.is_on:
        _line.draw(_STEPS.get(step, "{}").format(f"{done:,} of {total:,}") if done < total else _WORKING)


def of(step: str) -> Callable[[int, int], None]:
    """Returns `show` for work that has only one step."""
    return lambda done, total: show(step, done, total)


def clear() -> None:
    """Wipes the line until the next count, so that something else can be printed or typed."""
    _line.draw("")


def resume() -> None:
    """Brings the line back after `clear`."""
    if _line.is_on:
        _line.start()


def stop() -> None:
    """Wipes the line, and shows no further count."""
    _line.is_on = False
    clear()
