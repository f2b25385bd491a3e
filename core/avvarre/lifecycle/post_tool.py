"""After a tool has run: notes on the file that was read, the session's work, and failures."""

from __future__ import annotations

import os

from avvarre import events, shell, text
from avvarre.lifecycle.turn import Turn
from avvarre.memory import work

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

TOKENS = 300
_MAX_FILES = 5
_ASK = (
    "avvarre: if this work taught you something that the code and the commit do not show (a decision and its "
    "reason, a trap, a fix that failed), save it with avvarre_memory_store. Otherwise carry on."
)


def handle(turn: Turn) -> events.Reply:
    """Follows up on a tool call."""
    event = turn.event
    if event.call and turn.session.is_repeat(
        f"{event.call} {event.command[:1000]} {event.reads} {event.edits[:1]}"[:4000]
    ):
        return events.SILENCE
    earlier = ""
    if turn.session.unchecked:
        from avvarre.lifecycle import faults

        earlier = faults.collect(turn)
    said = _about_the_call(turn)
    if turn.session.unchecked:
        from avvarre.lifecycle import faults

        faults.defer(turn.project)
    return events.Reply("\n".join(filter(None, (*said, earlier))))


def _about_the_call(turn: Turn) -> list[str]:
    event = turn.event
    if event.tool == "shell":
        shown = [] if event.failed else _files_shown(event)
        return [_after_command(turn), _after_reads(turn, shown)]
    if event.tool == "read":
        return [_after_reads(turn, event.reads)]
    stored = _stored(turn, [edit.path for edit in event.edits])
    if not stored:
        return []
    from avvarre.lifecycle import code, faults, style

    for path in stored:
        work.note_file(turn.project, turn.session, path)
    edited = {
        path: [edit for edit in event.edits if _stored(turn, [edit.path]) == [path]] for path in stored[:_MAX_FILES]
    }
    said = [code.after_edit(turn, path) for path in edited]
    return [*said, style.after_edit(turn, edited), faults.after_edit(turn, edited)]


def _files_shown(event: events.Event) -> list[str]:
    # Where a `cd` outlasts its command, the host reports the folder that the command ended in.
    for follow_cd in (True, False) if "cd " in event.command else (True,):
        paths = shell.files_shown(event.command, follow_cd=follow_cd)
        if found := [path for path in paths if os.path.isfile(os.path.join(event.directory, path))]:
            return found
    return []


def _stored(turn: Turn, paths: Sequence[str]) -> list[str]:
    located = (turn.project.locate(path, turn.event.directory) for path in paths)
    return list(dict.fromkeys(text.well_formed(path) for path in located if path))


def _after_reads(turn: Turn, paths: Sequence[str]) -> str:
    if not (stored := _stored(turn, paths)):
        return ""
    from avvarre.lifecycle import code, skills

    said = (*(code.after_read(turn, path) for path in stored[:_MAX_FILES]), skills.matching(turn, path=stored[0]))
    return "\n".join(filter(None, said))


def _after_command(turn: Turn) -> str:
    event = turn.event
    work.note_command(turn.project, turn.session, event.command, event.text, failed=event.failed)
    if event.failed:
        from avvarre.memory import failures

        turn.capture("failure", event.command, f"$ {event.command}\n{event.text}")
        found = turn.with_notes(lambda opened: failures.matching(opened, event.command, event.text))
        return turn.tell("avvarre: a failure like this one has been seen before.", turn.unheard(found), TOKENS)
    if "commit" not in shell.git_verbs(event.command):
        return ""
    return _after_commit(turn)


def _after_commit(turn: Turn) -> str:
    from avvarre.memory import handoffs, handover

    work.look(turn.project, turn.session)
    lines = [_ASK] if turn.settings.ask_after_commit and turn.first_time("what-was-learned") else []
    path = os.path.join(handoffs.folder(turn.project), turn.session.handoff)
    if turn.session.handoff and turn.first_time("left-out") and handover.is_unshared(turn.project, path):
        lines.append(f"avvarre: the hand-off {turn.project.show(path)} is not committed, so teammates will not get it.")
    return "\n".join(lines)
