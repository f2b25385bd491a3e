"""Builds a pack, and holds it to its budget."""

from __future__ import annotations

import itertools
import time
from collections.abc import Sequence
from dataclasses import dataclass

from avvarre import errors, redact, text
from avvarre.graph import facts, queries, store, sync
from avvarre.packs import excerpts, extras, forms, outline, ranking, wordlist
from avvarre.project import Project
from avvarre.records import Json

DEFAULT_BUDGET = 8000
# The most of the budget that each part may take. The code has all that they leave.
_SHARES = {"notes": 0.15, "tests": 0.2, "diffs": 0.2}
_BEST, _NEXT, _UNMATCHED = 6, 5, 6
_FRAME = 130  # Characters for the keys and the counts.
_NOTHING = "Nothing matches. Try other words or a name from the code, or no query for a map."
_EMPTY = "This project has no text files to map."


@dataclass(frozen=True)
class Request:
    """A question, and the tokens that its answer may take. An empty query asks for a map."""

    query: str = ""
    budget: int = DEFAULT_BUDGET
    tests: bool = False
    diffs: bool = False


def build(
    project: Project, request: Request, *, seconds: float = sync.FOREVER, progress: sync.Progress | None = None
) -> Json:
    """Returns a pack that fits the budget both as text and as JSON. After `seconds` it uses what is indexed."""
    if request.budget < 1:
        raise errors.UserError("The budget must be at least 1 token.")
    query, limit = text.well_formed(request.query).strip(), request.budget * text.CHARS_PER_TOKEN
    deadline = time.monotonic() + seconds

    def work(graph: store.Graph) -> Json:
        complete = wordlist.catch_up(graph, deadline - time.monotonic(), progress) and graph.complete
        pack = _answer(graph, request, ranking.rank(graph, query)) if query else _map(graph, limit)
        return pack | {"complete": complete} | ({} if complete else {"notice": forms.PARTIAL})

    return _held_to(queries.current(project, work, seconds=seconds * 0.6, progress=progress), limit)


def _map(graph: store.Graph, limit: int) -> Json:
    entries, omitted = outline.make(graph, limit - _FRAME)
    return {"map": entries, "left_out": {"map": omitted}} | ({} if entries or omitted else {"notice": _EMPTY})


def _answer(graph: store.Graph, request: Request, ranked: ranking.Ranking) -> Json:
    notes = extras.notes_for(graph.project, text.well_formed(request.query), list(ranked.scores)[:_BEST])
    limit, source = request.budget * text.CHARS_PER_TOKEN, excerpts.Excerpts(graph)
    best = list(itertools.islice((p for p in ranked.scores if not facts.is_test_path(p.path)), _BEST))
    rooms = {key: int(limit * share) if ranked.scores else limit - _FRAME for key, share in _SHARES.items()}
    pack: Json = {"symbols": [], "notes": _fitting(notes, rooms["notes"])}
    left_out = {"symbols": 0, "notes": len(notes) - len(pack["notes"])}
    if request.tests:
        tests = extras.tests_for(graph, best, ranked.scores)
        pack["tests"] = source.take(tests, rooms["tests"])
        left_out["tests"] = len(set(tests) - source.shown)
    if request.diffs:
        diffs = extras.diffs_for(graph.project, [passage.path for passage in best])
        pack["diffs"] = _fitting(diffs, rooms["diffs"])
        left_out["diffs"] = len(diffs) - len(pack["diffs"])
    unmatched = [word for word in ranked.unmatched if word in redact.clean(request.query[:4000]).lower()]
    pack["unmatched"] = [text.clip(word, 30) for word in unmatched[:_UNMATCHED]]
    for_next = min(limit // 25, 400)
    room = limit - forms.cost(pack) - _FRAME - for_next
    pack["symbols"] = source.take(ranked.scores, room, neighbours=True)
    rest = [passage for passage in ranked.scores if passage not in source.shown]
    pack["next"] = _fitting([f"{passage.symbol}:{passage.line}" for passage in rest[:_NEXT]], for_next)
    pack["left_out"] = left_out | {"symbols": len(rest)}
    return pack | ({} if ranked.scores or notes else {"notice": _NOTHING})


def _fitting(entries: Sequence[object], room: int) -> list[object]:
    kept = []
    for entry in entries:
        if forms.cost(entry) <= room:
            room -= forms.cost(entry)
            kept.append(entry)
    return kept


def _held_to(pack: Json, limit: int) -> Json:
    """Measures a pack as it will be printed, and takes from it until it fits: entries first, the counts last."""
    left_out = pack.pop("left_out")
    while True:
        counts = {key: number for key, number in left_out.items() if number}
        whole = pack | {"omitted": sum(counts.values()), "left_out": counts}
        if forms.size(whole) <= limit:
            return whole
        key = next((key for key in ("next", "diffs", "tests", "symbols", "map", "notes") if pack.get(key)), None)
        if key is None:
            break
        dropped = pack[key].pop()
        if key != "next":
            left_out[key] += max(len(dropped["lines"]), 1) if key == "map" else 1
    for key in ("next", "unmatched", "left_out", "diffs", "tests", "notes", "notice", "complete", "symbols", "map"):
        whole.pop(key, None)
        if forms.size(whole) <= limit:
            return whole
    return {}
