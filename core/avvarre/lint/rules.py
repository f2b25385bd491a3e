"""Rules as the engine uses them. Their YAML is compiled once and cached, since parsing it costs more than a check."""

from __future__ import annotations

import contextlib
import functools
import importlib
import marshal
import os
import sys

from avvarre import __version__, assets, errors, files, text, userdirs
from avvarre.project import Project
from avvarre.records import Json, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SEVERITIES = ("critical", "high", "medium", "low")
ANY = "any"  # The folder of the rules for every language.
TEAM = "team"


class Rule(Record):
    """One requirement. docs/rules-writing.md describes the fields."""

    id: str
    name: str
    language: str
    severity: str
    section: str
    url: str
    message: str
    why: str
    check: str
    options: Json
    nodes: tuple[str, ...] = ()
    needs: tuple[bytes, ...] = ()
    fix: str = ""
    tests: bool = True
    aliases: tuple[str, ...] = ()
    shares: str = ""

    @property
    def function(self) -> Callable[..., Any]:
        """The check."""
        return function(self.check)

    def is_named(self, word: str) -> bool:
        """Says whether a word is this rule's id, its name, or the start of its id such as `PY-DOC`."""
        return word == "*" or word.lower() == self.name or f"{self.id}-".startswith(f"{word.upper().rstrip('-*')}-")


class Guide(Record):
    """A language's rules, and what its `language.yaml` says."""

    language: str
    title: str = ""
    guide: str = ""
    url: str = ""
    comments: tuple[str, ...] = ()
    strings: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()
    line_length: int = 0
    indent: int = 0
    quotes: str = ""
    prepare: str = ""
    broken: str = ""
    exempt: str = ""
    limits: str = ""
    rules: tuple[Rule, ...] = ()

    def prepared(self, data: bytes, path: str) -> bytes:
        """Returns the bytes to parse. They are as many as in the file, with what the grammar trips over blanked."""
        result: bytes = function(self.prepare)(data, path) if self.prepare else data
        return result


@functools.cache
def function(name: str) -> Callable[..., Any]:
    """Returns the function `module.name` under `checks/`. A bare name is one of `checks/common.py`."""
    module, _, last = name.rpartition(".")
    found: Callable[..., Any] = getattr(importlib.import_module(f"avvarre.lint.checks.{module or 'common'}"), last)
    return found


def paths_in(folder: str) -> list[str]:
    """Returns the YAML files in a folder."""
    return [os.path.join(folder, name) for name in files.names(folder) if name.lower().endswith((".yaml", ".yml"))]


@functools.cache
def guide(language: str) -> Guide:
    """Returns a language's shipped rules."""
    # TypeScript's rules build on JavaScript's.
    folders = (language, "javascript") if language == "typescript" else (language,)
    paths = [path for folder in folders for path in paths_in(assets.path("rules", folder))]
    compiled = _cached(f"{language} {assets.ROOT}", paths, lambda rulebook: rulebook.shipped(language))
    return Guide(**{**compiled, "rules": tuple(Rule(**fields) for fields in compiled["rules"])})


def paths_of_team(project: Project) -> list[str]:
    """Returns the YAML files in `.avvarre/rules/`."""
    if not project.initialised or not os.path.isdir(folder := os.path.join(project.store, "rules")):
        return []
    files.require_inside(folder, project.boundary)
    return paths_in(folder)


def of_team(project: Project) -> list[Rule]:
    """Returns the rules in `.avvarre/rules/`."""
    paths = paths_of_team(project)
    compiled = _cached(project.root, paths, lambda rulebook: rulebook.of_team(project, paths)) if paths else []
    return [Rule(**fields) for fields in compiled]


def _cached(owner: str, paths: list[str], build: Callable[[Any], Any]) -> Any:
    try:
        statuses = [os.stat(path) for path in (__file__, *paths)]
    except OSError as error:
        raise errors.UnreadableError(f"{error.filename} cannot be read: {error.strerror}.") from None
    key = f"{__version__} {sys.version_info[:2]} {paths} {[files.stamp(status) for status in statuses]}"
    place = os.path.join(userdirs.cache(), "rules", text.digest(owner))
    with contextlib.suppress(errors.UnreadableError, EOFError, ValueError, TypeError):
        stored_key, stored = marshal.loads(files.read_bytes(place, limit=10_000_000) or b"")
        if stored_key == key:
            return stored
    compiled = build(importlib.import_module("avvarre.lint.rulebook"))
    if all(map(files.is_settled, statuses)):
        with contextlib.suppress(OSError):  # Without the cache it is only slower.
            files.write(place, marshal.dumps((key, compiled)), durable=False)
    return compiled
