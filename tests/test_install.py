import json
import os
import sys
import sysconfig

import pytest

from tests.support import ROOT, snapshot, write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the hook commands need a POSIX shell")
THEIRS = {
    "model": "opus",
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "notify é"}]}]},
    "permissions": {"allow": ["Bash(ls)"]},
}


def hook_command(repo, event):
    return json.loads((repo / ".claude/settings.json").read_text())["hooks"][event][-1]["hooks"][0]["command"]


def fire(repo, event, **fields):
    payload = json.dumps({"session_id": "s", "cwd": str(repo.root), **fields}).encode()
    return repo.user.run(hook_command(repo, event), repo.root, input=payload, env={"PATH": "/usr/bin:/bin"})


def test_install_merges_is_idempotent_and_uninstall_restores(repo):
    theirs = (json.dumps(THEIRS, indent=4, ensure_ascii=False) + "\n").replace("\n", "\r\n")
    repo.write({".claude/settings.json": theirs, ".claude/commands/avvarre-init.md": "My own."})
    repo.add("Kept")
    repo.commit()
    before = snapshot(repo.root), snapshot(repo.user.home)
    assert "would update" in repo.cli("install", "--claude", "--project", ".", "--dry-run").stdout
    assert (snapshot(repo.root), snapshot(repo.user.home)) == before

    assert "A checkout service" in repo.cli("install", "--harness", "claude", "--project", ".").stdout
    settings = json.loads((repo / ".claude/settings.json").read_text())
    assert (settings["model"], settings["hooks"]["Stop"][0]) == ("opus", THEIRS["hooks"]["Stop"][0])
    assert (repo / ".claude/commands/avvarre-init.md").read_text() == "My own."
    assert {change["action"] for change in repo.json("install", "--claude", "--project", ".")["changes"]} == {
        "unchanged"
    }
    repo.cli("uninstall", "--project", ".")
    assert repo.git("status", "--porcelain") == ""
    assert repo.titles("kept") == ["Kept"]


def test_user_scope(repo):
    write(repo.user.home, {".claude.json": '{\n  "numStartups": 3\n}'})
    repo.cli("install", "--claude")
    assert "avvarre" in json.loads((repo.user.home / ".claude.json").read_text())["mcpServers"]
    assert (repo.user.home / ".claude/skills/avvarre-memory/SKILL.md").exists()
    repo.cli("uninstall")
    assert (repo.user.home / ".claude.json").read_text() == '{\n  "numStartups": 3\n}'
    assert not (repo.user.home / ".claude").exists()


@pytest.mark.parametrize("broken", ['{"a": 1', "[]", '{"mcpServers": []}', "{} /* open", b"\0\1\2\xff"])
def test_an_unusable_config_stops_the_install_before_any_change(repo, broken):
    repo.write({".mcp.json": broken})
    before = snapshot(repo.root), snapshot(repo.user.home)
    assert ".mcp.json" in repo.cli("install", "--claude", "--project", ".", code=2).stderr
    assert (snapshot(repo.root), snapshot(repo.user.home)) == before


def test_committed_config_works_for_a_teammate_and_is_harmless_without_avvarre(repo, teammate, tmp_path):
    repo.cli("install", "--claude", "--project", ".")
    repo.commit()
    assert repo.git("grep", "-l", "-e", str(tmp_path), "-e", sys.prefix, code=1) == ""
    clone = teammate.clone(repo, tmp_path / "the clöne")
    missing = fire(clone, "PreToolUse")
    assert (missing.stdout, missing.stderr) == ("", "")
    clone.cli("install", "--claude", "--project", ".")
    assert clone.git("status", "--porcelain") == ""
    clone.write({"json.py": "raise SystemExit('a project must not shadow our imports')"})
    assert "A checkout service" in fire(clone, "SessionStart").stdout


def test_doctor_says_whether_hooks_have_fired_and_how_to_mend_them(repo):
    assert "No host has avvarre's hooks" in repo.cli("doctor", code=1).stdout
    repo.cli("install", "--claude", "--project", ".")
    assert "never fired" in repo.cli("doctor").stdout
    fire(repo, "SessionStart")
    assert "Last fired just now" in repo.cli("doctor").stdout
    (repo / ".mcp.json").unlink()
    assert "avvarre install --harness claude --project ." in repo.cli("doctor", code=1).stdout


def test_install_py_dry_run_and_bad_input_change_nothing(repo):
    before = snapshot(repo.root), snapshot(repo.user.home)
    command = [sys.executable, "-S", ROOT / "install.py", "--claude", "--codex", "--hermes", "--project", "."]
    assert "would create" in repo.user.run([*command, "--dry-run"], repo.root).stdout
    assert "no harness 'emacs'" in repo.user.run([*command, "--harness", "emacs"], repo.root, code=2).stderr
    assert (snapshot(repo.root), snapshot(repo.user.home)) == before


def hand_off(repo):
    fire(repo, "UserPromptSubmit", prompt="Raise the limit")
    fire(repo, "PostToolUse", tool_name="Write", tool_input={"file_path": "a.py", "content": ""})
    fire(repo, "Stop", last_assistant_message="Halfway.")
    assert "Goal: Raise the limit" in fire(repo, "SessionStart", session_id="next").stdout
    assert (repo / ".claude/skills/avvarre-memory/SKILL.md").exists()
    assert (repo / ".avvarre/.gitattributes").exists()


@pytest.fixture
def checkout(user, tmp_path):
    """The work tree as a repository of its own."""
    listed = user.run(["git", "-c", "safe.directory=*", "ls-files", "-zco", "--exclude-standard"], ROOT).stdout.split(
        "\0"
    )
    return user.repo(
        tmp_path / "source",
        {name: (ROOT / name).read_bytes() for name in listed if (ROOT / name).is_file()},
        init=False,
    )


@pytest.mark.packaging
def test_install_py_runs_the_handoff(checkout, user, tmp_path):
    repo = user.repo(tmp_path / "fresh répo", init=False)
    user.env["PIP_COMPILE"] = "0"
    done = user.run(
        [sys.executable, "-S", checkout / "install.py", "--harness", "claude", "--project", repo], user.home
    )
    assert "A checkout service" in done.stdout
    checkout.root.rename(tmp_path / "moved away")
    hand_off(repo)
    assert "Last fired" in user.run([user.home / ".local/bin/avvarre", "doctor"], repo.root).stdout

    # The message for a missing extra names a command that works without the clone, and an upgrade keeps the extra.
    command = user.home / ".local/bin/avvarre"
    cure = user.run([command, "watch"], repo.root, code=2).stderr.rpartition("`avvarre ")[2].partition("`")[0]
    assert "Installed watch" in user.run([command, *cure.split()], repo.root).stdout
    upgrade = [sys.executable, "-S", ROOT / "install.py", "--claude", "--dry-run"]
    assert "env, with watch\n" in user.run(upgrade, user.home, env={"AVVARRE_LIGHT": "0"}).stdout


@pytest.mark.packaging
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_wheel_and_a_git_url_run_the_handoff(checkout, user, tmp_path, source):
    package = f"git+{checkout.root.as_uri()}"
    if source == "wheel":
        user.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path / "dist"], checkout.root)
        (package,) = (tmp_path / "dist").iterdir()
    environment = tmp_path / "an énv"
    user.run([sys.executable, "-m", "venv", "--without-pip", environment], tmp_path)
    # The dependencies are borrowed from this environment. The test of install.py installs them for real.
    user.run([sys.executable, "-m", "pip", "--python", environment, "install", "-q", "--no-deps", package], tmp_path)
    (packages,) = environment.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    repo = user.repo(tmp_path / "fresh", init=False)
    user.run(
        [environment / "bin/avvarre", "install", "--claude", "--codex", "--opencode", "--hermes", "--project", "."],
        repo.root,
    )
    hand_off(repo)
