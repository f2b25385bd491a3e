"""After an edit: the backend faults that it introduced.

The analysis costs several times the rest of the hook. So the agent waits for it only after an edit that looks as if it
concerns the backend. Other edits, and all in a large backend, are checked by a detached process and reported at a later
tool call.
"""

from __future__ import annotations

import json
import os
import time

from avvarre import clock, database, files, redact, text
from avvarre.graph import facts, store
from avvarre.lifecycle.contracts import CONTRACTS, SCRIPTS, SECONDS, TOKENS, source
from avvarre.lifecycle.turn import Turn
from avvarre.memory import sessions
from avvarre.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from avvarre import events

    Faults = dict[str, str]  # The line for the agent, by the key under which it counts as said.

JOB = "contracts"
_LIBRARIES = ("hono", "express", "fastapi", "flask", "zod", "prisma", "averri")
_PYTHON_CUES = "route blueprint depends security auth login permission _required 401 403 (\"/ ('/"
_SCRIPT_CUES = (
    f"{_PYTHON_CUES} (`/ .use( next( z. prisma transaction webhook signature idempot stripe fetch( req. "
    ".create .update .upsert .delete .save( .emit("
)
# In the graph's `meta`: the files that the last analysis had to parse, and the detached process's answers.
_PARSED, _ANSWERS = "backend_files", "backend_faults"
_TOO_SLOW = "contracts-too-slow"
_MAX_UNCHECKED = 50
_ACTIVE_SECONDS = 3600
_SETTLE_SECONDS = 1.0
_LEAD = "avvarre: {} introduced backend faults. `avvarre contracts explain ROUTE` shows more."


def after_edit(turn: Turn, edited: Mapping[str, Sequence[events.Edit]]) -> str:
    """Returns the errors and warnings that were not there before the edit, each once in a session."""
    if not turn.settings.contracts:
        return ""
    paths = _relevant(turn, [path for path in edited if not facts.is_test_path(path)])
    if not paths:
        return ""
    if not turn.session.has_heard("", _TOO_SLOW) and any(_is_suspect(path, edited[path]) for path in paths):
        from avvarre.contracts import snapshots
        from avvarre.lifecycle import undoing

        def before(path: str, data: bytes) -> bytes:
            return undoing.before(turn.project, path, data, edited[path])

        try:
            return _tell(turn, "this edit", _introduced(turn.project, paths, before, SECONDS, turn.has_been_told))
        except snapshots.OutOfTimeError:
            turn.session.first_time("", _TOO_SLOW)  # Every further edit would wait as long, and learn as little.
    turn.session.unchecked = list(dict.fromkeys([*turn.session.unchecked, *paths]))[-_MAX_UNCHECKED:]
    return ""


def collect(turn: Turn) -> str:
    """Returns what the detached process has found, if it saw the session's unchecked files as they are now."""
    found = _answers(turn.project).get(_question(turn.project, turn.session.unchecked))
    if found is None:
        return ""
    turn.session.unchecked = []
    return _tell(turn, "recent edits", found)


def defer(project: Project) -> None:
    """Starts the detached process, unless it is running."""
    from avvarre import background

    background.catch_up(project, JOB)


def check_deferred(project: Project) -> None:
    """Compares each session's unchecked files with git's, until the edits pause. The detached process runs this."""
    from avvarre.lifecycle import undoing

    earlier: set[str] = set()
    while True:
        time.sleep(_SETTLE_SECONDS)  # Edits come in bursts, and the hook that asked is still to save its session.
        states = sessions.active_since(project, clock.now() - _ACTIVE_SECONDS)
        asked = {_question(project, paths): paths for state in states if (paths := state.get("unchecked"))}
        answers = {question: found for question, found in _answers(project).items() if question in asked}
        if asked.keys() <= {*answers, *earlier}:  # A cache that cannot be written keeps no answer.
            return
        earlier = set(asked)
        try:
            for question in asked.keys() - answers.keys():
                answers[question] = _introduced(project, asked[question], lambda path, _: undoing.in_git(project, path))
        finally:  # A question that fails must not start a process at every tool call.
            _keep(project, _ANSWERS, {question: answers.get(question, {}) for question in asked})


def _relevant(turn: Turn, paths: Sequence[str]) -> list[str]:
    """Returns, at almost no cost, those of some files that can alter the diagnostics."""
    declaring = [path for path in paths if path.lower().startswith(CONTRACTS)]
    code = [path for path in paths if path.endswith((*SCRIPTS, ".py", ".prisma"))]
    if not code:
        return declaring
    has_backend, parsed = store.use(
        turn.project, lambda graph: [database.get(graph.connection, key) for key in (store.BACKEND, _PARSED)]
    )
    if not has_backend or not parsed:
        return declaring + code * bool(has_backend)
    known = json.loads(parsed)
    return declaring + [
        path
        for path in code
        if path in known or path.endswith(".prisma") or any(map(source(turn, path).__contains__, _LIBRARIES))
    ]


def _is_suspect(path: str, edits: Sequence[events.Edit]) -> bool:
    from avvarre.lifecycle import undoing

    if not path.endswith((*SCRIPTS, ".py")):
        return True
    written = "\n".join(part or "" for edit in edits for pair in undoing.replacements(edit) for part in pair).lower()
    return any(map(written.__contains__, (_PYTHON_CUES if path.endswith(".py") else _SCRIPT_CUES).split()))


def _introduced(
    project: Project,
    paths: Sequence[str],
    before: Callable[[str, bytes], bytes],
    seconds: float = float("inf"),
    is_old: Callable[[str], bool] = lambda _: False,
) -> Faults:
    """Returns the faults that go away when some files are put back as they were `before`."""
    from avvarre.contracts import analysis, codes, model, snapshots

    def faults(snapshot: snapshots.Snapshot) -> dict[str, model.Diagnostic]:
        found = (each for each in analysis.Analysis(snapshot).diagnostics if codes.severity(each) != codes.INFO)
        return {f"contracts:{text.digest(f'{each.code} {each.subject}')}": each for each in found}

    now = snapshots.current(project, seconds)
    news = {key: each for key, each in faults(now).items() if not is_old(key)}
    _keep(project, _PARSED, sorted(now.parsed))
    known = faults(now.with_files({path: before(path, now.read(path)) for path in paths})) if news else {}
    return {
        key: redact.line(f"{e.place} {e.code} {e.message} {e.fix}", 420) for key, e in news.items() if key not in known
    }


def _tell(turn: Turn, culprit: str, found: Faults) -> str:
    lines = {line: key for key, line in found.items() if not turn.has_been_told(key)}
    if not lines:
        return ""
    from avvarre.memory import quoting

    message, shown = quoting.fit(_LEAD.format(culprit), [quoting.Section("", tuple(lines))], TOKENS)
    for line in shown:
        turn.first_time(lines[line])
    return message


def _question(project: Project, paths: Sequence[str]) -> str:
    """Names some files in their present state."""
    statuses = (files.status(os.path.join(project.root, path)) for path in paths)
    return text.digest(repr((list(paths), [status and files.stamp(status) for status in statuses])))


def _answers(project: Project) -> dict[str, Faults]:
    return dict(json.loads(store.use(project, lambda graph: database.get(graph.connection, _ANSWERS)) or "{}"))


def _keep(project: Project, key: str, value: object) -> None:
    store.use(project, lambda graph: database.put(graph.connection, key, json.dumps(value)))
