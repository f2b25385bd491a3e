"""Commands that keep the memory in order."""

import sys

import click

from avvarre import project, text
from avvarre.cli.output import emit, json_option, limit_option


@click.command()
@limit_option(10, "findings of each kind")
@click.option("--check", is_flag=True, help="Exit with 1 if there is a finding.")
@json_option
def garden(limit: int, check: bool, as_json: bool) -> None:
    """Find notes, tasks and context that no longer fit the code."""
    from avvarre.garden import report

    result = report.run(project.current(), limit)
    lines = [f"{each['message']}\n  {each['fix']}" for each in result["findings"]]
    emit(result, as_json, lines or ["Nothing needs attention."])
    if check and lines:
        sys.exit(1)


@click.command()
@json_option
def sync(as_json: bool) -> None:
    """Keep a searchable view of the git log, a file for each month."""
    from avvarre.memory import changelog

    result = changelog.sync(project.current())
    line = f"{text.count(result['commits'], 'commit')} ({result['new']} new) in .avvarre/changelog/."
    emit(result, as_json, [f"{line} `avvarre memory search --kind commit` finds them.", *result["problems"]])
