"""What every handler is given."""

from __future__ import annotations

from avvarre import config, events, text
from avvarre.memory import sessions
from avvarre.project import Project
from avvarre.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    from avvarre.memory import index, notes, quoting
    from avvarre.memory.anchors import Anchored

    T = TypeVar("T")

_CATCH_UP_SECONDS = 0.3


class Turn(Record):
    """An event, with the project, the settings and the session that it belongs to."""

    event: events.Event
    project: Project
    settings: config.Config
    session: sessions.Session

    def first_time(self, key: str) -> bool:
        """Records that this agent is being told something, and says whether it is news."""
        return self.session.first_time(self.event.agent, key)

    def has_been_told(self, key: str) -> bool:
        """Says whether this agent has heard something, and records nothing."""
        return self.session.has_heard(self.event.agent, key)

    def note_own(self, title: str) -> None:
        """Records that this agent is saving a note, and so need not be shown it."""
        self.first_time(_own_key(title))

    def capture(self, source: str, title: str, content: str) -> None:
        """Keeps text searchable, in projects that use avvarre and allow it."""
        if self.settings.capture and self.project.initialised:
            from avvarre.memory import captures

            captures.save(self.project, self.event.session, source, title, content)

    def with_notes(self, work: Callable[[index.Index], T]) -> T:
        """Runs work on the notes' index, after the cheap check for changes."""
        from avvarre.memory import index

        return index.use(self.project, work, thorough=False, seconds=_CATCH_UP_SECONDS)

    def has_heard(self, note: notes.Note) -> bool:
        """Says whether this agent has been shown a note as it now reads, or has written it."""
        return self.has_been_told(_key(note)) or self.has_been_told(_own_key(note.title))

    def unheard(self, found: Sequence[notes.Note]) -> list[Anchored]:
        """Returns the notes that are news to this agent, checked against the code."""
        found = [note for note in found if not self.has_heard(note)]
        if not found:
            return []
        from avvarre.memory import anchors

        return anchors.check(self.project, found)

    def tell(self, lead: str, found: Sequence[Anchored], tokens: int, others: Sequence[quoting.Section] = ()) -> str:
        """Words the notes that this agent has not been shown, after any other lines, and records those that fit."""
        found = [each for each in found if not self.has_heard(each.note)]
        if not found and not others:
            return ""
        from avvarre.memory import quoting

        free = tokens * 4 - len(lead) - 100 - sum(len(line) for section in others for line in section.lines)
        room = max(free // min(len(found) or 1, 4) - 200, 100)
        lines = {quoting.note_line(each, room): each for each in found[:8]}
        message, shown = quoting.fit(lead, [*others, quoting.Section("", tuple(lines), beyond=len(found[8:]))], tokens)
        for line in shown & lines.keys():
            self.first_time(_key(lines[line].note))
            if lines[line].freshness in ("changed", "missing"):
                self.first_time(f"stale:{lines[line].note.id}")
        return message


def _own_key(title: str) -> str:
    return f"wrote:{text.digest(text.one_line(title))}"


def _key(note: notes.Note) -> str:
    """Names a note in the record of what was said. A reworded note is news again."""
    from avvarre.memory import index

    return f"note:{note.id}:{index.content_hash(note)[:6]}"
