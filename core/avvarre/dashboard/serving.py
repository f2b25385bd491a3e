"""Runs the dashboard on a loopback port."""

import contextlib
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable

import uvicorn

from avvarre import errors
from avvarre.dashboard import app, guard
from avvarre.project import Project

DEFAULT_PORT = 3333
_PORTS_TRIED = 20


def _listen(port: int | None) -> socket.socket:
    """Takes the port that was asked for, or else the first free one from the default up."""
    reason = ""
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            return socket.create_server(("127.0.0.1", candidate))
        except OSError as error:
            reason = os.strerror(error.errno or 0)
    raise errors.UserError(f"Port {port or DEFAULT_PORT} cannot be used ({reason}). Choose another with --port.")


def _has_screen() -> bool:
    """Says whether a browser would get a window. Without one, a text browser would take the terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def serve(project: Project, port: int | None, announce: Callable[[str, int], None], *, browse: bool) -> None:
    """Serves until interrupted. `announce` is told the link and the port, once that takes connections."""
    project.require_root()
    with _listen(port) as listener, contextlib.suppress(KeyboardInterrupt):
        # Connections inherit this. Without it each answer's body waits 40 ms for its headers to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        bound = listener.getsockname()[1]
        guarded = guard.Guard(app.build(project))
        config = uvicorn.Config(
            guarded, log_level="critical", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
        )
        announce(f"http://127.0.0.1:{bound}/?token={guarded.token}", bound)
        if browse and _has_screen():
            # Other users can read a browser's command line, so it gets a link that works only once.
            link = f"http://127.0.0.1:{bound}/?ticket={guarded.ticket()}"
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        uvicorn.Server(config).run([listener])
