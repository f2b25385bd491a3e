"""Writes a session's hand-off. One that git tracks is never rewritten, so it can never block a pull."""

from __future__ import annotations

import contextlib
import os

from avvarre import clock, config, errors, files, git, redact, text
from avvarre.memory import handoffs, index, sessions, work
from avvarre.project import Project
from avvarre.records import Json

_MAX_FILES = 60
_ACTIVE_SECONDS = 3600


def note_last_words(project: Project, session: sessions.Session, message: str) -> None:
    """Keeps the start and the end of the agent's last message: what it did, and what is left."""
    lines = [line.strip() for line in redact.ends(work.portable(project, message)).split("\n")]
    said = " ".join(line.lstrip("#> ").replace("**", "") for line in lines if line and not line.startswith("```"))
    said = text.one_line(said, 20_000)
    session.stopped = (
        said if len(said) <= 600 else f"{text.clip(said, 300)} {said[-290:].partition(' ')[2] or said[-290:]}"
    )


def compose(project: Project, session: sessions.Session, *, with_goal: bool = True) -> handoffs.Handoff:
    """Returns what a session's hand-off would say now."""
    branch, commit = git.head(project.repository) if project.repository else ("", "")
    own_tasks = [task for task in work.started_tasks(project) if text.digest(task) not in session.tasks_before]
    paths = list(session.files)
    more = [f"(+{len(paths) - _MAX_FILES} more)"] if len(paths) > _MAX_FILES else []
    return handoffs.Handoff(
        clock.now(),
        host=session.host,
        session=text.slug(session.id).replace("-", "")[:8],
        branch=redact.line(session.branch or branch),
        commit=commit,
        goal=(work.portable(project, session.goal),) if session.goal and with_goal else (),
        stopped=(session.stopped,) if session.stopped else (),
        next=tuple(filter(None, (session.next, *own_tasks[:3]))),
        files=(*paths[:_MAX_FILES], *more),
        failures=tuple(f"{command} → {symptom}".rstrip(" →") for command, symptom in session.failures.items()),
        commits=tuple(session.commits),
        notes=index.use(project, lambda opened: _notes_saved(opened, session), thorough=False, seconds=0.2),
    )


def _notes_saved(opened: index.Index, session: sessions.Session) -> tuple[str, ...]:
    where = f"scope = 'project' AND updated BETWEEN :start AND :now AND {index.VISIBLE}"
    rows = opened.select(where, "updated DESC, row DESC", 5, start=int(session.started))
    return tuple(f"{note.title} [{note.id}]" for note in opened.read(rows))


def update(
    project: Project, session: sessions.Session, settings: config.Config, *, final: bool = False, command: str = ""
) -> str:
    """Brings the session's hand-off up to date if it did any work. Returns the file written, if any.

    Until the `final` update of a turn, the hand-off still lacks the agent's last message. `command` is about
    to stage or commit.
    """
    work.look(project, session)
    work.carry(project, session, command)
    if not settings.handoff_enabled or not (session.unrecorded or (session.outdated and session.handoff)):
        return ""
    current = os.path.join(handoffs.folder(project), session.handoff)
    rewritable = bool(session.handoff) and is_unshared(project, current)
    if not rewritable and not session.unrecorded:
        session.outdated = False
        return ""
    handoff = compose(project, session, with_goal=settings.handoff_goal)
    handoff = handoff.replace(author=redact.line(git.author(project.repository), 80))
    today = clock.day(handoff.updated)
    if not rewritable or not session.handoff.startswith(today):
        session.handoff = f"{today}-{text.slug(handoff.author, 24) or 'someone'}-{text.random_id()}.md"
    path = os.path.join(handoffs.folder(project), session.handoff)
    files.write(path, handoffs.render(handoff), within=project.boundary)
    if rewritable and path != current:
        files.remove(current)  # The newest hand-off is found by the date in its name.
    session.unrecorded, session.outdated = False, not final
    handoffs.refresh_view(project)
    return path


def is_unshared(project: Project, path: str) -> bool:
    """Says whether a hand-off is readable and unknown to git, and so ours to rewrite."""
    if not files.peek(path, within=project.boundary):
        return False
    return not project.repository or git.Call(project.repository, "ls-files", "--", f":(literal){path}").result() == b""


def state(project: Project, *, goal: str = "", stopped: str = "", next_step: str = "") -> Json:
    """Adds what an agent or a person says to the hand-off of the session that was active last."""
    project.require_store()
    if not (goal + stopped + next_step).strip():
        raise errors.UserError("Say what the goal is, where the work stopped, or what comes next.")
    settings = config.load(project)
    if not settings.handoff_enabled:
        raise errors.UserError("Hand-offs are turned off by `handoff.enabled` in config.yaml.")
    active = [
        s for s in sessions.active_since(project, clock.now() - _ACTIVE_SECONDS) if s.get("last_event") != "session-end"
    ]
    # Of several agents, the caller is the one whose hook saw this call coming.
    active.sort(key=lambda each: -each["stating"] if each.get("stating", 0) > clock.now() - 300 else 0)
    with contextlib.ExitStack() as stack:
        try:
            session = stack.enter_context(sessions.Open(project, active[0]["id"] if active else text.random_id(), ""))
        except OSError:  # A sandbox may forbid the user's folder. No hook will rewrite a hand-off of its own.
            session = sessions.Session(text.random_id(), "")
        if goal:
            session.goal, session.goal_is_firm = redact.line(goal, work.MAX_GOAL), True
        session.stopped = redact.line(work.portable(project, stopped), 600) or session.stopped
        session.next = redact.line(work.portable(project, next_step), 400) or session.next
        session.unrecorded, session.next_is_old, session.stating = True, False, 0
        earlier = session.handoff
        settings = settings.replace(handoff_goal=settings.handoff_goal or bool(goal))
        path = update(project, session, settings, final=bool(stopped))
    notice = "This is a new file: add it to your next commit." if earlier != session.handoff else ""
    return {"path": project.show(path), "status": "written", **({"notice": notice} if notice else {})}
