"""Commands for notes."""

import json
import os
from typing import Any

import click

from avvarre import project, text
from avvarre.cli.output import PATH, emit, force_option, json_option, limit_option, read_input, write_output
from avvarre.memory import failures, notes, ranking, store
from avvarre.memory import search as finder
from avvarre.records import Json

_SCOPES = click.Choice(notes.SCOPES, case_sensitive=False)
_scope_filter = click.option("--scope", type=_SCOPES, help="Only notes of this scope.")


@click.group()
def memory() -> None:
    """Save, find and tidy notes."""


@memory.command()
@click.option("--title", required=True, help="The point, in one line.")
@click.option("--content", default="", help="The detail and the reason, or - for standard input.")
@click.option(
    "--kind", type=click.Choice(notes.KINDS, case_sensitive=False), help="What sort of note it is.  [default: fact]"
)
@click.option("--scope", type=_SCOPES, help="Who gets it.  [default: project; global for a preference]")
@click.option("--topic-key", metavar="KEY", help="Saving under the same key again revises the note.")
@click.option(
    "--anchor",
    "anchors",
    multiple=True,
    type=PATH,
    metavar="ANCHOR",
    help="The code it is about: path or path::Class::method.",
)
@click.option("--strength", type=float, metavar="N", help="From 0.1 to 10; stronger notes rank higher.  [default: 1]")
@click.option("--pin/--no-pin", "pinned", default=None, help="Show it in every briefing.")
@click.option("--expires", metavar="WHEN", help="A date, or a number of days such as 30d.")
@click.option("--supersedes", multiple=True, metavar="ID", help="A note that this one replaces.")
@click.option("--command", help="Of a failure: the command that failed.")
@click.option("--symptom", help="Of a failure: the error, as it was printed.")
@click.option("--cause", help="Of a failure: why it happens, and the cure.")
@click.option("--avoid", help="Of a failure: what not to retry.")
@json_option
def add(as_json: bool, content: str, **fields: Any) -> None:
    """Save a note."""
    failure = failures.Failure(*map(fields.pop, ("command", "symptom", "cause", "avoid")))
    content = read_input("-", 8 * notes.MAX_CONTENT) if content == "-" else content
    draft = store.Draft(content=content, failure=failure, **fields)
    result = store.add(project.current(), draft)
    anchored = [f"anchored to {', '.join(result['anchors'])}"] if result["anchors"] else []
    emit(result, as_json, [f"{result['status']} {result['id']}  {result['path']}", *anchored])


def _line(note: Json) -> str:
    labels = [note["kind"], note.get("scope"), note.get("freshness"), note.get("problem")]
    shown = ", ".join(label for label in labels if label not in (None, "project", "unanchored"))
    return f"{note['id']}  {note['title']} ({shown})"


def _lines(result: Json, nothing: str) -> list[str]:
    return [*map(_line, result["results"])] or [nothing]


@memory.command()
@click.argument("query", nargs=-1, required=True)
@limit_option(10, "notes to list")
@click.option(
    "--kind", metavar="KIND", help="Only notes of this kind. `capture` searches prompts and failures, `commit` the log."
)
@_scope_filter
@click.option(
    "--ranking",
    "method",
    type=click.Choice(list(ranking.METHODS)),
    default=ranking.DEFAULT,
    show_default=True,
    help="How keywords, vectors and the graph are combined.",
)
@click.option("--light", "--fts-only", is_flag=True, help="Search by keywords alone.")
@json_option
def search(query: tuple[str, ...], light: bool, as_json: bool, **options: Any) -> None:
    """Find notes by words or by a question."""
    if light:
        os.environ["AVVARRE_LIGHT"] = "1"
    result = finder.search(project.current(), " ".join(query), **options)
    emit(result, as_json, _lines(result, "No note matches."))


@memory.command("list")
@limit_option(50, "notes to list")
@click.option("--kind", metavar="KIND", help="Only notes of this kind.")
@_scope_filter
@click.option("--hidden", is_flag=True, help="List deleted, expired and superseded notes instead.")
@json_option
def listing(limit: int, kind: str | None, scope: str | None, hidden: bool, as_json: bool) -> None:
    """List notes, newest first."""
    result = finder.listing(project.current(), limit, scope, kind, hidden=hidden)
    emit(result, as_json, _lines(result, "No notes."))


@memory.command()
@click.argument("identifier", metavar="ID")
@json_option
def get(identifier: str, as_json: bool) -> None:
    """Show a whole note."""
    result = finder.get(project.current(), identifier)
    details = [
        f"{key}: {', '.join(value) if isinstance(value, list | tuple) else value}"
        for key, value in result.items()
        if key not in ("title", "content", "anchor_states") and value
    ]
    emit(result, as_json, [f"# {result['title']}", *details, "", result["content"]])


@memory.command()
@click.argument("identifier", metavar="ID")
@click.option("--hard", is_flag=True, help="Remove its file. Committed versions stay in git's history.")
@json_option
def delete(identifier: str, hard: bool, as_json: bool) -> None:
    """Hide a note; `restore` brings it back."""
    result = store.delete(project.current(), identifier, hard=hard)
    emit(result, as_json, [f"{result['status']} {result['id']}"])


@memory.command()
@click.argument("identifier", metavar="ID")
@json_option
def restore(identifier: str, as_json: bool) -> None:
    """Bring back a deleted or expired note."""
    result = store.restore(project.current(), identifier)
    emit(result, as_json, [f"{result['status']} {result['id']}"])


@memory.command()
@click.argument("identifier", metavar="ID")
@click.option("--anchor", "anchors", multiple=True, type=PATH, metavar="ANCHOR", help="Tie it to this code instead.")
@json_option
def confirm(identifier: str, anchors: tuple[str, ...], as_json: bool) -> None:
    """Say that a note still holds for its code as that is now."""
    result = store.confirm(project.current(), identifier, anchors)
    places = [
        *(f"anchored to {each}" for each in result["anchors"]),
        *(f"dropped {each}" for each in result["dropped"]),
    ]
    emit(result, as_json, [f"confirmed {result['id']}", *places])


@memory.command()
@click.argument("identifier", metavar="[ID]", default="")
@click.option("--before", metavar="N", default=5, show_default=True, help="The most earlier entries.")
@click.option("--after", metavar="N", default=5, show_default=True, help="The most later entries.")
@json_option
def timeline(identifier: str, before: int, after: int, as_json: bool) -> None:
    """Show what happened around a note, or lately."""
    from avvarre.memory import timeline as history

    result = history.around(project.current(), identifier, before, after)
    lines = []
    for each in result["results"]:
        time = (each["time"] or "undated")[:16].replace("T", " ")
        lines.append(f"{'>' if each['id'] == result['id'] else ' '} {time}  {_line(each)}")
    emit(result, as_json, lines or ["Nothing has happened yet."])


@memory.command()
@limit_option(8, "notes to name")
@json_option
def digest(limit: int, as_json: bool) -> None:
    """Name the most important notes, in about 70 tokens."""
    from avvarre.memory import digest as digests

    result = digests.make(project.current(), limit)
    emit(result, as_json, [result["digest"]])


@memory.command()
@click.option("--dry-run", is_flag=True, help="Show what would be put away, and change nothing.")
@json_option
def sweep(dry_run: bool, as_json: bool) -> None:
    """Put away expired notes, weak old ones and old hand-offs."""
    from avvarre.memory import sweep as sweeping

    result = sweeping.run(project.current(), dry_run=dry_run)
    hide, archive = ("would hide", "would archive") if dry_run else ("hid", "archived")
    lines = [f"{hide} {note['id']}  {note['title']} ({note['reason']})" for note in result["notes"]]
    lines += [*(f"{archive} {path}" for path in result["handoffs"]), *result["problems"]]
    emit(result, as_json, lines or ["Nothing to sweep."])


@memory.command()
@click.argument("title")
@click.option(
    "--kind", default="", metavar="KIND", help="A kind of note, or a family such as architecture, bug or config."
)
@json_option
def topic(title: str, kind: str, as_json: bool) -> None:
    """Suggest a topic key for a title."""
    from avvarre.memory import topics

    result = topics.suggest(project.current(), title, kind=kind)
    emit(result, as_json, [result["topic_key"]])


@memory.command()
@click.argument("path", default="-", type=PATH)
@click.option("--save", is_flag=True, help="Keep the proposals, as personal notes unless --scope says otherwise.")
@click.option("--scope", type=_SCOPES, default="personal", help="Where --save keeps them.")
@json_option
def mine(path: str, save: bool, scope: str, as_json: bool) -> None:
    """Propose notes from a transcript, or from text on standard input."""
    from avvarre.memory import mining

    result = mining.propose(project.current(), read_input(path, mining.MAX_BYTES), save=scope * save)
    lines = [f"{each.get('id', 'proposed')}  {each['content']} ({each['kind']})" for each in result["proposals"]]
    closing = f"Saved as {scope} notes." if save else "Nothing was saved. --save keeps these as personal notes."
    emit(result, as_json, [*lines, closing] if lines else ["Nothing new was settled there."])


@memory.command("import")
@click.argument("path", type=PATH, required=False)
@click.option(
    "--scope", type=_SCOPES, help="Who gets them.  [default: the note's own; personal for Claude Code's; else project]"
)
@json_option
def import_(path: str | None, scope: str | None, as_json: bool) -> None:
    """Import Markdown, JSON lines, or another tool's notes.

    PATH is a folder of Markdown, a file of JSON lines of {id, title, content}, .context, .jambavan, .serena,
    Claude Code's memory folder, or a folder of decision records. Without it, those of this project are found.
    """
    from avvarre.memory import importing

    result = importing.run(project.current(), path, scope)
    places = ", ".join(f"{count} {name}" for name, count in result["scopes"].items())
    line = f"Imported {result['imported']}{f' ({places})' * bool(places)}, skipped {result['skipped']}."
    emit(result, as_json, [*(f"Read {each}" for each in result["sources"] if not path), line, *result["problems"]])


@memory.command()
@click.argument("path", default="-", type=PATH)
@_scope_filter
@force_option
@json_option
def export(path: str, scope: str | None, force: bool, as_json: bool) -> None:
    """Write notes as JSON lines, to PATH or standard output."""
    from avvarre.memory import exporting

    lines = [json.dumps(each, ensure_ascii=False) + "\n" for each in exporting.records(project.current(), scope)]
    write_output(path, "".join(lines), force=force)
    if path != "-":
        emit({"exported": len(lines), "path": path}, as_json, [f"Wrote {text.count(len(lines), 'note')} to {path}."])
