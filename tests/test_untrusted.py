"""A clone cannot make avvarre read or write outside it. test_offline.py tours one that is full of traps."""

import os
import re
import shutil

import pytest

from avvarre.cli import main as cli
from tests.support import snapshot, write
from tests.traps import ESCAPE

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs links")


@pytest.mark.parametrize(
    ("folder", "commands"),
    [
        ("", ["init", "brief", "tasks add T", "memory add --title T --content C"]),
        ("memory", ["memory add --title T --content C", "memory search canary", "memory sweep"]),
        ("skills", ["skills", "skills fetch python_backend", "skills decline node", "brief"]),
        ("rules", ["check a.py", "rules --test"]),
        ("history", ["workspace --record"]),
        ("reading", ["fullread plan", "fullread status"]),
        ("sessions", ["handoff write --next N", "brief", "memory sweep"]),
        ("changelog", ["sync"]),
        ("cache", ["index"]),
        ("contracts", ["contracts check"]),
    ],
)
def test_a_folder_of_the_store_that_is_a_link_is_neither_read_nor_written(
    user, tmp_path, monkeypatch, capsys, folder, commands
):
    outside, repo = (
        tmp_path / "outside",
        user.repo(tmp_path / "clone", {"a.py": "", ".avvarre/tasks.md": ""}, init=False),
    )
    write(outside, {f"CANARY.{suffix}": "CANARY: [" for suffix in ("md", "yaml", "json", "txt")})
    shutil.rmtree(repo / ".avvarre" / folder, ignore_errors=True)
    (repo / ".avvarre" / folder).symlink_to(outside)
    before = snapshot(outside)
    monkeypatch.chdir(repo.root)
    for line in commands:
        with pytest.raises(SystemExit):
            cli.run(line.split())
        said = "".join(capsys.readouterr())
        assert not re.search("(?i)canary[.:]|a bug|Usage:", said), line
    assert snapshot(outside) == before


def test_a_path_in_place_of_a_name_is_refused(project, tmp_path, monkeypatch, capsys):
    write(tmp_path, {"outside/CANARY.md": "# Sing\n"})
    monkeypatch.chdir(project.root)
    for line in (
        "memory get ../../outside/CANARY",
        "memory delete ../../outside/CANARY --hard",
        "memory add --title T --content C --anchor ../outside/CANARY.md",
        "skills fetch ../../../outside/CANARY",
        "skills decline ../../../outside/CANARY",
        "fullread done ../../outside/CANARY",
        "fullread plan ../outside",
        "impact ../outside/CANARY.md",
    ):
        with pytest.raises(SystemExit) as ending:
            cli.run(line.split())
        assert ending.value.code == 2, line
        assert not re.search("Sing|a bug|Usage:", "".join(capsys.readouterr())), line
    assert snapshot(tmp_path / "outside") == {"CANARY.md": b"# Sing\n"}


def test_an_error_that_quotes_the_repository_cannot_drive_the_terminal(repo):
    repo.write({f".avvarre/rules/a{ESCAPE}.yaml": "- id: 1\n"})
    said = repo.cli("check", "a.py", code=2).stderr
    assert "owned" in said
    assert said.rstrip().isprintable()


def test_a_link_that_is_named_is_not_read_written_or_sent_to_a_model(project, tmp_path, monkeypatch, capsys):
    write(tmp_path, {"outside/canary.py": "CANARY = 1 \n"})
    monkeypatch.chdir(project.root)
    os.symlink(tmp_path / "outside", "folder")
    os.symlink("folder/canary.py", "linked.py")
    for line in (
        "check --fix linked.py",
        "check --fix folder/",
        "review --dry-run folder/canary.py",
        "workspace folder",
        "compress folder/canary.md",
        "memory mine linked.py",
        "memory import folder",
        "memory export linked.py --force",
        "handoff export folder/new.md",
    ):
        with pytest.raises(SystemExit):
            cli.run(line.split())
        assert "links outside the project" in capsys.readouterr().err, line
    assert snapshot(tmp_path / "outside") == {"canary.py": b"CANARY = 1 \n"}
    (tmp_path / "shortcut").symlink_to(project.root)
    with pytest.raises(SystemExit, match="0"):
        cli.run(["check", str(tmp_path / "shortcut" / "a.py"), str(tmp_path / "outside" / "canary.py")])
