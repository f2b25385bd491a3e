"""`doctor`: whether avvarre is really working here, and how to mend what is not."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict

from avvarre import __version__, clock, config, database, errors, files, git, journal, text, userdirs
from avvarre.install import hostchecks, launcher
from avvarre.install.hostchecks import Check
from avvarre.lint import settings
from avvarre.memory import index, meaning
from avvarre.project import Project
from avvarre.records import Json
from avvarre.stack import scaffold

_RECENT_DAYS = 7
_LEAST_FREE_BYTES = 100_000


def run(project: Project) -> Json:
    """Runs every check."""
    runs = journal.entries(project)
    checks = [
        *_machine(),
        *_store(project),
        _vectors(project),
        *hostchecks.run(project, runs),
        *_failures(project, runs),
    ]
    return {"ok": all(check.status != "fail" for check in checks), "checks": [asdict(check) for check in checks]}


def _machine() -> Iterator[Check]:
    if not shutil.which("git"):
        yield Check("git", "warn", "git is not on the PATH, so shell edits and commits go unnoticed.", "Install git.")
    if config.is_set("AVVARRE_DISABLE"):
        yield Check("environment", "warn", "AVVARRE_DISABLE is set, so hooks do nothing.", "Unset it.")
    if not _is_writable(userdirs.data()):
        yield Check(
            "data", "fail", f"{userdirs.data()} cannot be written.", "Mend its permissions or set XDG_DATA_HOME."
        )
    yield from _room(userdirs.data())
    found = launcher.path() if os.path.exists(launcher.path()) else shutil.which("avvarre")
    answer = _version_from(found) if found else ""
    if not answer.startswith("avvarre"):
        state = f"{found} does not start this avvarre" if found else f"{launcher.path()} is missing"
        cure = "Run `avvarre install`" + (", after you remove that file if it is not avvarre's." if found else ".")
        yield Check("command", "fail", f"{state}, so hooks do nothing.", cure)
    elif __version__ not in answer:
        yield Check("command", "warn", f"Hooks run {answer}, and this is {__version__}.", "Run `avvarre install`.")
    else:
        yield Check("command", "ok", f"{found} runs {answer}.")


def _nearest(folder: str) -> str:
    while not os.path.exists(folder):
        folder = os.path.dirname(folder)
    return folder


def _is_writable(folder: str) -> bool:
    return os.path.isdir(folder := _nearest(folder)) and os.access(folder, os.W_OK)


def _room(folder: str) -> Iterator[Check]:
    if _is_writable(folder) and shutil.disk_usage(_nearest(folder)).free < _LEAST_FREE_BYTES:
        yield Check("disk", "fail", f"The disk of {folder} is full, so nothing is saved there.", "Free some space.")


def _version_from(program: str) -> str:
    program += ".cmd" if sys.platform == "win32" and os.path.exists(program + ".cmd") else ""
    try:
        done = subprocess.run([program, "--version"], capture_output=True, stdin=subprocess.DEVNULL, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace").strip()


def _store(project: Project) -> Iterator[Check]:
    if not project.initialised:
        yield Check("project", "warn", "There is no .avvarre/ here.", "Run `avvarre init` in a project.")
        return
    yield Check("project", "ok", project.root)
    yield from _room(project.store)
    if not _is_writable(project.store):
        yield Check("project", "warn", ".avvarre/ is read-only, so notes, tasks and hand-offs cannot be saved there.")
    if project.repository and shutil.which("git") and not git.run(project.repository, "rev-parse", "--git-dir"):
        yield Check("git", "warn", "git refuses this repository, so commits go unnoticed.", "`git status` says why.")
    for problem in scaffold.sharing_problems(project):
        yield Check("sharing", "warn", problem)
    if "merge=union" not in files.peek(project.file(".gitattributes"), within=project.boundary):
        yield Check("merging", "warn", "tasks.md may conflict in merges.", "Run `avvarre init` to add .gitattributes.")
    for problem in config.load(project).problems:
        yield Check("config", "fail", problem, "Mend the file.")
    try:
        settings.Settings(project)
    except errors.UserError as error:
        yield Check("style", "fail", str(error), "Mend the file. Until then, edits are not audited.")
    for name in ("context.md", "conventions.md", "tasks.md"):
        try:
            document = project.read(name)
        except errors.UnreadableError as error:
            yield Check("files", "fail", project.show(str(error)))
        else:
            if document and files.has_conflict(document.text):
                yield Check("files", "warn", f"{name} has merge conflict markers.", "Resolve the conflict.")
    total, problems, shared = index.use(
        project, lambda opened: (opened.count(), opened.problems(), _shared_ids(opened))
    )
    yield Check("notes", "ok", f"{text.count(total, 'note')}, cached in {database.folder(project)}.")
    if problems:
        yield Check("notes", "warn", text.listing(problems, 10), "`avvarre garden` says what to do.")
    if shared:
        yield Check(
            "notes", "warn", f"Several files have the id {text.listing(shared, 5)}.", "Delete `id:` in the copies."
        )


def _vectors(project: Project) -> Check:
    found = meaning.state(project)
    # Keywords alone are a choice, unless the libraries are there and the model is not.
    is_broken = bool(found.get("fix")) and "libraries" not in found["reason"]
    return Check("search", "warn" if is_broken else "ok", meaning.describe(found), found.get("fix", ""))


def _shared_ids(opened: index.Index) -> list[str]:
    query = "SELECT DISTINCT id FROM notes WHERE id != '' GROUP BY id, scope HAVING count(*) > 1"
    return [identifier for (identifier,) in opened.connection.execute(query)]


def _failures(project: Project, runs: list[Json]) -> Iterator[Check]:
    oldest = clock.stamp(clock.now() - _RECENT_DAYS * clock.DAY)
    failed = [run for run in runs if "error" in run and run["time"] >= oldest]
    if failed:
        last = failed[-1]
        detail = f"{text.count(len(failed), 'hook run')} failed lately. The last, {last['hook']}: {last['error']}"
        yield Check("failures", "warn", detail, f"The log is {journal.path(project)}.")
