"""Commands about the code graph."""

import json
from collections.abc import Callable, Iterator
from typing import TypeVar

import click

from avvarre import database, project, text
from avvarre.cli import progress
from avvarre.cli.output import PATH, emit, json_option, limit_option, write_output
from avvarre.graph import edges, queries, store
from avvarre.graph import impact as reach
from avvarre.records import Json

T = TypeVar("T")
_PARTIAL = "This answer is partial: the index is not finished, or the change reaches too far to list."


def _current(work: Callable[[store.Graph], T]) -> T:
    return queries.current(project.current(), work, progress=progress.show)


def _with_backend(work: Callable[[store.Graph], T]) -> T:
    def attached(opened: store.Graph) -> T:
        if database.get(opened.connection, store.BACKEND):
            from avvarre.contracts import nodes

            nodes.attach(opened)
        return work(opened)

    return _current(attached)


def totals_lines(result: Json) -> Iterator[str]:
    """Words what is indexed."""
    counts = ", ".join(text.count(result[f"{noun}s"], noun) for noun in ("file", "symbol", "edge"))
    yield f"Indexed {counts}." + ("" if result["complete"] else " The rest follows in the background.")
    if result["partial"]:
        yield f"{text.count(result['partial'], 'file')} could be parsed only in part."
    yield from (f"Skipped {each['file']}: it {each['reason']}." for each in result["skipped"])


@click.command()
@json_option
def index(as_json: bool) -> None:
    """Bring the code graph up to date, on every core, and embed new notes."""
    from avvarre.memory import meaning

    result = _current(queries.totals)
    result["vectors"] = meaning.embed_all(project.current(), progress.of("embed"))
    emit(result, as_json, totals_lines(result))


def _companion_line(each: Json, *, is_clear: bool) -> str:
    shared = f"{each['together']} of {text.count(each['commits'], 'commit')}" + f" to {each['with']}" * (not is_clear)
    return f"{each['file']}  ({shared}{'; linked in the code' * each['linked']})"


def _impact_lines(result: Json) -> Iterator[str]:
    if result["targets"]:
        yield f"Risk {result['risk']:g}: {text.listing(result['targets'], 5)}"
    elif not result.get("needs_migration"):
        yield "No code has changed."
    yield from (
        f"Breaks callers: {each['symbol']} ({each['breaks']})" for each in result["symbols"] if "breaks" in each
    )
    if result["callers"] or (result["targets"] and not result.get("endpoints")):
        yield "\nDependants, by hops:" if result["callers"] else "\nNothing in the project is known to depend on it."
    for each in result["callers"]:
        remarks = [each["kind"].lower().replace("_", " ")] * (each["kind"] != "CALLS")
        remarks += ["guessed"] * (each["confidence"] == edges.GUESSED)
        name = each["symbol"].partition("::")[2] or "(top level)"
        yield f"  {each['depth']}  {each['file']}:{each['line']}  {name}" + (
            f"  ({', '.join(remarks)})" if remarks else ""
        )
    yield from [f"  ({result['omitted']} more; --limit shows them)"] * bool(result["omitted"])
    notes = [f"{note['id']}  {note['title']} ({note['kind']}, {note['freshness']})" for note in result["notes"]]
    named = {target.partition("::")[0] for target in result["targets"]}
    companions = [_companion_line(each, is_clear=named == {each["with"]}) for each in result["changes_with"]]
    endpoints = [f"{e['method']} {e['path']}  {e['file']}:{e['line']}" for e in result.get("endpoints", ())]
    migration = "Needs a migration" + " (the change has one)" * result.get("has_migration", False)
    lists = {
        "endpoints": ("Endpoints", endpoints),
        "api_breaks": ("Breaks the API", result.get("api_breaks")),
        "migrations": (migration, result.get("migrations")),
        "tests": ("Tests to run", result["tests"]),
        "gaps": ("No test reaches", result["gaps"]),
        "changes_with": ("Usually changes with", companions),
        "notes": ("Notes", notes),
    }
    for key, (heading, items) in lists.items():
        more = result["omitted_others"].get(key)
        yield from (
            [f"\n{heading}:", *(f"  {item}" for item in items), *[f"  ({more} more)"] * bool(more)] if items else ()
        )
    yield from result["warnings"] + [_PARTIAL] * (not result["complete"])


@click.command()
@click.argument("targets", nargs=-1, type=PATH)
@click.option(
    "--diff",
    "revision",
    is_flag=False,
    flag_value="HEAD",
    metavar="[REV]",
    help="Start from what differs from a revision.  [default: HEAD]",
)
@click.option(
    "--depth",
    type=click.IntRange(1, 20),
    metavar="N",
    default=reach.MAX_DEPTH,
    show_default=True,
    help="The most hops to follow.",
)
@limit_option(50, "dependants to list")
@json_option
def impact(targets: tuple[str, ...], revision: str | None, depth: int, limit: int, as_json: bool) -> None:
    """Show what depends on a symbol, a file or a diff.

    A target is a path, path:line, path::Class::method, or a name that only one symbol has.
    """
    from avvarre.contracts import reach as backend

    if not targets and not revision:
        raise click.UsageError("Name a symbol or a file, or use --diff.")
    result = _current(lambda opened: backend.report(opened, targets, revision, depth, limit))
    emit(result if as_json else {}, as_json, _impact_lines(result))


@click.group()
def graph() -> None:
    """Explore the code graph."""


@graph.command()
@json_option
def export(as_json: bool) -> None:
    """Print every edge as a line of JSON, with or without --json."""

    def lines(opened: store.Graph) -> list[str]:
        fields = ("kind", "source", "target", "confidence", "line")
        return [json.dumps({f: getattr(edge, f) for f in fields}) + "\n" for edge in edges.Edges(opened).everything()]

    write_output("-", "".join(_with_backend(lines)))


@graph.command(
    help=f"List the direct neighbours of a symbol or a file.\n\nRELATION is one of: {', '.join(queries.RELATIONS)}."
)
@click.argument("words", nargs=-1, required=True, type=PATH, metavar="[RELATION] TARGET")
@limit_option(50, "neighbours to list")
@json_option
def query(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """List the direct neighbours of a symbol or a file."""
    result = _with_backend(lambda opened: queries.query(opened, words[-1], " ".join(words[:-1]) or None, limit))
    lines = [
        f"{each['relation']:<11}{each['symbol']}" + " (guessed)" * (each["confidence"] == edges.GUESSED)
        for each in result["results"]
    ]
    emit(result, as_json, [result["target"], *(lines or ["Nothing found."])])


@graph.command()
@click.argument("source", type=PATH)
@click.argument("target", type=PATH)
@json_option
def path(source: str, target: str, as_json: bool) -> None:
    """Show a shortest chain of uses from one symbol or file to another."""
    result = _with_backend(lambda opened: queries.path(opened, source, target))
    steps = [f"{step['source']} (line {step['line']})\n  {step['kind'].lower()}" for step in result["path"]]
    end = result["path"][-1]["target"] if steps else result["target"]
    emit(
        result,
        as_json,
        [*steps, end] if result["found"] else [f"No resolved chain leads from {result['source']} to {end}."],
    )


def _report_lines(result: Json) -> Iterator[str]:
    yield from totals_lines(result)
    for heading, key in (("Languages", "languages"), ("Edges", "kinds")):
        yield f"{heading}: " + ", ".join(f"{name} {count:,}" for name, count in result[key].items())
    for heading, key in (("Most depended on", "hubs"), ("Most depended on, with no test", "untested")):
        yield from [f"\n{heading}:"] * bool(result[key])
        yield from (f"  {text.count(e['files'], 'file'):>10}  risk {e['risk']:<6g}{e['symbol']}" for e in result[key])


@graph.command()
@limit_option(10, "symbols in each list")
@json_option
def report(limit: int, as_json: bool) -> None:
    """Summarise the graph, and name the code that is most depended on."""
    result = _current(lambda opened: queries.report(opened, limit))
    emit(result, as_json, _report_lines(result))
