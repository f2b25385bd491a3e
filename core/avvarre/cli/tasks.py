"""Commands for `tasks.md`."""

import click

from avvarre import project
from avvarre.cli.output import emit, json_option, limit_option
from avvarre.memory import tasks as task_file
from avvarre.records import Json

_all_option = click.option("--all", "everything", is_flag=True, help="Include the tasks that are done.")
_limit_option = limit_option(100, "tasks to list")
_steps_option = click.option("--step", "--steps", "steps", multiple=True, help='A step, or several: "a -> b".')


def _line(task: Json) -> str:
    return f"{task['id']}  {task_file.Task(task['title'], task['state'], task['done'], task['next']).written()}"


@click.group(invoke_without_command=True)
@_all_option
@_limit_option
@json_option
@click.pass_context
def tasks(context: click.Context, everything: bool, limit: int, as_json: bool) -> None:
    """List, add and advance tasks."""
    if context.invoked_subcommand is None:
        context.invoke(listing, everything=everything, limit=limit, as_json=as_json)


@tasks.command("list")
@_all_option
@_limit_option
@json_option
def listing(everything: bool, limit: int, as_json: bool) -> None:
    """List the open tasks."""
    result = task_file.listing(project.current(), everything=everything, limit=limit)
    emit(result, as_json, [_line(task) for task in result["tasks"]] or ["No open tasks."])


@tasks.command()
@click.argument("title")
@_steps_option
@json_option
def add(title: str, steps: tuple[str, ...], as_json: bool) -> None:
    """Add a pending task."""
    result = task_file.add(project.current(), title, list(steps))
    emit(result, as_json, [_line(result) + (" (already there)" if result["status"] == "duplicate" else "")])


def _add_action(action: str, summary: str) -> None:
    @tasks.command(
        action, help=f"{summary}\n\nTASK is an id, a title or a part of one. --step replaces the steps left."
    )
    @click.argument("task")
    @_steps_option
    @json_option
    def command(task: str, steps: tuple[str, ...], as_json: bool) -> None:
        result = task_file.change(project.current(), task, action, list(steps))
        emit(result, as_json, [_line(result)])


_add_action("start", "Mark a task as started.")
_add_action("advance", "Mark a task's next step as done.")
_add_action("done", "Close a task.")
_add_action("reopen", "Open a closed task again.")
