"""Real things for tests: users with a scratch HOME, git repositories, and agent sessions made of hook calls."""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

from tests import forking

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
HOOK_OF = {
    "SessionStart": "session-start",
    "SubagentStart": "subagent-start",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "pre-tool",
    "PostToolUse": "post-tool",
    "PostToolUseFailure": "post-tool",
    "PreCompact": "pre-compact",
    "Stop": "stop",
    "SessionEnd": "session-end",
}
_calls = itertools.count()


def write(root, contents):
    for name, content in contents.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def snapshot(root):
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in Path(root).rglob("*")
        if path.is_file() and ".git" not in path.relative_to(root).parts
    }


class User:
    """A person with a HOME of their own."""

    def __init__(self, home, name):
        self.home = Path(home)
        write(home, {".gitconfig": f"[user]\nname = {name}\nemail = dev@example.com\n[init]\ndefaultBranch = main\n"})
        hidden = ("XDG_", "AVVARRE_", "GIT_AUTHOR", "GIT_COMMITTER", "CLAUDE", "ANTHROPIC", "PYTHONDONT", "PYTHONPATH")
        hidden += ("CODEX", "COPILOT", "CURSOR", "GEMINI", "HERMES", "OPENCODE", "CONTINUE", "APPDATA", "VSCODE")
        hidden += ("AI_", "OPENAI", "GROK")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(hidden)}
        self.env.update(HOME=str(home), USERPROFILE=str(home), LOCALAPPDATA=str(home), GIT_CONFIG_NOSYSTEM="1")
        self.env["AVVARRE_LIGHT"] = "1"

    def run(self, command, cwd, *, code=0, env=None, **options):
        options.setdefault("input", b"")
        command = command if isinstance(command, str) else [str(part) for part in command]
        env, done = {**self.env, **(env or {})}, None
        if command[:3] == [sys.executable, "-m", "avvarre"] and options.keys() == {"input"}:
            done = forking.run(command[3:], cwd, env, options["input"])
        done = done or subprocess.run(
            command, cwd=cwd, env=env, capture_output=True, shell=isinstance(command, str), timeout=600, **options
        )
        done.stdout, done.stderr = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
        assert code is None or done.returncode == code, f"{command}: {done.returncode}\n{done.stdout}\n{done.stderr}"
        return done

    def repo(self, root, contents=None, *, init=True):
        write(root, contents or {"README.md": "# Shop\n\nA checkout service for a small shop.\n", "a.py": "x = 1\n"})
        repo = Repo(self, root)
        repo.git("init", "-q")
        if init:
            repo.cli("init")
        repo.commit("Start")
        return repo

    def clone(self, origin, root):
        self.run(["git", "clone", "-q", origin, root], self.home)
        return Repo(self, root)


class Repo:
    """A folder as one user works in it."""

    def __init__(self, user, root):
        self.user, self.root = user, Path(root)

    def __truediv__(self, name):
        return self.root / name

    def __str__(self):
        return str(self.root)

    def write(self, contents):
        write(self.root, contents)

    def git(self, *arguments, **options):
        return self.user.run(["git", *arguments], self.root, **options).stdout

    def commit(self, message="Work"):
        self.git("add", "-A")
        self.git("commit", "-qm", message)

    def cli(self, *arguments, **options):
        return self.user.run([sys.executable, "-m", "avvarre", *arguments], self.root, **options)

    def json(self, *arguments, **options):
        return json.loads(self.cli(*arguments, "--json", **options).stdout)

    def add(self, title, content="Because.", *options):
        return self.json("memory", "add", "--title", title, "--content", content, *options)

    def titles(self, query, *options):
        return [note["title"] for note in self.json("memory", "search", query, *options)["results"]]

    def handoffs(self):
        return sorted((self.root / ".avvarre" / "sessions").glob("*.md"))

    def agent(self, session="session-1"):
        return Agent(self, session)

    def hook_errors(self):
        logs = self.user.home.rglob("hooks.jsonl")
        return [line for log in logs for line in log.read_text().splitlines() if '"error"' in line]


class Agent:
    """Calls the hooks as Claude Code does, and does what its tools would do. Methods return what the model is told."""

    def __init__(self, repo, session):
        self.repo, self.session, self.refused = repo, session, False

    def send(self, event, **fields):
        payload = {"session_id": self.session, "cwd": str(self.repo.root), "hook_event_name": event, **fields}
        done = self.repo.cli("hook", HOOK_OF[event], "claude", input=json.dumps(payload).encode())
        assert done.stderr == ""
        output = json.loads(done.stdout or "{}")
        assert set(output) <= {"hookSpecificOutput", "systemMessage"}
        answer, self.notice = (
            output.get("hookSpecificOutput", {"hookEventName": event}),
            output.get("systemMessage", ""),
        )
        assert answer["hookEventName"] == event
        assert answer.get("permissionDecision") in (None, "deny")
        self.refused = "permissionDecision" in answer
        return answer.get("additionalContext") or answer.get("permissionDecisionReason") or ""

    def tool(self, event, name, arguments, **fields):
        return self.send(event, tool_name=name, tool_input=arguments, tool_use_id=f"t{next(_calls)}", **fields)

    def start(self, source="startup"):
        return self.send("SessionStart", source=source)

    def prompt(self, prompt):
        return self.send("UserPromptSubmit", prompt=prompt, prompt_id=f"p{next(_calls)}")

    def read(self, name, **fields):
        return self.tool("PostToolUse", "Read", {"file_path": str(self.repo / name)}, **fields)

    def edit(self, name, old, new):
        arguments = {"file_path": str(self.repo / name), "old_string": old, "new_string": new}
        before = self.tool("PreToolUse", "Edit", arguments)
        if self.refused:
            return before
        source = (self.repo / name).read_text(encoding="utf-8")
        assert old in source
        self.repo.write({name: source.replace(old, new, 1)})
        return before + self.tool("PostToolUse", "Edit", arguments)

    def shell(self, command):
        self.tool("PreToolUse", "Bash", {"command": command})
        done = self.repo.user.run(command, self.repo.root, code=None)
        if done.returncode:
            error = f"Exit code {done.returncode}\n{done.stdout}{done.stderr}"
            return self.tool("PostToolUseFailure", "Bash", {"command": command}, error=error)
        return self.tool("PostToolUse", "Bash", {"command": command}, tool_response={"stdout": done.stdout})

    def compact(self):
        assert self.send("PreCompact", trigger="auto") == ""
        return self.start("compact")

    def stop(self, message="Done."):
        """Returns what the person is told."""
        assert self.send("Stop", last_assistant_message=message, stop_hook_active=False) == ""
        return self.notice


def note_file(title, content="Because.", **fields):
    header = "".join(f"{key}: {value}\n" for key, value in {"title": title, **fields}.items())
    return f"---\n{header}---\n\n{content}\n"
