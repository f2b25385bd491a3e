"""A project's files as they are, as they were at a revision, or as an edit would leave them."""

from __future__ import annotations

import functools
import os
import re
import time
from collections.abc import Callable, Iterable, Mapping

from avvarre import errors, files, git, text
from avvarre.contracts import declared
from avvarre.graph import facts, ignore, layout
from avvarre.project import STORE, Project
from avvarre.syntax import grammars

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node, Tree

SCRIPTS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
SETTINGS = (".env.example", ".env.sample", ".env.template")  # Never `.env` itself, which holds secrets.
CONTRACTS = f"{STORE}/{declared.FOLDER}/"
_Reader = Callable[[], bytes | None]


class OutOfTimeError(Exception):
    """A hook's share of time is used up."""


class Snapshot:
    """Files by their stored paths. Text is UTF-8 with plain line feeds, however it was saved."""

    def __init__(
        self, project: Project, paths: Iterable[str], replaced: Mapping[str, _Reader], base: Snapshot | None = None
    ) -> None:
        self.project = project
        self.paths = sorted(paths)
        self.skipped: dict[str, str] = {}  # The files that were asked for and could not be used, and why.
        self.deadline: float = base.deadline if base else float("inf")
        self._known, self._replaced, self._base = frozenset(self.paths), replaced, base
        self._texts: dict[str, bytes] = {}
        self._sources: dict[tuple[str, ...], list[str]] = {}
        self._trees: dict[tuple[str, bytes], Tree] = base._trees if base else {}

    def keep_time(self) -> None:
        """Raises `OutOfTimeError` after the deadline. Every loop that follows code calls it."""
        if time.monotonic() > self.deadline:
            raise OutOfTimeError

    def read(self, path: str) -> bytes:
        """Returns a file's text, which is empty if there is no such file or it cannot be used."""
        self.keep_time()
        if path not in self._texts:
            self._texts[path] = self._load(path) if path in self._known else b""
        return self._texts[path]

    def _load(self, path: str) -> bytes:
        try:
            if path in self._replaced:
                return grammars.normalise(self._replaced[path]() or b"")
            if self._base is None:
                return grammars.read(self.project.root, path)
        except grammars.SkippedError as error:
            self.skipped[path] = str(error)
            return b""
        content = self._base.read(path)
        self.skipped |= {path: self._base.skipped[path]} if path in self._base.skipped else {}
        return content

    def tree(self, path: str, grammar: str = "") -> Node | None:
        """Returns the root of a file's syntax tree. It is parsed once, even for several snapshots."""
        whole = self.whole_tree(path, grammar)
        return whole.root_node if whole else None

    def whole_tree(self, path: str, grammar: str = "") -> Tree | None:
        """Like `tree`, for what needs more than the root."""
        source, grammar = self.read(path), grammar or grammars.for_path(path)
        if not source or not grammar:
            return None
        if (path, source) not in self._trees:
            try:
                self._trees[path, source] = grammars.parse(grammar, source)
            except grammars.SkippedError as error:
                self.skipped[path] = str(error)
                return None
        return self._trees[path, source]

    def mentioning(self, suffixes: tuple[str, ...], *words: bytes) -> list[str]:
        """Returns the files of some kinds, but for tests and built files, whose text holds any of some words."""
        if suffixes not in self._sources:
            paths = (path for path in self.paths if path.lower().endswith(suffixes))
            self._sources[suffixes] = [path for path in paths if not (facts.is_test_path(path) or self._is_built(path))]
        return [path for path in self._sources[suffixes] if any(map(self.read(path).__contains__, words))]

    def _is_built(self, path: str) -> bool:
        """Says whether a file is a compiler's output or an editor's copy, which many projects commit."""
        if re.search(r"(?:^|/)\.(?:history|next|output|vercel|wrangler|serverless|worktrees)/", path):
            return True
        found = re.search(r"(?:^|/)(?:(dist|build|out)/.*\.(?:[cm]?js|d\.ts)$|generated/(?:prisma|client)/)", path)
        if found and found[1]:
            manifests = ("tsconfig.json", *["package.json"] * (found[1] == "dist"))
            return any(path[: found.start(1)] + name in self._known for name in manifests)
        # A bundler names each of its sources in a comment.
        is_script = not found and path.endswith((".js", ".mjs", ".cjs"))
        return bool(found) or (is_script and len(re.findall(rb"\n// src/[\w./-]+\.ts\n", self.read(path))) > 1)

    @functools.cached_property
    def layout(self) -> layout.Layout:
        """What the graph's languages look imports up in."""
        return _Layout(self)

    @property
    def parsed(self) -> set[str]:
        """The files that have been parsed, in any of these snapshots."""
        return {path for path, _ in self._trees}

    def differences(self, other: Snapshot) -> list[str]:
        """Returns the files that may differ in another snapshot of the same work tree."""
        return sorted((self._known ^ other._known) | set(self._replaced) | set(other._replaced))

    def with_files(self, contents: Mapping[str, bytes | None]) -> Snapshot:
        """Returns the same files with some replaced, added, or for None removed."""
        paths = (self._known | set(contents)) - {path for path, content in contents.items() if content is None}
        return Snapshot(self.project, paths, {path: functools.partial(contents.get, path) for path in contents}, self)

    def at(self, commit: str) -> Snapshot:
        """Returns the files of a commit, given by its id, or for `:` those that are staged. With none, no files."""
        project, repository = self.project, self.project.repository
        if repository is None:
            raise errors.UserError("Comparing revisions needs a git repository.")
        if not commit:
            return Snapshot(project, (), {}, self)
        listing = ("ls-files", "-z") if commit == ":" else ("ls-tree", "-r", "-z", "--name-only", commit)
        options = ("--name-only", "-z", "--no-renames", *[commit] * (commit != ":"))
        calls = [git.Call(repository, *each, callers_index=True) for each in (listing, ("diff", *options, "--"))]
        paths, differing = (_stored(project, call.entries()) for call in calls)

        def blob(path: str) -> bytes | None:
            name = f"{':0' if commit == ':' else commit}:{project.prefix}{path}"
            return git.Call(repository, "cat-file", "blob", name, callers_index=True).result()

        wanted = set(filter(_is_wanted(project), paths))
        from_git = (wanted & set(differing)) | (wanted - self._known) | (wanted & set(self._replaced))
        return Snapshot(project, wanted, {path: functools.partial(blob, path) for path in from_git}, self)


class _Layout(layout.Layout):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot.project.root, snapshot.paths)
        self._snapshot = snapshot

    def read(self, path: str) -> str:
        return self._snapshot.read(path).decode()


def _stored(project: Project, listed: list[str]) -> list[str]:
    return [path.removeprefix(project.prefix) for path in listed if path.startswith(project.prefix)]


def is_relevant(path: str) -> bool:
    """Says whether a file is of a kind that can say something about a backend."""
    if path.startswith(STORE + "/"):
        return path.lower().startswith(CONTRACTS) and path.lower().endswith((".yaml", ".yml"))
    return path.lower().endswith((*SCRIPTS, ".py", ".prisma", *SETTINGS)) or layout.is_manifest(path)


def _is_wanted(project: Project) -> Callable[[str], bool]:
    is_listed = ignore.matcher(project)

    def is_ignored(path: str) -> bool:  # Ignoring a contract would remove it unseen.
        return not path.lower().startswith(CONTRACTS) and is_listed(path)

    return lambda path: is_relevant(path) and path == text.well_formed(path) and not is_ignored(path)


def current(project: Project, seconds: float = float("inf")) -> Snapshot:
    """Returns the work tree. After so many seconds, reading or following any more of it raises `OutOfTimeError`."""
    project.require_root()
    deadline, listed = time.monotonic() + seconds, set(project.paths())
    top = os.path.join(project.root, CONTRACTS)  # Without git, no hidden folder is listed.
    for folder, _, names in os.walk(top) if files.inside(top, project.boundary) else ():
        listed.update(os.path.relpath(os.path.join(folder, n), project.root).replace(os.sep, "/") for n in names)
    paths = [path for path in filter(_is_wanted(project), listed) if os.path.lexists(f"{project.root}/{path}")]
    snapshot = Snapshot(project, paths, {})
    snapshot.deadline = deadline
    return snapshot
