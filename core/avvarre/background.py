"""Hands work that is too long for a hook to one detached process, which ends when it is done."""

import os
import sys

from avvarre import errors, locks, text
from avvarre.project import Project


def lock(project: Project, wait: float = 0, job: str = "") -> locks.Lock:
    """Returns the lock that the worker holds while it runs."""
    return locks.Lock(project.lock_path(f"catch-up{job}-{text.digest(project.root)}"), wait, exact=True)


def catch_up(project: Project, job: str = "") -> None:
    """Starts `avvarre catch-up` for a project, unless it is running already. A named `job` has a worker of its own."""
    try:
        with lock(project, job=job):
            pass
    except (errors.BusyError, OSError):
        return
    import subprocess

    flags = 0
    if sys.platform == "win32":
        flags = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
    subprocess.Popen(
        [sys.executable, "-E", "-P", "-m", "avvarre", "catch-up", *[job] * bool(job)],
        cwd=project.root or None,
        env={**os.environ, "AVVARRE_WORKSPACE": project.root},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
