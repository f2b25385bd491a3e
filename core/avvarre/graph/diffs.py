"""The symbols that differ from a revision, and who still uses those that are gone."""

from __future__ import annotations

import marshal
import os

from avvarre import errors, git, text
from avvarre.graph import breakage, changes, edges, facts, impact, languages, linker, memo, scan, store, versions
from avvarre.records import Record
from avvarre.syntax import grammars

_NOTHING = facts.Facts([], {}, {}, [], [], [], False, b"")


class Diff(Record):
    """The changed files and symbols, how each breaks its callers, and the edges to names that were removed."""

    paths: tuple[str, ...]
    symbols: dict[str, str]
    dangling: tuple[edges.Edge, ...]


def against(graph: store.Graph, revision: str, only: tuple[str, ...] = ()) -> Diff:
    """Compares the work tree, untracked files included, with a revision."""
    project, repository = graph.project, graph.project.repository
    if repository is None:
        raise errors.UserError("A diff needs a git repository.")
    commit = commit_of(repository, revision)
    options = ("--name-only", "-z", "--no-renames")
    output = git.Call(repository, "diff", *options, commit, "--").result() if commit else b""
    if output is None:
        raise errors.UserError("Git could not list the changes. `git diff` says why.")
    listed = os.fsdecode(output).split("\0")[:-1] if commit else project.paths()
    listed += git.Call(repository, "ls-files", "-z", "--others", "--exclude-standard").entries()
    paths = [p.removeprefix(project.prefix) for p in dict.fromkeys(listed) if p.startswith(project.prefix)]
    paths = [path for path in paths if path == text.well_formed(path) and (not only or path in only)]
    revisions = []
    for path in (path for path in paths if scan.is_wanted(path) and grammars.for_path(path)):
        blob = git.Call(repository, "cat-file", "blob", f"{commit}:{project.prefix}{path}").result() if commit else None
        try:
            is_there = scan.stamp_of(f"{project.root}/{path}") is not None
            source, old_source = grammars.read(project.root, path) if is_there else b"", grammars.normalise(blob or b"")
            new = languages.extract(path, source) if is_there else _NOTHING
            old = languages.extract(path, old_source) if blob else _NOTHING
        except grammars.SkippedError:
            continue
        revisions.append(changes.revise(path, old_source, old, source, new))
    return _judge(graph, tuple(paths), revisions)


def _judge(graph: store.Graph, paths: tuple[str, ...], revisions: list[changes.Revision]) -> Diff:
    symbols: dict[str, str] = {}
    removed = set()
    for revision in revisions:
        old, new = ({fields[0] for fields in each.symbols} for each in (revision.old, revision.new))
        for name in (*(change.name for change in revision.changes), *sorted(new - old)):
            symbols[facts.qualify(revision.path, name)] = ""
        removed |= {facts.qualify(revision.path, name) for name in old - new}
    before = versions.Version(graph, {each.path: each.old for each in revisions})
    users = breakage.Breakage(graph, before, versions.Version(graph, {}), rewritten=set(symbols))
    dangling = _dangling(graph, before, revisions, removed) if removed else []
    questions = impact.Impact(graph, dangling)
    for revision in (each for each in revisions if each.may_break):
        for name, breach in users.of(revision).items():
            symbol = facts.qualify(revision.path, name)
            known = {edge.source for edge in questions.uses(symbol) if edge.kind != facts.NAMES}
            symbols[symbol] = breach.reason if breach.is_sure and (known or breach.users) else ""
            dangling += [edge for edge in breach.users if edge.source not in known]
    return Diff(paths, symbols, tuple(dangling))


def commit_of(repository: git.Repository, revision: str) -> str:
    """Returns a revision's id. `A...` or `A...HEAD` means where this branch left A. With no commits, it is empty."""
    start, dots, end = revision.partition("...")
    if revision.startswith("-") or end not in ("", "HEAD"):
        commit = ""
    elif dots:
        commit = git.run(repository, "merge-base", start, "HEAD").strip()
    else:
        commit = git.run(
            repository, "rev-parse", "--verify", "--quiet", f"{revision.removesuffix('..HEAD')}^{{commit}}"
        ).strip()
    if not commit:
        git.require(repository)
    if not commit and revision != "HEAD":
        raise errors.UserError(
            f"{revision!r} is not a revision. Give one commit or branch, or `main...` for a merge base."
        )
    return commit


def _dangling(
    graph: store.Graph, before: versions.Version, revisions: list[changes.Revision], removed: set[str]
) -> list[edges.Edge]:
    """Links today's code against the old definitions, to find the uses that the change left behind."""
    marks = before.moved.union(*(memo.differences(each.path, each.old.tables, each.new.tables) for each in revisions))
    marks |= {memo.namespace_mark(*export[:2]) for each in revisions for export in each.old.exports}
    linking = linker.Linker(before.resolver)
    found = []
    for path in graph.readers(marks):
        (sites,) = graph.connection.execute("SELECT sites FROM facts WHERE path = ?", (path,)).fetchone()
        for target, uses in linking.link(path, *marshal.loads(sites))[0].items():
            if facts.qualify(*target) in removed:
                found += [
                    e.replace(kind=facts.REFERENCES) if e.kind == facts.NAMES else e
                    for e in edges.of_row(path, *target, uses)
                ]
    return found
