"""Keeps the graph, the note index and the chunks of a full read warm while files change."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator

from avvarre import clock, errors, extras, git
from avvarre import project as projects
from avvarre.memory import index
from avvarre.project import STORE, Project
from avvarre.reading import inventory
from avvarre.records import Json

# inotify spends a scarce watch on each folder, so on Linux ignored ones get none. Elsewhere one covers a whole tree.
_BY_FOLDER = sys.platform == "linux"
_NEVER = frozenset({".git", "node_modules", "__pycache__", ".venv"})
_CHECKOUT = ("HEAD", "index")
_MOST_ASKED = 100
_QUIET_MS = 200


def _is_noise(path: str) -> bool:
    parts = path.split("/")
    is_ours = f"/{STORE}/cache/" in f"/{path}/" or parts[-1].startswith(".avvarre-")
    return is_ours or not _NEVER.isdisjoint(parts)


def _folders(project: Project) -> set[str]:
    """Returns the folders to watch."""
    found = {project.root, *([project.repository.folder] if project.repository else [])}
    if not _BY_FOLDER:
        return found
    listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    ignored = set(git.Call(project.repository, *listing).entries()) if project.repository else set()
    for folder, names, _ in os.walk(project.root):
        stored = {name: projects.relative(os.path.join(folder, name), project.root) for name in names}
        names[:] = [n for n in names if not _is_noise(stored[n]) and f"{project.prefix}{stored[n]}/" not in ignored]
        found.add(folder)
    return found


def _relevant(project: Project, changed: set[str]) -> list[str]:
    """Returns those of some changed paths that could matter: git's own state, and what it does not ignore."""
    repository = project.repository
    state = changed & {os.path.join(repository.folder, name) for name in _CHECKOUT} if repository else set()
    inside = {projects.relative(p, project.root): p for p in changed if p.startswith(project.root + os.sep)}
    paths = {f"./{project.prefix}{stored}": path for stored, path in inside.items() if not _is_noise(stored)}
    ignored: set[str] = set()
    names = sorted(paths)
    for start in range(0, len(names) if repository else 0, _MOST_ASKED):
        assert repository
        ignored.update(git.run(repository, "check-ignore", "--", *names[start : start + _MOST_ASKED]).split("\n"))
    return [*state, *(path for name, path in paths.items() if name not in ignored)]


def _refresh(project: Project, changed: int) -> Json:
    started = time.monotonic()
    result: Json = {"time": clock.stamp(clock.now()), "changed": changed}
    try:
        taken = inventory.current(project).files
        notes = index.use(project, lambda opened: opened.count(index.VISIBLE))
    except (errors.UserError, OSError) as error:  # The next change brings another try.
        return {**result, "error": errors.describe(error)}
    counts = {"files": len(taken), "chunks": sum(map(len, taken.values())), "notes": notes}
    return {**result, **counts, "seconds": round(time.monotonic() - started, 2)}


def _batches(folders: set[str]) -> Iterator[set[str]]:
    """Yields changed paths, or none after a quiet while. It ends if a folder goes before it can be watched."""
    extras.require("watch")
    import watchfiles

    with contextlib.suppress(FileNotFoundError):
        for changes in watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=not _BY_FOLDER,
            step=_QUIET_MS,
            rust_timeout=2 * _QUIET_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            yield {path for _, path in changes}


def follow(project: Project) -> Iterator[Json]:
    """Catches up, and again after each burst of changes, for as long as the caller takes the reports."""
    project.require_root()
    pending, is_behind = 0, True
    while os.path.isdir(project.root):
        folders = _folders(project)
        # Catching up only once the watches stand leaves no moment in which a change is missed.
        for batch in _batches(folders):
            changed = _relevant(project, batch)
            pending += len(changed)
            if any(path in folders or os.path.isdir(path) or path.endswith(".gitignore") for path in changed):
                is_behind = True
                if _BY_FOLDER:
                    break
            if not os.path.isdir(project.root):
                break
            if changed or is_behind:
                yield _refresh(project, pending)
                pending, is_behind = 0, False
    raise errors.UserError(f"{project.root} is gone.")
