"""What git knows about code that is no longer where it was."""

from __future__ import annotations

import os

from avvarre import git, text
from avvarre.graph import facts, languages
from avvarre.graph.facts import SEPARATOR
from avvarre.project import Project
from avvarre.syntax import grammars

_MAX_RENAMES = 5
_MAX_COMMITS = 5
_RENAMES = ("--name-status", "-z", "-M", "--diff-filter=R")


class History:
    """The commits of a project."""

    def __init__(self, project: Project, repository: git.Repository) -> None:
        self._prefix, self._repository = project.prefix, repository

    def renamed(self, path: str) -> str:
        """Follows a file through the renames that git sees, staged or committed."""
        repository, current = self._repository, self._prefix + path
        for _ in range(_MAX_RENAMES):
            commit = git.run(repository, "log", "-1", "--format=%H", "--", f":(literal){current}").strip()
            calls = [git.Call(repository, "diff", *_RENAMES, "HEAD", "--")]
            calls += [git.Call(repository, "show", "--format=", *_RENAMES, commit, "--")] if commit else []
            renames = dict(pair for call in calls for pair in _pairs(call))
            if current not in renames:
                break
            current = renames[current]
            if os.path.lexists(os.path.join(repository.root, current)):
                break
        return text.well_formed(current.removeprefix(self._prefix))

    def stood_beside(self, other: str, target: str) -> bool:
        """Says whether the last commit that had a file or symbol had another too, under any path."""
        if not (revision := self._last_with(target)):
            return False
        if self._has(revision, other):
            return True
        path, _, name = other.partition(SEPARATOR)
        origins = {new: old for old, new in _pairs(git.Call(self._repository, "diff", *_RENAMES, revision, "--"))}
        earlier = facts.qualify(origins.get(self._prefix + path, "").removeprefix(self._prefix), name)
        return self._prefix + path in origins and earlier != target and self._has(revision, earlier)

    def _last_with(self, target: str) -> str:
        if self._has("HEAD", target):
            return "HEAD"
        path, _, name = target.partition(SEPARATOR)
        mentions = [f"-S{facts.short(name)}"] if name else []
        arguments = (f"-{_MAX_COMMITS}", "--format=%H", *mentions, "--", f":(literal){self._prefix}{path}")
        commits = git.run(self._repository, "log", *arguments).split()
        return next((f"{commit}^" for commit in commits if self._has(f"{commit}^", target)), "")

    def _has(self, revision: str, target: str) -> bool:
        path, _, name = target.partition(SEPARATOR)
        blob = git.Call(self._repository, "cat-file", "blob", f"{revision}:{self._prefix}{path}").result()
        if blob is None or not name or not grammars.for_path(path):
            return blob is not None
        try:
            return any(fields[0] == name for fields in languages.extract(path, grammars.normalise(blob)).symbols)
        except grammars.SkippedError:
            return False


def _pairs(call: git.Call) -> list[tuple[str, str]]:
    entries = call.entries()
    return list(zip(entries[1::3], entries[2::3], strict=False))
