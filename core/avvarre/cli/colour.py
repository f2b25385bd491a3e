"""Colour for the few words that judge something: grades, severities and the results of checks."""

import os
import re
import sys

import click

from avvarre.records import Json

_MARK = "\x01"
_COLOURS = {
    **dict.fromkeys(("A", "B", "ok"), "green"),
    **dict.fromkeys(("C", "medium", "warn", "warning"), "yellow"),
    **dict.fromkeys(("D", "F", "critical", "high", "error", "fail"), "red"),
}


def mark(word: str, width: int = 0) -> str:
    """Marks a word for `output.emit` to colour, so that no escape code has to pass its filter, and pads it."""
    return f"{_MARK}{word}{_MARK}" + " " * (width - len(word))


def score(scored: Json) -> str:
    """Words a score with its grade, which is marked."""
    return f"{scored['score']}/100 ({mark(scored['grade'])})"


def is_wanted() -> bool:
    """Says whether standard output is a terminal whose user has not turned colour off."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def split(line: str) -> list[str]:
    """Returns the plain parts of a line, with the marked words that have a colour in between."""
    return re.split(f"{_MARK}({'|'.join(_COLOURS)}){_MARK}", line)


def paint(word: str) -> str:
    """Returns a word that `split` found, in its colour."""
    return click.style(word, fg=_COLOURS[word])
