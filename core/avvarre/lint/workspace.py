"""`workspace`: scores every file, and says where the faults are and which way the score is going."""

from __future__ import annotations

import collections
import math
import os
from collections.abc import Sequence

from avvarre import errors, text, workers
from avvarre import project as projects
from avvarre.lint import checking, engine, history, jobs, languages, settings
from avvarre.records import Json

_COLOURS = dict(zip("ABCDF", ("brightgreen", "green", "yellow", "orange", "red"), strict=True))
_MOVERS = 5


def _mean(scores: Sequence[float]) -> int:
    return math.floor(sum(scores) / len(scores) + 0.5) if scores else 100


def scan(
    folder: str,
    language: str = "",
    *,
    limit: int = 20,
    record: bool = True,
    faultless: bool = False,
    progress: workers.Progress | None = None,
) -> Json:
    """Returns the mean score of a folder's files, the worst of them, the commonest faults, the trend and a badge.

    With `faultless`, the heatmap also lists the files that break no rule.
    """
    if os.path.isfile(os.path.expanduser(folder)):
        raise errors.UserError(f"{folder} is not a folder. `avvarre check` takes a file.")
    project = projects.current(folder)
    if not os.path.isdir(folder := projects.real_path(os.path.expanduser(folder))):
        raise errors.UserError(f"{folder} is not a folder.")
    language = language and languages.named(language)
    paths = [path for path in checking.files_under(project, folder) if languages.may_be_audited(path, language)]
    every = jobs.run(project, "score", paths, progress=progress)
    results = [each for each in every if "score" in each and language in ("", *each["languages"])]
    skipped = [each for each in every if each.get("cause", "unknown") != "unknown"]
    score = _mean([each["score"] for each in results])
    by_rule = sum((collections.Counter(each["rules"]) for each in results), collections.Counter[str]())
    by_language = collections.defaultdict(list)
    for each in results:
        by_language[each["language"]].append(each["score"])
    worst = sorted((e for e in results if faultless or e["violations"]), key=lambda e: (e["score"], -e["violations"]))
    trends = _trends(history.entries(project), results)
    recorded = history.record(project, score, results) if record and project.initialised else ""
    if record and project.initialised:
        history.refresh_view(project)
    columns = ("file", "language", "lines", "score", "grade", "partial", "violations")
    grade = engine.grade(score)
    return {
        "directory": folder,
        "score": score,
        "grade": grade,
        "files": len(results),
        "violations": by_rule.total(),
        "grades": {letter: sum(each["grade"] == letter for each in results) for letter in _COLOURS},
        "partial": sum(each["partial"] for each in results),
        "languages": {name: {"files": len(s), "score": _mean(s)} for name, s in sorted(by_language.items())},
        "rules": [{"rule": rule, "count": count} for rule, count in by_rule.most_common(10)],
        "heatmap": [{key: each[key] for key in columns} for each in worst[:limit]],
        "omitted": len(worst[limit:]),
        "skipped": len(skipped),
        "unreadable": [each for each in skipped if each["cause"] == "unreadable"][:limit],
        "unknown_rules": settings.Settings(project).unknown_names(),
        "trends": trends,
        "badge": {
            "score": score,
            "grade": grade,
            "message": f"{score}/100 ({grade})",
            "markdown": f"![avvarre: {score}/100](https://img.shields.io/badge/avvarre-{score}%2F100-{_COLOURS[grade]})",
        },
        "recorded": project.show(recorded) or None,
    }


def _trends(earlier: list[Json], results: list[Json]) -> Json:
    """Compares each file with its last known score."""
    last = {entry["file"]: entry for entry in earlier}
    pairs = [(last[each["file"]], each) for each in results if each["file"] in last]
    if not pairs:
        return {"summary": "There is no earlier score to compare with.", "improved": [], "worsened": []}
    before, after = (_mean([pair[side]["score"] for pair in pairs]) for side in (0, 1))
    moves = [{"file": new["file"], "from": old["score"], "to": new["score"]} for old, new in pairs]
    moves.sort(key=lambda move: -abs(move["to"] - move["from"]))
    improved, worsened = [m for m in moves if m["to"] > m["from"]], [m for m in moves if m["to"] < m["from"]]
    since = text.one_line(max(old["date"] for old, _ in pairs)[:10])
    summary = f"{before} -> {after} since {since}: {text.count(len(improved), 'file')} better, {len(worsened)} worse."
    scope = f"Of {text.count(len(pairs), 'file')} scored before: " if len(pairs) < len(results) else ""
    return {
        "summary": scope + summary,
        "from": before,
        "to": after,
        "improved": improved[:_MOVERS],
        "worsened": worsened[:_MOVERS],
    }
