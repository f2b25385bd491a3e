"""The log of hook runs: what fired, what it cost and what failed. It holds no prompt and no output."""

from __future__ import annotations

import contextlib
import json
import os

from avvarre import clock, errors, files, redact, userdirs
from avvarre.project import Project
from avvarre.records import Json

MAX_BYTES = 1_000_000


def path(project: Project) -> str:
    """Returns the log's file. One older file is kept beside it."""
    return os.path.join(project.personal, "hooks.jsonl")


def _unreported(project: Project) -> str:
    return os.path.join(project.personal, "unreported-failure")


def record(project: Project, entry: Json, *, announce: bool = True) -> None:
    """Adds an entry. With `announce`, its `error` is mentioned when the next session starts."""
    log = path(project)
    status = files.status(log)
    if status is None:
        userdirs.make_private(project.personal)
    elif status.st_size > MAX_BYTES:
        with contextlib.suppress(OSError):  # Another hook was first, or on Windows has it open.
            os.replace(log, log + ".1")
    if "error" in entry:
        entry = {**entry, "error": redact.line(entry["error"], 300)}
        if announce:
            files.write(_unreported(project), f"{entry['hook']}: {entry['error']}", durable=False)
    files.append_line(log, json.dumps({"time": clock.stamp(clock.now()), **entry}))


def take_failure(project: Project) -> str:
    """Returns the last failure that no session has been told of, and marks it as told."""
    message = files.peek(_unreported(project))
    if message:
        files.remove(_unreported(project))
    return message


def entries(project: Project) -> list[Json]:
    """Returns the entries, oldest first."""
    found = []
    for name in (path(project) + ".1", path(project)):
        try:
            lines = (files.read_bytes(name, limit=10 * MAX_BYTES) or b"").splitlines()
        except errors.UnreadableError:
            continue
        for line in lines:
            try:
                entry = json.loads(line)
            except ValueError:
                continue  # A line that a full disk cut short.
            if isinstance(entry, dict) and "time" in entry and "hook" in entry:
                found.append(entry)
    return found
