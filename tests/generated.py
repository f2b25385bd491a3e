"""Every generated file: plugin manifests, the table of hosts and the references. Run this module to write them."""

import json
import re

from avvarre import __version__
from avvarre.install import content, launcher
from avvarre.install.harnesses import HARNESSES, antigravity, claude, codex, cursor, gemini
from tests import capabilities, references
from tests.support import ROOT, write

ABOUT = {
    "name": "avvarre",
    "version": __version__,
    "description": "Project memory for coding agents that lives in git and is checked against the code.",
}
AUTHOR = {"name": "The avvarre authors"}
SERVERS = {"mcpServers": {"avvarre": launcher.PORTABLE_SERVER}}
FINISH = (
    "The avvarre plugin does nothing until its program is installed. "
    "In a clone of avvarre, run: python3 install.py --command-only"
)


def telling_once(handler, host, answer):
    """Makes a handler print an answer the first time that avvarre is missing. It has no variable to be expanded."""
    calls = re.fullmatch(r'sh -c "(.*) \|\| true"', handler["command"])[1]
    folder = "~/.local/share/avvarre"
    mark = f"(umask 077; mkdir -p {folder}; mkdir {folder}/told-{host}) 2>/dev/null"
    handler["command"] = f"{calls} || {{ {mark} && echo '{json.dumps(answer)}'; }}; exit 0"


def manifests():
    marketplace = claude.hooks()
    start = marketplace["SessionStart"][0]["hooks"][0]
    start["command"] = start["command"].replace("; exit", ' || sh "${CLAUDE_PLUGIN_ROOT}/hooks/finish.sh"; exit')
    marketplace["SessionEnd"][0]["hooks"][0]["timeout"] = codex.TIMEOUTS["session-end"]
    for_cursor, for_gemini, for_antigravity = (host.hooks(shared=True) for host in (cursor, gemini, antigravity))
    relayed = f"Tell the user: {FINISH}"
    telling_once(for_cursor["sessionStart"][0], "cursor", {"additional_context": relayed})
    telling_once(for_gemini["SessionStart"][0]["hooks"][0], "gemini", {"systemMessage": FINISH})
    telling_once(for_antigravity["PreInvocation"][0], "antigravity", {"injectSteps": [{"ephemeralMessage": relayed}]})
    server = {**launcher.PORTABLE_SERVER, "env_vars": codex.VARIABLES}
    return {
        ".claude-plugin/plugin.json": {**ABOUT, "author": AUTHOR, "license": "MIT", "mcpServers": {"avvarre": server}},
        ".claude-plugin/marketplace.json": {
            "name": "avvarre",
            "owner": AUTHOR,
            "metadata": {"description": ABOUT["description"]},
            "plugins": [{"name": "avvarre", "source": "./", "description": ABOUT["description"]}],
        },
        "hooks/hooks.json": {"hooks": marketplace},
        ".cursor-plugin/plugin.json": {**ABOUT, "author": AUTHOR, "hooks": "./plugins/cursor/hooks.json", **SERVERS},
        "plugins/cursor/hooks.json": {"version": 1, "hooks": for_cursor},
        "plugins/gemini/gemini-extension.json": {**ABOUT, **SERVERS},
        "plugins/gemini/hooks/hooks.json": {"hooks": for_gemini},
        "plugins/antigravity/plugin.json": {"name": "avvarre"},
        "plugins/antigravity/hooks.json": {"avvarre": for_antigravity},
        "plugins/antigravity/mcp_config.json": SERVERS,
    }


def hosts():
    rows = [["Host", *capabilities.TITLES.values()]]
    for name, harness in HARNESSES.items():
        rows.append([harness.TITLE, *(capabilities.status(name, each) for each in capabilities.TITLES)])
    return references.table(*rows)


def with_part(name, part):
    """Returns a page that is written by hand, with its one generated part replaced."""
    before, mark, rest = (ROOT / name).read_text(encoding="utf-8").partition("<!-- generated -->\n")
    return f"{before}{mark}{part}\n{rest[rest.index('<!-- end of generated -->') :]}"


def everything():
    return {
        **{path: json.dumps(value, indent=2) + "\n" for path, value in manifests().items()},
        "plugins/antigravity/rules/avvarre.md": antigravity.rule(),
        "plugins/gemini/GEMINI.md": content.rules(),
        "docs/hosts.md": with_part("docs/hosts.md", hosts()),
        **references.pages(),
    }


if __name__ == "__main__":
    write(ROOT, everything())
