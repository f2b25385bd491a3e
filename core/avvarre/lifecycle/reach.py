"""Words how far a symbol reaches: who depends on it, who would feel an edit, and which tests to run."""

from __future__ import annotations

import posixpath

from avvarre import redact, text
from avvarre.graph import facts
from avvarre.graph.facts import SEPARATOR
from avvarre.lifecycle.turn import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from avvarre.graph import edges, edits

_CHARS = 130
_CHARS_IF_BREAKING = 260
_TESTS = 2


def hubs(used: Sequence[tuple[str, int]]) -> str:
    """Names a file's most used symbols. A class that is named stands for its members."""
    classes = tuple(name + SEPARATOR for name, _ in used)
    own = [(name, count) for name, count in used if not name.startswith(classes)]
    listed = ", ".join(f"`{redact.line(name, 80)}` ({text.count(count, 'file')})" for name, count in own)
    return f"avvarre: other code depends on {listed}."


def describe(turn: Turn, warning: edits.Alert, most: int) -> str:
    """Returns a line with at most so many users, or nothing if the agent has heard all that it would say."""
    path, _, name = warning.symbol.partition(SEPARATOR)
    users = [edge for edge in warning.users if warning.breaks or not facts.is_test_path(edge.file)]
    if not warning.breaks:  # Examples and benchmarks matter less than the code next door.
        users.sort(key=lambda edge: -len(posixpath.commonpath((path, edge.file))))
    while most > 1 and len(_places(users[:most])) > (_CHARS_IF_BREAKING if warning.breaks else _CHARS):
        most -= 1
    places = _places(users[:most]) + f" (+{len(users) - most} more)" * (len(users) > most)
    tests = _tests(turn, warning)
    if not users:
        return tests and redact.line(f"`{name}` is used by tests: {tests}.", 480)
    lead = f"`{name}`: the edit {warning.breaks}. It is" if warning.breaks else f"`{name}` is"
    # Tests often reach code in ways that the graph cannot see, so having found none is not worth saying.
    return redact.line(f"{lead} used by {places}." + f" Tests: {tests}." * bool(tests), 480)


def _places(users: Sequence[edges.Edge]) -> str:
    """Lists uses, naming a file once for those that follow each other in it."""
    return ", ".join(
        edge.file * (not at or edge.file != users[at - 1].file)
        + f":{edge.line}"
        + f" {facts.short(edge.source)}" * (SEPARATOR in edge.source)
        for at, edge in enumerate(users)
    )


def _tests(turn: Turn, warning: edits.Alert) -> str:
    """Lists the nearest test files, unless the agent has been told to run just those."""
    paths = list(dict.fromkeys(test.partition(SEPARATOR)[0] for test in warning.tests))
    most = _TESTS if len("".join(paths[:_TESTS])) <= _CHARS else 1
    news = [path for path in paths[:most] if turn.first_time(f"test:{path}")]
    return text.listing(paths, most) if news or warning.breaks else ""
