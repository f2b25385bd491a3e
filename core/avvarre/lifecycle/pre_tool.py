"""Before a tool runs: weigh an edit or a large read, or bring the hand-off up to date ahead of a commit."""

import os
import time

from avvarre import clock, events, files, shell, text
from avvarre.lifecycle.turn import Turn

_MAX_FILES = 20
_MAX_WARNINGS = 3
_SECONDS = 3.0
_STASHING = frozenset(("stash", "pull", "rebase", "merge"))  # All may put changes aside and write them back.


def handle(turn: Turn) -> events.Reply:
    """Prepares for a tool call."""
    event = turn.event
    if event.edits and turn.settings.impact != "off":
        return _weigh(turn)
    if turn.settings.read_guard and event.tool in ("read", "shell"):
        from avvarre.lifecycle import read_guard

        if (reply := read_guard.handle(turn)).refuse:
            return reply
    if event.tool == "handoff" or "avvarre handoff" in event.command:
        turn.session.stating = clock.now()
    if event.tool == "note":
        turn.note_own(event.text)
    if event.tool == "shell":
        # `git add` counts too: a hand-off that is already staged is not rewritten.
        verbs = shell.git_verbs(event.command)
        if verbs & {"add", "commit"}:
            from avvarre.memory import handover

            handover.update(turn.project, turn.session, turn.settings, command=event.command)
        if verbs & _STASHING:
            from avvarre.memory import work

            work.note_others(turn.project, turn.session)
        # Noted now, because a command that is interrupted or sent to the background reports no end.
        turn.session.ran_commands |= not shell.only_reads(event.command)
    return events.SILENCE


def _weigh(turn: Turn) -> events.Reply:
    """Weighs each file of an edit. However many of them object, the edit is refused once."""
    from avvarre.lifecycle import code, contracts

    event = turn.event
    by_file: dict[str, list[events.Edit]] = {}
    for edit in event.edits:
        if path := turn.project.locate(edit.path, event.directory):
            by_file.setdefault(text.well_formed(path), []).append(edit)
    retry = "paused:" + text.digest(" ".join(by_file))
    if len(by_file) > 1 and turn.session.has_heard(event.agent, retry):
        turn.session.said[event.agent].remove(retry)
        return events.SILENCE
    deadline = time.monotonic() + _SECONDS
    planned = {path: _applied(turn, path, edits) for path, edits in list(by_file.items())[:_MAX_FILES]}
    replies = [reply for reply in (contracts.before_edit(turn, planned),) if reply.context]
    for path, edits in planned.items():
        # Whether a move breaks its users depends on the language, so it is no ground to refuse.
        weighing = turn.replace(settings=turn.settings.replace(impact="warn")) if by_file[path][0].moved else turn
        reply = code.before_edit(weighing, path, edits)
        replies += [reply] if reply.context else []
        if len(replies) == _MAX_WARNINGS or time.monotonic() > deadline:
            break
    refuse = any(reply.refuse for reply in replies)
    if refuse and len(by_file) > 1:
        turn.first_time(retry)
    return events.Reply("\n".join(reply.context for reply in sorted(replies, key=lambda r: not r.refuse)), refuse)


def _applied(turn: Turn, path: str, edits: list[events.Edit]) -> list[events.Edit]:
    """Turns a patch's hunks into the text that the file would have."""
    if not any(edit.hunks for edit in edits):
        return edits
    from avvarre import patches

    source: str | None = files.peek(os.path.join(turn.project.root, path), within=turn.project.root)
    for edit in edits:
        source = patches.apply(source, edit.hunks) if source is not None and edit.hunks else edit.new
    return [events.Edit(path, None, source)]
