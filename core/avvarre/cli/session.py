"""Commands about where the work stands."""

import click

from avvarre import clock, project, text
from avvarre.cli.output import PATH, emit, force_option, json_option, limit_option, read_input, write_output


@click.command()
@json_option
def brief(as_json: bool) -> None:
    """Show what an agent is told when its session starts."""
    from avvarre.memory import briefing

    message = briefing.render(project.current())
    result = {"briefing": message, "tokens": text.tokens(message)}
    emit(result, as_json, [message or "Nothing to tell yet. `avvarre init` describes the project."])


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Count the project's notes, tasks and hand-offs."""
    from avvarre.memory import status as memory_status

    result = memory_status.report(project.current())
    last, fired = result["last_handoff"], result["last_hook"]
    latest = f"; the last by {last['author']}, {clock.ago(clock.parse(last['updated']))}" if last else ""
    lines = [
        f"Project    {result['root'] or 'none'}"
        + ("" if result["initialised"] else " (no .avvarre/; run `avvarre init`)"),
        "Notes      " + ", ".join(f"{count} {scope}" for scope, count in result["notes"].items()),
        "Tasks      " + ", ".join(f"{count} {state}" for state, count in result["tasks"].items()),
        f"Hand-offs  {result['handoffs']}{latest}",
        f"Hooks      {'last fired ' + clock.ago(clock.parse(fired)) if fired else 'have not fired here'}",
        *(f"Problem    {problem}" for problem in result["problems"]),
    ]
    emit(result, as_json, lines)


@click.group()
def handoff() -> None:
    """Say where the work stands, for whoever comes next."""


@handoff.command()
@click.option("--next", "next_step", default="", help="The next step.")
@click.option("--goal", default="", help="What the work is for.")
@click.option("--stopped", default="", help="Where it stopped.")
@json_option
def write(next_step: str, goal: str, stopped: str, as_json: bool) -> None:
    """Add to the running session's hand-off, or write a new one."""
    from avvarre.memory import handover

    result = handover.state(project.current(), goal=goal, stopped=stopped, next_step=next_step)
    emit(result, as_json, [f"Wrote {result['path']}"])


@handoff.command()
@click.argument("path", default="-", type=PATH)
@limit_option(200, "notes to carry", least=0)
@force_option
@json_option
def export(path: str, limit: int, force: bool, as_json: bool) -> None:
    """Write the project's memory as one Markdown document.

    It holds the hand-off, tasks, context, debt and notes, and goes to PATH or standard output.
    """
    from avvarre.memory import portable

    result = portable.export(project.current(), limit)
    if path == "-" and as_json:
        emit(result, as_json, [])
        return
    write_output(path, result.pop("document"), force=force)
    if path != "-":
        counts = f"{text.count(result['notes'], 'note')} and {text.count(result['tasks'], 'task')}"
        emit({**result, "path": path}, as_json, [f"Wrote {path}, with {counts}."])


@handoff.command("import")
@click.argument("path", default="-", type=PATH)
@json_option
def import_(path: str, as_json: bool) -> None:
    """Add what an exported document holds and this project lacks.

    With no PATH it reads standard input.
    """
    from avvarre.memory import portable

    result = portable.import_(project.current(), read_input(path, portable.MAX_BYTES))
    counts = [
        text.count(result[key], noun)
        for key, noun in (("imported", "note"), ("tasks", "task"), ("handoffs", "hand-off"))
    ]
    emit(result, as_json, [f"Added {', '.join([*counts, *result['created']])}.", *result["problems"]])
