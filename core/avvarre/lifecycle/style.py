"""After an edit: the style faults that it introduced, if they matter."""

from __future__ import annotations

import contextlib

from avvarre import errors, events, redact, text
from avvarre.graph import ignore
from avvarre.lifecycle.turn import Turn
from avvarre.lint import languages
from avvarre.project import STORE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

TOKENS = 200
_SEVERITIES = ("critical", "high", "medium")
_MAX_BYTES = 300_000
_LEAD = "avvarre: this edit introduced style faults. Mend them, unless the code around does the same on purpose."
_BROKEN_LEAD = "avvarre: this edit leaves a syntax error, unless your next edit completes it."


def after_edit(turn: Turn, edited: dict[str, list[events.Edit]]) -> str:
    """Returns the new findings in some files, worst first, each once in a session."""
    if not turn.settings.lint_edits:
        return ""
    found = []
    # A broken rule file is for `check` and `doctor` to report, and must not cost the agent its notes.
    with contextlib.suppress(errors.UserError):
        is_ignored = ignore.matcher(turn.project)
        for path, edits in edited.items():
            if languages.may_be_audited(path) and not is_ignored(path) and not path.startswith(f"{STORE}/"):
                found += _introduced(turn, path, edits)
    lines = {line: key for _, line, key in sorted(found) if not turn.has_been_told(key)}
    if not lines:
        return ""
    from avvarre.lint import engine
    from avvarre.memory import quoting

    for key in lines.values():
        turn.first_time(key)
    lead = _BROKEN_LEAD if all(f" {engine.BROKEN} " in line for line in lines) else _LEAD
    return quoting.fit(lead, [quoting.Section("", tuple(lines))], TOKENS)[0]


def _introduced(turn: Turn, path: str, edits: Sequence[events.Edit]) -> list[tuple[tuple[int, int], str, str]]:
    """Returns for each finding its rank, its line for the agent, and the key under which it counts as said."""
    from avvarre.lint import engine, settings
    from avvarre.syntax import grammars

    chosen = settings.Settings(turn.project, _SEVERITIES)
    try:
        data = grammars.read(turn.project.root, path)
        after = engine.audit(chosen, path, data) if len(data) <= _MAX_BYTES else None
        if not (after and after.findings):
            return []
        from avvarre.lifecycle import undoing
        from avvarre.lint import novelty

        changes = [pair for edit in edits for pair in undoing.replacements(edit)]
        old, is_exact = undoing.undone(data, changes), True
        if old is None:
            # A moved file is new to git, but what it brings along is not.
            is_moved = any(edit.moved for edit in edits)
            old, is_exact = (
                undoing.in_git(turn.project, path),
                not is_moved and any(before is None for before, _ in changes),
            )
    except grammars.SkippedError:
        return []
    try:
        earlier = engine.audit(chosen, path, old) if old else None
        new = novelty.introduced(earlier, after)
    except grammars.SkippedError:  # A header may only now show its language.
        earlier, new, is_exact = None, list(after.findings), False
    if earlier and any(each.rule.id == engine.BROKEN for each in earlier.findings):
        new = [each for each in new if each.rule.id != engine.BROKEN]  # The first error moves as the edits go on.
    if any(each.rule.severity == "medium" for each in new):
        from avvarre.lifecycle import prevailing

        usual = prevailing.among(turn, chosen, path, earlier.findings if earlier else (), new)
        new = [each for each in new if each.rule.id not in usual]
    written = {line.strip() for _, after_text in changes for line in after_text.split("\n") if line.strip()}
    found = []
    for each in new:
        source = after.source.lines[each.line - 1].strip()
        # Git's version may be older than the user's own changes, which are not the agent's to mend.
        if is_exact or each.rule.id == engine.BROKEN or any(part in source for part in written):
            line = redact.line(f"{path}:{each.line} {each.rule.id} {each.message}", 240)
            key = f"style:{text.digest(f'{path} {each.rule.id} {source} {each.line if len(source) < 20 else 0}')}"
            found.append(((_SEVERITIES.index(each.rule.severity), each.line), line, key))
    return found
