"""Who wrote some lines, and when. Blame is slow on a long history, so what is settled is cached."""

import concurrent.futures
import functools
import json
import os
import sqlite3
import time
from collections.abc import Mapping, Sequence

from avvarre import clock, database, files, git, redact, text
from avvarre.project import Project
from avvarre.records import Json

Origins = dict[int, Json]
UNKNOWN: Json = {"author": None, "date": None, "commit": None, "origin": "unknown"}
_UNCOMMITTED: Json = {**UNKNOWN, "origin": "uncommitted"}
_MOST_RANGES = 100  # Past this, the whole file is blamed, to keep the command line short.
_SCHEMA = "CREATE TABLE blame (path TEXT PRIMARY KEY, version TEXT, origins TEXT)"


def _blame(repository: git.Repository, path: str, lines: Sequence[int]) -> Origins:
    """Returns where some lines came from. Those of which git says nothing are left out."""
    ranges = [f"-L{line},{line}" for line in lines] if len(lines) <= _MOST_RANGES else []
    command = ("blame", "--line-porcelain", "-w", *ranges)
    # The second try is for a setting that names a list of commits to skip which this repository does not have.
    output = git.run(repository, *command, "--", path) or git.run(
        repository, *command, "--no-ignore-revs-file", "--", path
    )
    if not output:
        is_committed = git.Call(repository, "cat-file", "-e", f"HEAD:{path}").result() is not None
        return {} if is_committed else dict.fromkeys(lines, _UNCOMMITTED)
    cut_off = files.peek(os.path.join(repository.common, "shallow")).split()
    found: Origins = {}
    header: list[str] = []
    for line in output.split("\n"):
        if line.startswith("\t"):
            commit, _, number, *_ = header[0].split()
            fields = {key: value for key, _, value in (each.partition(" ") for each in header[1:])}
            found[int(number)] = _origin(commit, fields, is_cut_off=commit in cut_off)
            header = []
        else:
            header.append(line)
    return {line: found[line] for line in lines if line in found}


def _origin(commit: str, fields: dict[str, str], *, is_cut_off: bool) -> Json:
    if not commit.strip("0"):
        return _UNCOMMITTED
    date = clock.day(min(int(fields.get("author-time") or 0), clock.now()))
    if is_cut_off:  # A shallow clone credits all that is older to its first commit.
        return {**UNKNOWN, "date": date, "origin": "shallow"}
    author = redact.line(text.well_formed(fields.get("author", "")), 80)
    return {"author": author, "date": date, "commit": commit[:12], "origin": "committed"}


def _cached(
    project: Project, wanted: Mapping[str, Sequence[int]], deadline: float, cache: sqlite3.Connection
) -> dict[str, Origins]:
    known = {(path, version): origins for path, version, origins in cache.execute("SELECT * FROM blame")}
    keys = {
        path: (text.well_formed(path), text.digest(f"{lines}{files.peek(os.path.join(project.root, path))}"))
        for path, lines in wanted.items()
    }

    def look_up(path: str) -> Origins | None:
        if keys[path] in known:
            return dict(json.loads(known[keys[path]]))
        if not project.repository or time.monotonic() >= deadline:
            return None
        return _blame(project.repository, project.prefix + path, wanted[path])

    with concurrent.futures.ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as threads:
        answers = zip(wanted, threads.map(look_up, wanted), strict=True)
        found = {path: origins for path, origins in answers if origins is not None}
    settled = [
        (*keys[path], json.dumps(list(origins.items())))
        for path, origins in found.items()
        if keys[path] not in known and {each["origin"] for each in origins.values()} == {"committed"}
    ]
    with database.Transaction(cache):
        cache.executemany("INSERT OR REPLACE INTO blame VALUES (?, ?, ?)", settled)
    return found


def of(project: Project, wanted: Mapping[str, Sequence[int]], seconds: float) -> dict[str, Origins]:
    """Returns the origins of some lines in each file, but for the files that there was no time to start on."""
    if not (project.repository and wanted):
        return {path: {} for path in wanted}
    work = functools.partial(_cached, project, wanted, time.monotonic() + seconds)
    return database.use(os.path.join(database.folder(project), "blame.db"), _SCHEMA, work)
