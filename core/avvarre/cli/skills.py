"""Commands for the skills in `.avvarre/skills/`."""

import sys

import click

from avvarre import project
from avvarre.cli.output import emit, json_option
from avvarre.stack import skills as stack_skills


@click.command()
@click.argument("action", type=click.Choice(["detect", "fetch", "decline"], case_sensitive=False), default="detect")
@click.argument("names", nargs=-1)
@json_option
def skills(action: str, names: tuple[str, ...], as_json: bool) -> None:
    """Suggest skills for this stack; fetch or decline them.

    `fetch` with no NAMES adds all that are available. It is the only action that uses the network.
    """
    if names and action == "detect":
        raise click.UsageError("`detect` takes no names. Did you mean `fetch`?")
    found = project.current()
    if action == "detect":
        result = stack_skills.detect(found)
        lines = [f"Stack: {', '.join(result['detectedStack']['frameworks']) or 'none recognised'}"]
        lines += [
            f"  {e['framework']:22} {e['status']:10} {e['kind']:10} {e['detectedFrom']}" for e in result["suggestions"]
        ]
        lines += ["`avvarre skills fetch NAME` adds one, and `decline` stops its offer."] * result["newSkillsAvailable"]
    elif action == "fetch":
        result = stack_skills.fetch(found, names)
        lines = [f"{name}: {outcome}" for name, outcome in result["results"].items()] or [result["message"]]
    else:
        result = stack_skills.decline(found, names)
        lines = [result["message"]]
    emit(result, as_json, lines)
    if result.get("failed"):
        sys.exit(1)
