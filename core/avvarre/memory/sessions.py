"""What avvarre knows about a running agent session. It lives in the user's folder, one file each."""

from __future__ import annotations

import contextlib
import json
import os

from avvarre import clock, errors, files, locks, redact, text
from avvarre.project import Project
from avvarre.records import Json

_KEEP_DAYS = 30
_MAX_REMEMBERED = 2000
_MISSED = ".missed"  # Marks a session one of whose events found it busy for too long.
MAX_AGENTS = 50
MAX_SESSIONS = 500


class Session:
    """One conversation's state. Everything in it has been redacted."""

    def __init__(self, identifier: str, host: str) -> None:
        self.id = identifier
        self.host = host
        self.started = clock.now()
        self.last_event = ""
        self.last_time = 0.0
        # What each agent has been told, and the host's calls that have been handled.
        self.said: dict[str, list[str]] = {}
        self.handled: list[str] = []
        # What each agent is yet to be told, and whether a compaction is still to be followed by a briefing.
        self.waiting: dict[str, list[str]] = {}
        self.compacted = False
        self.checkpoint = ""
        self.prompts: list[str] = []
        # The hand-off's content.
        self.goal = ""
        self.goal_is_firm = False
        self.goal_commit = ""
        self.stopped = ""
        self.next = ""
        self.next_is_old = False
        self.stating = 0.0  # When it last set out to add to its hand-off.
        self.files_commit = ""
        self.branch = ""
        self.files: dict[str, float] = {}
        self.failures: dict[str, str] = {}
        self.commits: list[str] = []
        self.handoff = ""
        self.finished = ""  # The hand-off of its previous goal.
        # `unrecorded`: there is work that no hand-off holds. `outdated`: the hand-off could say more.
        self.unrecorded = False
        self.outdated = False
        # Where the last look at the work tree ended, and whether a command may have written since.
        self.looked = self.started
        self.reflog_size = -1
        self.ran_commands = False
        self.missing_before: list[str] = []
        self.others: list[str] = []  # Digests of changed files that are not this session's work.
        self.tasks_before: list[str] = []
        self.unchecked: list[str] = []  # Edited files whose backend faults a detached process is to look for.

    def has_heard(self, agent: str, key: str) -> bool:
        """Says whether an agent has been told something since its context was last cleared."""
        return key in self.said.get(agent, ())

    def first_time(self, agent: str, key: str) -> bool:
        """Records that an agent is being told something, and says whether it is news."""
        heard = self.said.setdefault(agent, [])
        if key in heard:
            return False
        self.said[agent] = [*self.said.pop(agent)[-_MAX_REMEMBERED:], key]  # The latest to hear comes last.
        return True

    def is_repeat(self, key: str) -> bool:
        """Records a call, and says whether another copy of the hook has handled it already."""
        key = text.digest(key)
        if key in self.handled:
            return True
        self.handled = [*self.handled[-50:], key]
        return False


def _folder(project: Project) -> str:
    return os.path.join(project.personal, "sessions", text.digest(project.root, 8))


def _load(path: str) -> Json:
    try:
        state = json.loads(files.read_bytes(path, limit=20_000_000) or b"{}")
    except (ValueError, errors.UnreadableError):
        return {}  # The session starts afresh; at worst something is said twice.
    return state if isinstance(state, dict) else {}


class Open:
    """Holds a session's lock for a `with` block, and saves its state at the end."""

    def __init__(self, project: Project, identifier: str, host: str, wait: float = 3) -> None:
        self._path = os.path.join(_folder(project), text.digest(identifier) + ".json")
        self._session = Session(redact.line(identifier, 80), host)
        self._project, self._wait = project, wait
        self._stack = contextlib.ExitStack()

    def __enter__(self) -> Session:
        self._project.lock_path("sessions")
        try:
            self._stack.enter_context(locks.Lock(self._path + ".lock", self._wait, exact=True))
        except errors.BusyError:
            files.write(self._path + _MISSED, b"", durable=False)
            raise
        state = vars(self._session)
        if not os.path.exists(self._path):  # The session may have begun in another worktree.
            if not self._project.initialised:  # Elsewhere, the start of a session sees to it.
                expire(self._project)
            trees, name = os.path.dirname(_folder(self._project)), os.path.basename(self._path)
            for earlier in filter(None, (_load(os.path.join(trees, tree, name)) for tree in files.names(trees))):
                state.update({key: earlier[key] for key in ("goal", "goal_is_firm", "said") if key in earlier})
        state.update({key: value for key, value in _load(self._path).items() if key in state})
        if os.path.exists(self._path + _MISSED):
            files.remove(self._path + _MISSED)
            self._session.ran_commands = True  # That event may have been an edit, which git will then show.
        _held.append(self)
        return self._session

    def rescue(self) -> None:
        """Saves the work of a hook that is being cut short. What it was about to say is still news."""
        told = {"said": {}, "waiting": {}, "compacted": False}
        told.update({key: value for key, value in _load(self._path).items() if key in told})
        files.write(self._path, json.dumps({**vars(self._session), **told}), durable=False)

    def __exit__(self, *_: object) -> None:
        _held.remove(self)
        session = self._session
        del session.missing_before[:-10_000]
        for by_agent in (session.said, session.waiting):
            for agent in [agent for agent in by_agent if agent][:-MAX_AGENTS]:  # The main agent has no name.
                del by_agent[agent]
        with self._stack:
            try:
                files.write(self._path, json.dumps(vars(session)), durable=False)
            except OSError:
                # What cannot be remembered would be said, or refused, at every event. A briefing is safe.
                if not session.last_event.startswith(("session-start", "subagent-start")):
                    raise


_held: list[Open] = []


def rescue() -> None:
    """Saves the sessions that this process has open, just before it ends. Another thread may call this."""
    for opened in list(_held):
        opened.rescue()


def active_since(project: Project, moment: float) -> list[Json]:
    """Returns the states of this work tree's sessions that have been active since a moment, latest first."""
    paths = [os.path.join(_folder(project), name) for name in files.names(_folder(project)) if name.endswith(".json")]
    states = [_load(path) for path in paths if (status := files.status(path)) and status.st_mtime >= moment]
    return sorted(filter(None, states), key=lambda state: -state.get("last_time", 0))


def expire(project: Project) -> None:
    """Deletes the state of sessions that ended long ago or are too many, in all worktrees, removed ones included."""
    oldest, trees = clock.now() - _KEEP_DAYS * clock.DAY, os.path.dirname(_folder(project))
    times: dict[str, float] = {}
    for folder in (os.path.join(trees, tree) for tree in files.names(trees)):
        for path in (os.path.join(folder, name) for name in files.names(folder)):
            if not (path.endswith(".lock") and path.removesuffix(".lock") in times) and (status := files.status(path)):
                times[path.removesuffix(".lock")] = status.st_mtime
    for rank, path in enumerate(sorted(times, key=times.__getitem__, reverse=True)):
        if rank >= MAX_SESSIONS or times[path] < oldest:
            with contextlib.suppress(OSError):
                files.remove(path)
                files.remove(path + ".lock")
