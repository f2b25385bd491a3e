"""Finding the project, and the places where its data lives."""

from __future__ import annotations

import contextlib
import os

from avvarre import errors, files, git, text, userdirs
from avvarre.records import Record

STORE = ".avvarre"
_GENERATED = ("node_modules", "__pycache__", "venv", "target", "build", "dist")


class Project(Record):
    """A folder that has, or could have, a `.avvarre/`. Outside any project `root` is empty."""

    root: str = ""
    repository: git.Repository | None = None

    @property
    def store(self) -> str:
        """The `.avvarre/` folder, which may not exist yet."""
        self.require_root()
        return os.path.join(self.root, STORE)

    @property
    def initialised(self) -> bool:
        """Whether the project has a `.avvarre/` of its own."""
        return bool(self.root) and os.path.isdir(self.store) and files.inside(self.store, self.boundary)

    @property
    def boundary(self) -> str:
        """The folder that links in the project may not lead out of."""
        return self.repository.root if self.repository else self.root

    @property
    def prefix(self) -> str:
        """The project's path in its repository with a closing slash, or nothing at the top."""
        return "" if self.root == self.boundary else relative(self.root, self.boundary) + "/"

    @property
    def personal(self) -> str:
        """This user's folder for this project, shared by all of the repository's worktrees."""
        if not self.root:
            return os.path.join(userdirs.data(), "projects", "none")
        origin = self.repository.common if self.repository else self.root
        name = os.path.basename(origin.removesuffix(os.sep + ".git"))
        key = text.digest(f"{os.path.normcase(origin)}\0{self.prefix}")
        return os.path.join(userdirs.data(), "projects", f"{text.slug(name, 24) or 'project'}-{key}")

    @property
    def without_notes(self) -> tuple[str, str]:
        """The last arguments for a git command that need not look at each of thousands of notes."""
        return "--", f":(exclude,literal){self.prefix}{STORE}/memory"

    def require_root(self) -> None:
        """Refuses to go on outside any project."""
        if not self.root:
            raise errors.UserError("The home folder is not a project. Change to a project's folder.")

    def require_store(self) -> None:
        """Refuses to go on in a project that has no `.avvarre/`."""
        if self.store and not self.initialised:
            raise errors.UserError("This project has no .avvarre/ yet. Run `avvarre init`.")

    def lock_path(self, name: str) -> str:
        """Returns the file that guards one kind of write."""
        with contextlib.suppress(OSError):  # A lock does without a folder that cannot be made.
            userdirs.make_private(self.personal)
        return os.path.join(self.personal, "locks", name)

    def file(self, name: str) -> str:
        """Returns the path of a file at the top of the store, in whichever letter case it has."""
        return files.find(self.store, name)

    def read(self, name: str) -> files.Document | None:
        """Reads a file at the top of the store, unless a link leads out of the repository."""
        return files.read(self.file(name), within=self.boundary) if self.initialised else None

    def locate(self, path: str, start: str = "") -> str | None:
        """Returns the stored form of a path, or None for a path outside the project."""
        if not self.root or "\0" in path:
            return None
        real = os.path.realpath(os.path.join(start or self.root, path))
        if not files.inside(real, self.root):
            return None
        folder = os.path.dirname(real)
        while len(folder) > len(self.root):
            if os.path.lexists(os.path.join(folder, ".git")):
                return None  # A submodule or a worktree is a project of its own.
            folder = os.path.dirname(folder)
        return relative(real, self.root)

    def paths(self, most_without_git: int = 50_000) -> list[str]:
        """Returns the files that git does not ignore, but for notes. Without git, no hidden or generated ones."""
        arguments = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate")
        listed = git.Call(self.repository, *arguments, *self.without_notes).entries() if self.repository else []
        if listed:
            prefix = self.prefix
            return [path[len(prefix) :] for path in listed if path.startswith(prefix)]
        for folder, folders, names in os.walk(self.root):
            folders[:] = [name for name in folders if name[0] != "." and name not in _GENERATED]
            listed += [relative(os.path.join(folder, name), self.root) for name in names]
            if len(listed) > most_without_git:
                break
        return listed

    def show(self, path: str) -> str:
        """Shortens paths in the project, wherever in the text they are."""
        return path.replace(self.root + os.sep, "").replace(os.sep, "/") if self.root else path


def relative(path: str, root: str) -> str:
    """Returns a path under a folder in its stored form: relative, with forward slashes."""
    return path[len(root) :].lstrip(os.sep).replace(os.sep, "/")


def find(start: str = "") -> Project:
    """Returns the nearest folder with a `.avvarre/` up to the git root, else that root, else `start`."""
    try:
        start = os.path.realpath(start or os.getcwd())
    except FileNotFoundError:
        raise errors.UserError("The working folder has been deleted. Change to another.") from None
    home = userdirs.home()
    nearest, folder = "", start
    while folder not in (home, os.path.dirname(folder)):
        if not nearest and os.path.isdir(os.path.join(folder, STORE)):
            nearest = folder
        if repository := git.at(folder):
            return Project(nearest or folder, repository)
        folder = os.path.dirname(folder)
    return Project(nearest or ("" if start == folder else start))


def current(named: str | None = None) -> Project:
    """Returns the project that the user named, else `AVVARRE_WORKSPACE`'s, else the working folder's."""
    named = named or os.environ.get("AVVARRE_WORKSPACE")
    if named and not os.path.isdir(os.path.expanduser(named)):
        raise errors.UserError(f"The project folder {named} does not exist.")
    return find(os.path.expanduser(named or ""))


def at(folder: str) -> Project:
    """Returns exactly this folder as a project, even where a parent has a `.avvarre/`."""
    around = current(folder)
    return Project(os.path.realpath(os.path.expanduser(folder)), around.repository) if around.root else around


def real_path(target: str) -> str:
    """Follows the links in a path that the user named, unless one of a project's own leads out of that project."""
    step = os.path.join(os.getcwd(), target)
    while step != (folder := os.path.dirname(step)):
        holder = find(folder) if os.path.islink(step) else Project()
        if (holder.repository or holder.initialised) and not files.inside(step, holder.boundary):
            raise errors.UserError(f"{target} links outside the project. To go there, name the real path.")
        step = folder
    return os.path.realpath(target)
