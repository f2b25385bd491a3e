"""Commands that set avvarre up and check it."""

import itertools
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

import click

from avvarre import project, text
from avvarre.cli import colour
from avvarre.cli.graph import totals_lines
from avvarre.cli.output import emit, json_option
from avvarre.install import setup
from avvarre.install.harnesses import HARNESSES
from avvarre.records import Json

_DONE = {"create": "created", "update": "updated", "remove": "removed"}
_FOLDER = click.Path(exists=True, file_okay=False)
_SCOPES = {"global": "user", "local": "project", "both": "both"}


def _install_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.argument("directory", type=_FOLDER, required=False),
        click.option(
            "--harness",
            "names",
            multiple=True,
            metavar="NAME",
            help=f"A host, also as --NAME: {', '.join(HARNESSES)}.  [default: those on this machine]",
        ),
        *(click.option(f"--{name}", f"host_{name}", is_flag=True, hidden=True) for name in HARNESSES),
        click.option("--project", "folder", type=_FOLDER, metavar="DIR", help="Work on this project's shared files."),
        click.option(
            "--scope",
            type=click.Choice(list(_SCOPES.values())),
            help="Whose files; also as --global, --local and --both. The project is DIRECTORY or the current one.",
        ),
        *(click.option(f"--{flag}", f"scope_{scope}", is_flag=True, hidden=True) for flag, scope in _SCOPES.items()),
        click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing."),
        json_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _run(options: dict[str, Any], *, present: bool) -> tuple[Json, project.Project | None]:
    """Installs or uninstalls as the options say. Returns the result, and the project if there is one."""
    names = [*options["names"], *(name for name in HARNESSES if options[f"host_{name}"])]
    scopes = {options["scope"], *(scope for scope in _SCOPES.values() if options[f"scope_{scope}"])} - {None}
    scope = "both" if len(scopes) > 1 else next(iter(scopes), None)
    where = setup.places(scope, options["folder"], options["directory"])
    hosts = not options.get("command_only")
    result = setup.run(names, where, present=present, dry_run=options["dry_run"], hosts=hosts)
    if options["directory"] and not scope:
        result["notes"].append(f"That was at user scope. Add --local for the project in {options['directory']}.")
    return result, where[-1]


def _change_lines(result: Json) -> Iterator[str]:
    same = [change for change in result["changes"] if change["action"] == "unchanged"]
    for change in (change for change in result["changes"] if change not in same):
        yield f"{'would ' + change['action'] if result['dry_run'] else _DONE[change['action']]:<13}{change['path']}"
    if same:
        yield f"{'unchanged':<13}{text.count(len(same), 'file')}"
    if "init" in result:
        yield from _init_lines(result["init"])
        yield f"\n{result['init']['notice']}"
        yield f"\nA new session will be told:\n\n{result['briefing'] or '(nothing yet)'}\n"
    yield from result["notes"]
    if result["next_steps"]:
        yield "\nTo finish:"
        yield from (f"  {step}" for step in result["next_steps"])


def _init_lines(result: Json) -> Iterator[str]:
    yield from (f"{'created':<13}{os.path.join(result['root'], path)}" for path in result["created"])
    yield from (f"{'kept':<13}{os.path.join(result['root'], path)}" for path in result["skipped"])
    yield from result["warnings"]
    yield from itertools.islice(totals_lines(result["index"]), 6)


@click.command()
@_install_options
@click.option("--command-only", is_flag=True, help="Set no host up; a plugin does that.")
def install(as_json: bool, **options: Any) -> None:
    """Add avvarre's hooks, MCP server, commands and skills to hosts.

    Your own entries stay. For a project it also runs init, and writes files that are meant to be committed.
    """
    from avvarre.memory import briefing
    from avvarre.stack import scaffold

    result, place = _run(options, present=True)
    if place and not options["dry_run"]:
        found = project.current(options["folder"] or options["directory"])
        result |= {"init": scaffold.init(found), "briefing": briefing.render(found)}
        result["notes"].append("Commit these files to share the setup and the memory with your team.")
    emit(result, as_json, _change_lines(result))


@click.command()
@_install_options
def uninstall(as_json: bool, **options: Any) -> None:
    """Remove avvarre's entries from hosts. The memory stays."""
    result, _ = _run(options, present=False)
    if not result["changes"]:
        scope = "either" if result["scope"] == "both" else result["scope"]
        result["notes"].append(f"There was nothing to remove at {scope} scope.")
    result["notes"].append("Notes, tasks, hand-offs and the avvarre command itself are kept.")
    emit(result, as_json, _change_lines(result))


@click.command()
@click.argument("folder", type=_FOLDER, required=False)
@json_option
def init(folder: str | None, as_json: bool) -> None:
    """Create .avvarre/ from what the repository already says.

    It goes at the top of the repository, or in FOLDER. No file is ever overwritten.
    """
    from avvarre.stack import scaffold

    result = scaffold.init(project.at(folder) if folder else project.current())
    emit(result if as_json else {}, as_json, [*_init_lines(result), result["notice"]])


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check that hooks really fire, and say how to mend what is broken.

    It exits with 1 if a check fails; a warning does not count.
    """
    from avvarre.install import doctor as checks

    result = checks.run(project.current())
    lines = [
        f"{colour.mark(check['status'], 5)} {check['name']}: {check['detail']}"
        + (f"\n      {check['fix']}" if check["fix"] else "")
        for check in result["checks"]
    ]
    emit(result, as_json, lines)
    sys.exit(0 if result["ok"] else 1)
