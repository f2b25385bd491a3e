"""The repository as a plugin, and rendered commands and agents, on real hosts."""

import shutil

import pytest

from avvarre import assets
from avvarre.install import setup
from tests import capabilities
from tests.real_hosts import drive, run
from tests.support import ROOT, snapshot, write
from tests.test_real_hosts import PURPOSE, edit, mcp

pytestmark = pytest.mark.host
HELLO = [{"text": "Hello."}]
REVIEWER = "---\nname: avvarre-probe\ndescription: Weighs a change: with care\ntools: Read, Grep\n---\n\nBe brief.\n"


@pytest.fixture
def source(tmp_path):
    """The parts of this repository that hosts load."""
    folder = tmp_path / "the plugin"
    for name in (".claude-plugin", ".cursor-plugin", "hooks", "commands", "skills", "plugins"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


@pytest.mark.parametrize("host", ["claude", "codex", "copilot", "gemini"])
@pytest.mark.thorough
def test_the_plugin_says_once_how_to_finish_and_then_works(repo, source, host):
    def manage(*arguments):
        return run(host, repo, "", [], *arguments, raw=True)

    if host == "gemini":
        manage("extensions", "link", source / "plugins/gemini", "--consent")
    else:
        manage("plugin", "marketplace", "add", source)
        manage("plugin", "add" if host == "codex" else "install", "avvarre@avvarre")
    before = snapshot(source)
    first, second = (run(host, repo, "hello", HELLO) for _ in range(2))
    assert "--command-only" in first.requests[0] + first.stderr
    assert "--command-only" not in second.requests[0] + second.stdout + second.stderr

    repo.cli("install", "--command-only")
    # Claude Code remembers for a while that the server failed, unless the user reconnects it.
    (repo.user.home / ".claude/mcp-needs-auth-cache.json").unlink(missing_ok=True)
    store = mcp("avvarre_memory_store", title="Stored by the plugin", content="In the project.")
    script = [*edit("a.py", "x = 1", "x = 2"), {**store, "server": "plugin_avvarre_avvarre"}, *HELLO]
    assert drive(host, repo, "Raise x", script)[-1].count(PURPOSE) == 1
    assert repo.titles("plugin") == ["Stored by the plugin"]
    assert f"host: {host}" in repo.handoffs()[0].read_text(encoding="utf-8")
    assert "- a.py" in repo.handoffs()[0].read_text(encoding="utf-8")
    assert snapshot(source) == before
    assert "from a plugin" in repo.cli("doctor").stdout


@pytest.mark.parametrize("host", capabilities.hosts(capabilities.REAL, "commands"))
@pytest.mark.thorough
def test_rendered_commands_skills_and_agents_are_offered(repo, source, monkeypatch, host):
    write(source, {"agents/avvarre-probe.md": REVIEWER})
    monkeypatch.setattr(assets, "ROOT", str(source))
    setup.run([host], [None], present=True)
    (repo.user.home / ".local/bin/avvarre").unlink()
    prompt = {"codex": "$avvarre", "copilot": "hello", "hermes": "hello"}.get(host, "/avvarre")
    if host == "opencode":
        request = drive(host, repo, "now", HELLO, "--command", "avvarre")[0]
    else:
        request = drive(host, repo, prompt, HELLO)[0]
    # Headless, Copilot and Hermes only list a command.
    assert ("avvarre-init" if prompt == "hello" else "Call the `avvarre_file` tool") in request
    assert "Use the project's shared memory" in request.replace("&apos;", "'") or "-memory/SKILL.md" in request
    assert "Weighs a change: with care" in request or (host == "hermes" and "avvarre-probe" in request)
