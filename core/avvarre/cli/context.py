"""The `context` command."""

import click

from avvarre import project
from avvarre.cli import progress
from avvarre.cli.output import json_option, write_output
from avvarre.packs import forms, pack


@click.command()
@click.argument("query", nargs=-1)
@click.option(
    "--budget",
    type=click.IntRange(1),
    metavar="N",
    default=pack.DEFAULT_BUDGET,
    show_default=True,
    help="The most tokens to print.",
)
@click.option("--tests", is_flag=True, help="Add the tests that reach the best matches.")
@click.option("--diffs", is_flag=True, help="Add the latest changes to their files.")
@json_option
def context(query: tuple[str, ...], budget: int, tests: bool, diffs: bool, as_json: bool) -> None:
    """Gather the code and notes for a question, within a budget.

    With no QUERY it shows a map of the project.
    """
    result = pack.build(project.current(), pack.Request(" ".join(query), budget, tests, diffs), progress=progress.show)
    written = forms.as_json(result) if as_json else forms.as_text(result)
    write_output("-", f"{written}\n")
