"""Fits what the model is told into a budget, and marks it as data from the repository."""

from __future__ import annotations

from avvarre import text
from avvarre.memory import notes
from avvarre.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from avvarre.memory.anchors import Anchored

_TAG = "avvarre-project-data"
_COUNT_ROOM = len("\n(+1000000 more)")
_FRESHNESS = {"changed": "its code has changed since", "missing": "its code is missing"}


class Section(Record):
    """Lines under a heading. `share` is the characters that it is sure of; `beyond` counts lines not listed."""

    heading: str
    lines: tuple[str, ...]
    share: int = 100_000
    beyond: int = 0


def quote(body: str) -> str:
    """Wraps text from the repository so that it cannot pass for the user's or the host's words."""
    if "avvarre-" in body.lower():
        import re

        body = re.sub(rf"(?i)<(?=[\s/]*{_TAG})", "‹", body)
    return f"<{_TAG}>\n{body}\n</{_TAG}>"


def fit(lead: str, sections: Sequence[Section], tokens: int) -> tuple[str, set[str]]:
    """Returns a message of at most so many tokens, and the lines that it holds.

    Each section first gets its share; what is left goes to the sections in order. Lines that do not fit are
    counted.
    """
    sections = [section for section in sections if section.lines]
    room = tokens * text.CHARS_PER_TOKEN - len(lead) - len(quote("")) - 1
    room -= sum(len(section.heading) + 1 + _COUNT_ROOM for section in sections)
    taken = [0] * len(sections)
    for first_round in (True, False):
        for position, section in enumerate(sections):
            allowed = min(section.share, room) if first_round else room
            for line in section.lines[taken[position] :]:
                if len(line) + 3 > allowed:
                    break
                allowed, room = allowed - len(line) - 3, room - len(line) - 3
                taken[position] += 1
    body: list[str] = []
    shown: set[str] = set()
    for section, count in zip(sections, taken, strict=True):
        rest = len(section.lines) - count + section.beyond
        body += [section.heading] * bool(section.heading) + [f"- {line}" for line in section.lines[:count]]
        body += [f"(+{rest} more)"] * bool(rest)
        shown.update(section.lines[:count])
    return (f"{lead}\n{quote(chr(10).join(body))}" if shown else ""), shown


def note_line(anchored: Anchored, content_chars: int = 0) -> str:
    """Returns a note as one line, with the start of its content and its place if there is room for that."""
    note = anchored.note
    labels = [f"{note.kind} {text.clip(note.id, 40)}", _FRESHNESS.get(anchored.freshness)]
    labels += ["unresolved merge"] * (note.problem in (notes.CONFLICT, notes.TWO_REVISIONS))
    labels += ["private to this user"] * (note.scope != "project")
    if content_chars and anchored.states and "::" in anchored.states[0].now:
        labels.insert(1, "on " + text.clip(anchored.states[0].now.partition("::")[2], 60))
    head, title = f"[{'; '.join(filter(None, labels))}]", text.clip(note.title, 140)
    content = notes.gist(note, content_chars) if content_chars and note.problem != notes.CONFLICT else ""
    if content.startswith(note.title.rstrip("…")):
        return f"{head} {content}"
    joint = " " if title.endswith((".", "!", "?", ":")) else ": "
    return f"{head} {title}{joint}{content}" if content else f"{head} {title}"
