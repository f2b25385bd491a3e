"""The commits that lead to HEAD, with each file under the name that it has today.

What a commit changed never changes, so `commits.db` keeps it and git is asked once. Which commits count, and what
their authors are called, is asked anew; a rebase, a switch of branch or a new `.mailmap` needs no repair.
"""

from __future__ import annotations

import marshal
import os
import re
import sqlite3
import sys
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from avvarre import database, files, git, text
from avvarre.project import Project
from avvarre.records import Record

T = TypeVar("T")
# Git's letter for the kind of change, the path before and after it, and the lines added and deleted where known.
Change = tuple[str, str, str, int | None, int | None]

BULK_FILES = 30
SCHEMA = f"""-- {sys.version_info[:2]}
CREATE TABLE changes (key TEXT PRIMARY KEY, has_lines INTEGER, entries BLOB);
CREATE TABLE derived (name TEXT PRIMARY KEY, state TEXT, value BLOB)
"""
_BATCH = 200
_IGNORED_REVISIONS = ".git-blame-ignore-revs"
# Each overrides a setting that a user may have.
_LOG = ("log", "-z", "--no-color", "--no-notes", "--encoding=UTF-8")
_DIFF = ("--no-walk=unsorted", "--raw", "--root", "--no-relative", "-l1000")
_BOT = re.compile(
    r"\[bot\]|(?:^|[-_. <+])(?:ro)?bot(?:[-_@]| <)|^(?:dependabot|renovate|greenkeeper|github[- ]actions?"
    r"|pre-commit-ci|semantic-release|imgbot|snyk-|weblate|hosted weblate|gitlab[- ]ci|travis[- ]ci)",
    re.IGNORECASE,
)


class Commit(Record):
    """A commit that is no merge. One that is `bulk` swept over many files; a `root` has no parent."""

    id: str
    time: int
    author: str
    email: str
    subject: str
    bot: bool
    bulk: bool
    root: bool
    changes: tuple[Change, ...]


class Log(Record):
    """Commits, newest first. A change's second path is the file's name today; both start at the project's top."""

    commits: tuple[Commit, ...] = ()
    finished: bool = True


def use(project: Project, work: Callable[[sqlite3.Connection], T]) -> T:
    """Runs work on the cache. The work may be repeated; see `database.use`."""
    return database.use(os.path.join(database.folder(project), "commits.db"), SCHEMA, work)


def state(project: Project) -> str:
    """Returns a value that changes whenever the log would. It is empty when there is no commit."""
    repository = project.repository
    if not repository or not (head := git.head(repository)[1]):
        return ""
    settings = [_top_file(project, name) for name in (".mailmap", _IGNORED_REVISIONS)]
    return text.digest("\0".join([head, project.prefix, *sorted(cut_points(repository)), *settings]))


def _top_file(project: Project, name: str) -> str:
    return files.peek(os.path.join(project.boundary, name), within=project.boundary)


def cut_points(repository: git.Repository) -> set[str]:
    """Returns the commits whose parents a shallow clone lacks."""
    return set(files.peek(os.path.join(repository.common, "shallow")).split())


def read(
    project: Project,
    cache: sqlite3.Connection,
    most: int,
    *,
    lines: bool = False,
    seconds: float = float("inf"),
    progress: Callable[[int, int], None] | None = None,
) -> Log:
    """Returns the latest commits that touched the project.

    Args:
        project: The project.
        cache: The connection that `use` gives.
        most: How many commits to read.
        lines: Whether to count the lines of each change, which is several times slower.
        seconds: When to stop and return only the newest, as not `finished`. The next call goes on from there.
        progress: Told how many commits are read, and of how many.
    """
    repository, deadline = project.repository, time.monotonic() + seconds
    if repository is None:
        return Log()
    within = ["--full-history", "--", f":(literal){project.prefix}"] if project.prefix else ["--"]
    options = ("--no-merges", "--date-order", f"-n{most}", "--format=%H %P%n%at%n%aN%n%aE%n%s", "HEAD", *within)
    listed = git.Call(repository, *_LOG, *options).entries()
    headers = [header for entry in listed if len(header := text.well_formed(entry).split("\n", 4)) == 5]
    # The key holds the parent, because the oldest commit of a shallow clone changes when the clone is deepened.
    stored = dict(cache.execute("SELECT key, entries FROM changes WHERE has_lines >= ?", (lines,)))
    missing = [header[0] for header in headers if header[0] not in stored]
    for start in range(0, len(missing), _BATCH):
        if start and time.monotonic() > deadline:
            break
        keys = missing[start : start + _BATCH]
        found = _ask(repository, [key.split()[0] for key in keys], lines)
        rows = [(key, lines, marshal.dumps(found[key.split()[0]])) for key in keys if key.split()[0] in found]
        with database.Transaction(cache):
            cache.executemany("INSERT OR REPLACE INTO changes VALUES (?, ?, ?)", rows)
        stored.update((key, entries) for key, _, entries in rows)
        if progress:
            progress(start + len(keys), len(missing))
    known = [header for header in headers if header[0] in stored]
    changes = follow([marshal.loads(stored[header[0]]) for header in known])
    return Log(_describe(project, cut_points(repository), known, changes), len(known) == len(headers))


def _describe(
    project: Project, cut: set[str], headers: list[list[str]], changes: list[list[Change]]
) -> tuple[Commit, ...]:
    swept = cut | {line.partition("#")[0].strip() for line in _top_file(project, _IGNORED_REVISIONS).split("\n")}
    prefix, found = project.prefix, []
    for (key, moment, author, email, subject), entries in zip(headers, changes, strict=True):
        commit = key.split()[0]
        own = [
            (c[0], c[1].removeprefix(prefix), c[2][len(prefix) :], *c[3:]) for c in entries if c[2].startswith(prefix)
        ]
        is_bot, is_bulk = bool(_BOT.search(f"{author} <{email}")), len(entries) > BULK_FILES or commit in swept
        when = int(moment) if moment.isdecimal() else 0
        found.append(Commit(commit, when, author, email, subject, is_bot, is_bulk, key.split() == [commit], tuple(own)))
    return tuple(found)


def _ask(repository: git.Repository, ids: Sequence[str], lines: bool) -> dict[str, list[Change]]:
    """Asks git what some commits changed. A clone without old contents shows only exact renames, and no lines."""
    for detail in (["-M", *["--numstat"] * lines], ["-M100%"], ["--no-renames"]):
        output = git.Call(repository, *_LOG, *_DIFF, *detail, "--format=%H", *ids, "--").result()
        if output is not None:
            return _parse(output.decode(errors="replace"))
    return {}


def _parse(output: str) -> dict[str, list[Change]]:
    """Reads `--raw -z`, where each commit's entries may be followed by their `--numstat` in the same order."""
    found: dict[str, list[Change]] = {}
    changes: list[Change] = []
    counted = 0
    fields = iter(output.split("\0"))
    for field in fields:
        field = field.lstrip("\n")
        if field.startswith(":"):
            kind, path = field.rpartition(" ")[2][0], next(fields)
            changes.append((kind, path, next(fields) if kind in "RC" else path, None, None))
        elif "\t" in field:
            added, deleted, path = field.split("\t", 2)
            path = path or [next(fields), next(fields)][1]
            at = next((at for at in range(counted, len(changes)) if changes[at][2] == path), None)
            if at is not None and added.isdecimal():  # A binary file has dashes.
                changes[at], counted = (*changes[at][:3], int(added), int(deleted)), at + 1
        elif field:
            changes, counted = found.setdefault(field, []), 0
    return found


def follow(commits: Sequence[Sequence[Change]]) -> list[list[Change]]:
    """Gives each change of some commits, newest first, the path that its file had then and the one that it has last.

    An old name goes on meaning the renamed file, as it does on a branch that was merged later, until a new file
    takes it.
    """
    names: dict[str, list[str]] = {}  # All of a file's names share one list, which holds the latest.
    walked = []
    for changes in reversed(commits):
        moved = {new: names.setdefault(old, [old]) for kind, old, new, _, _ in changes if kind == "R"}
        for new, name in moved.items():
            name[0], names[new] = new, name
        for kind, _, new, _, _ in changes:
            if new not in names or (kind in "AC" and names[new][0] != new):
                names[new] = [new]
        walked.append([(change, names[change[2]]) for change in changes])
    return [[(c[0], c[2], name[0], c[3], c[4]) for c, name in changes] for changes in reversed(walked)]
