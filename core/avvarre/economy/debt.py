"""The ledger of shortcuts: marked comments, each with its age and author."""

import collections
import os
import re
from collections.abc import Sequence

from avvarre import clock, errors, secret_files, text, workers
from avvarre.economy import blame, comments
from avvarre.graph import ignore
from avvarre.project import STORE, Project
from avvarre.records import Json

_VENDORED = re.compile(r"(?:^|/)(?:_?vendor(?:ed)?|third[_-]party|Pods)/")
_FEW = 60


def _scope(project: Project, targets: Sequence[str]) -> list[str]:
    project.require_root()
    folders = []
    for target in targets:
        if (path := project.locate(target, os.getcwd())) is None or not os.path.exists(target):
            raise errors.UserError(f"{target} is not a file or folder of this project.")
        folders.append(path and f"{path}/")
    is_ignored = ignore.matcher(project)
    named = (p for p in project.paths() if f"{p}/".startswith(tuple(folders or [""])) and not p.startswith(f"{STORE}/"))
    ours = (path for path in named if not is_ignored(path) and (targets or not _VENDORED.search(path)))
    found = [path for path in ours if comments.may_have(project.root, path)]
    return [p for p in found if not secret_files.is_secret(p) and not os.path.islink(os.path.join(project.root, p))]


def _scan(root: str, paths: Sequence[str]) -> list[tuple[str, list[comments.Marked]]]:
    if len(paths) <= _FEW:
        return list(map(comments.Jobs(root).scan, paths))
    batches = workers.run([comments.__name__, root], "scan", paths, lambda _, path: (path, []))
    return [each for batch in batches for each in batch]


def _item(path: str, marked: comments.Marked, origins: blame.Origins) -> Json:
    line, kind, said = marked
    origin = origins.get(line, blame.UNKNOWN)
    days = int((clock.now() - clock.parse(origin["date"])) // clock.DAY) if origin["date"] else None
    days = 0 if origin["origin"] == "uncommitted" else days
    return {"file": text.well_formed(path), "line": line, "kind": kind, "text": said, **origin, "age_days": days}


def ledger(
    project: Project, targets: Sequence[str] = (), *, kinds: Sequence[str] = (), limit: int = 50, seconds: float = 10
) -> Json:
    """Returns the marked comments, oldest first. No further file is blamed once `seconds` have gone on that."""
    scanned = _scan(project.root, sorted(_scope(project, targets)))
    found = {path: kept for path, each in scanned if (kept := [m for m in each if not kinds or m[1] in kinds])}
    blamed = blame.of(project, {path: [line for line, _, _ in each] for path, each in found.items()}, seconds)
    items = [_item(path, marked, blamed.get(path, {})) for path, each in found.items() for marked in each]
    items.sort(key=lambda item: item["date"] or item["origin"])
    counts = collections.Counter(item["kind"] for item in items)
    late = len(found) - len(blamed)
    result = {
        "items": items[:limit],
        "total": len(items),
        "kinds": {kind: counts[kind] for kind in comments.KINDS if counts[kind]},
        "complete": not late,
        "omitted": max(len(items) - limit, 0),
    }
    if late:
        return {**result, "notice": f"There was no time to date {text.count(late, 'file')}. Run it again to go on."}
    if any(item["origin"] == "shallow" for item in items):
        return {**result, "notice": "This clone is shallow. `git fetch --unshallow` brings the ages and authors."}
    return result


def describe(item: Json) -> str:
    """Returns an entry as one line."""
    age = clock.ago(clock.now() - item["age_days"] * clock.DAY) if item["age_days"] else "today"
    origins = {
        "committed": f" [{item['author']}, {age}]",
        "shallow": f" [{item['date']} or earlier]",
        "uncommitted": " [not committed]",
    }
    said = f"{item['kind']} {item['text']}".rstrip()
    return f"{text.one_line(item['file'], 400)}:{item['line']}  {said}{origins.get(item['origin'], '')}"
