"""Before an edit: whether it weakens a promise."""

from __future__ import annotations

import os

from avvarre import events, files, git, redact
from avvarre.lifecycle.turn import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

TOKENS = 250
SECONDS = 1.5
CONTRACTS = ".avvarre/contracts/"
SCRIPTS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
_WEAKER = (
    "avvarre: this edit weakens a contract, and `avvarre pr` will fail until that is acknowledged. Mend the code "
    "rather than the promise, unless the user has asked for this."
)
_REPEAT = " It is paused once; repeat it and it will pass."


def source(turn: Turn, path: str) -> str:
    """Returns a file's text, or nothing."""
    return files.peek(os.path.join(turn.project.root, path), within=turn.project.root)


def before_edit(turn: Turn, planned: Mapping[str, Sequence[events.Edit]]) -> events.Reply:
    """Refuses once an edit that weakens a committed contract. An agent's own drafts are its to change."""
    declaring = [
        path
        for path in planned
        if path.lower().startswith(CONTRACTS) or (path.endswith(SCRIPTS) and "@averri/" in source(turn, path))
    ]
    if not declaring or not turn.settings.contracts:
        return events.SILENCE
    from avvarre.contracts import snapshots, weakening
    from avvarre.contracts.promises import diffing
    from avvarre.graph import edits
    from avvarre.memory import quoting

    try:
        now = snapshots.current(turn.project, SECONDS)
        contents = {path: edits.applied(now.read(path), planned[path]) for path in declaring}
        after = now.with_files({path: content for path, content in contents.items() if content is not None})
        weaker = [each for each in weakening.changes(now, after) if each.verdict == diffing.WEAKER]
        if weaker and turn.project.repository:
            committed = weakening.changes(now.at(git.head(turn.project.repository)[1]), after)
            promised = {each.contract for each in committed if each.verdict != diffing.STRONGER}
            weaker = [each for each in weaker if each.contract in promised]
    except snapshots.OutOfTimeError:
        return events.SILENCE
    news = [each for each in weaker if turn.first_time(f"weaker:{each.id}")]
    lines = [f"{each.name}: {each.reason}" + f" It was `{each.before}`" * bool(each.before) for each in news]
    refuse = bool(news) and turn.settings.impact == "halt"
    section = quoting.Section("", tuple(redact.line(line, 300) for line in lines))
    return events.Reply(quoting.fit(_WEAKER + _REPEAT * refuse, [section], TOKENS)[0], refuse)
