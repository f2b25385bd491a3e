"""Commands that study a repository, with a model's help where the user has chosen one."""

import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import click

from avvarre import errors, project, text
from avvarre.cli import colour, progress
from avvarre.cli.output import PATH, emit, json_option, limit_option
from avvarre.records import Json

if TYPE_CHECKING:
    from avvarre.llm import client, endpoints
    from avvarre.onboarding import analysis

_WOULD = {"added": "would add", "updated": "would update", "removed": "would remove"}


def _model_options(command: Callable[..., None]) -> Callable[..., None]:
    names = "openai, anthropic, gemini, grok, ollama, lmstudio, or none"
    provider = click.option(
        "--provider", default="", metavar="NAME", help=f"Send code to a model: {names}.  [env: AI_PROVIDER]"
    )
    model = click.option("--model", default="", metavar="NAME", help="The model's name.  [env: AI_MODEL]")
    return provider(model(command))


def _choice(options: dict[str, Any]) -> "endpoints.Choice":
    from avvarre.llm import endpoints

    if options["provider"] and endpoints.spelled(options["provider"]) not in (*endpoints.PROVIDERS, "none", "off"):
        raise click.BadParameter(f"choose from {', '.join(endpoints.PROVIDERS)} and none.", param_hint="--provider")
    return endpoints.Choice(options["provider"], options["model"])


def _preview_lines(preview: Json) -> Iterator[str]:
    yield from (f"{'would send':<13}{each['subject']} ({each['tokens']:,} tokens)" for each in preview["requests"])
    yield preview["summary"]
    yield "Nothing was sent or changed. --json shows the exact text."


def _review_lines(result: Json) -> Iterator[str]:
    for file in result.get("files", ()):
        for each in file["findings"]:
            place = f"{file['file']}:{each['line']}"
            yield f"{place}: {colour.mark(each['severity'])} (model, {each['ruleIdOrSection']}) {each['issue']}"
            yield f"    {each['codeSnippet']}"
            yield from [f"    Fix: {each['actionableFix']}"] * bool(each["actionableFix"])
        said = ["no local rules for its language"]
        if file["score"] is not None:
            said = [f"{colour.score(file)}, {text.count(file['violations'], 'finding')} by rules"]
        said += [f"{len(file['findings'])} by {file['meta']['modelUsed']}"] if file["aiEnhanced"] else []
        if dropped := file["meta"].get("aiFindingsDropped"):
            said.append(f"{dropped} dropped for quoting no code of the file")
        yield f"{file['file']}: {', '.join(said)}"
        yield from [f"  {file.get('userNote')}"] * (file.get("userNote") not in (None, result.get("userNote")))
    yield from (f"Skipped {each['file']}: it {each['reason']}." for each in result["skipped"])
    yield from _preview_lines(result["preview"]) if "preview" in result else filter(None, [result.get("userNote")])


@click.command()
@click.argument("paths", nargs=-1, type=PATH)
@limit_option(10, "files to review")
@click.option("--dry-run", is_flag=True, help="Show what would be sent and its cost, and send nothing.")
@_model_options
@json_option
def review(paths: tuple[str, ...], limit: int, dry_run: bool, as_json: bool, **options: Any) -> None:
    """Have a model look for design faults that rules cannot see.

    With no PATHS it takes the files that have uncommitted changes; of a folder, those that score worst.
    """
    from avvarre.llm import review as reviewing

    result = reviewing.run(paths, _choice(options), limit=limit, dry_run=dry_run, progress=progress.of("model"))
    emit(result, as_json, _review_lines(result))


def _analysis_lines(result: Json) -> Iterator[str]:
    is_dry = result["dry_run"]
    for each in result["sections"]:
        status = _WOULD.get(each["status"], each["status"]) if is_dry else each["status"]
        yield f"{status:<13}.avvarre/context.md: {each['heading']}" + " (a person has edited it)" * (status == "kept")
        yield from (f"{'':<13}{line}" for line in each["text"].split("\n") if is_dry and each["status"] in _WOULD)
    yield from (f"{'would save' if is_dry else 'saved':<13}{n['kind']}: {n['title']}" for n in result["notes"])
    yield from _preview_lines(result["preview"]) if is_dry else [result["userNote"]]


@click.command()
@click.option("--dry-run", is_flag=True, help="Show what would be written and sent, and its cost; change nothing.")
@_model_options
@json_option
def analyze(dry_run: bool, as_json: bool, **options: Any) -> None:
    """Give a repository its first memory, from its code and history.

    It needs no model. With one it also drafts notes. What people have written is never overwritten.
    """
    from avvarre.llm import client
    from avvarre.onboarding import analysis

    found = project.current()
    model = client.connect(found, _choice(options))
    notice = "" if dry_run else analysis.require_store(found)
    result = analysis.Analysis(found, progress.show).run(model, dry_run=dry_run, progress=progress.of("model"))
    emit(result | ({"notice": notice} if notice else {}), as_json, _analysis_lines(result))


def _install(found: project.Project, names: tuple[str, ...], scope: str) -> Json:
    """Sets the hosts up. With none on the machine, the memory is still worth having."""
    from avvarre.install import setup
    from avvarre.install.harnesses import HARNESSES

    nothing: Json = {"harnesses": [], "changes": [], "notes": [], "next_steps": []}
    if scope == "none":
        return nothing
    places = setup.places(scope, None, found.root)
    try:
        return setup.run(names, places, present=True)
    except errors.UserError as error:
        if names or any(harness.is_found() for harness in HARNESSES.values()):
            raise
        return {**nothing, "notes": [str(error)]}


def _consent(
    study: "analysis.Analysis", model: "client.Client | endpoints.ModelError"
) -> "client.Client | endpoints.ModelError":
    """Shows what a model would cost and asks. For a key that only lies in the environment, the default is no."""
    from avvarre.llm import client, endpoints

    offered, at_hand = model, endpoints.keys_at_hand()
    if isinstance(model, endpoints.NotChosenError) and at_hand:
        offered = client.connect(study.project, endpoints.Choice(at_hand[0]))
    if not isinstance(offered, client.Client) or not (preview := study.preview(offered))["requests"]:
        return model
    progress.clear()
    click.echo(f"A model can draft notes from key files and commit messages. {preview['summary']}")
    return offered if click.confirm("Send them?", default=offered is model) else endpoints.ModelError("You declined.")


def _go_lines(result: Json) -> Iterator[str]:
    installed, made = result["install"], result["init"]
    if installed["harnesses"]:
        changed = text.count(sum(each["action"] != "unchanged" for each in installed["changes"]), "file")
        yield f"{'set up':<13}{', '.join(installed['harnesses'])} at {installed['scope']} scope ({changed} written)"
    yield from [f"{'created':<13}.avvarre/ in {made['root']}"] * bool(made["created"])
    yield from _analysis_lines(result["analyze"])
    yield f"\nA new session will be told:\n\n{result['briefing'] or '(nothing yet)'}\n"
    yield from (*made["warnings"], *[made["notice"]] * bool(made["created"]), *installed["notes"])
    yield "\nTo finish:"
    yield from (f"  {step}" for step in installed["next_steps"])
    yield "  Read .avvarre/context.md, add what only you know, and commit the new files."


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False), required=False)
@click.option("--harness", "names", multiple=True, metavar="NAME", help="A host.  [default: those on this machine]")
@click.option(
    "--scope",
    type=click.Choice(["user", "project", "both", "none"]),
    help="Set hosts up for yourself, in files that the team shares, or not at all.  [default: user]",
)
@click.option("--yes", "-y", is_flag=True, help="Ask nothing, as when there is no terminal.")
@_model_options
@json_option
def go(folder: str | None, names: tuple[str, ...], scope: str | None, yes: bool, as_json: bool, **options: Any) -> None:
    """Install, init and analyze in one step.

    The project is FOLDER, or the current one. On a terminal it asks a few questions first.
    """
    from avvarre.llm import client
    from avvarre.memory import briefing
    from avvarre.onboarding import analysis
    from avvarre.stack import scaffold

    found = project.at(folder) if folder else project.current()
    found.require_root()
    model, purpose = client.connect(found, _choice(options)), ""
    asks = sys.stdin.isatty() and sys.stdout.isatty() and not (yes or as_json)
    progress.clear()
    if asks and not scope:
        question = "Set your agents up for yourself (user), or in files that the team shares (project)?"
        scope = click.prompt(question, default="user", type=click.Choice(["user", "project", "none"]))
    if asks and not found.read("context.md"):
        question = "What is this project for? (Enter takes what the README or a manifest says)"
        purpose = click.prompt(question, default="", show_default=False)
    progress.resume()
    result: Json = {"install": _install(found, names, scope or "user")}
    result["init"] = scaffold.init(found, scaffold.Answers(description=purpose))
    study = analysis.Analysis(found, progress.show)
    result["analyze"] = study.run(_consent(study, model) if asks else model, progress=progress.of("model"))
    result["briefing"] = briefing.render(found)
    emit(result, as_json, _go_lines(result))
