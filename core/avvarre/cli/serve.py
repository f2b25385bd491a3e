"""Commands that other programs start."""

import contextlib
import os
import sys

import click

from avvarre import background, config, errors, project


@click.command()
@click.option("--http", is_flag=True, help="Serve streamable HTTP on 127.0.0.1, not standard input and output.")
@click.option(
    "--port", type=click.IntRange(1, 65535), metavar="PORT", help="The port; it implies --http.  [default: 8765]"
)
@click.option(
    "--toolset", "toolsets", multiple=True, metavar="NAME", help="Offer more tools: graph, reading, contracts, files."
)
def mcp(http: bool, port: int | None, toolsets: tuple[str, ...]) -> None:
    """Run the MCP server."""
    from avvarre.hosts import servers
    from avvarre.server import app, file_tools

    servers.leave_plugin_folder()
    port = port or (8765 if http else None)
    # A repository's settings can ask for the tools that read. Those that do more need the user's own choice.
    own = (*toolsets, *config.load(project.Project()).toolsets)
    granted, refusals = file_tools.granted(over_http=bool(port)) if "files" in own else ([], [])
    for refusal in refusals:
        click.echo(f"avvarre: {refusal}", err=True)
    app.serve(port, (*own, *config.load(project.find()).toolsets), granted)


@click.command("catch-up", hidden=True)
@click.argument("job", default="")
def catch_up(job: str) -> None:
    """Finish the work that a hook or a search had no time for."""
    from avvarre.graph import store, sync
    from avvarre.lifecycle import faults
    from avvarre.memory import index, meaning

    found = project.current()
    with contextlib.suppress(errors.BusyError), background.lock(found, wait=1, job=job):
        if job and sys.platform != "win32":
            os.nice(10)
        if job == faults.JOB:
            faults.check_deferred(found)
            return
        index.use(found, lambda _: None)
        if job == meaning.JOB:
            meaning.embed_all(found)
        elif found.initialised:
            store.use(found, sync.everything)
