"""Asking git. Nothing here writes to a repository or runs a program that the repository names."""

from __future__ import annotations

import contextlib
import os
import sys

from avvarre import errors, files
from avvarre.records import Record

_SAFE = ("--no-optional-locks", "--no-pager")
# Even `git diff` may refresh the index, which runs a hook.
_SETTINGS = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "log.showSignature=false", "core.quotePath=false")
# Git looks into a submodule with a second git, which would obey that submodule's config.
_SUBMODULES = "--ignore-submodules=dirty"
_DIFFING = ("--no-ext-diff", "--no-textconv", "--submodule=short", _SUBMODULES)
_OPTIONS = {"diff": _DIFFING, "log": _DIFFING, "show": _DIFFING, "blame": ("--no-textconv",), "status": (_SUBMODULES,)}
# Sections of a config that name a program, or lead to other files that may.
_NAMING = (b"[filter", b"[hook", b"[include", b"worktreeconfig", b"[lfs")
# Git leaks these into its own hooks, where they would point us at the wrong index or tree.
_LEAKED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_OBJECT_DIRECTORY")
_running: set[int] = set()
# `git diff` locks the index to refresh it, which can make the agent's own `git add` fail. The hook runner turns that
# off, and then a diff of names also lists files that were only touched.
may_refresh_index = True


class Repository(Record):
    """Where a checkout is. Linked worktrees differ in `root` and `folder`, and share `common`."""

    root: str
    folder: str
    common: str


def _read(path: str, limit: int = files.MAX_BYTES) -> str:
    """Returns one of git's own files, whose text names other files and so need not be in any encoding."""
    try:
        return os.fsdecode(files.read_bytes(path, limit=limit) or b"").replace("\r\n", "\n")
    except (errors.UnreadableError, ValueError):
        return ""


def at(root: str) -> Repository | None:
    """Returns the repository whose work tree starts at exactly this folder."""
    folder = os.path.join(root, ".git")
    if os.path.isfile(folder):
        folder = os.path.join(root, _read(folder).removeprefix("gitdir:").strip())
    if not os.path.isfile(os.path.join(folder, "HEAD")):
        return None
    common = os.path.join(folder, _read(os.path.join(folder, "commondir")).strip())
    return Repository(root, os.path.realpath(folder), os.path.realpath(common))


def head(repository: Repository) -> tuple[str, str]:
    """Returns the branch and the commit. Each is empty when there is none."""
    line = _read(os.path.join(repository.folder, "HEAD")).strip()
    if not line.startswith("ref: "):
        return "", line if is_commit_id(line) else ""
    reference = line[5:]
    if reference == "refs/heads/.invalid":  # The reftable format keeps references in binary files.
        branch = run(repository, "symbolic-ref", "--quiet", "--short", "HEAD")
        return branch.strip(), run(repository, "rev-parse", "--quiet", "--verify", "HEAD").strip()
    commit = _read(os.path.join(repository.common, reference)).strip()
    if not commit:
        packed = _read(os.path.join(repository.common, "packed-refs"), limit=100_000_000)
        before, found, _ = packed.partition(f" {reference}\n")
        commit = before.rpartition("\n")[2] if found else ""
    return reference.removeprefix("refs/heads/"), commit if is_commit_id(commit) else ""


def is_commit_id(value: str) -> bool:
    """Says whether text is a hexadecimal id, and so cannot be taken for an option."""
    return 7 <= len(value) <= 64 and not value.strip("0123456789abcdef")


class Call:
    """A git command that runs while the caller does other work."""

    def __init__(self, repository: Repository, *arguments: str, callers_index: bool = False) -> None:
        verb, *rest = arguments
        settings = [part for setting in _SETTINGS for part in ("-c", setting)]
        # Unlike `-c`, this takes a name that holds `=`.
        settings += [
            f"--config-env={name}=EMPTY_SETTING" for name in (_programs(repository) if verb != "config" else ())
        ]
        place = ("-C", repository.root, "--work-tree=.")
        self._command = ["git", *place, *_SAFE, *settings, verb, *_OPTIONS.get(verb, ()), *rest]
        self._environment = {name: value for name, value in os.environ.items() if name not in _LEAKED}
        self._environment.update(
            GIT_NO_LAZY_FETCH="1", GIT_ALLOW_PROTOCOL="", GIT_TERMINAL_PROMPT="0", EMPTY_SETTING=""
        )
        if callers_index and (index := os.environ.get("GIT_INDEX_FILE")):
            self._environment["GIT_INDEX_FILE"] = os.path.join(repository.root, index)
        self._pid = 0
        if not may_refresh_index:
            self._command[1:1] = ("-c", "diff.autoRefreshIndex=false")
        if sys.platform != "win32":
            self._spawn()

    def _spawn(self) -> None:
        # Importing `subprocess` would cost a hook 10 ms.
        self._pipe, writer = os.pipe()
        actions = [
            (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_DUP2, writer, 1),
            (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
        ]
        try:
            self._pid = os.posix_spawnp("git", self._command, self._environment, file_actions=actions)
            _running.add(self._pid)
        except OSError:
            os.close(self._pipe)
        finally:
            os.close(writer)

    def result(self) -> bytes | None:
        """Waits for the output, once. None means that git failed or is not installed."""
        if sys.platform == "win32":
            return _run_on_windows(self._command, self._environment)
        if not self._pid:
            return None
        with open(self._pipe, "rb") as pipe:
            output = pipe.read()
        code = os.waitpid(self._pid, 0)[1]
        _running.discard(self._pid)
        return output if code == 0 else None

    def text(self) -> str:
        """Waits for the output as text, which is empty when git failed."""
        return os.fsdecode(self.result() or b"")

    def entries(self) -> list[str]:
        """Waits for output that was asked for with `-z`."""
        return [entry for entry in self.text().split("\0") if entry]


def _run_on_windows(command: list[str], environment: dict[str, str]) -> bytes | None:
    import subprocess

    # Windows would otherwise prefer a git.exe in the current folder, which is the repository.
    os.environ["NoDefaultCurrentDirectoryInExePath"] = "1"  # noqa: SIM112
    try:
        done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None


def _programs(repository: Repository) -> list[str]:
    """Returns the settings to empty, so that no filter or hook that the repository's own config defines is run."""
    try:
        written = (files.read_bytes(os.path.join(repository.common, "config")) or b"").lower()
        if not any(map(written.__contains__, _NAMING)):
            return []
    except errors.UnreadableError:
        pass  # Git may still read it.
    # Only git knows every way to spell a section, and which files are included.
    listed = Call(repository, "config", "-z", "--show-scope", "--name-only", "--list").entries()
    own = [name for scope, name in zip(listed[::2], listed[1::2], strict=False) if scope in ("local", "worktree")]
    sections = {name.rpartition(".")[0] for name in own}
    sections |= {"filter.lfs" for name in own if name.startswith("lfs.extension.")}  # The user's Git LFS runs these.
    keys = {"filter": ("clean", "smudge", "process", "required"), "hook": ("event",)}
    return [f"{name}.{key}" for name in sorted(sections) if "." in name for key in keys.get(name.partition(".")[0], ())]


def run(repository: Repository, *arguments: str) -> str:
    """Returns a git command's output, which is empty when it failed."""
    return Call(repository, *arguments).text()


def require(repository: Repository) -> None:
    """Refuses to go on where git cannot answer, since its silence would read as "nothing there"."""
    if Call(repository, "rev-parse", "--git-dir").result() is not None:
        return
    import shutil

    if not shutil.which("git"):
        raise errors.UserError("git is not on the PATH. Install it.")
    raise errors.UserError(f"git refuses to work in {repository.root}. `git status` says why.")


def is_ignored(repository: Repository, path: str) -> bool:
    """Says whether an ignore rule covers a path, which need not exist."""
    return Call(repository, "check-ignore", "--quiet", "--", path).result() is not None


def stop_all() -> None:
    """Ends the git processes that this process started and has not waited for."""
    for pid in list(_running):
        with contextlib.suppress(OSError):
            os.kill(pid, 15)  # SIGTERM lets git remove its lock files.


def author(repository: Repository | None) -> str:
    """Returns the name that git would sign a commit with, else the login name."""
    name = os.environ.get("GIT_AUTHOR_NAME") or (run(repository, "config", "user.name") if repository else "")
    return name.strip() or os.environ.get("USER") or os.environ.get("USERNAME") or "unknown"
