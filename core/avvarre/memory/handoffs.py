"""The hand-off files in `sessions/`, and the `session-log.md` view of them."""

from __future__ import annotations

import contextlib
import os

from avvarre import clock, files, frontmatter, redact, text
from avvarre.memory import skeleton
from avvarre.project import Project
from avvarre.records import Record

VIEW = "session-log.md"
_VIEW_SIZE = 30
_HEADINGS = {
    "goal": "Goal",
    "stopped": "Stopped at",
    "next": "Next",
    "files": "Files changed",
    "failures": "Failed commands",
    "commits": "Commits",
    "notes": "Notes saved",
}


class Handoff(Record):
    """Where one session's work on one branch stands. Each entry of the lists is one line."""

    updated: float
    author: str = ""
    host: str = ""
    session: str = ""
    branch: str = ""
    commit: str = ""
    goal: tuple[str, ...] = ()
    stopped: tuple[str, ...] = ()
    next: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    commits: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    path: str = ""


def folder(project: Project) -> str:
    """Returns the folder of the hand-offs."""
    return os.path.join(project.store, "sessions")


def render(handoff: Handoff) -> str:
    """Returns the text of a hand-off's file."""
    header = {name: getattr(handoff, name) or None for name in ("author", "host", "session", "branch", "commit")}
    # Milliseconds, so that hand-offs written one after the other keep their order.
    header["updated"] = clock.stamp(handoff.updated, "milliseconds")
    return frontmatter.render(header, "\n".join(_sections(handoff, "## {}\n\n")))


def _sections(handoff: Handoff, heading: str) -> list[str]:
    return [
        heading.format(title) + "".join(f"- {item}\n" for item in getattr(handoff, field))
        for field, title in _HEADINGS.items()
        if getattr(handoff, field)
    ]


def in_short(handoff: Handoff) -> list[str]:
    """Returns a hand-off in short, most useful line first."""
    paths = [text.clip(path, 80) for path in handoff.files]
    parts = (
        ("Goal", " ".join(handoff.goal), 220),
        ("Next", "; ".join(handoff.next), 280),
        ("Files changed", text.listing(paths, 8 if len("".join(paths[:8])) < 240 else 3), 300),
        ("Stopped at", " ".join(handoff.stopped), 620),
        ("Notes saved", "; ".join(handoff.notes), 240),
        ("Failed earlier", "; ".join(reversed(handoff.failures)), 240),
        ("Commits", "; ".join(handoff.commits[-3:]), 160),
    )
    return [f"{label}: {text.one_line(value, limit)}" for label, value, limit in parts if value]


def parse(source: str, name: str) -> Handoff:
    """Reads a hand-off. One with no date in its text has the date in its file's name."""
    header, body = frontmatter.split(source)
    fields = frontmatter.fields(header)[0]
    lists: dict[str, list[str]] = {}
    by_heading = {title.lower(): field for field, title in _HEADINGS.items()}
    field = "stopped"
    for line in body.split("\n"):
        if line.startswith("#"):
            field = by_heading.get(line.strip("# :").lower(), "stopped")
        elif line.strip():
            lists.setdefault(field, []).append(line.strip().removeprefix("- "))
    values = {key: text.one_line(str(fields.get(key, ""))) for key in ("author", "host", "session", "branch", "commit")}
    updated = first_date(str(fields.get("updated", "")), name[:10])
    return Handoff(updated).replace(**values, **{key: tuple(items) for key, items in lists.items()})


def first_date(*candidates: str) -> float:
    """Returns the first of some texts that is a date, or 0."""
    for candidate in candidates:
        try:
            return clock.parse(candidate)
        except ValueError:
            continue
    return 0


def names(project: Project) -> list[str]:
    """Returns the hand-offs' file names, which sort by day."""
    present = (
        files.names(folder(project)) if project.initialised and files.inside(folder(project), project.boundary) else []
    )
    return [name for name in present if name.lower().endswith(".md") and name[:4].isdigit()]


def read(project: Project, name: str) -> Handoff | None:
    """Reads one hand-off, or returns None if it cannot be used. Its text is not redacted yet."""
    path = os.path.join(folder(project), name)
    source = files.peek(path, within=project.boundary if os.path.islink(path) else "")
    return parse(source, name).replace(path=path) if source.strip() else None


def recent(project: Project, most: int) -> list[Handoff]:
    """Returns the latest hand-offs, newest first. Their text is not redacted yet."""
    present = names(project)
    if not present:
        return []
    # Names order only by day, so every file of the last day needed is a candidate.
    day = present[-min(most, len(present))][:10]
    found = [read(project, name) for name in present[-200:] if name[:10] >= day]
    return sorted(filter(None, found), key=lambda handoff: -handoff.updated)[:most]


def refresh_view(project: Project, *, only_if_stale: bool = False) -> None:
    """Regenerates `session-log.md`, provided that git ignores it and that it is ours."""
    path = project.file(VIEW)
    source, view = files.status(folder(project)), files.status(path)
    if source is None or (only_if_stale and view and view.st_mtime_ns > source.st_mtime_ns):
        return
    if f"/{VIEW}" not in files.peek(project.file(".gitignore"), within=project.boundary).split("\n"):
        return
    if view and (os.path.islink(path) or not files.peek(path).startswith(skeleton.VIEW_MARK)):
        return
    lines, day = [skeleton.VIEW_MARK, "# Session Log\n"], ""
    shown = recent(project, _VIEW_SIZE)
    for handoff in shown:
        if day != (day := clock.day(handoff.updated)):
            lines.append(f"## {day}\n")
        lines.append(f"### {handoff.author} — {handoff.session} ({clock.stamp(handoff.updated)[11:16]} UTC)\n")
        lines.extend(_sections(handoff, "**{}:**\n"))
    if older := len(names(project)) - len(shown):
        lines.append(f"{text.count(older, 'older hand-off')} in sessions/.\n")
    with contextlib.suppress(OSError):  # In a read-only checkout or on a full disk, the view is simply left out.
        files.write(path, redact.clean("\n".join(lines)), within=project.boundary, durable=False)
