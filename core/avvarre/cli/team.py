"""Commands for the team service: running it, its tokens, and its client."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any

import click

from avvarre import extras, project, text
from avvarre.cli.output import emit, json_option, limit_option
from avvarre.records import Json

if TYPE_CHECKING:
    from avvarre.team import client, storage

_FILE = click.Path(exists=True, dir_okay=False)
_database_option = click.option(
    "--database", metavar="URL", help="A SQLite file, or a postgresql:// or mysql:// URL.  [env: AVVARRE_TEAM_DATABASE]"
)
lease_option = click.option(
    "--lease",
    type=click.IntRange(1, 86_400),
    metavar="SECONDS",
    help="How long the team waits for you.  [default: 3600]",
)
_repo_option = click.option(
    "--repo", metavar="REPO", help="The repository's name on the server.  [default: from `origin`]"
)


def _open(address: str | None) -> storage.Database:
    """Opens the database that this command names, else `serve` before it, else the environment."""
    extras.require("team")
    from avvarre.team import storage

    address = address or click.get_current_context().meta.get(__name__)
    return storage.Database(address or os.environ.get("AVVARRE_TEAM_DATABASE", ""))


@click.group(invoke_without_command=True)
@_database_option
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    default=7433,
    show_default=True,
    help="The port; 0 takes any free one.",
)
@click.option("--cert", type=_FILE, help="A certificate, to serve https.")
@click.option("--key", type=_FILE, help="Its private key.")
@click.option(
    "--rate",
    type=click.IntRange(1),
    metavar="N",
    default=1200,
    show_default=True,
    help="The most requests a minute for a token.",
)
@click.option(
    "--max-body",
    type=click.IntRange(1),
    metavar="N",
    default=16_000_000,
    show_default=True,
    help="The most bytes in a request.",
)
@click.option("--check", is_flag=True, help="Only check the database's schema; exit with 1 if it does not fit.")
@click.option("--migrate", is_flag=True, help="Only create or upgrade the schema.")
@json_option
@click.pass_context
def serve(context: click.Context, /, database: str | None, check: bool, migrate: bool, **options: Any) -> None:
    """Run the team service: shared notes, and full reads across machines."""
    as_json, context.meta[__name__] = options.pop("as_json"), database
    if check + migrate + bool(context.invoked_subcommand) > 1:
        raise click.UsageError("Give only one of --check, --migrate and `token`.")
    if context.invoked_subcommand:
        return
    with _open(database) as opened:
        if check or migrate:
            state = opened.check() if check else opened.migrate()
            emit(state, as_json, [state["problem"] or f"The database {opened.name} has schema {state['version']}."])
            sys.exit(0 if state["ok"] else 1)
        from avvarre.team import serving

        def announce(result: Json) -> None:
            emit(result, as_json, [f"Serving {opened.name} at {result['url']}. Ctrl+C stops it."])

        serving.serve(opened, serving.Options(**options), announce)


@serve.group()
def token() -> None:
    """Make, list and revoke tokens.

    This needs the database, not a running server.
    """


def _rights(described: Json) -> str:
    parts = [f"{right}s {text.listing(described[right], 10)}" for right in ("write", "read") if described[right]]
    until = f" until {described['expires']}" if described.get("expires") else ""
    return f"{described['name']} {' and '.join(parts)}{until}"


@token.command("add")
@click.argument("name")
@click.option("--read", multiple=True, metavar="REPO", help="A repository that it may read; '*' means all.")
@click.option("--write", multiple=True, metavar="REPO", help="A repository that it may read and write.")
@click.option("--days", type=click.IntRange(1, 36500), metavar="N", help="Days until it expires.  [default: never]")
@_database_option
@json_option
def add_token(
    name: str, read: tuple[str, ...], write: tuple[str, ...], days: int | None, database: str | None, as_json: bool
) -> None:
    """Make a token and print it, once."""
    with _open(database) as opened:
        from avvarre.team import tokens

        opened.require()
        result = tokens.add(opened, name, read, write, days or 0)
    emit({**result, "notice": f"{_rights(result)}. The token is not shown again."}, as_json, [result["token"]])


@token.command("list")
@limit_option(100, "tokens to list")
@_database_option
@json_option
def list_tokens(limit: int, database: str | None, as_json: bool) -> None:
    """List the tokens and their rights."""
    with _open(database) as opened:
        from avvarre.team import tokens

        opened.require()
        result = tokens.listing(opened, limit)
    emit(result, as_json, [_rights(each) for each in result["tokens"]] or ["There are no tokens."])


@token.command()
@click.argument("name")
@_database_option
@json_option
def revoke(name: str, database: str | None, as_json: bool) -> None:
    """End a token at once."""
    with _open(database) as opened:
        from avvarre.team import tokens

        opened.require()
        emit(tokens.revoke(opened, name), as_json, [f"The token {name} is revoked."])


@click.group()
def team() -> None:
    """Share project notes through a team's server."""


def _connect(repo: str | None) -> tuple[project.Project, client.Client]:
    from avvarre.team import client

    found = project.current()
    return found, client.connect(found, repo)


def _exchanged(result: Json, verb: str) -> list[str]:
    counts = f"{result['removed']} removed, {result['unchanged']} unchanged"
    lines = [f"{result['repo']}: {text.count(result[verb], 'note')} {verb}, {counts}."]
    for each in result["conflicts"]:
        outcome = f"; theirs is now the note {each['copy']}" if each["copy"] else ""
        kept = f" Yours is kept{outcome}." if verb == "pulled" else ""
        lines.append(f"{each['name'] or each['id']} changed on both sides.{kept}")
    return lines + [f"Passed over: {problem}" for problem in result["problems"]]


@team.command()
@_repo_option
@click.option("--prune", is_flag=True, help="Delete notes whose files are gone, even if git shows no deletion.")
@json_option
def push(repo: str | None, prune: bool, as_json: bool) -> None:
    """Send this project's notes.

    It exits with 1 if one changed on both sides.
    """
    from avvarre.team import syncing

    result = syncing.push(*_connect(repo), prune=prune)
    emit(result, as_json, _exchanged(result, "pushed"))
    if result["conflicts"]:
        sys.exit(1)


@team.command()
@_repo_option
@json_option
def pull(repo: str | None, as_json: bool) -> None:
    """Take the team's notes for this project, and what others have read."""
    from avvarre.reading import workspace
    from avvarre.team import relay, syncing

    found, server = _connect(repo)
    result = syncing.pull(found, server)
    read = relay.Relay(workspace.find(), server).collect()
    result |= {"recorded": read["recorded"], "notice": f"{result.get('notice', '')} {read['notice']}".strip()}
    recorded = [f"Recorded {text.count(read['recorded'], 'segment')} that others read."] * bool(read["recorded"])
    emit(result, as_json, _exchanged(result, "pulled") + recorded)


@team.command()
@click.argument("segment")
@lease_option
@json_option
def renew(segment: str, lease: int | None, as_json: bool) -> None:
    """Keep a segment of the team's read for longer."""
    from avvarre.reading import workspace
    from avvarre.team import relay

    result = relay.Relay(workspace.find()).renew(segment, lease)
    emit(result, as_json, [f"{result['segment']} is yours for {result['seconds']:g} s more."])


@team.command()
@click.argument("segment")
@json_option
def release(segment: str, as_json: bool) -> None:
    """Give a segment of the team's read back, unread."""
    from avvarre.reading import workspace
    from avvarre.team import relay

    result = relay.Relay(workspace.find()).release(segment)
    emit(result, as_json, [f"{result['segment']} is free for another reader."])


@team.command()
@click.argument("query", nargs=-1, required=True)
@click.option(
    "--repo", "repos", multiple=True, metavar="REPO", help="Search only here.  [default: all that the token may read]"
)
@limit_option(10, "notes to list", most=100)
@json_option
def search(query: tuple[str, ...], repos: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Search the team's notes across repositories."""
    from avvarre.team import syncing

    result = syncing.search(_connect(None)[1], " ".join(query), repos, limit)
    lines = [
        f"{hit['repo']}  {hit['id']}  [{hit['kind']}] {hit['title']}\n  {hit['gist']}" for hit in result["results"]
    ]
    emit(result, as_json, lines or ["No note matches."])


@team.command()
@click.argument("note_id", metavar="ID")
@_repo_option
@json_option
def get(note_id: str, repo: str | None, as_json: bool) -> None:
    """Show one of the team's notes, without saving it."""
    from avvarre.team import syncing

    note = syncing.get(_connect(repo)[1], note_id)
    heading = f"[{note['kind']}{', deleted' * note['deleted']}] {note['title']}"
    emit(note, as_json, [heading, *note["anchors"], "", note["content"]])


@team.command()
@_repo_option
@json_option
def status(repo: str | None, as_json: bool) -> None:
    """Show your rights, what to push and pull, and the team's read."""
    from avvarre.team import syncing

    result = syncing.status(*_connect(repo))
    lines = [f"{result['repo']} at {result['url']}".lstrip(), f"The token {_rights(result['token'])}."]
    if result["notes"]:
        notes = "Notes: {same} in step, {ahead} to push, {behind} to pull, {diverged} changed on both sides"
        lines.append(f"{notes}, {{missing}} missing here.".format(**result["notes"]))
        lines += progress_lines(result["read"])
    emit(result, as_json, lines)


def progress_lines(progress: Json | None) -> list[str]:
    """Describes the team's full read, if there is one."""
    if not progress or not progress["done"] + progress["leased"] + progress["pending"]:
        return []
    holders = ["  {id}: {worker}, for {seconds} s more".format(**each) for each in progress["holders"]]
    return ["The team's segments: {done} done, {leased} being read, {pending} waiting.".format(**progress), *holders]
