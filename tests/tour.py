"""A tour of every command, hook, MCP tool and dashboard page, for tests of what avvarre must never do.

`python tests/tour.py REPORT` makes it in the working folder, and writes what each step said to a file. Commands share
this process, to save a hundred starts of Python; hooks and the team's server have their own.
"""

import contextlib
import faulthandler
import http.client
import io
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent import futures
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from avvarre.cli import main as cli
from tests.support import FIXTURES, HOOK_OF, ROOT, Repo, User

NOTE, OTHER, SYMBOL = "8d22392a3b", "0a951594c6", "auth.py::Client::refresh"
BY_MEANING = "memory search 'are prices stored as pennies'"  # It shares no word with the note that it finds.
MCP = "mcp --toolset graph --toolset reading --toolset contracts --toolset files"
_SEGMENT = "SEGMENT"  # It stands for the last one that was handed out.
# Each command, and something that it says when it has worked.
COMMANDS = {
    "init": "kept",
    "index": "symbols",
    "sync": "2 commits",
    "catch-up": "",
    "model": "Search",
    "install --harness claude": "claude",
    "install --project . --harness claude --harness codex --harness copilot --harness cursor --harness gemini "
    "--harness vscode --harness opencode --harness aider --harness continue --harness cline --harness zed "
    "--harness windsurf --harness antigravity": "claude",
    "doctor": "project",
    "completion bash": "avvarre",
    "extras": "vectors",
    "uninstall --project .": "claude",
    "uninstall": "claude",
    "go --harness claude --yes": "set up",
    "analyze": "Commands",
    "skills": "typescript",
    "skills fetch python_backend": "python_backend",
    "skills decline node": "node",
    "brief": "Refunds",
    "status": "Notes",
    f"memory add --title 'Pay once' --content 'It costs.' --anchor {SYMBOL}": "pay-once",
    "memory search 'revokes the grant'": "retried",
    BY_MEANING: "",
    "memory search money --kind commit": "basket",
    f"memory get {NOTE}": "revokes",
    "memory list --hidden": "Swept",
    f"memory timeline {NOTE}": "retried",
    "memory digest": "retried",
    "memory topic 'Pool size'": "pool",
    f"memory confirm {NOTE}": NOTE,
    f"memory delete {OTHER}": OTHER,
    f"memory restore {OTHER}": OTHER,
    "memory delete 517108cf05 --hard": "517108cf05",
    "memory sweep": "Expired",
    "memory export notes.jsonl": "Wrote",
    "memory import notes.jsonl --scope personal": "mported",
    "memory import": "docs/adr",
    "memory mine talk.txt --save": "Postgres",
    "tasks": "Refunds",
    "tasks add Audit --step read": "Audit",
    "tasks start Audit": "Audit",
    "tasks advance Audit": "Audit",
    "tasks reopen Audit": "Audit",
    "tasks done Audit": "Audit",
    "tasks list --all": "Audit",
    "handoff write --next 'Test it'": "sessions",
    "handoff export handoff.md": "Wrote",
    "handoff import handoff.md": "Added",
    "garden": "hono",
    "impact src/services/orders.ts": "routes/orders.ts",
    "impact --diff": "auth.py",
    "graph export": "CALLS",
    f"graph query {SYMBOL}": "refresh",
    "graph path src/app.ts src/db.ts": "src/db.ts",
    "graph report": "src/",
    "stats": "2 commits",
    "stats --sql 'select 6 * 7' --timeout 300": "42",
    "context 'refresh token' --tests --diffs": "def refresh",
    "survey": "chunks",
    "fullread plan --window 3000": "segment",
    "fullread next --source --json": "chunks",
    f"fullread done {_SEGMENT} --finding '{SYMBOL}: It retries by itself.'": "Recorded",
    "fullread status": "%",
    "fullread stop": "Stopped",
    "facts retries": "retries",
    "contracts routes": "/api/products",
    "contracts check": "routes",
    "contracts diff": "hasPrice",
    "contracts acknowledge Products.create --reason 'Gifts are free'": "Wrote",
    "contracts inspect Products.create": "Products.create",
    "contracts explain Products.create": "admin",
    "contracts suggest": "no route",
    "check auth.py pause.py src/db.ts --fix": "auth.py",
    "check auth.py --format sarif": "TEAM-LOG-01",
    "workspace --record --language python": "auth.py",
    "pr --worktree": "auth.py",
    "pr --base HEAD~1": "Gate",
    "autopilot auth.py": "Round",
    "rules --test": "0 failed",
    "rules --language python": "PY-",
    "review --dry-run": "auth.py",
    "debt": "back off",
    "compress README.md -o short.md": "Saved",
}
# Two write thousands of lines, which every later step would read, and one lowers the process's priority.
LAST_COMMANDS = {"contracts testgen": "tests/contracts", "contracts docs": "openapi", "catch-up vectors": ""}
TEAM_COMMANDS = {
    "team push": "pushed",
    "team pull": "pulled",
    "team status": "in step",
    "team search grant": "retried",
    f"team get {NOTE}": "revokes",
    "fullread plan --window 3000 --team": "segments",
    "fullread next --team --json": "chunks",
    f"team renew {_SEGMENT}": "yours",
    f"team release {_SEGMENT}": "free",
    "serve token add ben --read shop --database DATABASE": "avvt_",
    "serve token list --database DATABASE": "ben",
    "serve token revoke ben --database DATABASE": "ben",
}
TOOLS = {
    "avvarre_memory_store": {"title": "Round per line", "content": "The tax office does."},
    "avvarre_memory_search": {"query": "grant"},
    "avvarre_memory_get": {"id": NOTE},
    "avvarre_memory_timeline": {},
    "avvarre_memory_digest": {},
    "avvarre_memory_sweep": {},
    "avvarre_memory_confirm": {"id": NOTE},
    "avvarre_memory_delete": {"id": OTHER},
    "avvarre_suggest_topic_key": {"title": "Pool size"},
    "avvarre_garden": {},
    "avvarre_tasks": {},
    "avvarre_handoff": {"next": "Ship it"},
    "avvarre_context": {"query": "refresh"},
    "avvarre_get_impact": {},
    "avvarre_graph_query": {"target": SYMBOL},
    "avvarre_graph_path": {"source": "src/app.ts", "target": "src/db.ts"},
    "avvarre_graph_report": {},
    "avvarre_file": {"path": "auth.py"},
    "avvarre_workspace": {},
    "avvarre_pr": {},
    "avvarre_autopilot": {"path": "auth.py"},
    "list_rules": {"language": "python"},
    "scaffold_avvarre": {"techStack": "React"},
    "setup_claude_code": {},
    "suggest_skills": {},
    "avvarre_survey": {},
    "avvarre_fullread_plan": {"window": 3000},
    "avvarre_fullread_next": {"source": True},
    "avvarre_fullread_done": {"segment": _SEGMENT},
    "avvarre_fullread_status": {},
    "avvarre_facts": {},
    "avvarre_contracts_overview": {},
    "avvarre_contracts_find": {"query": "product"},
    "avvarre_contracts_inspect": {"name": "Products.create"},
    "avvarre_contracts_impact": {},
    "avvarre_contracts_check": {},
    "avvarre_contracts_explain": {"name": "Products.create"},
    "avvarre_contracts_suggest": {},
    "avvarre_read_file": {"path": "auth.py"},
    "avvarre_search_files": {"pattern": "e"},
    "avvarre_list_files": {},
    "avvarre_write_file": {"path": "src/new.txt", "content": "a"},
    "avvarre_patch_file": {"path": "src/new.txt", "old": "a", "new": "b"},
    "avvarre_shell": {"command": "true"},
}
_PAGES = "notes tasks handoffs export quality quality/file?path=auth.py symbols?query=re impact?target=auth.py".split()


def furnish(user, root):
    """Makes a repository with something for every step: a backend, a store, a history and uncommitted work."""
    shutil.copytree(FIXTURES / "store-format-1" / "repository", root, ignore=shutil.ignore_patterns("contracts"))
    shutil.copytree(FIXTURES / "contracts" / "shop", root, dirs_exist_ok=True)
    talk = "User: We decided to use Postgres for the orders because it has transactions.\n"
    repo = user.repo(root, {"talk.txt": talk, "old.py": "def wait():\n    pass  # TODO: back off\n"}, init=False)
    repo.git("mv", "old.py", "pause.py")
    repo.git("mv", "cart.ts", "basket.ts")
    repo.commit("Keep money in the basket")
    contract = ".avvarre/contracts/products.yaml"
    weaker = (repo / contract).read_text().replace("      hasPrice: input.price > 0\n", "")
    repo.write({contract: weaker, "auth.py": (repo / "auth.py").read_text() + "\n\nprint(Client().refresh(1)) \n"})
    return repo


def run(repo, *, without=(), through=(), env=None):
    """Returns each step's `name`, `start`, exit `code` and what it `said`. `through` is a command that starts it."""
    report = repo.user.home / "tour.json"
    allowed = {f"AVVARRE_ALLOW_{name}": "1" for name in ("WRITE", "PATCH", "SHELL")}
    repo.user.run([*through, sys.executable, __file__, report, *without], repo.root, env={**allowed, **(env or {})})
    return json.loads(report.read_text())


class _Terminal(io.BytesIO):
    def isatty(self):
        return True  # Or click would take escapes out by itself.


class _Tour:
    def __init__(self):
        self.steps, self.segment = [], "none"
        user = User.__new__(User)
        user.home, user.env = Path.home(), os.environ
        self.repo = Repo(user, os.getcwd())

    @contextlib.contextmanager
    def step(self, name):
        step = {"name": name, "start": time.time(), "code": 0, "said": ""}
        self.steps.append(step)
        yield step
        if found := re.search(r'"segment": ?"(\w+)"', step["said"]):
            self.segment = found[1]

    def commands(self, lines=COMMANDS, database=""):
        for line in lines:
            screen = io.TextIOWrapper(_Terminal(), "utf-8", write_through=True)
            with self.step(line) as step, contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
                try:
                    cli.run([{_SEGMENT: self.segment, "DATABASE": database}.get(w, w) for w in shlex.split(line)])
                except SystemExit as ending:
                    step.update(code=ending.code, said=screen.buffer.getvalue().decode())

    def hooks(self):
        path = str(self.repo / "auth.py")
        edit = {"tool_name": "Edit", "tool_input": {"file_path": path, "old_string": "refresh", "new_string": "renew"}}
        commit = {"tool_name": "Bash", "tool_input": {"command": "git commit -am Work"}}
        for event, fields in (
            ("SessionStart", {"source": "startup"}),
            ("SubagentStart", {"agent_id": "second"}),
            ("UserPromptSubmit", {"prompt": "Why does the provider revoke the grant when money refresh is retried?"}),
            ("PostToolUse", {"tool_name": "Read", "tool_input": {"file_path": path}}),
            ("PreToolUse", edit),
            ("PostToolUse", edit),
            ("PreToolUse", commit),
            ("PostToolUseFailure", {**commit, "error": "Exit code 1\nNo module named db"}),
            ("PreCompact", {}),
            ("Stop", {"last_assistant_message": "Done."}),
            ("SessionEnd", {}),
        ):
            payload = {"session_id": "tour", "cwd": os.getcwd(), "hook_event_name": event, **fields}
            with self.step(f"hook {HOOK_OF[event]}") as step:
                command = [sys.executable, ROOT / "hooks" / f"{HOOK_OF[event].replace('-', '_')}.py", "claude"]
                done = subprocess.run(command, input=json.dumps(payload), capture_output=True, text=True)
                step.update(code=done.returncode, said=done.stdout + done.stderr)

    def _served(self, line, visit):
        """Runs a command that serves until it is stopped, while a thread visits it through its input and output."""
        (given, to_server), (from_server, printed), saved = os.pipe(), os.pipe(), (os.dup(0), os.dup(1))

        def visitor():
            # The output stays open for the command's last words.
            with open(to_server, "w", buffering=1) as requests, open(from_server, closefd=False) as answers:
                try:
                    visit(step, requests, answers)
                finally:
                    if not (is_over.is_set() or line.startswith("mcp")):
                        os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        is_over = threading.Event()
        with self.step(line) as step, futures.ThreadPoolExecutor() as pool:
            for descriptor, number in ((given, 0), (printed, 1)):
                os.dup2(descriptor, number)
                os.close(descriptor)
            visited = pool.submit(visitor)
            try:
                cli.run(line.split())
            except SystemExit as ending:
                step["code"] = step["code"] or ending.code
            is_over.set()
            os.dup2(saved[0], 0)
            os.dup2(saved[1], 1)
            if visited.exception():
                step.update(code=2, said=repr(visited.exception()))

    def mcp(self):
        def visit(listing, requests, answers):
            def ask(method, **given):
                print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": given}), file=requests)
                return json.loads(answers.readline())["result"]

            ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "t", "version": "1"})
            print('{"jsonrpc": "2.0", "method": "notifications/initialized"}', file=requests)
            listing["said"] = " ".join(tool["name"] for tool in ask("tools/list")["tools"])
            for name, given in TOOLS.items():
                with self.step(name) as step:
                    arguments = {key: self.segment if each == _SEGMENT else each for key, each in given.items()}
                    result = ask("tools/call", name=name, arguments=arguments)
                    step.update(code=2 * result.get("isError", 0), said=result["content"][0]["text"])

        self._served(MCP, visit)

    def watch(self):
        self._served("watch", lambda step, _, answers: step.update(said=answers.readline()))

    def dashboard(self):
        def visit(step, _, answers):
            told = json.loads("".join(iter(lambda: answers.readline() or "}\n", "}\n")) + "}")
            step["port"] = told["port"]
            for page in _PAGES:
                with contextlib.closing(http.client.HTTPConnection("127.0.0.1", told["port"], timeout=120)) as browser:
                    token = told["url"].partition("token=")[2]
                    browser.request("GET", f"/api/{page}", headers={"Authorization": f"Bearer {token}"})
                    answer = browser.getresponse()
                    step["said"] += answer.read().decode()
                    step["code"] = step["code"] or 2 * (answer.status != 200)

        self._served("dashboard --port 0 --json", visit)

    def generate(self):
        self.commands(LAST_COMMANDS)

    def team(self):
        from tests import teams

        database = str(Path.home() / "team.db")
        with self.step("serve") as step, teams.Service(database) as service:
            step["port"] = service.port
            service.admit(self.repo.user, "shop")
            self.commands(TEAM_COMMANDS, database)


if __name__ == "__main__":
    faulthandler.dump_traceback_later(580, exit=True)  # A step that hangs is named before the test gives up.
    tour = _Tour()
    for part in ("hooks", "commands", "mcp", "watch", "dashboard", "team", "generate"):
        if part not in sys.argv[2:]:
            getattr(tour, part)()
    Path(sys.argv[1]).write_text(json.dumps(tour.steps))
