"""`garden`: runs every check, and bounds what is reported."""

import collections
from collections.abc import Iterator
from dataclasses import asdict

from avvarre import errors, files, redact
from avvarre.garden import context, conventions, notes, tasks
from avvarre.garden.findings import Finding
from avvarre.project import STORE, Project
from avvarre.records import Json

# The TypeScript avvarre's result has four lists. A kind that is not named here is a suggestion.
_LISTS = {"context": "staleContext", "code-changed": "staleContext", "code-missing": "staleContext"}
_LISTS |= {"convention": "brokenConventions", "task": "staleTasks"}
_CHECKS = {"context.md": context.check, "conventions.md": conventions.check, "tasks.md": tasks.check}


def run(project: Project, limit: int = 10) -> Json:
    """Returns what needs attention, at most `limit` findings of each kind."""
    project.require_store()
    of_notes, complete = notes.check(project)
    counts: collections.Counter[str] = collections.Counter()
    shown = []
    for finding in (*_of_documents(project), *of_notes):
        counts[finding.kind] += 1
        if counts[finding.kind] <= limit:
            shown.append({key: redact.line(value, 600) for key, value in asdict(finding).items()})
    notice = {} if complete else {"notice": "Not all notes could be compared by meaning yet."}
    return {"findings": shown, "omitted": counts.total() - len(shown), **notice}


def _of_documents(project: Project) -> Iterator[Finding]:
    for name, check in _CHECKS.items():
        path = f"{STORE}/{name}"
        try:
            document = project.read(name)
            if document is None:
                yield Finding("file", path, f"{path} is missing.", "Run `avvarre init`, which overwrites nothing.")
            elif files.has_conflict(document.text):
                yield Finding("file", path, f"{path} has merge conflict markers.", "Resolve the conflict.")
            else:
                yield from check(project, document.text)
        except errors.UnreadableError as error:
            yield Finding("file", path, project.show(str(error)), "Mend the file by hand.")


def as_lists(result: Json) -> Json:
    """Returns a report in the fields of the MCP tool."""
    lists: dict[str, list[str]] = {name: [] for name in (*_LISTS.values(), "suggestions")}
    for finding in result["findings"]:
        lists[_LISTS.get(finding["kind"], "suggestions")].append(f"{finding['message']} {finding['fix']}")
    return {**lists, **{key: result[key] for key in ("omitted", "notice") if result.get(key)}}
