"""What `uninstall` could not tell from a file itself, kept in the user's data folder.

Taking our entries out usually gives the old bytes back. It does not where the user had an empty list or an empty file,
or an entry that ours replaced. A receipt holds just the lines that differ, and counts only while the rest is unchanged.
"""

import difflib
import json
import os
from collections.abc import Iterator

from avvarre import files, text, userdirs
from avvarre.install import entries, plan


def _path(*name: object) -> str:
    return os.path.join(userdirs.data(), "receipts", text.digest(repr(name), 20) + ".json")


def _state(data: bytes | None) -> str:
    return "absent" if data is None else text.digest(data, 32)


def _lines(data: bytes | None) -> list[str]:
    return [line.decode("latin-1") for line in (data or b"").splitlines(keepends=True)]


def _save(changes: plan.Plan, path: str, content: object) -> None:
    change = changes.change(path)
    change.new, change.mode = None if content is None else json.dumps(content).encode(), 0o600
    if content is not None:  # It is written before the file that it speaks of, in case we are killed in between.
        changes.changes = {os.path.realpath(path): change, **changes.changes}


def keep(changes: plan.Plan, change: plan.Change, stripped: bytes | None) -> None:
    """Plans a receipt for a file that we are about to change for the first time, if it needs one."""
    receipt = None
    if change.old is not None and stripped != change.old:
        old = _lines(change.old)
        steps = difflib.SequenceMatcher(None, _lines(stripped), old).get_opcodes()
        edits = [(start, end, old[first:last]) for kind, start, end, first, last in steps if kind != "equal"]
        receipt = {"stripped": _state(stripped), "edits": edits}
    _save(changes, _path(os.path.realpath(change.path)), receipt)


def redeem(changes: plan.Plan, change: plan.Change) -> None:
    """Puts back what a file had before, if nothing else in it has changed since."""
    path = _path(os.path.realpath(change.path))
    try:
        receipt = json.loads(files.peek(path, limit=plan.MAX_BYTES) or "{}")
    except ValueError:
        return  # The file is still right in all but its layout.
    if receipt.get("stripped") == _state(change.new):
        lines = _lines(change.new)
        for start, end, old in reversed(receipt["edits"]):
            lines[start:end] = old
        change.new = "".join(lines).encode("latin-1")
    if receipt and b"avvarre hook" not in (change.new or b""):
        _save(changes, path, None)


def set_theirs(changes: plan.Plan, entry: entries.Entry, is_theirs: bool) -> None:
    """Plans a record of whether the user had an entry before we came."""
    _save(changes, _path(*entry.place), True if is_theirs else None)


def is_theirs(entry: entries.Entry) -> bool:
    """Says whether the user had an entry before we came."""
    return os.path.exists(_path(*entry.place))


def is_one(path: str) -> bool:
    """Says whether a file is a receipt, which is no news to the user."""
    return os.path.dirname(path) == os.path.dirname(_path())


def keep_folder(changes: plan.Plan, change: plan.Change) -> None:
    """Plans a record of the user's empty folder in which a new file goes, so that it does not go with that file."""
    folder = next((folder for folder in _above(change.path) if os.path.lexists(folder)), "")
    if os.path.isdir(folder) and not files.names(folder):
        _save(changes, _path("folder", folder), True)


def redeem_folders(changes: plan.Plan) -> None:
    """Spares the folders that the user had, and drops the record of each that is about to be empty again."""
    going = {change.path for change in changes.changes.values() if change.action == "remove"}
    for folder in {folder for path in going for folder in _above(path)}:
        if os.path.exists(_path("folder", folder)):
            changes.kept.add(folder)
            if all(os.path.join(top, name) in going for top, _, names in os.walk(folder) for name in names):
                _save(changes, _path("folder", folder), None)


def _above(path: str) -> Iterator[str]:
    while path != (path := os.path.dirname(path)):
        yield path
