"""`check`: audits the files and folders that a user names, or code that is not on disk."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence

from avvarre import errors, text, workers
from avvarre import project as projects
from avvarre.graph import ignore
from avvarre.lint import engine, history, jobs, languages, reporting, settings
from avvarre.project import STORE, Project
from avvarre.records import Json
from avvarre.syntax import grammars


def is_wanted(project: Project) -> Callable[[str], bool]:
    """Returns a test for whether a path is one to audit when nobody has named it."""
    is_ignored = ignore.matcher(project)
    return lambda path: languages.may_be_audited(path) and not is_ignored(path) and f"/{STORE}/" not in f"/{path}"


def files_under(project: Project, folder: str) -> list[str]:
    """Returns the files in a project's folder that may have rules, and that neither git nor the project ignores."""
    if not project.root:
        raise errors.UserError("The home folder is not a project. Name a project's folder, or some files.")
    prefix = f"{place}/" if (place := project.locate(folder)) else ""
    listed = filter(is_wanted(project), (path for path in project.paths() if path.startswith(prefix)))
    full = ((path, os.path.join(project.root, path)) for path in sorted(listed) if path == text.well_formed(path))
    return [path for path, whole in full if os.path.isfile(whole) and not os.path.islink(whole)]


def check(
    targets: Sequence[str], *, fix: bool = False, language: str = "", progress: workers.Progress | None = None
) -> Json:
    """Returns each file's score and findings, under the name that leads to it from the working folder."""
    language = language and languages.named(language)
    wanted: dict[Project, dict[str, bool]] = {}
    for target in targets:
        real = projects.real_path(target)
        if not os.path.exists(real):
            raise errors.UserError(f"{target} does not exist.")
        is_folder = os.path.isdir(real)
        project = projects.find(real if is_folder else os.path.dirname(real))
        own = projects.relative(real, project.root) if project.root else real
        for path in files_under(project, real) if is_folder else [own]:
            wanted.setdefault(project, {})[path] = not is_folder or wanted.get(project, {}).get(path, False)
    checked, skipped = [], []
    for project, paths in wanted.items():
        results = jobs.run(project, "fix" if fix else "check", list(paths), language, progress)
        history.remember(project, [each for each in results if "score" in each and paths[each["file"]]])
        for each in results:
            named = {**each, "file": from_here(os.path.join(project.root, each["file"]))}
            if "score" in each:
                checked.append(named)
            elif paths[each["file"]] or each["cause"] != "unknown":
                skipped.append(named)
    if not checked and (faulty := [each for each in skipped if each["cause"] != "exempt"]):
        raise errors.UserError(f"{faulty[0]['file']} {faulty[0]['reason']}, so it was not checked.")
    return {"files": checked, "skipped": skipped}


def from_here(path: str) -> str:
    """Returns the name that leads to a file from the working folder."""
    here = os.path.realpath(os.getcwd())
    return projects.relative(path, here) if path.startswith(os.path.join(here, "")) else path


def check_code(project: Project, code: str, language: str = "", name: str = "") -> Json:
    """Audits code as if it were saved under a name in the project."""
    if not (language or name):
        raise errors.UserError("Say which language the code is in, or give it a file's name.")
    language = language and languages.named(language)
    path = (project.locate(name) or os.path.basename(name)) if name else languages.default_name(language)
    if not name and language == "typescript" and re.search(r"</\w*>|/>", code):
        path += "x"
    data = grammars.normalise(text.well_formed(code).encode())
    try:
        result = reporting.of_file(engine.audit(settings.Settings(project), path, data, language))
    except grammars.SkippedError as error:
        raise errors.UserError(f"{path} {error}, so it was not checked.") from None
    history.remember(project, [result] if name else [])
    return result
