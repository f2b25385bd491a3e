"""`stats`: the analytics report, and queries of its tables."""

import json
from collections.abc import Iterator, Sequence

import click

from avvarre import project, text
from avvarre.cli import progress
from avvarre.cli.output import emit, json_option, read_input
from avvarre.records import Json

_MAX_QUERY_BYTES = 1_000_000
_MAX_CELL = 200


def _cell(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.10g}"
    return text.one_line(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), _MAX_CELL)


def _grid(headings: Sequence[str], rows: Sequence[Sequence[object]], indent: str = "") -> Iterator[str]:
    """Lines up columns: numbers on the right, and the rest on the left."""
    cells = [[_cell(value) for value in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    pads = [
        str.rjust if any(type(row[at]) in (int, float) for row in rows) else str.ljust for at in range(len(headings))
    ]
    for row in cells:
        yield (
            indent + "  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True))
        ).rstrip()


def _table(result: Json, rows: list[Json], name: str, columns: str) -> Iterator[str]:
    if rows:
        keys = columns.split()
        yield from _grid([key.replace("_", " ") for key in keys], [[row[key] for key in keys] for row in rows], "  ")
    if more := result["omitted"][name]:
        yield f"  ({more:,} more)"


def _history_lines(result: Json) -> Iterator[str]:
    history, bus = result["history"], result["bus_factor"]
    if not history["commits"]:
        return
    counts = f"{text.count(history['commits'], 'commit')} by {text.count(history['authors'], 'author')}"
    yield f"{counts}, {history['first']} to {history['last']}."
    if history["by_bots"] or history["bulk"]:
        yield f"Left out below: {history['by_bots']} by bots, and {history['bulk']} that swept over many files."
    if result["hotspots"]:
        yield "\nHotspots in the latest year of commits"
        yield from _table(result, result["hotspots"], "hotspots", "heat commits churn authors risk grade file")
    if result["cochange"]:
        yield "\nFiles that change together"
        pairs = [{**each, "files": f"{each['file']} + {each['other']}"} for each in result["cochange"]]
        yield from _table(result, pairs, "cochange", "together similarity files")
    if bus["people"]:
        people = "one person" if bus["people"] == 1 else f"{bus['people']} people"
        yield f"\nBus factor {bus['people']}: {people} made at least half of the latest year's commits"
        yield from _table(result, bus["authors"], "authors", "commits share author")
    if bus["one_author"]:
        yield "\nCode that only one person has changed"
        yield from _table(result, bus["one_author"], "one_author", "commits author file")


def _score_lines(result: Json) -> Iterator[str]:
    scores = result["scores"]
    if scores["compared"]:
        files = text.count(scores["compared"], "file")
        yield f"\nStyle score: {scores['from']:g} -> {scores['to']:g}, over {files} scored more than once"
    elif scores["runs"]:
        yield "\nStyle score: no trend yet. `avvarre workspace` records a run whenever the scores have changed."
    else:
        yield "\nStyle score: no trend yet. After `avvarre init`, each `avvarre workspace` records the scores."
    yield from _table(result, scores["runs"], "runs", "date score files violations")
    for name in ("worsened", "improved"):
        moves = [{**move, name: move["file"]} for move in scores[name]]
        yield from _table(result, moves, name, f"from to {name}")


def _memory_lines(result: Json) -> Iterator[str]:
    memory = result["memory"]
    states = ", ".join(f"{count} {state}" for state, count in memory["freshness"].items() if count)
    last = f", the last on {memory['last_handoff']}" if memory["last_handoff"] else ""
    notes = text.count(memory["notes"], "note") + f" ({states})" * bool(states)
    yield f"\nMemory: {notes}; {text.count(memory['handoffs'], 'hand-off')}{last}"
    if not memory["notes"]:
        return
    files = text.count(memory["code_files"], "file")
    yield f"  Notes are anchored in {memory['covered_files']} of {files} of product code ({memory['coverage']:.1%})."
    if bare := [each["file"] for each in memory["hotspots_without_notes"]]:
        yield f"  Hottest with no note: {', '.join(bare[:3])}"
    if memory["untouched"]:
        yield f"  With no anchor, and untouched for {memory['untouched_days']} days: {memory['untouched']}"
    yield from _table(result, memory["stale"], "stale", "freshness id title")


def _cost_lines(result: Json) -> Iterator[str]:
    cost = result["cost"]
    if not cost["runs"]:
        yield "\nCost: no hook has run here lately."
        return
    spent = f"{cost['total_ms'] / 1000:,.1f} s and {cost['tokens']:,} tokens"
    yield f"\nCost: {spent} in {text.count(cost['runs'], 'hook run')} since {cost['since']}, without Python's start"
    yield from _table(result, cost["hooks"], "hooks", "hook runs median_ms p95_ms tokens errors")


def _report_lines(result: Json) -> Iterator[str]:
    yield from result["warnings"]
    for section in (_history_lines, _score_lines, _memory_lines, _cost_lines):
        yield from section(result)


def _query_lines(result: Json) -> Iterator[str]:
    yield from _grid(result["columns"], result["rows"])
    if result["omitted"]:
        yield f"({'' if result['counted'] else 'at least '}{result['omitted']:,} more; --limit shows them)"


def _schema_lines(result: Json) -> Iterator[str]:
    for table in result["tables"]:
        yield f"{table['name']}: {table['row']}"
        yield "  " + ", ".join(f"{name} {kind.lower()}" for name, kind in table["columns"].items())


@click.command()
@click.option("--sql", "query", metavar="QUERY", help="Run one read-only DuckDB query; - reads it from standard input.")
@click.option("--tables", "list_tables", is_flag=True, help="List the tables that --sql can query.")
@click.option(
    "--limit", type=click.IntRange(1), metavar="N", help="The most rows of a list.  [default: 10, or 100 for --sql]"
)
@click.option(
    "--timeout",
    type=click.IntRange(1, 3600),
    metavar="SECONDS",
    default=10,
    show_default=True,
    help="How long --sql may run.",
)
@json_option
def stats(query: str | None, list_tables: bool, limit: int | None, timeout: int, as_json: bool) -> None:
    """Show hotspots, bus factor, score trends, memory health and cost."""
    if list_tables:
        from avvarre.analytics import tables

        result: Json = {"tables": tables.describe()}
        emit(result, as_json, _schema_lines(result))
    elif query is not None:
        from avvarre.analytics import sql

        query = read_input(query, _MAX_QUERY_BYTES) if query == "-" else query
        result = sql.run(project.current(), query, limit or 100, timeout, progress.of("commits"))
        emit(result if as_json else {"notice": "\n".join(result["warnings"])}, as_json, _query_lines(result))
    else:
        from avvarre.analytics import report

        result = report.run(project.current(), limit or 10, progress.of("commits"))
        emit(result if as_json else {}, as_json, _report_lines(result))
