"""Commands that count shortcuts and save tokens."""

import click

from avvarre import errors, files, project
from avvarre.cli.output import PATH, emit, force_option, json_option, limit_option, read_input, write_file, write_output

_KINDS = click.Choice(["rin", "TODO", "FIXME", "HACK"], case_sensitive=False)
_DATA = (".json", ".jsonl", ".yaml", ".yml", ".toml", ".ini", ".xml", ".csv", ".tsv", ".sql")


@click.command()
@click.argument("paths", nargs=-1, type=PATH)
@click.option("--kind", "kinds", type=_KINDS, multiple=True, help="Only this marker; repeat it for several.")
@limit_option(50, "comments to list", least=0)
@json_option
def debt(paths: tuple[str, ...], kinds: tuple[str, ...], limit: int, as_json: bool) -> None:
    """List the shortcuts that comments own up to, oldest first.

    PATHS are files or folders; with none it takes the whole project.
    """
    from avvarre.economy import debt as owed

    result = owed.ledger(project.current(), paths, kinds=kinds, limit=limit)
    counts = ", ".join(f"{count} {kind}" for kind, count in result["kinds"].items())
    heading = counts or f"No comment is marked {', '.join(kinds) or 'rin:, TODO, FIXME or HACK'}."
    emit(result, as_json, [heading, *map(owed.describe, result["items"])])


@click.command()
@click.argument("path", default="-", type=PATH)
@click.option(
    "-o", "--output", default="-", type=PATH, metavar="FILE", help="Write to this file, not to standard output."
)
@force_option
@json_option
def compress(path: str, output: str, force: bool, as_json: bool) -> None:
    """Shorten English prose for a model to read.

    PATH is Markdown or plain text; with none it reads standard input.
    """
    from avvarre.economy import prose
    from avvarre.syntax import grammars

    if grammars.for_path(path) or path.lower().endswith(_DATA):
        raise errors.UserError(f"{path} is code or data. Give Markdown or plain text.")
    document = files.read(project.real_path(path), limit=prose.MAX_BYTES) if path != "-" else None
    document = document or files.Document(read_input(path, prose.MAX_BYTES))
    result = prose.compress(document.text)
    if output != "-":
        write_file(output, document.encode(result.pop("text")), force=force)
        result["path"] = output
    elif not as_json:
        write_output("-", result["text"])
    saving = f"{result['tokens_saved']:,} of {result['tokens_before']:,} tokens ({result['percent_saved']}%)"
    emit(result if as_json else {"notice": f"Saved {saving}."}, as_json, [])
