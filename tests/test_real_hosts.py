"""The whole lifecycle, on every host that can run here."""

import shlex

import pytest

from tests import capabilities
from tests.real_hosts import drive, run
from tests.test_hosts import SOURCES

pytestmark = pytest.mark.host
HOSTS = capabilities.hosts(capabilities.REAL, "briefing", "prompt", "read", "edit", "failure", "handoff", "mcp")
EVERY_HOST = [f"--{host}" for host in HOSTS]
PURPOSE = "A checkout service for a small shop"
SIGNATURE = {"op": "edit", "path": "auth.py", "old": "def refresh_token():", "new": "def refresh_token(scope):"}


def edit(path, old, new):
    return [{"op": "read", "path": path}, {"op": "edit", "path": path, "old": old, "new": new}]


def mcp(name, **arguments):
    written = ".avvarre/sessions/" if name == "avvarre_handoff" else ".avvarre/memory/"
    return {"op": "mcp", "name": name, "arguments": arguments, "until": written}


@pytest.fixture
def shared(repo):
    """A project that is set up for every host at once, so that each also meets the others' files."""
    repo.write(SOURCES)
    repo.cli("install", *EVERY_HOST, "--project", ".")
    repo.commit("Set up avvarre")
    return repo


@pytest.mark.parametrize(
    ("host", "model"), [*((host, None) for host in HOSTS), ("copilot", "gpt-5.5"), ("opencode", "gpt-5.5")]
)
def test_each_thing_reaches_the_model_once(shared, host, model):
    """Codex's default model edits through patches too."""
    shared.add("Invoices are rounded half up", "The tax office says so.")
    shared.add("Mind the grant", "The provider revokes it.", "--anchor", "auth.py::refresh_token")
    shared.add("git push has no destination", "No configured push destination: add a remote.", "--kind=failure")
    shared.commit("Add notes")
    shared.cli("install", f"--{host}")  # Now at both scopes.
    script = [
        {"op": "read", "path": "auth.py"},
        SIGNATURE,
        SIGNATURE,
        *edit("limits.py", "    return 10", "    return 20"),
        {"op": "shell", "command": "git push"},
        mcp("avvarre_memory_store", title="Scopes are per client", content="So says the provider.", kind="decision"),
        {"text": "The scope is in; callers are next."},
    ]
    extra = ("--output-format", "stream-json", "--verbose") if host == "claude" else ()
    done = run(host, shared, "Fix how invoices are rounded half up", script, *extra, model=model)
    requests = done.requests
    arrivals = {
        PURPOSE: 0,
        "The tax office says so.": 0,
        "The provider revokes it.": 1,
        "requires the parameter scope. It is used by api.py:6 call_api": 2,
        "`ceiling` is used by api.py:7 call_api": 5,
        "add a remote": 6,
    }
    for words, first in arrivals.items():
        assert [request.count(words) for request in requests] == [0] * first + [1] * (len(requests) - first), words
    if capabilities.status(host, "notice") == capabilities.REAL:
        assert "code has changed under 1 note" in done.stdout + done.stderr
    assert "code has changed under" not in requests[-1]
    assert "(scope)" in (shared / "auth.py").read_text()
    assert shared.titles("scopes")[0] == "Scopes are per client"
    assert shared.titles("invoices", "--kind", "capture") == ["Fix how invoices are rounded half up"]
    (handoff,) = (path.read_text(encoding="utf-8") for path in shared.handoffs())
    for expected in (f"host: {host}", "- Fix how invoices", "- auth.py\n- limits.py\n", "callers are next", "git push"):
        assert expected in handoff
    assert shared.hook_errors() == []
    assert [line for line in shared.git("status", "--porcelain").splitlines() if ".avvarre" not in line] == [
        " M auth.py",
        " M limits.py",
    ]
    checks = {check["name"]: check["status"] for check in shared.json("doctor")["checks"]}
    assert [name for name in HOSTS if checks[f"{name} hooks"] == "ok"] == [host]


def test_a_handoff_passes_from_claude_to_codex_to_opencode(shared, teammate, tmp_path):
    def work(path, old, new, following):
        commit = {"op": "shell", "command": "git add -A && git commit -m Work"}
        return [*edit(path, old, new), mcp("avvarre_handoff", next=following), commit, {"text": "Stopping."}]

    drive("claude", shared, "Make the refresh safe", work("auth.py", "    return 1", "    return 2", "raise the limit"))
    clone = teammate.clone(shared, tmp_path / "ben's clöne")
    clone.cli("install", "--command-only")
    first, *_ = drive(
        "codex", clone, "Raise the ceiling", work("limits.py", "    return 10", "    return 9", "test it")
    )
    for expected in ("Goal: Make the refresh safe", "Files changed: auth.py", "raise the limit"):
        assert expected in first
    shared.git("pull", "--ff-only", clone.root, "main")
    (first,) = drive("opencode", shared, "hello", [{"text": "Hello."}])
    for expected in ("Goal: Raise the ceiling", "Files changed: limits.py", "test it", "Ben"):
        assert expected in first


@pytest.mark.parametrize("host", HOSTS)
def test_committed_setup_is_harmless_without_avvarre(shared, teammate, tmp_path, host):
    clone = teammate.clone(shared, tmp_path / "clone")
    if host == "hermes":  # It has no project files; its plugin is left behind instead.
        clone.cli("install", "--hermes")
        (teammate.home / ".local/bin/avvarre").unlink()
    requests = drive(host, clone, "edit a.py", [*edit("a.py", "x = 1", "x = 2"), {"text": "Done."}])
    assert clone.git("status", "--porcelain") == " M a.py\n"
    assert PURPOSE not in requests[-1]


@pytest.mark.parametrize(("host", "scope"), [("claude", "user"), ("gemini", "user"), ("codex", "project")])
@pytest.mark.thorough
def test_an_agent_in_a_subfolder_gets_the_roots_memory(repo, host, scope):
    repo.write({"packages/web/page.py": "def page():\n    return 1\n"})
    repo.add("Pages are cached", "For an hour.", "--anchor", "packages/web/page.py")
    repo.cli("install", f"--{host}", "--scope", scope)
    script = [*edit("page.py", "    return 1", "    return 2"), {"text": "Done."}]
    last = drive(host, repo, "hello", script, folder="packages/web")[-1]
    assert (last.count(PURPOSE), last.count("For an hour.")) == (1, 1)
    assert "- packages/web/page.py" in repo.handoffs()[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("host", capabilities.hosts(capabilities.REAL, "subagent"))
@pytest.mark.thorough
def test_a_subagent_is_briefed(repo, host):
    repo.cli("install", f"--{host}")
    # Some hosts run the subagent beside its parent, so either may take the step that waits for it to be heard.
    heard = f"grep -v airships {shlex.quote(str(repo.user.home / 'requests.jsonl'))} | grep -q 'main.: true'"
    waiting = {"op": "shell", "command": f"for n in $(seq 300); do {heard} && break; sleep 0.2; done"}
    script = [{"op": "subagent", "task": "Count the zeppelins"}, waiting, {"text": "Done."}]
    requests = drive(host, repo, "Rework the airships", script)
    own = [request for request in requests if "Count the zeppelins" in request and "Rework the airships" not in request]
    assert own[0].count(PURPOSE) == 1
    assert repo.titles("zeppelins", "--kind", "capture") == []


@pytest.mark.parametrize(
    "host", [host for host in capabilities.hosts(capabilities.REAL, "compaction") if host != "claude"]
)
@pytest.mark.thorough
def test_the_checkpoint_is_back_after_a_compaction(repo, host):
    """Claude Code's has a test of its own."""
    repo.cli("install", f"--{host}")
    work, read = {"op": "shell", "command": "echo y > made_by_shell.py"}, {"op": "read", "path": "a.py"}
    if host == "copilot":
        drive(host, repo, "Split the billing module", [work, {"text": "Half done."}])
        drive(host, repo, "/compact", [], "--continue")
        last = drive(host, repo, "go on", [{"text": "Going on."}], "--continue")[-1]
    else:
        script = [work, {**read, "tokens": 900_000}, read, read, {"text": "Done."}]
        last = drive(host, repo, "Split the billing module", script)[-1]
    checkpoint = last.partition("Checkpoint of this session")[2][:600]
    assert "Goal: Split the billing module" in checkpoint
    assert "made_by_shell.py" in checkpoint
    assert last.count("Checkpoint of this session") == 1


@pytest.mark.parametrize(("host", "flags"), [("copilot", ["--continue"]), ("gemini", ["--resume", "latest"])])
@pytest.mark.thorough
def test_a_host_that_drops_the_briefing_on_resuming_gets_it_again(shared, host, flags):
    drive(host, shared, "hello", [{"text": "Said before."}])
    (request,) = drive(host, shared, "go on", [{"text": "Going on."}], *flags)
    assert (request.count("Said before."), request.count(PURPOSE)) == (1, 1)
