"""Which rules a project has chosen to break, as the code around an edit shows."""

from __future__ import annotations

import collections
import contextlib
import os
import posixpath

from avvarre import files
from avvarre.graph import facts, ignore
from avvarre.lifecycle.turn import Turn
from avvarre.lint import engine, rules, settings
from avvarre.project import Project
from avvarre.syntax import grammars

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

_IN_ONE_FILE = 5
_IN_FILES = 3
_MOST_FILES = 8
_MOST_BYTES = 100_000


class _Only(settings.Settings):
    """The project's settings, for a few of its rules."""

    def __init__(self, project: Project, wanted: set[str]) -> None:
        super().__init__(project)
        self._wanted = wanted

    def rules_for(self, path: str, names: tuple[str, ...]) -> list[rules.Rule]:
        return [rule for rule in super().rules_for(path, names) if rule.id in self._wanted]


def among(
    turn: Turn, chosen: settings.Settings, path: str, old: Sequence[engine.Finding], new: Sequence[engine.Finding]
) -> set[str]:
    """Returns the ids of those rules of the new findings that the file, or the files beside it, often broke before.

    A likely bug is never a matter of taste, nor is a rule that the team wrote or named in its settings.
    """
    named = [name for layer in chosen.layers for name, _ in layer.levels]
    doubtful = {
        rule.id
        for rule in (each.rule for each in new)
        if rule.severity == "medium" and all(rule.id != own.id for own in chosen.team)
        if not any(map(rule.is_named, named))
    }
    here = collections.Counter(each.rule.id for each in old)
    found = {name for name in doubtful if here[name] >= _IN_ONE_FILE}
    if doubtful == found:
        return found
    only, spread = _Only(turn.project, doubtful - found), collections.Counter(here.keys() & doubtful)
    for other in _neighbours(turn, path):
        with contextlib.suppress(grammars.SkippedError):
            result = engine.audit(only, other, grammars.read(turn.project.root, other))
            spread.update({each.rule.id for each in result.findings})
        found |= {name for name in doubtful if spread[name] >= _IN_FILES}
        if doubtful == found:
            break
    return found


def _neighbours(turn: Turn, path: str) -> Iterator[str]:
    """Yields a few files of the same kind in a file's folder and the one above, except the session's own work."""
    root, folder, suffix = turn.project.root, posixpath.dirname(path), posixpath.splitext(path)[1]
    is_ignored, room, left = ignore.matcher(turn.project), _MOST_BYTES, _MOST_FILES
    for place in dict.fromkeys((folder, posixpath.dirname(folder))):
        for other in (posixpath.join(place, name) for name in files.names(os.path.join(root, place))):
            is_like = other.endswith(suffix) and facts.is_test_path(other) == facts.is_test_path(path)
            if not is_like or other == path or other in turn.session.files or is_ignored(other):
                continue
            if (status := files.status(os.path.join(root, other))) and 0 < status.st_size <= room // 2:
                yield other
                room, left = room - status.st_size, left - 1
                if not left:
                    return
