"""What the recent git log says: the files that change most, and the changes that were taken back."""

import collections
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from avvarre import clock, files, git, redact
from avvarre.llm import excerpts
from avvarre.memory import store
from avvarre.onboarding import sources
from avvarre.project import STORE, Project

_MAX_COMMITS = 2000
_HOT_COMMITS = 500
_MIN_CHANGES = 3
_MAX_REVERTS = 5
_MAX_EXAMINED = 40
_MAX_FILES = 10
_MAX_AGE = 3 * 365 * clock.DAY
_REVERT = re.compile(r"(?i)(?:\w+(?:\([^)]*\))?: *)?revert(?:s|ed)?\b(?:\([^)]*\))?[:, ]*(.*)")
_ROUTINE = re.compile(
    r"(?i)^\W*(?:v?\d+\.\d+|(?:chore|ci|docs?|build|style|tests?)\b[^:]{0,30}:|(?:release|bump|revert|reapply)\b)"
    r"|\(deps"
)
_REFERENCE = re.compile(
    r"(?i)(?:pr|commit|\W|\d[0-9a-f]*+|[0-9a-f]{7,}+)*+"
)  # As `PR #12`, which says nothing by itself.
_TRAILER = re.compile(r"(?im)^(?:This reverts commit [0-9a-f]+\b.*|[\w-]+-by: .*|Change-Id: .*)$")


@dataclass(frozen=True)
class Commit:
    """A commit, and the project's files that it changed."""

    id: str
    time: int
    subject: str
    body: str
    paths: tuple[str, ...]


def log(project: Project) -> list[Commit]:
    """Returns the latest commits, newest first, without merges and those that only changed the memory."""
    if not project.repository:
        return []
    options = ("--no-merges", "--no-renames", "--name-only", "--format=%x00%H%x00%ct%x00%s%x00%b%x00")
    within = [f":(literal){project.prefix}"] if project.prefix else []
    output = git.Call(project.repository, "log", f"-{_MAX_COMMITS}", *options, "--encoding=UTF-8", "--", *within)
    fields = (output.result() or b"").decode(errors="replace").split("\0")[1:]
    # The first commit of a shallow clone seems to add every file.
    grafted = files.peek(os.path.join(project.repository.common, "shallow")).split()
    commits = []
    for name, time, subject, body, listed in zip(*[iter(fields)] * 5, strict=False):
        paths = [path.removeprefix(project.prefix) for path in listed.split("\n") if path]
        own = tuple(path for path in paths if not path.startswith(f"{STORE}/"))
        if own and git.is_commit_id(name) and time.isdecimal() and name not in grafted:
            commits.append(Commit(name, int(time), subject, body, own))
    return commits


def hotspots(commits: Sequence[Commit], found: sources.Sources) -> tuple[str, list[tuple[str, int]]]:
    """Returns the stretch of history that was counted, and the product's files that most of its commits changed."""
    recent = commits[:_HOT_COMMITS]
    counts = collections.Counter(path for commit in recent for path in commit.paths if path in found.core)
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    stretch = f"{len(recent)} commits up to {clock.day(recent[0].time)}" if recent else ""
    return stretch, [pair for pair in ranked if pair[1] >= _MIN_CHANGES]


def reverts(project: Project, commits: Sequence[Commit], found: sources.Sources) -> Iterator[tuple[str, store.Draft]]:
    """Yields the latest reverts of the product's code that still stand, each as its id and a note."""
    later: list[str] = []
    examined = kept = 0
    for commit in commits:
        if commit.time < commits[0].time - _MAX_AGE or examined == _MAX_EXAMINED or kept == _MAX_REVERTS:
            return
        what = _reverted(commit.subject)
        if what and '"' not in commit.subject and (named := re.search(r"reverts commit ([0-9a-f]+)", commit.body)):
            what = next((_bare(each.subject) for each in commits if each.id.startswith(named[1])), what)
        paths = [path for path in commit.paths if path in found.core]
        is_telling = what and (reason(commit) or not _REFERENCE.fullmatch(what))
        if is_telling and 0 < len(paths) <= _MAX_FILES and not _is_redone(what, later):
            examined += 1
            if anchors := _standing(project, commit, paths):
                kept += 1
                yield commit.id, _note(commit, what, anchors)
        later.append(commit.subject)


def _bare(subject: str) -> str:
    return re.sub(r"(?: *\(#\d+\))+$", "", subject.strip()).strip()


def _reverted(subject: str) -> str:
    """Returns what a commit says that it takes back, unless that is routine."""
    said = _REVERT.fullmatch(_bare(subject))
    what = said[1].strip() if said else ""
    what = _bare(what[1:].rpartition('"')[0]) if what.startswith('"') else what
    return "" if _ROUTINE.search(what) else what


def _is_redone(what: str, later: Sequence[str]) -> bool:
    again = re.compile(rf"(?i)(?:(?:re-?apply|re-?land|revert \"revert)\W+)?{re.escape(what)}(?:\W|\d)*")
    return any(map(again.fullmatch, later))


def _standing(project: Project, commit: Commit, paths: list[str]) -> list[str]:
    """Returns where a revert was made, or nothing if most of what it removed is back."""
    anchors: list[str] = []
    gone = back = 0
    assert project.repository  # There would be no commit without one.
    for path in paths:
        options = ("--format=", "-U0", "--no-color", "--no-renames")
        name = f"{project.prefix}{path}"
        patch = git.run(project.repository, "show", *options, commit.id, "--", f":(literal){name}")
        changed = [line for line in patch.partition("\n@@")[2].split("\n") if len(line[1:].strip()) > 3]
        then = git.run(project.repository, "cat-file", "blob", f"{commit.id}:{name}").split("\n")
        source = files.peek(os.path.join(project.root, path), within=project.boundary)
        now = [line.strip() for line in source.split("\n")]
        removed = {line[1:].strip() for line in changed if line[0] == "-"} - {line.strip() for line in then}
        gone, back = gone + len(removed), back + len(removed.intersection(now))
        # A restored line that is still there, and only once, shows which definition the revert was in.
        restored = [line[1:].strip() for line in changed[:400] if line[0] == "+"]
        defined = excerpts.definitions(path, source)
        places = [excerpts.symbol_at(path, defined, now.index(line) + 1) for line in restored if now.count(line) == 1]
        anchors += [place for place in places if place != path] or [path]
    return list(dict.fromkeys(anchors))[:4] if back * 2 <= gone else []


def reason(commit: Commit) -> str:
    """Returns the body of a commit's message as one line, without its trailers."""
    return redact.line(_TRAILER.sub("", commit.body), 500)


def _note(commit: Commit, what: str, anchors: list[str]) -> store.Draft:
    content = f"Candidate regression: commit {commit.id[:10]} took this change back on {clock.day(commit.time)}."
    content += f" Its message: {reason(commit)}" if reason(commit) else " Its message gives no reason."
    place = f" in {anchors[0]}" * bool(_REFERENCE.fullmatch(what))
    title = f"Reverted: {redact.line(what + place, 150)}"
    return store.Draft(title, content, "regression", anchors=tuple(anchors))
