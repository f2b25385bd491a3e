"""Paths: which ones middleware runs for, and the parts that settings give them."""

from __future__ import annotations

import fnmatch
import re

from avvarre.contracts.snapshots import SETTINGS, Snapshot
from avvarre.contracts.web.values import HOLE


def is_part(name: str) -> bool:
    """Says whether a setting's name suggests that it is part of a path."""
    return name.isupper() and bool(re.fullmatch(r"\w*(?:PREFIX|PATH|BASE|VERSION|URL|ROOT|ROUTE)\w*", name))


def example(snapshot: Snapshot, file: str, name: str) -> str:
    """Returns the value that the nearest `.env.example` gives a variable that is part of a path, or nothing."""
    folders = file.split("/")[:-1]
    for length in range(len(folders), -1, -1):
        for settings in SETTINGS:
            text = snapshot.read("/".join([*folders[:length], settings])).decode(errors="replace")
            if found := re.search(rf"""(?m)^(?:export )?{name} *= *['"]?([\w/.-]{{1,40}})['"]? *(?:#.*)?$""", text):
                return found[1]
    return ""


def covers(pattern: str, path: str, *, as_prefix: bool = False) -> bool | None:
    """Says whether a pattern matches every request that a route's path does, or None if that cannot be told."""
    wanted, parts = ([part for part in each.split("/") if part] for each in (pattern, path))
    for index, part in enumerate(wanted):
        is_last = index == len(wanted) - 1
        if is_last and (part.startswith(("*", "{*")) or part == "(.*)"):
            return True
        own = parts[index] if index < len(parts) else None
        if own == part:
            continue
        if HOLE in part or (own and HOLE in own):
            return None
        if own is None:
            return is_last and part.endswith("?")
        if is_last and part.endswith("*"):
            return fnmatch.fnmatchcase(own, part)
        if not part.startswith(":") and part != "*":
            return False
    return as_prefix or len(wanted) == len(parts)
