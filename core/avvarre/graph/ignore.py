"""`.avvarre/ignore`, which has the syntax of `.gitignore`."""

from __future__ import annotations

import fnmatch
import functools
import re

from avvarre import files
from avvarre.project import STORE, Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    _Part = Callable[[str], object] | None  # A test for one name, or None for `**`.

_MAX_RULES = 1000
_MAX_LINE = 500  # A longer one is passed over. `fnmatch` needs quadratic time to read some.
_DEFAULT = "node_modules/\n"


def matcher(project: Project) -> Callable[[str], bool]:
    """Returns a test for whether a path is ignored."""
    source = files.peek(project.file("ignore"), within=project.boundary) if project.initialised else ""
    is_listed = from_lines([line.strip() for line in (_DEFAULT + source).split("\n")])
    return lambda path: is_installed(path) or is_listed(path)


def is_installed(path: str) -> bool:
    """Says whether a path is one of the commands, skills and shims that `install` puts in a host's folder."""
    return path.startswith(".") and "/avvarre" in path and not path.startswith(f"{STORE}/")


def from_lines(lines: list[str]) -> Callable[[str], bool]:
    """Returns a test for whether some patterns cover a path."""
    lines = [line for line in lines[:_MAX_RULES] if len(line) <= _MAX_LINE]
    rules = [_rule(line) for line in lines if line.strip("!/") and not line.startswith("#")][::-1]

    @functools.cache
    def is_ignored(path: str, is_folder: bool = False) -> bool:
        folder, _, name = path.rpartition("/")
        if folder and is_ignored(folder, True):
            return True
        for keeps, only_folders, parts in rules:
            if is_folder or not only_folders:
                anywhere = len(parts) == 2 and parts[0] is None and parts[1]
                if anywhere(name) if anywhere else _fits(parts, path.split("/")):
                    return not keeps
        return False

    return is_ignored


def _rule(line: str) -> tuple[bool, bool, list[_Part]]:
    pattern = line.removeprefix("!").replace("\\", "/")
    names = pattern.strip("/").split("/") if "/" in pattern.rstrip("/") else ["**", pattern.rstrip("/")]
    return line.startswith("!"), pattern.endswith("/"), [_part(name) for name in names]


def _part(name: str) -> _Part:
    if name == "**":
        return None
    # `fnmatch` writes patterns that cannot backtrack without bound.
    return re.compile(fnmatch.translate(name)).match if set(name) & set("*?[") else name.__eq__


def _fits(parts: list[_Part], names: list[str]) -> bool:
    reached = {0}
    for part in parts:
        if part is None:
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and part(names[at])}
        if not reached:
            return False
    return len(names) in reached
