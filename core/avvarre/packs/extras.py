"""What a pack holds beside the matching code: notes, tests and recent changes."""

import re
from collections.abc import Sequence

from avvarre import git, redact, text
from avvarre.graph import facts, impact, store
from avvarre.memory import anchors, index, notes, relevance
from avvarre.packs import passages, ranking
from avvarre.packs.passages import Passage
from avvarre.project import Project
from avvarre.records import Json

_MAX_NOTES, _NOTE_CHARS = 40, 500
_MAX_TESTS, _MAX_VISITS = 40, 500
_MAX_FILES, _COMMITS, _DIFF_LINES = 4, 2, 40
_PLAIN = ("--no-color", "--no-renames", "-U2")


def notes_for(project: Project, query: str, best: Sequence[Passage]) -> list[Json]:
    """Returns the notes that clearly match a query, and then those anchored at or around some passages."""

    def find(opened: index.Index) -> list[notes.Note]:
        rows: list[int] = []
        for passage in best:
            around = "row IN (SELECT row FROM anchors WHERE path = :path AND (symbol = '' OR "
            around += "instr(:name || '::', symbol || '::') = 1 OR instr(symbol, :name || '::') = 1))"
            rows += opened.select(f"{index.VISIBLE} AND {around}", "updated DESC", path=passage.path, name=passage.name)
        found = [*relevance.for_prompt(opened, query), *opened.read(list(dict.fromkeys(rows))[:_MAX_NOTES])]
        return list({note.id: note for note in found}.values())

    return [
        {
            "id": text.one_line(each.note.id, 60),
            "kind": each.note.kind,
            "scope": each.note.scope,
            "freshness": each.freshness,
            "title": redact.line(each.note.title),
            "content": redact.line(notes.gist(each.note, 4 * _NOTE_CHARS), _NOTE_CHARS),
        }
        for each in anchors.check(project, index.use(project, find))
    ]


def tests_for(graph: store.Graph, best: Sequence[Passage], scores: dict[Passage, float]) -> list[Passage]:
    """Returns the tests that reach some passages: those that match the query first, and then the nearest."""
    questions = impact.Impact(graph)
    seeds = list(dict.fromkeys(passage.symbol for passage in best if passage.name))
    reached = [
        test for depth in (1, 3) for seed in seeds for test in questions.reach([seed], depth, most=_MAX_VISITS).tests
    ]
    order = {test: at for at, test in reversed(list(enumerate(reached)))}
    matching = [p for p in scores if p.symbol in order]
    nearest = [p for test in sorted(order, key=order.__getitem__)[:_MAX_TESTS] for p in ranking.of_symbol(graph, test)]
    return list(dict.fromkeys([*matching, *nearest, *(p for p in scores if p.kind == facts.TEST)]))[:_MAX_TESTS]


def diffs_for(project: Project, paths: Sequence[str]) -> list[Json]:
    """Returns the uncommitted changes to the first few of some files, and then their last commits."""
    repository = project.repository
    if repository is None:
        return []
    uncommitted, committed = [], []
    for path in list(dict.fromkeys(paths))[:_MAX_FILES]:
        only = ("--", f":(literal){project.prefix}{path}")
        now = git.Call(repository, "diff", *_PLAIN, "HEAD", *only)
        log = ("log", f"-{_COMMITS}", "--no-merges", "--diff-filter=M", "--format=%x00%h %as %s", "-p", *_PLAIN, *only)
        for at, commit in enumerate(git.run(repository, *log).split("\0")[1:]):
            heading, _, patch = commit.partition("\n")
            name, _, subject = heading.partition(" ")
            committed.append((at, _diff(path, name, subject, patch)))
        uncommitted.append(_diff(path, "uncommitted", "", now.text()))
    found = [*uncommitted, *(entry for _, entry in sorted(committed, key=lambda each: each[0]))]
    return [entry for entry in found if entry["diff"]]


def _diff(path: str, commit: str, subject: str, patch: str) -> Json:
    hunks = re.search(r"(?ms)^@@ .*", text.well_formed(patch))
    # A hunk may show the middle of a key without its heading.
    lines = passages.masked(path, redact.encoded(hunks[0].rstrip("\n"))) if hunks else []
    more = [f"… [{text.count(len(lines) - _DIFF_LINES, 'more line')} cut]"] * (len(lines) > _DIFF_LINES)
    diff = "\n".join(lines[:_DIFF_LINES] + more)
    return {"file": path, "commit": commit, "subject": redact.line(subject, 120), "diff": diff}
