"""The limits in docs/security.md, each met through the real command with little memory and CPU time to spare."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import ROOT, note_file, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
HUGE = 4 << 30  # A number stands for a sparse file of that size, which could not be read under the cap.
INPUT = "../input"
NOTE, CONFIG, RULES, CONTRACT = (
    f".avvarre/{n}" for n in ("memory/n.md", "config.yaml", "rules/r.yaml", "contracts/c.yaml")
)
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
YAML = {
    "long": ("a: b\n" * 50_000, "200,000 characters"),
    "deep": ("a: " + "{a: " * 30 + "}" * 30 + "\n", "more than 20 deep"),
    "many aliases": (LAUGHS, "50,000 values"),
    "aliases of a long text": (f"a: &a {'x' * 20_000}\nkind: [{'*a, ' * 100}]\n", "50,000 values"),
}
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 30))
RULE = "- {id: T-1, language: python, message: m, check: line, with: {matches: 'PATTERN'}}\n"
CLAUSE = "entities:\n  A:\n    intent: i\n    invariants:\n      a: {}\n"


def call(tool, command):
    return {INPUT: json.dumps({"session_id": "s", "tool_name": tool, "tool_input": {"command": command}})}


# Files, a command, and what it must say.
CASES = {
    "a file in the store": ({".avvarre/tasks.md": HUGE}, "tasks", "limit of 1,000,000 bytes"),
    "a note's file": ({NOTE: HUGE}, "garden", "limit of 1,000,000 bytes"),
    "a note's content": ({INPUT: "x " * 100_001}, "memory add --title T --content -", "200,000 characters"),
    **{f"front matter: {n}": ({NOTE: f"---\n{s}---\nText."}, "garden", said) for n, (s, said) in YAML.items()},
    **{f"settings: {n}": ({CONFIG: s}, "check a.py", said) for n, (s, said) in YAML.items()},
    **{f"rules: {n}": ({RULES: s}, "check a.py", said) for n, (s, said) in YAML.items()},
    **{f"contracts: {n}": ({CONTRACT: s}, "contracts check", said) for n, (s, said) in YAML.items()},
    **{
        f"a host's settings: {n}": ({".aider.conf.yml": s}, "install --project . --harness aider", said)
        for n, (s, said) in YAML.items()
    },
    "nesting by aliases": ({CONFIG: CHAIN}, "check a.py", "more than 20 deep"),
    "a host's large settings": ({".mcp.json": HUGE}, "install --project . --harness claude", "200,000,000 bytes"),
    "a host's deep settings": ({".mcp.json": "[" * 100_000}, "install --project . --harness claude", "too deeply"),
    "many rules": ({RULES: RULE * 501}, "check a.py", "over 500 rules"),
    "a long pattern": ({RULES: RULE.replace("PATTERN", "a" * 501)}, "check a.py", "500 characters"),
    "a slow pattern": ({RULES: RULE.replace("PATTERN", "(a+)+b")}, "check a.py", "could be slow"),
    "lines made for a pattern": (
        {RULES: RULE.replace("PATTERN", ".*a.*b"), "a.py": ("a" * 400 + "\n\n\n\n") * 2000},
        "check a.py --json",
        '"partial": true',
    ),
    "slow ignore patterns": (
        {".avvarre/ignore": f"{'[' * 200_000}\n{'*a' * 200}b\n{'**/' * 100}b\n", f"{'a/' * 30}{'a' * 200}.py": ""},
        "index",
        "Indexed 2 files",
    ),
    "a long clause": ({CONTRACT: CLAUSE.format("a == 1 and " * 400)}, "contracts check", "4,000 characters"),
    "a deep clause": ({CONTRACT: CLAUSE.format("not " * 21 + "a")}, "contracts check", "more than 20 deep"),
    "a large source file": ({"a.py": HUGE}, "check a.py", "limit of 1,000,000 bytes"),
    "a large source file in the graph": ({"a.py": HUGE}, "index --json", "limit of 1,000,000 bytes"),
    "a large source file in a read": ({"a.py": HUGE}, "survey --json", "over 1 MB"),
    "a large document in a pack": ({"a.md": "zebra\n" * 70_000}, "context zebra --json", '"symbols":[]'),
    "a deep source file": (
        {"a.py": "".join(f"{' ' * n}if a:\n" for n in range(300))},
        "index --json",
        "nested too deeply",
    ),
    "a ledger file": ({".avvarre/reading/1.txt": HUGE}, "fullread status", "20,000,000 bytes"),
    "a window": ({}, "fullread plan --window 2000001", "2,000,000"),
    "a file of findings": ({"f": HUGE}, "fullread done a --findings f", "1,000,000 bytes"),
    "a file to compress": ({"f.md": HUGE}, "compress f.md", "5,000,000 bytes"),
    "input to compress": ({INPUT: HUGE}, "compress", "5,000,000 bytes"),
    "an import": ({"f": HUGE}, "memory import f", "500,000,000 bytes"),
    "a deep import": ({"f": "[" * 100_000}, "memory import f", "nested too deeply"),
    "a transcript": ({"f": HUGE}, "memory mine f", "100,000,000 bytes"),
    "a hand-off document": ({"f": HUGE}, "handoff import f", "50,000,000 bytes"),
    "a query": ({INPUT: HUGE}, "stats --sql -", "1,000,000 bytes"),
    "deep folders of notes": (
        {f".avvarre/memory/{'a/' * depth}n.md": note_file("N") for depth in (8, 9)},
        "status",
        " 1 project",
    ),
    "a skill to fetch": ({"../../skills/react.mdc": HUGE}, "skills fetch react", "100,000 bytes"),
    "a long patch": (call("apply_patch", "*** Update File: a.py\n" + "+" * 5_000_000), "hook pre-tool codex", ""),
    "many headings": (
        {**call("apply_patch", "*** Update File: a.py\n" + "@@ b\n" * 50_000 + "-#\n"), "a.py": "#\n" * 20_000},
        "hook pre-tool codex",
        "",
    ),
    "a long command": (call("Bash", "sh -c 'cat \"" * 500_000), "hook pre-tool claude", ""),
    "a hook's input": ({INPUT: HUGE}, "hook prompt claude", ""),
    "a hook's deep input": ({INPUT: '{"a":' * 100_000}, "hook prompt claude", ""),
}


def lay_out(root, contents):
    for name, content in {"a.py": "x = 1\n", ".avvarre/context.md": "", **contents}.items():
        write(root, {name: "" if isinstance(content, int) else content})
        if isinstance(content, int):
            os.truncate(root / name, content)


def test_each_limit_is_named_and_costs_little(user, tmp_path):
    write(user.home, {".config/avvarre/config.yaml": f"skills_source: {tmp_path / 'skills'}\n"})
    jobs = []
    for number, (contents, line, _) in enumerate(CASES.values()):
        lay_out(tmp_path / str(number) / "project", contents)
        jobs.append((str(tmp_path / str(number)), line))
    (tmp_path / "jobs").write_text(json.dumps(jobs))
    codes = json.loads(user.run([sys.executable, "-m", "tests.capped", tmp_path / "jobs"], ROOT).stdout)
    wrong = {}
    for number, (name, (_, _, words)) in enumerate(CASES.items()):
        said = (tmp_path / str(number) / "said").read_text()
        if codes[number] not in (0, 1, 2) or words not in said or "this is a bug" in said:
            wrong[name] = codes[number], said[:300]
    assert wrong == {}
    logged = [json.loads(line) for log in user.home.rglob("hooks.jsonl") for line in log.read_text().splitlines()]
    errors = sorted(entry.get("error", "") for entry in logged)
    assert errors == ["", "", "", "the input is not JSON", "the input is over 64,000,000 bytes"]


def test_the_file_tools_name_their_limit(user, tmp_path):
    from tests import capped

    lay_out(tmp_path / "project", {"big.txt": HUGE, "a.txt": "a" * 1000})
    env = {**user.env, "AVVARRE_ALLOW_WRITE": "1", "AVVARRE_ALLOW_PATCH": "1", "MALLOC_ARENA_MAX": "1"}
    command = [sys.executable, "-m", "avvarre", "mcp", "--toolset", "files"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path / "project", env=env, preexec_fn=capped.cap, **pipes) as server:

        def ask(method, **given):
            print(
                json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": given}),
                file=server.stdin,
                flush=True,
            )
            return server.stdout.readline()

        ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "t", "version": "1"})
        print('{"jsonrpc": "2.0", "method": "notifications/initialized"}', file=server.stdin)
        for name, arguments in (
            ("read", {"path": "big.txt"}),
            ("write", {"path": "new.txt", "content": "a" * 10_000_001}),
            ("patch", {"path": "a.txt", "old": "a", "new": "b" * 1_000_000, "everywhere": True}),
        ):
            assert "10,000,000" in ask("tools/call", name=f"avvarre_{name}_file", arguments=arguments)
