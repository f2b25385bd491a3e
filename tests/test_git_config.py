"""A repository's git config, which an archive can bring, cannot make our calls of git run a program."""

import os

import pytest

from avvarre import git
from avvarre import project as projects

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
FILTER = '[filter "x"]\nclean = TRAP\nsmudge = TRAP\nrequired = true\n'
# Files under .git/, in which TRAP stands for a program that leaves a mark.
GIT_TRAPS = {
    "filter": {"config": FILTER},
    "filter after another section": {"config": '[a] [filter "x"] clean = TRAP\n'},
    "filter in the old spelling": {"config": "[FILTER.X]\nclean = TRAP\n"},
    "filter with an odd name": {"config": '[filter "a=b]."]\nclean = TRAP\n', "info/attributes": "* filter=a=b].\n"},
    "filter in an included file": {"config": "[include]\npath = more\n", "more": FILTER},
    "filter of the work tree": {"config": "[extensions]\nworktreeConfig = true\n", "config.worktree": FILTER},
    "filter in a huge file": {"config": "#" * 1_000_001 + "\n" + FILTER},
    "filter in a binary file": {"config": "#\0\n" + FILTER},
    "file monitor": {"config": "[core]\nfsmonitor = TRAP\n"},
    "hook": {"hooks/post-index-change": "#!/bin/sh\nTRAP\n"},
    "text conversion": {"config": '[diff "x"]\ntextconv = TRAP\n'},
    "diff driver": {"config": '[diff "x"]\ncommand = TRAP\n'},
    "external diff": {"config": "[diff]\nexternal = TRAP\n"},
}
CALLS = ("status --porcelain", "diff HEAD", "log -p", "show", "blame a.py")


@pytest.fixture
def mark(tmp_path):
    return tmp_path / "mark"


def add_traps(folder, traps, mark):
    """Adds to some files. TRAP stands for a shell command that leaves a mark."""
    for name, content in traps.items():
        (folder / name).parent.mkdir(exist_ok=True)
        with (folder / name).open("a") as file:
            file.write(content.replace("TRAP", f"touch {mark} && cat"))
        (folder / name).chmod(0o755)


def springs(repo, mark, *calls):
    """Says whether our calls of git spring a trap. Git's own must, or the trap is none."""
    repository = projects.find(str(repo.root)).repository
    for call in calls:
        assert git.Call(repository, *call.split()).result() is not None, call
    is_sprung = mark.exists()
    for path in repo.root.rglob("*.txt"):
        os.utime(path, (2, 2))
    for call in calls:
        repo.git(*call.split(), code=None)
    assert mark.exists()
    return is_sprung


def used_repo(user, root):
    """Returns a repository with one file changed, and one only touched, which git has to read again."""
    repo = user.repo(root, {"a.py": "x = 1\n", "b.txt": "b\n", ".gitattributes": "* filter=x diff=x\n"}, init=False)
    repo.write({"a.py": "x = 2\n"})
    os.utime(repo / "b.txt", (1, 1))
    return repo


@pytest.mark.parametrize("trap", GIT_TRAPS)
def test_git_runs_no_program_that_the_repository_names(user, tmp_path, mark, trap):
    repo = used_repo(user, tmp_path / "clone")
    add_traps(repo / ".git", GIT_TRAPS[trap], mark)
    assert not springs(repo, mark, *CALLS)


def test_nor_one_that_a_submodule_names(user, tmp_path, mark):
    inner = used_repo(user, tmp_path / "clone" / "inner")
    modules = '[submodule "inner"]\npath = inner\nurl = ./inner\nignore = none\n'
    repo = user.repo(tmp_path / "clone", {".gitmodules": modules, "a.py": ""}, init=False)
    add_traps(inner / ".git", {"config": FILTER + "[diff]\nexternal = TRAP\n"}, mark)
    add_traps(repo / ".git", {"config": "[diff]\nsubmodule = diff\n"}, mark)
    assert not springs(repo, mark, *CALLS)


def test_nor_one_that_checks_signatures_or_fetches_what_is_missing(user, tmp_path, mark):
    repo = used_repo(user, tmp_path / "clone")
    header, _, message = repo.git("cat-file", "commit", "HEAD").partition("\n\n")
    signed = f"{header}\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n{message}"
    commit = repo.git("hash-object", "-t", "commit", "-w", "--stdin", input=signed.encode())
    repo.git("update-ref", "HEAD", commit.strip())
    settings = f"[log]\nshowSignature = true\n[gpg]\nprogram = {repo}/.git/trap\n[protocol.ext]\nallow = always\n"
    settings += f'[remote "origin"]\npromisor = true\nurl = ext::{repo}/.git/trap\n'
    add_traps(repo / ".git", {"config": settings, "trap": f"#!/bin/sh\ntouch {mark}\n"}, mark)
    assert not git.run(projects.find(str(repo.root)).repository, "cat-file", "blob", "1" * 40)
    assert not springs(repo, mark, "log", "show")


def test_the_users_own_filter_still_runs(user, tmp_path, mark):
    repo = used_repo(user, tmp_path / "clone")
    add_traps(user.home, {".gitconfig": FILTER}, mark)
    add_traps(repo / ".git", {"config": '[filter "other"]\nclean = false\n'}, mark)
    assert springs(repo, mark, "status")


def test_git_cannot_be_pointed_at_another_folder(user, tmp_path):
    repo = used_repo(user, tmp_path / "clone")
    (tmp_path / "a.py").write_text("CANARY = 1\n")
    repo.git("config", "core.worktree", str(tmp_path))
    assert "CANARY" in repo.git("diff")
    assert "+x = 2" in git.run(projects.find(str(repo.root)).repository, "diff")
