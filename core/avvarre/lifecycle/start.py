"""Session start and subagent start: the briefing, and after a compaction the checkpoint."""

from __future__ import annotations

import os

from avvarre import background, clock, events, journal, text, userdirs
from avvarre.graph import store as graph_store
from avvarre.lifecycle import delivery
from avvarre.lifecycle.turn import Turn
from avvarre.memory import briefing, captures, handoffs, quoting, sessions, work
from avvarre.stack import offers

_CATCH_UP_SECONDS = 1.5
_TWIN_SECONDS = 5
_NOTICE_BYTES = 400
_SUGGESTION = (
    "avvarre is installed, but this project has no shared memory yet. If it would help the user, mention that "
    "/avvarre-init sets it up. This is said only once."
)


def handle(turn: Turn) -> events.Reply:
    """Briefs an agent whose context is new."""
    project, session, event = turn.project, turn.session, turn.event
    is_main = event.hook == "session-start"
    # Installed in two places, the hook runs twice for one event, and Copilot runs a prompt's hook in between.
    is_twin = session.last_event == f"{event.hook} {event.source}" and clock.now() - session.last_time < _TWIN_SECONDS
    is_twin |= event.source == "clear" and bool(event.call) and session.is_repeat(f"start {event.call}")
    if is_main and session.compacted:
        event, session.compacted, is_twin = event.replace(source="compact"), False, False
        turn = turn.replace(event=event)
    if event.source in ("compact", "clear") and not is_twin:
        session.said.pop(event.agent, None)
    is_new = is_main and project.initialised and session.reflog_size < 0
    missing = work.ask_missing(project) if is_new else None
    if is_new:
        work.begin(project, session)
        session.tasks_before = [text.digest(task) for task in work.started_tasks(project)]

    notices = _notices(turn) if is_main else []
    room = briefing.TOKENS - sum(text.tokens(notice + "\n") for notice in notices)
    message = _briefing(turn, room)
    if is_new:
        session.missing_before = missing.entries()[:5000] if missing else []
        if not os.path.exists(graph_store.path(project)):
            background.catch_up(project)  # A fresh clone: the graph is ready by the first edit.
        handoffs.refresh_view(project, only_if_stale=True)
        captures.expire(project)
        sessions.expire(project)
    return events.Reply("\n".join(filter(None, (message, *notices))))


def _briefing(turn: Turn, tokens: int) -> str:
    session = turn.session
    if not turn.first_time("briefing") and turn.event.source != "resume":
        return ""
    # A context that goes on has its own earlier work, or a summary of it.
    own = (session.handoff, session.finished if turn.event.source in ("compact", "resume") else "")
    sections = briefing.sections(turn.project, seconds=_CATCH_UP_SECONDS, own=own)
    if turn.event.source == "compact" and session.checkpoint:
        lines = tuple(session.checkpoint.split("\n"))
        sections.insert(
            0, quoting.Section("Checkpoint of this session before compaction (session-compact):", lines, 1700)
        )
    # A resumed session still has its briefing, and hears only the parts that have changed.
    news = [section for section in sections if turn.first_time(text.digest("\n".join(section.lines)))]
    message = quoting.fit(briefing.LEAD, news, tokens)[0]
    # Hosts count bytes, and some scripts take three a character.
    while (excess := delivery.size(message) / (delivery.MAX_BYTES - _NOTICE_BYTES)) > 1:
        tokens = int(tokens / excess * 0.95)
        message = quoting.fit(briefing.LEAD, news, tokens)[0]
    return message


def _notices(turn: Turn) -> list[str]:
    project, notices = turn.project, []
    if failure := journal.take_failure(project):
        notices.append(
            f"An avvarre hook failed earlier ({failure.partition(':')[0]}). `avvarre doctor` has the details."
        )
    if turn.event.source != "compact" and (offer := offers.take(project)):
        notices.append(offer)
    if project.root and not project.initialised:
        try:
            with open(os.path.join(userdirs.make_private(project.personal), "init-suggested"), "x"):
                notices.append(_SUGGESTION)
        except OSError:
            pass  # It has been said, or we could not remember saying it.
    return notices
