"""Commands for reading a whole repository, a segment at a time."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from avvarre import text
from avvarre.cli import progress
from avvarre.cli.output import PATH, emit, json_option, limit_option, read_input
from avvarre.cli.team import lease_option, progress_lines
from avvarre.reading import findings, partition, segments, workspace
from avvarre.reading import fullread as reading
from avvarre.reading.chunks import Chunk
from avvarre.records import Json

if TYPE_CHECKING:
    from avvarre.team import relay

_team_option = click.option("--team", is_flag=True, help="Read with other machines, through the team's server.")
_repo_option = click.option(
    "--repo",
    "repos",
    multiple=True,
    type=PATH,
    metavar="DIR",
    help="A repository to read; repeat it to read several as one.",
)
_window_option = click.option(
    "--window",
    type=int,
    metavar="N",
    help=f"Tokens for one reader.  [default: the last plan's, else {segments.DEFAULT_WINDOW}]",
)
_MAX_FINDINGS_BYTES = 1_000_000


def _workspace(repos: tuple[str, ...] = (), paths: tuple[str, ...] = ()) -> workspace.Workspace:
    return workspace.find(repos=repos, progress=progress.show).limited(paths)


def _relay(found: workspace.Workspace) -> "relay.Relay":
    from avvarre.team import relay

    return relay.Relay(found)


def _percent(coverage: float) -> str:
    return f"{int(coverage * 1000 + 1e-6) / 10:g}%"


def _progress_line(result: Json) -> str:
    stale = f"; {text.count(result['stale'], 'chunk')} stale" * bool(result["stale"])
    return f"{_percent(result['coverage'])} of {result['lines']:,} lines read{stale}."


def _cost_line(cost: Json) -> str:
    if not cost["segments"]:
        return "Nothing is left to read."
    left = text.count(cost["segments"], "segment")
    return f"To read: {left} at a window of {cost['window']:,}, and up to {cost['tokens']:,} input tokens."


def _survey_lines(result: Json) -> Iterator[str]:
    limit = f" under {text.listing(result['paths'], 5)}" * bool(result["paths"])
    yield f"{result['files']:,} files{limit} in {result['chunks']:,} chunks. {_progress_line(result)}"
    yield f"\n{'tokens':>11} {'files':>7} {'read':>6}"
    for depth, node in partition.walk(result["tree"]):
        more = f"  (+{text.count(node['omitted'], 'folder')})" * bool(node["omitted"] and node["children"])
        figures = f"{node['tokens']:>11,} {node['files']:>7,} {_percent(node['coverage']):>6}"
        yield f"{figures}  {'  ' * depth}{node['path']}{more}"
    yield from ["\nLeft out:"] * bool(result["skipped"])
    for each in result["skipped"]:
        yield f"{each['files']:>7,}  {each['reason']}, such as {each['examples'][0]}"
    yield "\n" + _cost_line(result["cost"])


@click.command()
@click.argument("paths", nargs=-1, type=PATH)
@_repo_option
@_window_option
@limit_option(25, "folders to list")
@json_option
def survey(paths: tuple[str, ...], repos: tuple[str, ...], window: int | None, limit: int, as_json: bool) -> None:
    """Show what a full read would cover and cost.

    PATHS limit it to some files or folders.
    """
    result = reading.survey(_workspace(repos, paths), window, limit)
    emit(result, as_json, _survey_lines(result))


@click.group()
def fullread() -> None:
    """Read everything, one segment for each fresh agent."""


@fullread.command()
@click.argument("paths", nargs=-1, type=PATH)
@_repo_option
@_window_option
@click.option(
    "--carry",
    type=int,
    metavar="N",
    help="Tokens for each reader's brief.  [default: a tenth of the window, up to 2500]",
)
@_team_option
@json_option
def plan(
    paths: tuple[str, ...], repos: tuple[str, ...], window: int | None, carry: int | None, team: bool, as_json: bool
) -> None:
    """Pack what is unread or stale into segments.

    PATHS limit the read. They and the options hold until the next plan names others; `.` is everything.
    """
    found = _workspace(repos, paths)
    result = _relay(found).plan(window, carry) if team else reading.plan(found, window, carry)
    listed = [
        f"  {s['id']}  {s['tokens']:>7,} tokens  {text.count(s['files'], 'file')} from {s['first']}"
        for s in result["segments"][:10]
    ]
    more = result["cost"]["segments"] - len(listed)
    lines = [_progress_line(result), *progress_lines(result.get("team")), _cost_line(result["cost"]), *listed]
    emit(result if as_json else {**result, "omitted": more}, as_json, lines)


def _segment_lines(result: Json) -> Iterator[str]:
    yield result["brief"]
    if result["segment"]:
        yield f"\nSegment {result['segment']}, about {result['tokens']:,} tokens:"
    for each in result.get("source", ()):
        yield f"\n==> {each['file']}:{each['start']}-{each['end']} <=="
        yield from (f"{number}\t{line}" for number, line in enumerate(each["text"].split("\n"), each["start"]))
    if "source" not in result:
        listed = tuple(Chunk(each["file"], "", "", each["start"], each["end"], 0) for each in result["chunks"])
        yield from (f"{file}:{start}-{end}" for file, start, end in segments.Segment(listed).ranges())


@fullread.command("next")
@click.option("--reader", default="", metavar="NAME", help="Who reads. Give each of several at once its own name.")
@click.option("--source", is_flag=True, help="Print the lines themselves, not just where they are.")
@_team_option
@lease_option
@json_option
def next_segment(reader: str, source: bool, team: bool, lease: int | None, as_json: bool) -> None:
    """Give a reader its brief and one segment."""
    if lease and not team:
        raise click.UsageError("--lease needs --team.")
    if team:
        result = _relay(_workspace()).next_segment(reader, lease, with_source=source)
    else:
        result = reading.next_segment(_workspace(), reader, with_source=source)
    emit(result, as_json, _segment_lines(result))


@fullread.command()
@click.argument("segment")
@click.option("--finding", "-f", "written", multiple=True, metavar="'PATH::SYMBOL: TEXT'", help="Something learned.")
@click.option(
    "--findings",
    "path",
    type=PATH,
    metavar="FILE",
    help="Findings, one on each line, as text or JSON; - for standard input.",
)
@_team_option
@json_option
def done(segment: str, written: tuple[str, ...], path: str | None, team: bool, as_json: bool) -> None:
    """Record a segment as read, with what was learned."""
    found = [*map(findings.read, written), *(findings.read_all(read_input(path, _MAX_FINDINGS_BYTES)) if path else ())]
    result = _relay(_workspace()).done(segment, found) if team else reading.done(_workspace(), segment, found)
    saved, left = text.count(len(result["findings"]), "finding"), text.count(result["segments"], "segment")
    lines = progress_lines(result.get("team"))[:1] or [f"{_progress_line(result)} {left} left."]
    emit(result, as_json, [f"Recorded, with {saved}. {lines[0]}"])


@fullread.command()
@_team_option
@json_option
def status(team: bool, as_json: bool) -> None:
    """Show how much is read, and what has gone stale."""
    result = _relay(_workspace()).status() if team else reading.status(_workspace())
    left = f"{_progress_line(result)} {text.count(result['segments'], 'segment')} left."
    emit(
        result,
        as_json,
        [left, *(f"  stale: {each}" for each in result["stale_chunks"]), *progress_lines(result.get("team"))],
    )


@fullread.command()
@json_option
def stop(as_json: bool) -> None:
    """Stop reminding agents of an unfinished read."""
    result = reading.stop(_workspace())
    emit(result, as_json, ["Stopped. What was read is kept." if result["stopped"] else "No read is under way."])


@click.command()
@click.argument("words", nargs=-1, metavar="[QUERY]")
@limit_option(10, "findings to list")
@json_option
def facts(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Search what readers have found, or list the newest."""
    query = " ".join(words[1:] if words[:1] == ("search",) and words[1:] else words)
    result = findings.find(_workspace(), query, limit)
    lines = [
        f"{each['id']}  {each['title']}\n{'':12}{text.listing(each['anchors'], 2)} ({each['freshness']})"
        for each in result["results"]
    ]
    emit(result, as_json, lines or ["No finding matches. `avvarre memory search` looks in all notes."])
