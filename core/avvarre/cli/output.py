"""A command's input, and its result for a person or as JSON."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from avvarre import errors, files, project
from avvarre.cli import colour, progress
from avvarre.records import Json

_Command = TypeVar("_Command", bound=Callable[..., Any])
_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"  # Text from a repository must not be able to drive the terminal.
PATH = click.Path(readable=False)  # It checks nothing, and makes a shell complete the names of files.


def _begin_report(context: click.Context, _: click.Parameter, as_json: bool) -> bool:
    """Starts the progress line of a report for a person. A group's --json holds for its commands too."""
    as_json = context.meta[__name__] = as_json or bool(context.meta.get(__name__))
    if as_json:
        progress.stop()
    elif not context.resilient_parsing:
        progress.start()
        context.find_root().call_on_close(progress.stop)
    return as_json


json_option = click.option("--json", "as_json", is_flag=True, callback=_begin_report, help="Print the result as JSON.")
force_option = click.option("--force", is_flag=True, help="Overwrite the file if it exists.")


def limit_option(
    default: int, things: str, *, least: int = 1, most: int | None = None
) -> Callable[[_Command], _Command]:
    """Returns the option that bounds a list."""
    kind = click.IntRange(least, most)
    return click.option(
        "--limit", type=kind, metavar="N", default=default, show_default=True, help=f"The most {things}."
    )


def read_input(path: str, limit: int) -> str:
    """Returns the text of a file, or for `-` of standard input."""
    if path != "-":
        document = files.read(project.real_path(path), limit=limit)
        if document is None:
            raise errors.UserError(f"{path} does not exist.")
        return document.text
    if sys.stdin.isatty():
        progress.clear()
    data = sys.stdin.buffer.read(limit + 1)
    if len(data) > limit:
        raise errors.UserError(f"Standard input is over the limit of {limit:,} bytes.")
    try:
        return files.decode(data).text
    except ValueError:
        raise errors.UserError("Standard input is not text.") from None


def write_output(path: str, content: str, *, force: bool = False) -> None:
    """Writes a document as UTF-8 to a new file, or for `-` to standard output."""
    if path == "-":
        progress.clear()
        content = content if not sys.stdout.isatty() else re.sub(_CONTROLS, "", content)
        sys.stdout.buffer.write(content.encode("utf-8", "replace"))
    else:
        write_file(path, content, force=force)


def write_file(path: str, content: str | bytes, *, force: bool) -> None:
    """Writes a file that the user has named, if it is new or may be overwritten."""
    real = project.real_path(path)
    if os.path.lexists(path) and not force:
        raise errors.UserError(f"{path} exists. Name another file, or add --force.")
    files.write(real, content)


def _safe(line: str, *, in_colour: bool) -> str:
    parts = colour.split(line) if in_colour else [line]
    return "".join(colour.paint(part) if at % 2 else re.sub(_CONTROLS, "", part) for at, part in enumerate(parts))


def emit(result: Json, as_json: bool, lines: Iterable[str]) -> None:
    """Prints a result as JSON, or else its lines and how much was left out."""
    progress.clear()
    if as_json:
        click.echo(json.dumps(result, indent=2))
        return
    in_colour = colour.is_wanted()
    for line in lines:
        click.echo(_safe(line, in_colour=in_colour))
    if result.get("omitted"):
        click.echo(f"({result['omitted']} more)")
    if result.get("notice"):
        click.echo(_safe(result["notice"], in_colour=False), err=True)
