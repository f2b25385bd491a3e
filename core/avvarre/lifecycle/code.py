"""What the hooks say about code: after a read, before an edit, and after one."""

from __future__ import annotations

from avvarre import events, text
from avvarre.graph import facts, store, sync, targets
from avvarre.graph.facts import SEPARATOR
from avvarre.lifecycle import reach
from avvarre.lifecycle.turn import Turn
from avvarre.memory import anchors, notes, quoting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from avvarre.graph import changes, edits

NOTE_TOKENS = 300
WARNING_TOKENS = 250
_SECONDS = 0.3
# Before refusing an edit it is worth waiting a little longer for the whole picture.
_SECONDS_IF_BREAKING = 1.5
_REFUSED = "avvarre paused this edit, once. Check what follows; if the edit is still right, repeat it and it will pass."
_OUTDATED = "avvarre: when you finish, call avvarre_memory_confirm for each of these that still holds, or supersede it."
_PARTIAL = "The index is still being built, so there may be more."


def _finish_later(graph: store.Graph) -> None:
    if not graph.complete:
        from avvarre import background

        background.catch_up(graph.project)


def _notes_in(turn: Turn, path: str, names: Sequence[str] = ()) -> list[anchors.Anchored]:
    return turn.with_notes(lambda opened: anchors.in_files(opened, [path], names))


def after_read(turn: Turn, path: str) -> str:
    """Returns the notes anchored in a file, and its symbols that most other code depends on."""

    def look(graph: store.Graph) -> tuple[list[str], list[tuple[str, int]]]:
        sync.only(graph, [path], seconds=_SECONDS)
        _finish_later(graph)
        return targets.symbols_in(graph, path), targets.most_used(graph, path, 3)

    names, hubs = store.use(turn.project, look) if sync.reads(path) else ([], [])
    told = turn.tell("avvarre: saved notes about this file.", _notes_in(turn, path, names), NOTE_TOKENS)
    if not hubs or turn.settings.impact == "off" or not turn.first_time(f"hubs:{path}"):
        return told
    return f"{told}\n{reach.hubs(hubs)}".lstrip()


def before_edit(turn: Turn, path: str, planned: Sequence[events.Edit]) -> events.Reply:
    """Warns of an edit's reach. One that breaks other files, or ignores a regression note, is refused once."""
    from avvarre.graph import edits

    def look(graph: store.Graph) -> tuple[changes.Revision | None, list[edits.Alert], bool]:
        revision = edits.planned(graph, path, planned)
        if revision is None or not (revision.changes or revision.lost):
            return revision, [], True
        alerts = _current_alerts(graph, revision)
        _finish_later(graph)
        return revision, alerts, graph.complete

    revision, warnings, complete = store.use(turn.project, look)
    touched = revision.changes if revision else None
    symbols = [facts.qualify(path, change.name) for change in touched or () if change.name]
    found = [
        each
        for each in (_notes_in(turn, path, symbols) if touched != () else ())
        if touched is None or each.covers(symbols) or any(state.now == path for state in each.states)
    ]
    unheard = [each for each in found if not turn.has_heard(each.note)]
    guards = [each for each in unheard if each.note.kind == "regression" and _is_meant(each.note)]
    if revision:
        # Code is compared closely only where that could spare the agent a message.
        mild = [w.symbol for w in warnings if not (w.breaks or turn.has_been_told(f"warned:{w.symbol}"))]
        felt = _felt(revision, symbols if guards else mild)
        warnings = [w for w in warnings if w.breaks or w.symbol in felt]
        if all(change.name for change in revision.changes):
            guards = [e for e in guards if felt and (e.covers(felt) or any(state.now == path for state in e.states))]
    # Each is recorded whether or not it fits the message, so that the retry always passes.
    regressions = [each for each in guards if turn.first_time(f"halted:{each.note.id}")]
    # A patch that also changes every file that it would break has most likely seen to them.
    patched = {turn.project.locate(edit.path, turn.event.directory) for edit in turn.event.edits}
    unseen = [w for w in warnings if w.breaks and not (w.users and patched >= {edge.file for edge in w.users})]
    breaking = [w for w in unseen if turn.first_time(f"broke:{w.symbol}:{w.breaks}:{w.is_sure}")]
    news = [w for w in warnings if turn.first_time(f"warned:{w.symbol}") or w in breaking]
    is_dangerous = turn.settings.impact == "halt" and (bool(regressions) or any(w.is_sure for w in breaking))
    # The retry passes even if the index has learned more in the meantime.
    refuse = is_dangerous and turn.first_time(f"refused:{text.digest(repr((path, [(e.old, e.new) for e in planned])))}")

    lines = list(filter(None, (reach.describe(turn, warning, 5 if len(news) == 1 else 2) for warning in news[:3])))
    is_partial = bool(lines) and not complete and (turn.first_time("partial") or bool(breaking))
    sections = [quoting.Section("", (*lines, *[_PARTIAL] * is_partial), 420, len(news[3:]))]
    lead = _REFUSED if refuse else "avvarre: what this edit touches."
    return events.Reply(turn.tell(lead, unheard, WARNING_TOKENS, sections), refuse)


def _current_alerts(graph: store.Graph, revision: changes.Revision) -> list[edits.Alert]:
    from avvarre.graph import edits

    if revision.may_break:
        sync.everything(graph, seconds=_SECONDS_IF_BREAKING, thorough=False)
        return edits.alerts(graph, revision)
    sync.only(graph, [revision.path], seconds=_SECONDS)
    alerts = edits.alerts(graph, revision)
    # A shell command may have deleted or rewritten the files that are about to be named.
    named = {edge.file for alert in alerts for edge in alert.users}
    named.update(test.partition(SEPARATOR)[0] for alert in alerts for test in alert.tests)
    written = graph.connection.total_changes
    if named and graph.complete:
        sync.only(graph, sorted(named), seconds=_SECONDS)
    return alerts if written == graph.connection.total_changes else edits.alerts(graph, revision)


def _felt(revision: changes.Revision, names: Sequence[str]) -> list[str]:
    """Returns those of some touched symbols that may now do something else."""
    if not names:
        return []
    from avvarre.graph import inert

    same = inert.among(revision, [name.partition(SEPARATOR)[2] for name in names])
    return [name for name in names if name.partition(SEPARATOR)[2] not in same]


def _is_meant(note: notes.Note) -> bool:
    """Says whether somebody meant a note, or `analyze` only guessed that it may matter."""
    return note.author != notes.MINER and not note.author.endswith(notes.BY_A_MODEL)


def after_edit(turn: Turn, path: str) -> str:
    """Indexes the file again, and returns the notes that the edit may have outdated."""

    def look(graph: store.Graph) -> list[str]:
        sync.only(graph, [path], seconds=_SECONDS)
        _finish_later(graph)
        return targets.symbols_in(graph, path)

    names = store.use(turn.project, look) if sync.reads(path) else []
    # Checking a note on the whole of a large file can take a second, so one known to be outdated is left alone.
    known = {key.removeprefix("stale:") for key in turn.session.said.get(turn.event.agent, ()) if key[:6] == "stale:"}
    outdated = [
        each
        for each in turn.with_notes(lambda opened: anchors.in_files(opened, [path], names, known))
        if any(s.freshness != anchors.FRESH and s.now.partition(SEPARATOR)[0] == path for s in each.states)
        and turn.first_time(f"stale:{each.note.id}")
    ]
    lines = tuple(quoting.note_line(each) for each in outdated)
    return quoting.fit(_OUTDATED, [quoting.Section("", lines)], 200)[0]
