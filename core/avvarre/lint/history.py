"""Past scores: workspace runs in `history/`, single checks in the user's folder, and the `history.json` view."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterator, Sequence

from avvarre import clock, errors, files, git, redact, text, userdirs
from avvarre.lint import engine
from avvarre.project import Project
from avvarre.records import Json

VIEW = "history.json"
_MAX_BYTES = 50_000_000
_MAX_LOCAL_BYTES = 1_000_000
_RUNS_READ = 20
_MAX_VIEW = 20_000


def _local(project: Project) -> str:
    return os.path.join(project.personal, "scores.jsonl")


def _entry(date: str, file: str, language: str, score: int, violations: int) -> Json:
    return {"date": date, "file": file, "language": language, "score": score, "violations": violations}


def remember(project: Project, results: Sequence[Json]) -> None:
    """Keeps the scores of files that were checked by name. They stay on this machine."""
    if not (results and project.initialised):
        return
    date, path = clock.stamp(clock.now(), "milliseconds"), _local(project)
    entries = [_entry(date, redact.line(r["file"], 400), r["language"], r["score"], r["violations"]) for r in results]
    with contextlib.suppress(OSError):  # A check is worth having without its record.
        userdirs.make_private(project.personal)
        if (status := files.status(path)) and status.st_size > _MAX_LOCAL_BYTES:
            os.replace(path, path + ".old")
        files.append_line(path, "\n".join(map(json.dumps, entries)))


def _json(project: Project, path: str) -> object:
    try:
        return json.loads(files.peek(path, within=project.boundary, limit=_MAX_BYTES))
    except (ValueError, RecursionError):
        return None


def _runs(project: Project) -> Iterator[tuple[str, Json]]:
    """Yields the latest recorded runs that can be read, oldest first, with their names."""
    folder = os.path.join(project.store, "history")
    present = files.names(folder) if files.inside(folder, project.boundary) else []
    for name in [name for name in present if name.endswith(".json")][-_RUNS_READ:]:
        run = _json(project, os.path.join(folder, name))
        if isinstance(run, dict) and isinstance(run.get("files"), list):
            yield name, run


def _is_sound(entry: object) -> bool:
    kinds = {"date": str, "file": str, "score": int | float}
    return isinstance(entry, dict) and all(isinstance(entry.get(key), kind) for key, kind in kinds.items())


def _is_view(loaded: object) -> bool:
    return isinstance(loaded, list) and all(isinstance(each, dict) and "run" in each for each in loaded)


def entries(project: Project) -> list[Json]:
    """Returns every known score of a file, oldest first, those of the TypeScript avvarre included."""
    if not project.initialised:
        return []
    found: list[Json] = []
    legacy = _json(project, project.file(VIEW))
    if isinstance(legacy, list) and not _is_view(legacy):
        # It stored whatever name its caller gave.
        found += [{**e, "file": project.locate(e["file"]) or e["file"]} for e in legacy[-_MAX_VIEW:] if _is_sound(e)]
    for name, run in _runs(project):
        found += [{"date": run.get("date"), **each, "run": name} for each in run["files"] if isinstance(each, dict)]
    for line in files.peek(_local(project), limit=2 * _MAX_LOCAL_BYTES).splitlines():
        with contextlib.suppress(ValueError, TypeError):  # A line that a full disk cut short.
            found.append({**json.loads(line), "run": "local"})
    return sorted(filter(_is_sound, found), key=lambda entry: entry["date"])


def record(project: Project, score: int, results: Sequence[Json]) -> str:
    """Writes a run's scores as a file of its own, unless the last run had the same. Returns the file."""
    rows = [{key: each[key] for key in ("file", "language", "score", "violations")} for each in results]
    rows = [row | {"file": redact.line(row["file"], 400)} for row in rows]
    if not rows or any(run["files"] == rows for _, run in list(_runs(project))[-1:]):
        return ""
    date = clock.stamp(clock.now(), "milliseconds")
    commit = git.head(project.repository)[1] if project.repository else ""
    head = json.dumps({"date": date, "commit": commit, "score": score})[:-1]
    name = f"{date.replace(':', '').replace('.', '')}-{text.random_id()[:6]}.json"
    path = os.path.join(project.store, "history", name)
    files.write(path, f'{head}, "files": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]}\n", within=project.boundary)
    return path


def refresh_view(project: Project) -> None:
    """Regenerates `history.json`, provided that git ignores it and that it is ours."""
    path = project.file(VIEW)
    is_ignored = f"/{VIEW}" in files.peek(project.file(".gitignore"), within=project.boundary).split("\n")
    if is_ignored and (not os.path.lexists(path) or (not os.path.islink(path) and _is_view(_json(project, path)))):
        rows = [{**each, "grade": engine.grade(each["score"])} for each in entries(project)[-_MAX_VIEW:]]
        with contextlib.suppress(OSError, errors.UserError):  # In a read-only checkout the view is left out.
            files.write(path, "[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n", durable=False)
