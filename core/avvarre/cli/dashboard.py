"""The command that starts the dashboard."""

import sys

import click

from avvarre import project
from avvarre.cli.output import emit, json_option


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="The port; 0 takes any free one.  [default: 3333, or the next free]",
)
@click.option("--open/--no-open", "browse", default=None, help="Open a browser.  [default: on a terminal]")
@json_option
def dashboard(port: int | None, browse: bool | None, as_json: bool) -> None:
    """Browse notes, tasks, hand-offs, quality and impact in a browser."""
    from avvarre.dashboard import serving

    found = project.current()

    def announce(url: str, bound: int) -> None:
        lines = [f"The dashboard of {found.root} is at", f"  {url}", "Anyone with that link can edit. Ctrl+C stops it."]
        emit({"url": url, "port": bound, "root": found.root}, as_json, lines)

    serving.serve(found, port, announce, browse=sys.stdout.isatty() and not as_json if browse is None else browse)
