"""Generated files in a project: which are out of date, and replacing them without losing anything of a person's.

Each file has a stamp with two hashes: of what it was made from, and of its own text.
"""

from __future__ import annotations

import os
import re
from collections.abc import Mapping

from avvarre import errors, files, locks, text
from avvarre.project import STORE, Project
from avvarre.records import Json

STAMP = "avvarre-stamp"
CURRENT, MISSING, STALE, ORPHANED, EDITED, FOREIGN = "current", "missing", "stale", "orphaned", "edited", "foreign"
PROBLEMS = {
    MISSING: "has not been generated",
    STALE: "is out of date",
    ORPHANED: "is left over from contracts that are gone",
    EDITED: "was edited by hand",
    FOREIGN: "was not written by avvarre",
}
_STAMPED = re.compile(rf"{STAMP} source ([0-9a-f]{{12}}) content ([0-9a-f]{{12}})")
_LAYOUT = b"""'"`,;()\\"""  # What a formatter adds and takes away, beside spaces and rules of dashes.
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_MAX_BYTES = 20_000_000
_MAX_LISTED = 100


def file_name(slug: str) -> str:
    """Returns a name that Windows does not take for a device."""
    return f"{slug}-" if _DEVICES.fullmatch(slug) else slug


def stamped(content: str, source: str) -> str:
    """Returns a text with its first `STAMP` filled in."""
    return content.replace(STAMP, f"{STAMP} source {text.digest(source)} content {_hash(content)}", 1)


def _hash(content: str) -> str:
    solid = "".join(re.sub("---+", "", _STAMPED.sub(STAMP, content, 1)).split())
    return text.digest(solid.encode(errors="replace").translate(None, _LAYOUT).decode())


def state(existing: str | None, wanted: str | None) -> str:
    """Says how a file stands to what it should be. Either is None if there is, or should be, no such file."""
    if existing is None:
        return CURRENT if wanted is None else MISSING
    stamp = _STAMPED.search(existing)
    if not stamp:
        return CURRENT if wanted is None else FOREIGN
    if stamp[2] != _hash(existing):
        return EDITED
    if wanted is None:
        return ORPHANED
    return CURRENT if f"{STAMP} source {stamp[1]} " in wanted else STALE


def folder_in(project: Project, named: str) -> str:
    """Returns the stored path of a folder that the user named."""
    real = os.path.realpath(named)
    stored = os.path.relpath(real, project.root).replace(os.sep, "/") if files.inside(real, project.root) else ".."
    if stored.split("/")[0] in ("..", ".", STORE) or os.path.isfile(real):
        raise errors.UserError(f"{named} cannot be used. Name a folder inside the project, such as tests/contracts.")
    return stored


def _existing(project: Project, path: str, *, is_needed: bool) -> str | None:
    try:
        document = files.read(os.path.join(project.root, path), within=project.root, limit=_MAX_BYTES)
    except errors.UnreadableError:
        if is_needed:
            raise
        return None
    return document.text if document else None


def sync(
    project: Project, folder: str, wanted: Mapping[str, str], suffix: str, *, check: bool = False, force: bool = False
) -> Json:
    """Makes a folder hold some files, and none of ours besides that end in `suffix`. With `check`, only compares."""
    names = {*wanted, *(name for name in files.names(os.path.join(project.root, folder)) if name.endswith(suffix))}
    results = []
    with locks.Lock(project.lock_path("generated")):
        for name in sorted(names):
            path, content = f"{folder}/{name}".lstrip("/"), wanted.get(name)
            existing = _existing(project, path, is_needed=name in wanted)
            found = state(existing, content)
            if found == CURRENT and content is None:
                continue
            is_kept = check or (found in (EDITED, FOREIGN) and not force)
            done = found if is_kept else _replace(project, path, existing, content)
            results.append({"file": path, "status": done} | ({"problem": PROBLEMS[done]} if done in PROBLEMS else {}))
    results.sort(key=lambda each: ("problem" not in each, each["status"] == CURRENT))
    is_ok = not any("problem" in each for each in results)
    omitted = max(len(results) - _MAX_LISTED, 0)
    return {"folder": folder, "ok": is_ok, "files": results[:_MAX_LISTED], "omitted": omitted}


def _replace(project: Project, path: str, existing: str | None, content: str | None) -> str:
    target = os.path.join(project.root, path)
    if content is None:
        files.remove(target)
        return "removed"
    if existing is not None and state(existing, content) == CURRENT and _hash(existing) == _hash(content):
        return CURRENT
    files.write(target, content, within=project.root, durable=False)
    return "written"
