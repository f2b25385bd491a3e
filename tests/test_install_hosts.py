"""`install`, `uninstall` and `doctor` for every host."""

import asyncio
import json
import os
import shutil
import sys
import tomllib

import pytest
import yaml

from avvarre import assets, errors, frontmatter
from avvarre import project as projects
from avvarre.install import content, setup
from avvarre.install.formats import jsonc
from avvarre.install.harnesses import HARNESSES
from tests.support import ROOT, snapshot, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the users' files are at their places on Linux")
EVERY_HOST = [f"--{name}" for name in HARNESSES]
HOOKS = '{\n\t// Theirs.\n\t"hooks": {\n\t\t"Stop": [{"hooks": [{"command": "notify é"}]}], // Why.\n\t},\n}\n'
SERVERS = '{"KEY": {"other": {"command": "other"}}, "z": [ 1,2 ]}'
GEMINI = '{\n    "mcpServers": {"other": {"command": "x"}},\n    /* Why. */ "hooks": {"AfterAgent": [{"hooks": []}]}\n}'
CURSOR = '{\n  "version": 1,\n  "hooks": {\n    "stop": [{ "command": "notify" }]\n  }\n}\n'
CODEX = '# Mine.\nmodel = "o3"\n\n[mcp_servers.other]\ncommand = "x"  # Why.\n\n# Fast.\n[profiles.fast]\nmodel = "x"\n'
HERMES = (
    "# Theirs.\nplugins:\n    enabled:\n        - other  # Why.\n\nmcp_servers:\n    other: {command: other}\nz: 'é'\n"
)
RULES = "# Their rules\n\nBe kind."


def servers(key="mcpServers"):
    return SERVERS.replace("KEY", key)


IN_PROJECT = {
    **dict.fromkeys((".claude/settings.json", ".codex/hooks.json", ".github/hooks/theirs.json"), HOOKS),
    **dict.fromkeys((".mcp.json", ".cursor/mcp.json", ".continue/mcpServers/theirs.json"), servers()),
    **dict.fromkeys(("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".clinerules", ".agents/skills/theirs/SKILL.md"), RULES),
    ".codex/config.toml": CODEX,
    ".vscode/mcp.json": servers("servers"),
    ".cursor/hooks.json": CURSOR,
    ".gemini/settings.json": GEMINI,
    ".agents/hooks.json": '{"theirs": {"Stop": [{"command": "notify"}]}}',
    "opencode.jsonc": "// Theirs.\n" + servers("mcp"),
    ".aider.conf.yml": "# Theirs.\nread: [CONVENTIONS.md]\n",
    ".zed/settings.json": "// Theirs.\n" + servers("context_servers"),
}
AT_HOME = {
    **{name: IN_PROJECT[name] for name in IN_PROJECT if name.startswith((".claude", ".codex", ".cursor", ".gemini"))},
    **dict.fromkeys((".claude.json", ".copilot/mcp-config.json", ".codeium/windsurf/mcp_config.json"), servers()),
    ".cline/data/settings/cline_mcp_settings.json": servers(),
    ".codeium/windsurf/memories/global_rules.md": RULES,
    ".config/Code/User/mcp.json": servers("servers"),
    ".config/Code/User/settings.json": '{\n    "editor.tabSize": 2, // Theirs.\n}',
    ".config/opencode/opencode.json": servers("mcp"),
    ".config/zed/settings.json": IN_PROJECT[".zed/settings.json"],
    ".hermes/config.yaml": HERMES,
    ".aider.conf.yml": "read:\n- NOTES.md",
}


def state(repo):
    """Returns the user's files and the project's, but for the command and the memory, which stay."""
    both = {**snapshot(repo.root), **{f"~/{name}": data for name, data in snapshot(repo.user.home).items()}}
    kept = ("~/.local/bin/", "~/.local/share/avvarre/projects/", ".avvarre/cache/")
    return {name: data for name, data in both.items() if not name.startswith(kept)}


def is_within(old, new):
    rest = iter(new)
    return all(char in rest for char in old)


def round_trip(repo, names, where):
    before = state(repo)
    setup.run(names, where, present=True)
    installed = state(repo)
    assert installed != before
    assert {change["action"] for change in setup.run(names, where, present=True)["changes"]} == {"unchanged"}
    assert state(repo) == installed
    setup.run(names, where, present=False)
    assert state(repo) == before
    return installed


@pytest.mark.parametrize("name", HARNESSES)
def test_install_twice_and_uninstall_gives_every_byte_back(repo, project, name):
    for where in ([None], [project], [None, project]):
        round_trip(repo, [name], where)
    repo.write(IN_PROJECT)
    write(repo.user.home, AT_HOME)
    before = state(repo)
    for where in ([None], [project]):
        installed = round_trip(repo, [name], where)
        assert [path for path in before if not is_within(before[path], installed[path])] == []
        # No receipt was needed, so a teammate's `uninstall` gives the same bytes.
        assert [path for path in installed if "receipts" in path] == []


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n", 1).encode(),
        lambda text: b"",
    ],
    ids=["BOM and CRLF", "UTF-16", "Windows-1252", "mixed line ends", "empty"],
)
def test_files_as_people_save_them(repo, project, saved):
    repo.write({name: saved(text) for name, text in IN_PROJECT.items()})
    write(repo.user.home, {name: saved(text) for name, text in AT_HOME.items()})
    installed = round_trip(repo, list(HARNESSES), [None, project])
    for name in (".codex/config.toml", "~/.hermes/config.yaml", ".gemini/settings.json", "AGENTS.md"):
        assert b"avvarre" in installed[name].replace(b"\0", b"")


def test_what_only_a_receipt_can_give_back(repo):
    theirs = {
        ".claude/settings.json": '{"hooks": {"Stop": []}, "permissions": {"allow": [ ]}}',
        ".claude.json": '{"mcpServers": {"avvarre": {"command": "npx", "args": ["-y", "avvarre@latest"]}}}',
        ".cursor/hooks.json": '{"version": 1, "hooks": {}}',
        ".cursor/mcp.json": '{"mcpServers": {\n  // None yet.\n}}',
        ".codex/config.toml": 'mcp_servers = { other = { command = "other" } }',
        ".hermes/config.yaml": "plugins:\nmcp_servers: {}\n",
        ".aider.conf.yml": "read: NOTES.md  # Why.\n",
        ".config/Code/User/settings.json": '{"chat.useCustomizationsInParentRepositories": true}',
    }
    write(repo.user.home, theirs)
    installed = round_trip(repo, list(HARNESSES), [None])
    assert json.loads(installed["~/.claude.json"])["mcpServers"]["avvarre"]["args"][-1].endswith("avvarre mcp")
    assert yaml.safe_load(installed["~/.aider.conf.yml"])["read"][0] == "NOTES.md"


def test_the_typescript_tools_allow_rules_come_back(repo):
    write(repo.user.home, {".claude/settings.json": '{"permissions": {"allow": ["mcp__avvarre__avvarre_file"]}}'})
    round_trip(repo, ["claude"], [None])


def test_a_server_that_the_user_reaches_over_http_is_left_alone(repo):
    theirs = '{"mcpServers": {"avvarre": {"type": "http", "url": "http://127.0.0.1:8765/mcp"}}}'
    write(repo.user.home, {".claude.json": theirs})
    assert round_trip(repo, ["claude"], [None])["~/.claude.json"] == theirs.encode()


def test_a_write_that_fails_undoes_the_rest(repo):
    write(repo.user.home, {".claude/settings.json": HOOKS, ".cursor": "a file where the folder should be"})
    before = snapshot(repo.user.home)
    assert ".cursor" in repo.cli("install", "--claude", "--cursor", code=2).stderr
    assert snapshot(repo.user.home) == before


def test_what_the_user_added_since_outlasts_uninstall(repo):
    home = repo.user.home
    write(home, {".codex/config.toml": 'model = "o3"\n', ".gemini/settings.json": '{"hooks": {}}'})
    repo.cli("install", "--codex", "--gemini")
    later = '\n# Fast.\n[profiles.fast]\nmodel = "x"\n'
    write(home, {".codex/config.toml": (home / ".codex/config.toml").read_text() + later})
    settings = json.loads((home / ".gemini/settings.json").read_text())
    settings["hooks"]["AfterAgent"][0]["hooks"].append({"command": "notify"})
    write(home, {".gemini/settings.json": json.dumps(settings)})
    repo.cli("uninstall")
    assert (home / ".codex/config.toml").read_text() == 'model = "o3"\n' + later
    assert (
        home / ".gemini/settings.json"
    ).read_text() == '{"hooks": {"AfterAgent": [{"hooks": [{"command": "notify"}]}]}}'


def test_files_that_hosts_share_stay_until_the_last_one_goes(repo, project):
    before = state(repo)
    setup.run(["claude", "copilot", "vscode", "codex"], [project], present=True)
    setup.run(["claude", "copilot", "vscode", "codex"], [project], present=True)
    shared = [".mcp.json", ".github/hooks/avvarre.json", ".agents/skills/avvarre-memory/SKILL.md", "AGENTS.md"]
    for name, left in (("claude", shared), ("copilot", shared[1:]), ("vscode", shared[2:]), ("codex", [])):
        setup.run([name], [project], present=False)
        assert [path for path in shared if (repo / path).exists()] == left
    assert state(repo) == before


def test_the_rules_are_one_block_and_never_hide_the_users_own(repo, project):
    repo.write({"CLAUDE.md": RULES})
    setup.run(list(HARNESSES), [project], present=True)
    assert not (repo / "AGENTS.md").exists()
    repo.write({"CLAUDE.md": (repo / "CLAUDE.md").read_text().replace("## Project memory", "Old") + "\nMore.\n"})
    setup.run(list(HARNESSES), [project], present=True)
    text = (repo / "CLAUDE.md").read_text()
    assert (text.count("## Project memory"), text.endswith("More.\n"), len(text) < 700) == (1, True, True)
    repo.write({"GEMINI.md": "<!-- avvarre:begin -->\nMine."})
    assert "GEMINI.md should have one" in setup.run(["gemini"], [project], present=True)["notes"][-2]
    assert (repo / "GEMINI.md").read_text().endswith("Mine.")


@pytest.mark.parametrize(
    ("name", "broken"),
    [
        (".codex/config.toml", "model = "),
        (".codex/config.toml", "mcp_servers = 3"),
        (".hermes/config.yaml", "a: [1"),
        (".hermes/config.yaml", "base: &b {other: {}}\nmcp_servers: *b\n"),
        (".config/zed/settings.json", "{ // open"),
    ],
)
def test_a_file_that_cannot_be_edited_stops_everything(repo, name, broken):
    write(repo.user.home, {name: broken})
    before = snapshot(repo.user.home)
    assert name in repo.cli("install", *EVERY_HOST, code=2).stderr
    assert snapshot(repo.user.home) == before
    repo.cli("install", "--claude")
    assert "removed" in repo.cli("uninstall").stdout


def test_links_are_kept_at_home_and_not_followed_out_of_a_project(repo, tmp_path):
    write(tmp_path, {"dotfiles/mcp.json": "{}", "dotfiles/rules.md": RULES})
    (repo.user.home / ".cursor").mkdir()
    (repo.user.home / ".cursor/mcp.json").symlink_to(tmp_path / "dotfiles/mcp.json")
    assert b"avvarre" in round_trip(repo, ["cursor"], [None])["~/.cursor/mcp.json"]
    assert (repo.user.home / ".cursor/mcp.json").is_symlink()
    before = snapshot(tmp_path / "dotfiles")
    (repo / "AGENTS.md").symlink_to(tmp_path / "dotfiles/rules.md")
    (repo / ".cursor").symlink_to(tmp_path / "dotfiles")
    assert "links outside the project" in repo.cli("install", "--codex", "--local").stdout
    assert "links outside the project" in repo.cli("install", "--cursor", "--local", code=2).stderr
    assert snapshot(tmp_path / "dotfiles") == before


def test_with_no_name_the_hosts_on_the_machine_are_found(repo, tmp_path):
    tools = tmp_path / "bin"
    tools.mkdir()
    (tools / "git").symlink_to(shutil.which("git"))
    env = {"PATH": str(tools)}
    assert "No coding agent was found" in repo.cli("install", code=2, env=env).stderr
    (tools / "opencode").symlink_to(shutil.which("true"))
    write(repo.user.home, {".codex/config.toml": "", ".gemini/antigravity/x": "", ".config/Code/User/x": ""})
    for _ in range(2):  # What was written for one host is no sign of another.
        assert repo.json("install", env=env)["harnesses"] == ["codex", "vscode", "antigravity", "opencode"]
    assert "approve avvarre's hooks in /hooks" in repo.cli("install", "--codex").stdout.splitlines()[-1]


def test_the_flags_for_scope(repo):
    def scope(*options):
        return repo.json("install", "--zed", "--dry-run", *options)["scope"]

    assert [scope(), scope("--global", "."), scope("--scope", "user")] == ["user"] * 3
    assert [scope("--local"), scope("--scope", "project"), scope("--project", ".")] == ["project"] * 3
    repo.cli("install", "--zed", "--scope", "user", "--project", ".", code=2)
    repo.cli("install", repo, "--both", "--zed")
    assert ((repo / ".zed/settings.json").exists(), (repo.user.home / ".config/zed").exists()) == (True, True)
    assert "Hermes has no project scope" in repo.cli("install", "--hermes", "--local").stdout
    assert "Hermes is still set up for you" in repo.cli("uninstall", "--local").stdout


def test_project_files_name_no_user(repo, tmp_path):
    repo.write({".gitignore": ".aider*\n"})
    assert "Git ignores .aider.conf.yml" in repo.cli("install", *EVERY_HOST, "--local").stdout
    assert repo.git("grep", "--untracked", "-l", "-e", str(tmp_path), "-e", sys.prefix, "-e", str(ROOT), code=1) == ""


def test_doctor_checks_each_host(repo):
    def checks(folder=""):
        done = repo.user.run([sys.executable, "-m", "avvarre", "doctor", "--json"], repo / folder, code=None)
        return {check["name"]: (check["status"], check["detail"]) for check in json.loads(done.stdout)["checks"]}

    repo.cli("install", *EVERY_HOST, "--local")
    repo.write({"packages/web/page.py": ""})
    found = checks("packages/web")
    assert {found[name][0] for name in HARNESSES} == {"ok"}
    assert [name for name in HARNESSES if "never fired" in found.get(f"{name} hooks", "  ")[1]] == list(HARNESSES)[:9]
    assert [n for n in HARNESSES if found.get(f"{n} subfolders", " ")[0] == "warn"] == ["claude", "vscode", "gemini"]
    repo.cli("install", "--claude", "--vscode", "--gemini")
    assert [name for name in checks("packages/web") if "subfolders" in name] == []
    settings = json.loads((repo.user.home / ".config/Code/User/settings.json").read_text())
    assert settings == {"chat.useCustomizationsInParentRepositories": True}

    (repo / ".opencode/plugins/avvarre.js").unlink()
    repo.write({".codex/config.toml": "[features]\nhooks = false\n", ".cursor/mcp.json": "{"})
    repo.write({".gemini/settings.json": (repo / ".gemini/settings.json").read_text().replace("30000", "9")})
    repo.write({".claude/settings.local.json": '{"disabledMcpjsonServers": ["avvarre"]}'})
    repo.cli("uninstall", "--claude")
    found = checks()
    assert "turns avvarre's tools off" in found["claude"][1]
    assert found["opencode"] == (
        "fail",
        "OpenCode, project scope: entries are missing from .opencode/plugins/avvarre.js.",
    )
    assert "`features.hooks` in .codex/config.toml turns" in found["codex"][1]
    assert "is not valid JSON" in found["cursor"][1]
    assert found["gemini"][0] == "warn"


def test_whatever_the_source_folders_hold_is_rendered(repo, tmp_path, monkeypatch):
    source = tmp_path / "source"
    shutil.copytree(ROOT / "plugins", source / "plugins")
    header = "---\nname: NAME\ndescription: >\n  Checks: one\n  file\ntools: Read, Grep\n---\n\n"
    body = 'Say """so""" \\ about $ARGUMENTS.\n'
    write(source, {f"{name}.md": header + body for name in ("commands/twin", "agents/weigher", "skills/tool/SKILL")})
    write(source, {"skills/tool/scripts/run.sh": "true\n"})
    monkeypatch.setattr(assets, "ROOT", str(source))
    installed = round_trip(repo, list(HARNESSES), [projects.find(str(repo.root))])
    for name, data in installed.items():
        if name.endswith((".json", ".toml")):
            assert (tomllib.loads if name.endswith("toml") else jsonc.load)(data.decode())
        elif name.endswith(".md") and b"so" in data and (fields := frontmatter.split(data.decode())[0]):
            assert yaml.safe_load(fields).get("description", "Checks: one file").strip() == "Checks: one file", name
    assert tomllib.loads(installed[".gemini/commands/twin.toml"].decode())["prompt"] == body.strip().replace(
        "$ARGUMENTS", "{{args}}"
    )
    assert tomllib.loads(installed[".codex/agents/weigher.toml"].decode())["sandbox_mode"] == "read-only"
    for name in (".codex/skills/twin/SKILL.md", ".cursor/commands/twin.md", ".github/prompts/twin.prompt.md"):
        assert b"about what the user asked for." in installed[name]
    assert ".agents/skills/tool/scripts/run.sh" in installed


def test_no_command_or_agent_is_hidden_by_a_skill_of_its_name():
    names = [path.stem for folder in ("commands", "agents", "skills") for path in (ROOT / folder).iterdir()]
    assert sorted(set(names)) == sorted(names)


@pytest.mark.parametrize("host", list(HARNESSES)[:9])
def test_every_command_agent_and_skill_is_rendered_for_a_host_with_hooks(host):
    parts = {part.partition(".")[0] for entry in HARNESSES[host].entries(None) for part in entry.path.split(os.sep)}
    assert {path.stem for folder in ("commands", "agents", "skills") for path in (ROOT / folder).iterdir()} <= parts


def test_claude_code_allows_every_tool_that_only_reads_and_starts_the_server_as_the_plugin_does(repo):
    from avvarre.server import app

    setup.run(["claude"], [None], present=True)
    allowed = json.loads((repo.user.home / ".claude/settings.json").read_text())["permissions"]["allow"]
    allowed = {name.removeprefix("mcp__avvarre__") for name in allowed}
    hints = {
        tool.name: tool.annotations for tool in asyncio.run(app.build(["graph", "reading", "contracts"]).list_tools())
    }
    assert {name for name, hint in hints.items() if hint.read_only_hint} - allowed == {"avvarre_context"}
    assert not [name for name in allowed if hints[name].destructive_hint or hints[name].open_world_hint]
    ours, plugins = (
        json.loads(path.read_text())["mcpServers"]["avvarre"]
        for path in (repo.user.home / ".claude.json", ROOT / ".claude-plugin/plugin.json")
    )
    assert (ours["command"], ours["args"]) == (plugins["command"], plugins["args"])


def test_a_file_of_ours_that_was_edited_stays_and_one_that_was_only_formatted_does_not(repo, project):
    setup.run(["claude"], [project], present=True)
    edited, formatted = (repo / f".claude/commands/avvarre-{name}.md" for name in ("pr", "init"))
    mine = edited.read_text().replace("Call", "Run our tests. Call")
    edited.write_text(mine)
    formatted.write_bytes(formatted.read_bytes().replace(b"\n", b"  \r\n"))
    assert "avvarre-pr.md has been edited" in setup.run(["claude"], [project], present=True)["notes"][-2]
    assert "avvarre-pr.md stays" in setup.run(["claude"], [project], present=False)["notes"][0]
    assert snapshot(repo / ".claude") == {"commands/avvarre-pr.md": mine.encode()}


@pytest.mark.parametrize("present", [True, False])
def test_what_only_another_version_wrote_is_removed(repo, project, present):
    old = (".claude/skills/avvarre/SKILL.md", ".claude/commands/avvarre-old.md", ".claude/commands/avvarre-mine.md")
    repo.write({name: content.marked(name, "Old.") for name in old})
    repo.write({old[2]: "Mine. " + (repo / old[2]).read_text()})
    setup.run(["claude"], [project], present=present)
    assert [(repo / name).exists() for name in old] == [False, False, True]


def test_install_mends_a_command_that_cannot_be_run(repo):
    setup.run([], [None], present=True, hosts=False)
    (repo.user.home / ".local/bin/avvarre").chmod(0o644)
    setup.run([], [None], present=True, hosts=False)
    assert os.access(repo.user.home / ".local/bin/avvarre", os.X_OK)


def test_a_read_only_file_is_not_replaced(repo):
    write(repo.user.home, {".cursor/mcp.json": servers()})
    (repo.user.home / ".cursor/mcp.json").chmod(0o444)
    before = snapshot(repo.user.home)
    with pytest.raises(errors.UserError, match=r"mcp\.json: it is read-only"):
        setup.run(["cursor"], [None], present=True)
    assert snapshot(repo.user.home) == before


def test_the_users_empty_folders_outlast_uninstall(repo):
    for name in ("Documents", ".codex"):
        (repo.user.home / name).mkdir()
    round_trip(repo, ["cline", "codex"], [None])
    assert [(repo.user.home / name).exists() for name in ("Documents", ".codex", ".cline")] == [True, True, False]


@pytest.mark.parametrize(("host", "event"), [("cursor", "sessionStart"), ("antigravity", "PreInvocation")])
def test_a_plugin_without_the_program_says_so_once(repo, host, event):
    (hooks,) = (
        value
        for key, value in json.loads((ROOT / "plugins" / host / "hooks.json").read_text()).items()
        if key != "version"
    )
    first, second = (repo.user.run(hooks[event][0]["command"], repo.root, env={"PATH": os.defpath}) for _ in range(2))
    assert "--command-only" in str(json.loads(first.stdout))
    assert second.stdout + second.stderr + first.stderr == ""
