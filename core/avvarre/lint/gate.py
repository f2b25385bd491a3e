"""`pr`: judges what is staged, or what a branch has committed, by the faults that it introduces."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator

from avvarre import errors, git, text
from avvarre.lint import checking, engine, novelty, reporting, settings
from avvarre.project import Project
from avvarre.records import Json, Record
from avvarre.syntax import grammars

THRESHOLD = 80
_RAW = ("diff", "--raw", "-z", "-M", "--no-abbrev", "--diff-filter=AMRT")


class _Change(Record):
    """A changed file. A blob of zeros is none, or for the new one the file in the work tree."""

    path: str
    old_path: str
    old_blob: str
    new_blob: str


def run(
    project: Project, *, base: str = "", worktree: bool = False, threshold: float = THRESHOLD, whole: bool = False
) -> Json:
    """Scores each changed file. All have to reach the threshold.

    Args:
        project: The project.
        base: With it, the commits since this branch left that revision are judged, and not what is staged.
        worktree: Whether to judge the files on disk, untracked ones included.
        threshold: The least score that passes.
        whole: Whether faults that were there before count too.
    """
    repository = project.repository
    if repository is None:
        raise errors.UserError("The gate needs a git repository.")
    git.require(repository)
    if not 0 <= threshold <= 100:
        raise errors.UserError("The threshold must be from 0 to 100.")
    chosen, is_wanted = settings.Settings(project), checking.is_wanted(project)

    def audit(path: str, blob: str) -> engine.Result:
        if not blob.strip("0"):
            return engine.audit(chosen, path, grammars.read(project.root, path))
        if int(git.run(repository, "cat-file", "-s", blob) or 0) > grammars.MAX_BYTES:
            raise grammars.SkippedError(f"is over the limit of {grammars.MAX_BYTES:,} bytes")
        data = git.Call(repository, "cat-file", "blob", blob).result()
        if data is None:
            raise errors.UserError(f"Git cannot give the content of {path}. Fetch the whole history.")
        return engine.audit(chosen, path, grammars.normalise(data))

    files, skipped = [], []
    for change in (each for each in _changes(project, repository, base, worktree) if is_wanted(each.path)):
        try:
            after, before = audit(change.path, change.new_blob), None
        except grammars.SkippedError as error:
            skipped += [{"file": change.path, "reason": str(error)}] * (not isinstance(error, engine.UnknownKindError))
            continue
        if change.old_blob.strip("0") and after.findings and not whole:
            with contextlib.suppress(grammars.SkippedError):
                before = audit(change.old_path, change.old_blob)
        files.append(reporting.of_file(after, novelty.introduced(before, after)))
    failing = [each["file"] for each in files if each["score"] < threshold]
    return {
        "passed": not failing,
        "threshold": threshold,
        "judged": ("the work tree" if worktree else f"this branch against {base}" if base else "what is staged"),
        "whole_files": whole,
        "score": round(sum(each["score"] for each in files) / len(files)) if files else 100,
        "failing": failing,
        "files": files,
        "skipped": skipped,
    }


def _changes(project: Project, repository: git.Repository, base: str, worktree: bool) -> Iterator[_Change]:
    start = git.head(repository)[1]
    if base:
        start = "" if base.startswith("-") else git.run(repository, "merge-base", base, "HEAD").strip()
        if not start:
            raise errors.UserError(
                f"{base[:80]!r} is no revision that shares history with HEAD. In CI, fetch it whole."
            )
    ends = (start,) if worktree and start else (start, "HEAD") if base else ("--cached",)
    # In a pre-commit hook, `git commit -a` stages into an index of its own.
    output = git.Call(repository, *_RAW, *ends, "--", callers_index=True).result()
    if output is None:
        raise errors.UserError("Git could not list the changes.")
    fields = iter(os.fsdecode(output).split("\0")[:-1])
    found = []
    for header in fields:
        _, mode, old_blob, new_blob, status = header.split()
        old_path = next(fields)
        path = next(fields) if status.startswith("R") else old_path
        found += [_Change(path, old_path, old_blob, "" if worktree else new_blob)] * mode.startswith("100")
    others = git.Call(repository, "ls-files", "-z", "--others", "--exclude-standard").entries() if worktree else []
    for each in (*found, *(_Change(path, path, "", "") for path in others)):
        if each.path.startswith(project.prefix) and each.path == text.well_formed(each.path):
            paths = {name: getattr(each, name).removeprefix(project.prefix) for name in ("path", "old_path")}
            yield each.replace(**paths)


def summary(result: Json) -> list[str]:
    """Words the verdict, in the first lines that the TypeScript avvarre had."""
    files, what = result["files"], "whole files" if result["whole_files"] else "new faults only"
    lines = [f"PR Quality Gate: {'PASSED' if result['passed'] else 'FAILED'}"]
    if not files:
        return [*lines, f"There is no code to check in {result['judged']}."]
    passing = len(files) - len(result["failing"])
    lines.append(
        f"{text.count(len(files), 'file')} in {result['judged']} ({what}), mean score {result['score']}: "
        f"{passing} at or above {result['threshold']:g}."
    )
    return lines + [
        f"Failing: {each['file']} {each['score']} ({each['grade']})"
        for each in files
        if each["file"] in result["failing"]
    ]
