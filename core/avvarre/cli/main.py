"""The top of the command line: finding a command, and turning errors into messages and exit codes."""

import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

import click

from avvarre import __version__, errors

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Each heading of the help, with its commands: the module and a summary. Only the module that is run is imported.
_GROUPS = {
    "Set up": {
        "go": ("deeper", "Install, init and analyze in one step."),
        "install": ("setup", "Add avvarre to your coding agents."),
        "uninstall": ("setup", "Take it out again. The memory stays."),
        "init": ("setup", "Create .avvarre/ in this project."),
        "analyze": ("deeper", "Write a first memory from the code and its history."),
        "skills": ("skills", "Suggest or fetch skills for this stack."),
        "doctor": ("setup", "Check the setup, and say how to mend it."),
        "extras": ("extras", "List the optional parts, or add one."),
        "model": ("extras", "Show or fetch the model for search by meaning."),
        "completion": ("completion", "Set up Tab completion in bash, zsh or fish."),
    },
    "Remember": {
        "status": ("session", "Count the notes, tasks and hand-offs."),
        "brief": ("session", "Show what an agent is told at its start."),
        "memory": ("memory", "Save, find and tidy notes."),
        "tasks": ("tasks", "List, add and advance tasks."),
        "handoff": ("session", "Say where the work stands, for whoever is next."),
        "garden": ("upkeep", "Find memory that no longer fits the code."),
        "sync": ("upkeep", "Make the git log searchable."),
        "compress": ("economy", "Shorten prose for a model to read."),
    },
    "Understand the code": {
        "impact": ("graph", "Show what depends on a symbol, a file or a diff."),
        "context": ("context", "Gather the code and notes for a question."),
        "graph": ("graph", "Explore the code graph."),
        "index": ("graph", "Bring the code graph and search up to date."),
        "stats": ("stats", "Show hotspots, trends, memory health and cost."),
        "survey": ("reading", "Show what a full read would cover and cost."),
        "fullread": ("reading", "Read everything, a segment for each agent."),
        "facts": ("reading", "Search what a full read has found."),
    },
    "Check the code": {
        "check": ("lint", "Audit the style of files and folders."),
        "workspace": ("lint", "Score every file; show the worst and the trend."),
        "pr": ("lint", "Pass or fail what is staged, or a branch."),
        "autopilot": ("lint", "Mend a file's style round by round."),
        "rules": ("lint", "List the style rules, or explain one."),
        "review": ("deeper", "Have a model look for design faults."),
        "debt": ("economy", "List TODOs and shortcuts, oldest first."),
        "contracts": ("contracts", "Check a backend's routes and promises."),
    },
    "Serve and share": {
        "dashboard": ("dashboard", "Browse all of it in a web page."),
        "mcp": ("serve", "Run the MCP server."),
        "watch": ("watch", "Keep the caches warm while files change."),
        "team": ("team", "Share notes through a team's server."),
        "serve": ("team", "Run that server."),
    },
}
_LISTED = {name: entry for commands in _GROUPS.values() for name, entry in commands.items()}
_COMMANDS = {**_LISTED, "catch-up": ("serve", "")}
# What people try, that no spelling distance would lead from.
_MEANT = {
    **{verb: f"memory {verb}" for verb in ("add", "search", "list", "get", "import", "export")},
    "notes": "memory",
    "lint": "check",
    "setup": "install",
    "help": "--help",
    "version": "--version",
}
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_LISTED)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, summary = _COMMANDS[cmd_name]
        command: click.Command = getattr(importlib.import_module(f"avvarre.cli.{module}"), cmd_name.replace("-", "_"))
        command.short_help = summary
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:
            name = error.command_name
            if name in _MEANT:
                ctx.fail(f"No such command {name!r}. Did you mean 'avvarre {_MEANT[name]}'?")
            raise click.NoSuchCommand(name, possibilities=_LISTED, ctx=ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _LISTED))
        for heading, commands in _GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), summary) for name, (_, summary) in commands.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name, help=_LISTED[name][1]) for name in _LISTED if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, click.Abort):  # click would exit with 1, which means a failed check.
            ctx.exit(_INTERRUPTED)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="`avvarre COMMAND --help` says more. Commands that report take --json. "
    "Exit codes: 0 success, 1 a failed check, 2 bad usage or input.",
)
@click.version_option(__version__, prog_name="avvarre", message="%(prog)s %(version)s")
@click.pass_context
def avvarre(context: click.Context) -> None:
    """Project memory for coding agents, kept in git."""
    if context.invoked_subcommand is None:
        # Hosts that were set up for the TypeScript avvarre start the bare command as their MCP server.
        if sys.stdin.isatty():
            click.echo(context.get_help())
        else:
            context.invoke(importlib.import_module("avvarre.cli.serve").mcp)


def run(arguments: Sequence[str]) -> NoReturn:
    """Runs a command and exits: 0 for success, 1 for a failed check, 2 for bad usage or input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A console may lack a character that a note has.
    try:
        avvarre.main(list(arguments), prog_name="avvarre")
    except (errors.UserError, OSError) as error:
        click.echo(f"avvarre: {errors.describe(error)}", err=True)
    except Exception as error:
        if os.environ.get("AVVARRE_DEBUG"):
            raise
        click.echo(f"avvarre: this is a bug: {errors.describe(error)}. AVVARRE_DEBUG=1 shows where.", err=True)
    sys.exit(2)
