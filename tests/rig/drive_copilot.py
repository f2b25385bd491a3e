"""GitHub Copilot CLI, headless, in its offline bring-your-own-model mode."""

import os
from pathlib import Path

import common


def translate(s, model):
    if s["op"] == "mcp":
        return f"avvarre-{s['name']}", s["arguments"]
    if s["op"] == "subagent":
        return "task", {
            "name": "help",
            "description": "Help",
            "prompt": s["task"],
            "agent_type": "general-purpose",
            "mode": "sync",
        }
    if model.startswith("gpt-") and s["op"] in ("edit", "write"):
        return "apply_patch", common.patch(s)
    if s["op"] == "read":
        return "view", {"path": s["path"]}
    if s["op"] == "edit":
        return "edit", {"path": s["path"], "old_str": s["old"], "new_str": s["new"]}
    if s["op"] == "write":
        return "create", {"path": s["path"], "file_text": s["content"]}
    return "bash", {"command": s["command"], "description": "run"}


def setup(a):
    # It unpacks 240 MB of itself into each new HOME.
    unpacked, link = Path(os.environ["HOSTS_PREFIX"], "copilot-cache"), a.home / ".cache" / "copilot"
    if not link.exists():
        unpacked.mkdir(exist_ok=True)
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(unpacked)
    argv = ["-p", a.prompt, "--allow-all-tools", "--no-auto-update"]
    if not a.no_trust:
        # The --trust-folder flag would not hold for a continued session.
        settings = a.home / ".copilot" / "config.json"
        if not settings.exists():
            common.merge_json(settings, {"trustedFolders": [str(a.project)]})
    return argv, {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_PROVIDER_BASE_URL": f"{common.URL}/v1",
        "COPILOT_PROVIDER_API_KEY": common.KEY,
        "COPILOT_PROVIDER_WIRE_API": "responses" if (a.model or "").startswith("gpt-") else "completions",
        "COPILOT_MODEL": a.model or "mock",
    }


if __name__ == "__main__":
    common.main("copilot", setup, translate)
