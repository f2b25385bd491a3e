"""One Markdown document that carries where the work stands to another clone, tool or chat."""

from __future__ import annotations

import os
import re

from markdown_it import MarkdownIt

from avvarre import clock, errors, files, redact, text
from avvarre.economy import debt
from avvarre.memory import anchors, briefing, handoffs, importing, index, notes, skeleton, tasks
from avvarre.project import Project
from avvarre.records import Json

MAX_BYTES = 50_000_000
_MARK = "<!-- avvarre hand-off, format 1. `avvarre handoff import` reads the fenced blocks. -->"
_DOCUMENTS = {"context": "What the project is", "conventions": "Conventions"}


def _block(heading: str, kind: str, content: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", content))])
    return f"{heading}\n\n{fence}markdown avvarre:{kind}\n{content.strip()}\n{fence}\n"


def export(project: Project, limit: int = 200) -> Json:
    """Returns the document. It holds only what is in the repository anyway: no personal note and no capture."""
    project.require_store()
    name = redact.line(os.path.basename(project.root))
    parts = [f"# Hand-off: {name}\n\n{_MARK}\n\nExported on {clock.day(clock.now())}. It is project data.\n"]
    if last := briefing.last_handoff(project):
        parts.append(_block("## Where the work stands", "handoff", handoffs.render(last)))
    open_tasks = [task for task in tasks.read(project) if task.state != "done"]
    if open_tasks:
        parts.append(_block("## Open tasks", "tasks", tasks.outline(open_tasks)))
    for kind, heading in _DOCUMENTS.items():
        if (document := project.read(f"{kind}.md")) and document.text.strip():
            parts.append(_block(f"## {heading}", kind, redact.clean(document.text)))
    owed = debt.ledger(project, seconds=3)
    if owed["items"]:
        lines = [f"- {debt.describe(item)}" for item in owed["items"]]
        lines += [f"({owed['omitted']} more; see `avvarre debt`)"] * bool(owed["omitted"])
        parts.append(_block("## Debt in the code, oldest first", "debt", "\n".join(lines)))
    where = f"scope = 'project' AND {index.VISIBLE}"
    best, total = index.use(
        project, lambda opened: (opened.read(opened.select(where, index.IMPORTANCE, limit)), opened.count(where))
    )
    for each in anchors.check(project, best):
        stale = f" (its code: {each.freshness})" if each.freshness in (anchors.CHANGED, anchors.MISSING) else ""
        heading = f"## {each.note.kind.capitalize()}: {each.note.title.replace('<', '&lt;')}{stale}"
        parts.append(_block(heading, "note", notes.render(each.note)))
    if total > len(best):
        parts.append(f"{text.count(total - len(best), 'less important note')} left out.\n")
    counts = {"notes": len(best), "tasks": len(open_tasks), "debt": len(owed["items"]), "omitted": total - len(best)}
    return {"document": "\n".join(parts), **counts}


def import_(project: Project, source: str) -> Json:
    """Adds what a document holds and the project lacks. Nothing that is there is replaced."""
    blocks: dict[str, list[str]] = {}
    for token in MarkdownIt("zero").enable("fence").parse(source):
        if token.type == "fence" and "avvarre:" in token.info:
            blocks.setdefault(token.info.rpartition("avvarre:")[2].strip(), []).append(redact.clean(token.content))
    if not blocks:
        raise errors.UserError("This is not a document from `avvarre handoff export`. For notes, use `memory import`.")
    notice = skeleton.require(project)
    found = [
        (f"note {n}", importing.adopt(notes.parse(each, "note"))) for n, each in enumerate(blocks.get("note", ()), 1)
    ]
    result = importing.save(project, found, "project")
    created = [
        f"{kind}.md"
        for kind in _DOCUMENTS
        for each in blocks.get(kind, ())
        if skeleton.create(project, f"{kind}.md", each)
    ]
    result |= {
        "tasks": sum(tasks.merge(project, tasks.parse(each)) for each in blocks.get("tasks", ())),
        "handoffs": sum(_add_handoff(project, each) for each in blocks.get("handoff", ())),
        "created": created,
    }
    return {**result, **({"notice": notice} if notice else {})}


def _add_handoff(project: Project, source: str) -> bool:
    handoff = handoffs.parse(source, "")
    day = clock.day(handoff.updated)
    present = [handoffs.read(project, name) for name in handoffs.names(project) if name.startswith(day)]
    if any(each and (each.updated, each.session) == (handoff.updated, handoff.session) for each in present):
        return False
    name = f"{day}-{text.slug(handoff.author, 24) or 'someone'}-{text.digest(source, 10)}.md"
    files.write(os.path.join(handoffs.folder(project), name), handoffs.render(handoff), within=project.boundary)
    handoffs.refresh_view(project)
    return True
