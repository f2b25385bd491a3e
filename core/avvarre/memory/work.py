"""Follows what a session is for and what it changes, through edit tools and through the shell."""

from __future__ import annotations

import os

from avvarre import clock, errors, files, git, redact, shell, text, userdirs
from avvarre.memory import sessions
from avvarre.project import STORE, Project

MAX_GOAL = 160
_MAX_FILES = 500
_MAX_FAILURES = 5
_STATUS = ("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames")
_QUESTIONS = ("what", "why", "how", "where", "which", "who", "is", "are", "does", "explain", "show", "tell")
_GREETINGS = ("hi ", "hi,", "hi!", "hello", "hey ", "hey,", "good morning", "thanks", "thank you")
_SMALL_TALK = frozenset(
    "yes no ok okay sure thanks thank you please go on ahead do it that this continue proceed carry keep going "
    "commit push and now then the changes good great looks hi hello hey resume where we left off".split()
)


def note_prompt(project: Project, session: sessions.Session, prompt: str) -> None:
    """Takes the first real request, and the first after a commit, as the goal. A question stands in until then."""
    session.next_is_old = True
    lines = [line.strip() for line in redact.excerpt(prompt, 2000).split("\n") if line.strip()] or [""]
    first = next((line for line in lines[:2] if not line.lower().startswith(_GREETINGS)), lines[0])
    words = "".join(char if char.isalnum() else " " for char in first[:300].lower()).split()
    # Hosts send their own notices and bare slash commands as prompts too.
    if _SMALL_TALK.issuperset(words) or first.startswith("<") or (first[0] == "/" and " " not in first):
        return
    session.prompts = [*session.prompts[-2:], text.one_line(first, 240)]
    is_request = words[0] not in _QUESTIONS and (len(words) > 1 or not words[0].isascii())
    commit = git.head(project.repository)[1] if project.repository else ""
    if is_request and session.handoff and not session.unrecorded and commit != session.goal_commit:
        session.finished = session.handoff
        session.handoff, session.stopped, session.next, session.goal_is_firm = "", "", "", False
        session.files, session.commits, session.started = {}, [], clock.now()
    if not session.goal_is_firm:
        session.goal, session.goal_is_firm, session.goal_commit = text.one_line(first, MAX_GOAL), is_request, commit


def note_file(project: Project, session: sessions.Session, path: str) -> None:
    """Records that the session changed a file, given in its stored form."""
    if not path or path.startswith(STORE + "/"):
        return
    _follow_branch(project, session)
    session.next = "" if session.next_is_old else session.next  # The work has moved on from that step.
    if len(session.files) < _MAX_FILES or path in session.files:
        session.files[redact.line(path, 400)] = clock.now()
    session.unrecorded = session.outdated = True


def _follow_branch(project: Project, session: sessions.Session) -> None:
    """Starts a new hand-off when work goes on on another branch."""
    branch, commit = git.head(project.repository) if project.repository else ("", "")
    branch = redact.line(branch)
    if branch and session.branch and branch != session.branch and session.handoff:
        session.files, session.commits, session.handoff = {}, [], ""
    session.branch = branch or session.branch
    session.files_commit = session.files_commit if session.files else commit


def carry(project: Project, session: sessions.Session, command: str = "") -> None:
    """Follows uncommitted work to the branch that it is on, or on which a command is about to commit it."""
    if not project.repository or session.commits:
        return
    branch, commit = git.head(project.repository)
    name, is_sure = shell.branch_of_commit(command) if command else ("", False)
    if is_sure or (name and git.Call(project.repository, "show-ref", "--verify", f"refs/heads/{name}").result()):
        branch = name
    branch = redact.line(branch)
    if branch not in ("", session.branch) and (command or commit == session.files_commit):
        session.branch, session.outdated = branch, True


def note_others(project: Project, session: sessions.Session) -> None:
    """Records other people's uncommitted changes, which a stash and its return would make look new."""
    if not project.repository:
        return
    look(project, session)
    dirty = _dirty(git.Call(project.repository, *_STATUS, *project.without_notes).result())
    paths = [path.removeprefix(project.prefix) for path in dirty if path.startswith(project.prefix)]
    theirs = [path for path in paths if path not in session.files and not path.startswith(STORE + "/")]
    found = [_content(project, path) for path in theirs[:_MAX_FILES]]
    session.others = list(dict.fromkeys([*session.others, *found]))[-2 * _MAX_FILES :]


def _content(project: Project, path: str) -> str:
    """Names a file with what it holds. For one that is large, its size stands in."""
    full = os.path.join(project.root, path)
    try:
        held = text.digest(files.read_bytes(full, within=project.root) or b"")
    except errors.UnreadableError:
        held = ""
    status = files.status(full)
    return text.digest(f"{path} {status.st_size if status else None} {held}")


def note_command(project: Project, session: sessions.Session, command: str, output: str, *, failed: bool) -> None:
    """Records a shell command. A failure stands until the same command passes."""
    if shell.only_reads(command):
        return
    session.ran_commands = True
    if not failed and not session.failures:
        return
    # The same command is often run again with its output trimmed.
    name = redact.line(portable(project, command).partition(" 2>&1")[0].partition(" | tail")[0], 160)
    session.outdated |= session.failures.pop(name, None) is not None or failed
    if failed:
        from avvarre.memory import symptoms

        kept = list(session.failures.items())[1 - _MAX_FAILURES :]
        session.failures = {**dict(kept), name: symptoms.line(portable(project, output))}


def portable(project: Project, value: str) -> str:
    """Removes this machine's paths from text that will be committed."""
    return value.replace(project.root + os.sep, "").replace(project.root, ".").replace(userdirs.home() + os.sep, "~/")


def started_tasks(project: Project) -> list[str]:
    """Returns the tasks in progress, as written."""
    from avvarre.memory import tasks

    try:
        return [task.written() for task in tasks.read(project) if task.state == "started"]
    except errors.UnreadableError:
        return []  # The briefing reports the file.


def begin(project: Project, session: sessions.Session) -> None:
    """Marks the start of a turn: what changed before it was somebody else's work."""
    if not session.ran_commands:
        session.looked = clock.now()
        session.reflog_size = len_of_reflog(project)


def len_of_reflog(project: Project) -> int:
    """Returns how far the log of HEAD's movements reaches."""
    status = files.status(os.path.join(project.repository.folder, "logs", "HEAD")) if project.repository else None
    return status.st_size if status else 0


def ask_missing(project: Project) -> git.Call | None:
    """Starts asking git which tracked files are already gone; deletions carry no time of their own."""
    arguments = ("ls-files", "--deleted", "-z", *project.without_notes)
    return git.Call(project.repository, *arguments) if project.repository else None


def look(project: Project, session: sessions.Session) -> None:
    """Finds the files that the session's commands changed, and its commits, since the last look."""
    if not session.ran_commands:
        return
    since, now = session.looked, clock.now()
    candidates = _from_git(project, project.repository, session) if project.repository else project.paths(5000)
    changed = [path for path in candidates if _changed_since(project, session, path, since)]
    changed = [path for path in changed if not (session.others and _content(project, path) in session.others)]
    others = (
        [state for state in sessions.active_since(project, since) if state.get("id") != session.id] if changed else []
    )
    theirs = {path for state in others for path, moment in state.get("files", {}).items() if moment >= since}
    for path in changed:
        status = files.status(os.path.join(project.root, path))
        if path not in theirs and not (status and session.files.get(path, 0) >= _change_time(status)):
            note_file(project, session, path)
        if not status:
            session.missing_before.append(project.prefix + path)
    session.looked, session.ran_commands = now, False


def _from_git(project: Project, repository: git.Repository, session: sessions.Session) -> list[str]:
    status = git.Call(repository, *_STATUS, *project.without_notes)
    commits, moved = _own_commits(project, repository, session)
    committed = []
    if commits:
        options = ("--format=", "--name-only", "-z", "--no-renames")
        committed = git.Call(repository, "show", *options, *commits[-20:], "--").entries()
    # A checkout or a rebase touches committed files without changing the session's work.
    committed = [path for path in committed if not moved or path.removeprefix(project.prefix) not in session.files]
    output = status.result()
    dirty = _dirty(output)
    if output is not None and session.files and session.files_commit == git.head(repository)[1]:
        _forget_reverted(session, {text.one_line(path.removeprefix(project.prefix), 400) for path in dirty})
    paths = dict.fromkeys([*dirty, *committed])
    return [path.removeprefix(project.prefix) for path in paths if path.startswith(project.prefix)]


def _dirty(status: bytes | None) -> list[str]:
    # An entry that ends in a slash is another repository.
    return [entry[3:] for entry in os.fsdecode(status or b"").split("\0") if entry and not entry.endswith("/")]


def _forget_reverted(session: sessions.Session, dirty: set[str]) -> None:
    """With no commit since, a file that git does not report is back as it was."""
    kept = {path: moment for path, moment in session.files.items() if path in dirty or redact.MASK in path}
    if kept != session.files:
        session.files, session.outdated = kept, True
        session.unrecorded &= bool(kept or session.next)


def _own_commits(project: Project, repository: git.Repository, session: sessions.Session) -> tuple[list[str], bool]:
    """Records the commits made here since the last look. Returns them, and whether HEAD also moved otherwise."""
    start, session.reflog_size = session.reflog_size, len_of_reflog(project)
    if not 0 <= start < session.reflog_size:
        return [], False
    with open(os.path.join(repository.folder, "logs", "HEAD"), "rb") as file:
        file.seek(start)
        entries = [line.partition("\t") for line in file.read().decode("utf-8", "replace").split("\n") if line]
    commits, branch = [], ""
    for ids, _, message in entries:
        action, _, subject = message.partition(": ")
        before, _, after = ids.partition(" ")
        after = after.partition(" ")[0]
        if action == "checkout":
            branch = subject.rpartition(" to ")[2]
        if action.startswith("commit") and git.is_commit_id(after):
            if branch and not (session.commits or git.is_commit_id(branch)):
                session.branch = redact.line(branch)
            commits.append(after)
            kept = [line for line in session.commits if "amend" not in action or not line.startswith(before[:7])]
            session.commits = [*kept[-9:], f"{after[:7]} {redact.line(subject, 100)}"]
            session.outdated = session.next_is_old = True
    return commits, len(commits) < len(entries)


def _change_time(status: os.stat_result) -> float:
    return max(status.st_mtime, status.st_ctime) if os.name == "nt" else status.st_ctime


def _changed_since(project: Project, session: sessions.Session, path: str, since: float) -> bool:
    full = os.path.join(project.root, path)
    status = files.status(full)
    if status is None and project.prefix + path in session.missing_before:
        return False
    while status is None and len(full) > len(project.root):
        full = os.path.dirname(full)
        status = files.status(full)
    return status is not None and _change_time(status) >= since
