"""The reference pages, made from the product: commands, MCP tools and style rules. `tests.generated` writes them."""

import asyncio
import inspect
import json
import re
from unittest import mock

import click

from avvarre.cli import main as cli
from avvarre.lint import catalogue, languages, rules
from avvarre.server import app, file_tools
from avvarre.workbench import consent
from tests.support import ROOT

NOTICE = "<!-- `python -m tests.generated` writes this page from the code. -->"


def table(*rows):
    """Returns a Markdown table. Its first row is the heading."""
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def page(*blocks):
    return "\n\n".join(filter(None, blocks)) + "\n"


def prose(text):
    """Returns help text as one line of Markdown, in which only code has a special meaning."""
    parts = re.split(r"(`[^`]*`|(?<![\w-])--[a-z][\w-]*)", " ".join(text.split()))
    return "".join(
        f"`{part.strip('`')}`" if index % 2 else re.sub(r"([*<])", r"\\\1", part) for index, part in enumerate(parts)
    )


def walk(command=cli.avvarre, name="avvarre", parent=None):
    """Yields the click context of a command, and of each command under it."""
    context = click.Context(command, parent, name, **command.context_settings)
    yield context
    for child in command.list_commands(context) if isinstance(command, click.Group) else ():
        if not (found := command.get_command(context, child)).hidden:
            yield from walk(found, child, context)


def command_section(context):
    command, name = context.command, context.command_path.removeprefix("avvarre ")
    records = [param.get_help_record(context) for param in command.params if isinstance(param, click.Option)]
    options = [(f"`{flag}`", prose(meaning)) for flag, meaning in filter(None, records)]
    paragraphs = [
        f"```text\n{inspect.cleandoc(each[1:])}\n```" if each.startswith("\b") else prose(each)
        for each in inspect.cleandoc(command.help).split("\n\n")
    ]
    return [
        f"{'####' if ' ' in name else '###'} {name}",
        f"`{' '.join([context.command_path, *command.collect_usage_pieces(context)])}`",
        *paragraphs,
        table(("Option", "Meaning"), *options) if options else "",
    ]


def commands():
    contexts = list(walk())[1:]
    index = [(heading, ", ".join(f"[{name}](#{name})" for name in names)) for heading, names in cli._GROUPS.items()]
    blocks = []
    for heading, names in cli._GROUPS.items():
        blocks.append(f"## {heading}")
        for context in contexts:
            blocks += command_section(context) if context.command_path.split()[1] in names else []
    return page(
        "# Commands",
        NOTICE,
        "`avvarre COMMAND --help` prints the same text. [Output](install.md#output) describes exit codes and JSON.",
        table(("Job", "Commands"), *index),
        *blocks,
    )


def listed(toolsets=(), granted=(), *, connected=False):
    """Returns the tools that a client is offered, by name, with or without a chosen model and team server."""
    with (
        mock.patch.object(app.endpoints, "is_chosen", lambda: connected),
        mock.patch.object(app.team_client, "is_chosen", lambda: connected),
    ):
        return {tool.name: tool for tool in asyncio.run(app.build(toolsets, granted).list_tools())}


def hints(tool):
    marks = tool.annotations
    effect = "read-only" if marks.read_only_hint else "destructive" if marks.destructive_hint else "writes"
    return effect + ", open world" * marks.open_world_hint


def parameter(name, schema, required):
    kind = f"list of {schema['items']['type']}s" if schema["type"] == "array" else schema["type"]
    bounds = {"minimum": "at least", "exclusiveMinimum": "over", "maximum": "at most"}
    kind += "".join(f", {words} {schema[key]}" for key, words in bounds.items() if key in schema)
    default = f"`{json.dumps(schema['default'])}`" if schema.get("default", "") != "" else ""
    meaning = ", ".join(f"`{each}`" for each in schema.get("enum", ())) or prose(schema.get("description", ""))
    return f"`{name}`", kind, "required" if name in required else default, meaning


def tool_section(tool, connected, variable):
    schema = tool.input_schema
    rows = [parameter(name, each, schema.get("required", ())) for name, each in schema["properties"].items()]
    notes = f"Annotations: {hints(tool)}."
    if hints(connected) != hints(tool):
        notes += f" Once you have chosen a model or a team server for it to call: {hints(connected)}."
    if variable:
        notes += f" It is offered only with `{variable}=1`."
    return [
        f"### {tool.name}",
        prose(tool.description),
        notes,
        table(("Parameter", "Type", "Default", "Meaning"), *rows) if rows else "",
    ]


def tools():
    guarded = list(file_tools._GUARDED.values())
    variables = {tool.function.__name__: consent.VARIABLES[name] for name, tool in file_tools._GUARDED.items()}
    every, connected = (listed(list(app._OPTIONAL), guarded, connected=each) for each in (False, True))
    toolsets = {name: [tool.function.__name__ for tool in own] for name, own in app._OPTIONAL.items()}
    toolsets["files"] += variables
    toolsets = {"default": [name for name in every if not any(name in own for own in toolsets.values())], **toolsets}
    blocks = []
    for toolset, names in toolsets.items():
        blocks.append(f"## The {toolset} toolset")
        for name in names:
            blocks += tool_section(every[name], connected[name], variables.get(name))
    resources = asyncio.run(app.build().list_resources())
    return page(
        "# MCP tools",
        NOTICE,
        "These are the descriptions that a model is given. [The MCP server](mcp.md) says how to switch a toolset on.",
        table(
            ("Toolset", "Tools"),
            *((toolset, ", ".join(f"[{name}](#{name})" for name in names)) for toolset, names in toolsets.items()),
        ),
        table(
            ("Annotation", "The tool"),
            ("read-only", "Changes none of your files (`readOnlyHint`)"),
            ("writes", "Adds or updates files (neither `readOnlyHint` nor `destructiveHint`)"),
            ("destructive", "May delete, hide or overwrite something (`destructiveHint`)"),
            ("open world", "May reach beyond this machine (`openWorldHint`)"),
        ),
        *blocks,
        "## Resources",
        "Each holds the [style rules](rules/README.md) of one language.",
        table(("Address", "Name", "Type"), *((f"`{each.uri}`", each.name, each.mime_type) for each in resources)),
    )


def style_rules():
    guides = [rules.guide(name) for name in languages.supported()]
    own = {guide.language: sum(not rule.shares for rule in guide.rules) for guide in guides}
    total = f"{sum(own.values())} rules in {len(guides)} languages"
    rows = [
        f"| [{guide.title}]({guide.language}.md) | {len(guide.rules)} | {sum(bool(r.fix) for r in guide.rules)} "
        f"| [{guide.guide}]({guide.url}) |"
        for guide in guides
    ]
    shared = sum(len(guide.rules) for guide in guides) - sum(own.values())
    names = len({rule.name for guide in guides for rule in guide.rules})
    index = [
        "# Style rules\n",
        f"There are {total}. The {shared} that TypeScript shares with JavaScript count once in that total. "
        f"Other guides overlap too: if rules of one name count once, whatever their language, there are {names}.\n",
        "| Language | Rules | With a fix | Guide |\n| --- | --: | --: | --- |",
        *rows,
        "\nThese apply to every language as well:\n",
        *(f"- `{rule.id}` {rule.name} ({rule.severity}): {rule.why}" for rule in rules.guide(rules.ANY).rules),
    ]
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    return {
        "README.md": re.sub(r"\d+ rules in \d+ languages", total, readme),
        "docs/rules/README.md": "\n".join(index) + "\n",
        **{f"docs/rules/{guide.language}.md": catalogue.reference(guide.language) for guide in guides},
    }


def pages():
    return {"docs/commands.md": commands(), "docs/mcp-tools.md": tools(), **style_rules()}
