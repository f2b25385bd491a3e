"""Commands for the optional parts: extras, and the model for search by meaning."""

import click

from avvarre import extras as optional
from avvarre import project
from avvarre.cli import progress
from avvarre.cli.output import emit, json_option
from avvarre.records import Json


def _lines(result: Json) -> list[str]:
    return [f"{e['name']:<10}{'installed' if e['installed'] else '-':<11}{e['purpose']}" for e in result["extras"]]


def _fetch_model() -> Json:
    from avvarre.memory import model as embedding

    progress.clear()  # The download has a bar of its own.
    return embedding.fetch(project.current())


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def extras(context: click.Context, as_json: bool) -> None:
    """List the optional parts, or add one."""
    if context.invoked_subcommand is None:
        result = optional.listing()
        is_whole = all(each["installed"] for each in result["extras"])
        emit(result, as_json, [*_lines(result), *["`avvarre extras add NAME` installs one."] * (not is_whole)])


@extras.command()
@click.argument("names", nargs=-1, required=True, type=click.Choice(list(optional.EXTRAS)), metavar="NAME...")
@json_option
def add(names: tuple[str, ...], as_json: bool) -> None:
    """Download and install extras.

    NAME is vectors (with its model), watch, team, postgres or mysql. They go into avvarre's own environment, and an
    upgrade with install.py keeps them.
    """
    optional.add(names)
    result: Json = {"installed": list(names), **(_fetch_model() if "vectors" in names else {})}
    emit(result, as_json, [f"Installed {name}, for {optional.EXTRAS[name][0]}." for name in names])


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def model(context: click.Context, as_json: bool) -> None:
    """Show or fetch the model for search by meaning."""
    if context.invoked_subcommand is None:
        from avvarre.memory import meaning

        result = meaning.state(project.current())
        emit(result, as_json, [f"{meaning.describe(result)} {result.get('fix', '')}".strip()])


@model.command()
@json_option
def fetch(as_json: bool) -> None:
    """Download the model (23 MB by default) from Hugging Face."""
    result = _fetch_model()
    emit(result, as_json, [f"The model {result['model']} is in {result['folder']}."])
