"""Commands about a backend and its contracts."""

import gc
import sys
from collections.abc import Iterator

import click

from avvarre import project, text
from avvarre.cli import colour
from avvarre.cli.output import emit, json_option, limit_option, write_output
from avvarre.contracts import analysis, reports
from avvarre.records import Json

_NOTHING = "No Hono, Express, FastAPI or Flask route was found."
_limit_option = limit_option(1000, "rows to list")
_compare_option = click.option("--check", "compare", is_flag=True, help="Write nothing; exit with 1 if out of date.")
_replace_option = click.option("--force", is_flag=True, help="Replace files that were edited or written by hand.")
_DONE = {"written": "Wrote", "removed": "Removed"}


def _current() -> analysis.Analysis:
    return analysis.current(project.current())


@click.group()
def contracts() -> None:
    """Check a backend's routes, and what it promises."""
    # The process is short and keeps all that it reads, so collecting garbage, even at its exit, only costs time.
    gc.disable()
    click.get_current_context().call_on_close(gc.freeze)


@contracts.command()
@_limit_option
@json_option
def routes(limit: int, as_json: bool) -> None:
    """List the routes, with their authorization."""
    result = reports.routes(_current(), limit)
    width = min(max((len(row["path"]) for row in result["routes"]), default=0), 60)
    lines = [
        f"{row['method']:<7}{row['path']:<{width}}  {'public' if row.get('public') else row['auth']:<10}"
        f"{row['file']}:{row['line']}" + f"  (uncertain: {row.get('doubt')})" * ("doubt" in row)
        for row in result["routes"]
    ]
    emit(result, as_json, lines or [_NOTHING])


def _diagnostic_lines(rows: list[Json]) -> Iterator[str]:
    for row in rows:
        yield f"{row['file']}:{row['line']}  {colour.mark(row['severity'])}  {row['code']}  {row['message']}"
        yield from [f"    Fix: {row.get('fix')}"] * ("fix" in row)


def _check_lines(result: Json, everything: bool) -> Iterator[str]:
    # Routes that merely have no contract would bury the rest.
    shown = [row for row in result["diagnostics"] if everything or row["code"] != "A2104"]
    yield from _diagnostic_lines(shown)
    if hidden := len(result["diagnostics"]) - len(shown):
        yield f"{text.count(hidden, 'route')} with no contract: --all lists them, and `contracts suggest` drafts some."
    if not (result["routes"] or result["contracts"] or shown):
        yield _NOTHING
        return
    size = f"{text.count(result['routes'], 'route')} and {text.count(result['contracts'], 'contract')}"
    counts = ", ".join(text.count(result["counts"][severity], severity) for severity in ("error", "warning"))
    yield f"{size}: {counts}" + f", {result['unknown']} unknown" * bool(result["unknown"]) + "."


@contracts.command()
@click.option("--strict", is_flag=True, help="Fail on warnings and on what is unknown, too.")
@click.option("--all", "everything", is_flag=True, help="List the routes that have no contract.")
@_limit_option
@json_option
def check(strict: bool, everything: bool, limit: int, as_json: bool) -> None:
    """Find backend mistakes and broken contracts.

    It exits with 1 on an error.
    """
    result = reports.check(_current(), limit)
    result["passed"] &= not (strict and (result["unknown"] or result["counts"]["warning"]))
    emit(result, as_json, _check_lines(result, everything))
    if not result["passed"]:
        sys.exit(1)


@contracts.command()
@click.argument("revision", metavar="[REV]", default="HEAD")
@_limit_option
@json_option
def diff(revision: str, limit: int, as_json: bool) -> None:
    """Say which promises are stronger or weaker than at REV.

    It exits with 1 if one is weaker.
    """
    from avvarre.contracts import weakening

    result = weakening.diff(project.current(), revision, limit)
    lines = [
        line
        for row in result["changes"]
        for line in (
            weakening.line(row),
            *(f"    {s} {row[k]}" for s, k in (("-", "before"), ("+", "after")) if k in row),
        )
    ]
    summary = weakening.summary(result["changes"], "" if revision == "HEAD" else revision.removesuffix("..."))
    emit(result, as_json, [*(lines or ["No promise has changed."]), *summary])
    if not result["passed"]:
        sys.exit(1)


@contracts.command()
@click.argument("wanted", nargs=-1, required=True, metavar="ID|CONTRACT...")
@click.option("--reason", required=True, help="Why the weaker promise is right.")
@click.option("--base", default="", metavar="REV", help="The branch to compare with, if the change is committed.")
@json_option
def acknowledge(wanted: tuple[str, ...], reason: str, base: str, as_json: bool) -> None:
    """Accept a weakened promise, in a file that reviewers will see."""
    from avvarre.contracts import weakening

    revision = f"{base.removesuffix('...')}..." if base else "HEAD"
    result = weakening.acknowledge(project.current(), list(wanted), reason, revision)
    emit(result, as_json, [f"Wrote {path}. Commit it with the change." for path in result["files"]])


@contracts.command()
@click.argument("words", nargs=-1, metavar="[PART OF A ROUTE]")
@json_option
def suggest(words: tuple[str, ...], as_json: bool) -> None:
    """Draft contracts as a diff, for `git apply`. Nothing is written."""
    from avvarre.contracts import drafting

    result = drafting.suggest(_current(), " ".join(words))
    if as_json:
        emit(result, as_json, ())
    elif result["diff"]:
        write_output("-", result["diff"], force=False)
    else:
        click.echo("There is no route to draft a contract for.", err=True)


@contracts.command()
@click.argument("words", nargs=-1, required=True, metavar="ROUTE|CONTRACT|CODE")
@json_option
def explain(words: tuple[str, ...], as_json: bool) -> None:
    """Follow a route through its policy and clauses to its code."""
    from avvarre.contracts import explaining

    result = explaining.explain(_current(), " ".join(words))
    lines = [result["target"]]
    for step in result["chain"]:
        lines.append(f"  {step['step']:<12}{step['text']}  ({step['file']}:{step['line']})")
        if kept := step.get("kept_at"):
            lines.append(f"  {'':<14}" + ("no line was found that keeps it" if kept == "unknown" else f"see {kept}"))
    emit(result, as_json, [*lines, *_diagnostic_lines(result["diagnostics"])])


def _field_lines(result: Json) -> Iterator[str]:
    for key, value in result.items():
        if isinstance(value, list):
            yield from [f"{key}:", *(f"  {each}" for each in value)] if value else ()
        elif isinstance(value, dict):
            yield f"{key}: {', '.join(f'{name} {count}' for name, count in value.items()) or 'none'}"
        elif key != "notice":
            yield f"{key}: {value}"


@contracts.command()
@click.argument("words", nargs=-1, metavar="[ROUTE|CONTRACT|ENTITY|SCHEMA]")
@json_option
def inspect(words: tuple[str, ...], as_json: bool) -> None:
    """Describe one thing, or with no name the whole backend."""
    result = reports.inspect(_current(), " ".join(words)) if words else reports.overview(_current())
    emit(result, as_json, _field_lines(result))


def _generated(result: Json, as_json: bool, command: str) -> None:
    changed = [row for row in result["files"] if row["status"] != "current"]
    lines = [
        f"{row['file']} {row['problem']}." if "problem" in row else f"{_DONE[row['status']]} {row['file']}"
        for row in changed
    ]
    if any(row["status"] in ("edited", "foreign") for row in changed):
        lines.append(f"Move what you want to keep to another file, then run `avvarre contracts {command} --force`.")
    elif not result["ok"]:
        lines.append(f"Run `avvarre contracts {command}`.")
    emit(result, as_json, lines or [f"{result['folder'] or '.'}/ is up to date."] * bool(result["files"]))
    if not result["ok"]:
        sys.exit(1)


@contracts.command("testgen")
@click.option(
    "--dir", "folder", default="", metavar="DIR", help="Where to put them the first time.  [default: tests/contracts]"
)
@_compare_option
@_replace_option
@json_option
def generate_tests(folder: str, compare: bool, force: bool, as_json: bool) -> None:
    """Write Vitest files that test the contracts."""
    from avvarre.contracts.generating import testgen

    now = _current()
    result = testgen.run(now.snapshot, now.backend, now.declarations, folder=folder, check=compare, force=force)
    _generated(now.skipped() | result, as_json, "testgen")


@contracts.command("docs")
@click.option("--dir", "folder", default="", metavar="DIR", help="Where to put them.  [default: docs/contracts]")
@click.option("--print", "printing", is_flag=True, help="Only print the OpenAPI document.")
@_compare_option
@_replace_option
@json_option
def generate_docs(folder: str, printing: bool, compare: bool, force: bool, as_json: bool) -> None:
    """Write a card for each action and query, and an OpenAPI document."""
    from avvarre.contracts.generating import docs

    now = _current()
    if printing:
        emit(docs.specification(now.snapshot, now.backend, now.declarations), True, ())
        return
    result = docs.run(now.snapshot, now.backend, now.declarations, folder=folder, check=compare, force=force)
    _generated(now.skipped() | result, as_json, "docs" + f" --dir {folder}" * bool(folder))
