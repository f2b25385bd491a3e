"""Brings notes in from a folder of Markdown, a file of JSON lines, or another tool's store."""

from __future__ import annotations

import collections
import functools
import json
import os
from collections.abc import Iterator, Sequence

from avvarre import clock, errors, files, frontmatter, redact, text, yamltext
from avvarre.memory import foreign, index, meaning, notes, skeleton, store
from avvarre.project import Project, real_path
from avvarre.records import Json

MAX_BYTES = 500_000_000
_MAX_REPORTED = 20
Entry = tuple[str, notes.Note | str]  # Where it came from, and the note or what is wrong with it.


def run(project: Project, source: str | None, scope: str | None = None) -> Json:
    """Imports notes as they are: ids are kept, similar notes are not merged, and a second run adds nothing.

    With no source, imports what other tools have kept for this project. With no scope, a note goes to the one
    that it names, Claude Code's memory stays personal, and the rest goes to the project.
    """
    if source is not None and not os.path.exists(source):
        raise errors.UserError(f"{source} does not exist.")
    sources = [real_path(source)] if source else foreign.discover(project) if project.root else []
    if not sources:
        raise errors.UserError("No other tool's notes were found here. Name a folder or a file.")
    if source is None:  # A clone's link must not lead to the user's other files.
        sources = [s for s in sources if files.inside(s, project.boundary) or s == foreign.claude_folder(project)]
    entries = [entry for each in sources for entry in _read(project, each)]
    if all(isinstance(entry, str) for _, entry in entries):
        reason = redact.line("{}: {}".format(*entries[0]), 300) if entries else "There are no notes there."
        raise errors.UserError(f"Nothing could be imported. {reason}")
    return {**save(project, entries, scope), "sources": [project.show(os.path.realpath(each)) for each in sources]}


def save(project: Project, entries: Sequence[Entry], scope: str | None) -> Json:
    """Writes the notes that are not there yet."""
    problems = [redact.line(f"{place}: {entry}", 300) for place, entry in entries if isinstance(entry, str)]
    by_scope: dict[notes.Shelf, list[tuple[str, notes.Note]]] = {}
    shelf = functools.cache(lambda name: notes.shelf(project, name))
    for place, entry in entries:
        if isinstance(entry, notes.Note):
            by_scope.setdefault(shelf(scope or entry.scope), []).append((place, entry))
    notice = skeleton.require(project) if any(each.scope == "project" for each in by_scope) else ""
    counts: collections.Counter[str] = collections.Counter()
    for target, found in by_scope.items():
        with store.lock(project, target.scope):
            known = _known(project, target.scope)
            for place, note in found:
                if note.id not in known:
                    store.create(target, note, durable=False)  # The source is still there after a power cut.
                    known[note.id] = index.content_hash(note)
                    counts[target.scope] += 1
                    if note.problem:
                        problems.append(redact.line(f"{place} was imported, but {note.problem}", 300))
                elif known[note.id] != index.content_hash(note):
                    problems.append(redact.line(f"{place}: a different note already has the id {note.id}", 300))
    if counts:
        index.use(project, lambda _: None)
        meaning.embed_later(project)
    return {
        "imported": counts.total(),
        "skipped": len(entries) - counts.total(),
        "scopes": dict(counts),
        "problems": problems[:_MAX_REPORTED],
        "omitted": len(problems[_MAX_REPORTED:]),
        **({"notice": notice} if notice else {}),
    }


def _known(project: Project, scope: str) -> dict[str, str]:
    query = "SELECT id, hash FROM notes WHERE scope = :scope"
    return dict(index.use(project, lambda opened: opened.rows(query, scope=scope)))


def _read(project: Project, source: str) -> Iterator[Entry]:
    if os.path.isdir(source):
        yield from _read_folder(project, foreign.notes_folder(os.path.realpath(source)))
    elif source.lower().endswith(notes.SUFFIXES):
        note = _read_markdown(source, os.path.basename(source), "")
        yield os.path.basename(source), note if isinstance(note, str) else adopt(note)
    else:
        yield from _read_json(source)


def _read_folder(project: Project, root: str) -> Iterator[Entry]:
    found: foreign.Found = {}
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (os.path.join(folder, name) for name in sorted(names) if not name.startswith(".")):
            if path.lower().endswith(notes.SUFFIXES):
                name = os.path.relpath(path, root).replace(os.sep, "/")
                note = _read_markdown(path, name, root)
                if isinstance(note, str):
                    yield name, note
                else:
                    found[name] = note
    tool = foreign.format_of(root, found)
    if not tool:
        yield from ((name, adopt(note)) for name, note in found.items())
        return
    for name, note in foreign.convert(project, tool, root, found).items():
        yield name, _fault(note) or note.replace(scope="personal" if tool == "claude" else "project")


def _read_markdown(path: str, name: str, root: str) -> notes.Note | str:
    try:
        document = files.read(path, within=root)
    except errors.UnreadableError as error:
        return str(error)
    return notes.parse(document.text, name) if document and document.text.strip() else "it is empty"


def _fault(note: notes.Note) -> str:
    if note.problem == notes.CONFLICT or ("has an unusable" in note.problem and "unusable kind" not in note.problem):
        return f"it {note.problem}"
    if len(note.content) > notes.MAX_CONTENT:
        return f"its content is over the limit of {notes.MAX_CONTENT:,} characters"
    return ""


def adopt(note: notes.Note) -> notes.Note | str:
    """Checks a parsed note, and gives one with no id of its own an id made from its content."""
    if fault := _fault(note):
        return fault
    fields, broken = frontmatter.fields(note.header)
    identifier = note.id if fields.get("id") else index.content_hash(note)[:10]
    if redact.MASK in identifier or redact.PRIVATE in identifier:
        identifier = text.digest(str(fields["id"]), 10)
    return note.replace(id=identifier, header="" if broken else note.header)


def _read_json(path: str) -> Iterator[Entry]:
    document = files.read(path, limit=MAX_BYTES)
    source = document.text.strip() if document else ""
    try:
        whole = json.loads(source)
    except (ValueError, RecursionError):
        lines = (document.text if document else "").split("\n")
        for number, line in enumerate(lines, 1):
            line = line.strip().lstrip("\ufeff").rstrip(",")
            if line:
                try:
                    yield f"line {number}", _from_record(json.loads(line))
                except (ValueError, RecursionError) as error:
                    yield (f"line {number}", f"it is not valid JSON ({getattr(error, 'msg', 'nested too deeply')})")
    else:
        for number, record in enumerate(whole if isinstance(whole, list) else [whole], 1):
            yield f"record {number}", _from_record(record)


def _from_record(record: object) -> notes.Note | str:
    if not isinstance(record, dict):
        return "it is not a JSON object"
    content_key = next((key for key in record if key.strip().lower() in ("content", "body", "text")), "")
    content = record.get(content_key) or ""
    fields = {yamltext.normal_key(key): (key, value) for key, value in record.items() if key != content_key}
    title = fields.get("title", ("", ""))[1] or ""
    if not isinstance(content, str) or isinstance(title, list | dict):
        return "its title and content should be text"
    if not (str(title).strip() or content.strip()):
        return "it has no title and no content"
    if len(str(title)) > notes.MAX_TITLE:
        content = f"{title}\n\n{content}"
    values = {
        text.slug(key).replace("-", "_"): _header_value(normal, value)
        for normal, (key, value) in fields.items()
        if value is not None and text.slug(key) and normal not in ("scope", "path", "freshness")
    }
    source = frontmatter.render(values, content.replace("\r\n", "\n").replace("\r", "\n"))
    scope = str(fields.get("scope", ("", ""))[1]).strip().lower()
    return adopt(notes.parse(source, "note").replace(scope=scope if scope in notes.SCOPES else "project"))


def _header_value(key: str, value: object) -> object:
    """Returns a JSON value as one that front matter can hold."""
    if (
        key.removesuffix("at") in ("created", "updated", "date")
        and isinstance(value, int | float)
        and 1e8 < value < 1e13
    ):
        return clock.stamp(value / 1000 if value > 1e11 else value)
    if isinstance(value, list):
        return [
            item if key == "anchors" and isinstance(item, dict) else _header_value("", item) for item in value[:200]
        ]
    return (
        redact.clean(json.dumps(value) if isinstance(value, dict) else value)
        if isinstance(value, dict | str)
        else value
    )
