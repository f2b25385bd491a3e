"""Whole-process time of each installed hook command, as a ratio to `python -c pass` in the same run.

    python bench/hooks.py [--notes N] [--runs N] [--repository DIR]

Each round plays one session in a repository with many notes, and checks that every hook did its work.
"""

import argparse
import collections
import json
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import figures
import harness
from figures import STARTS, Figure

TARGETS = {"session start": 6, "subagent start": 6, "stop": 8}
TARGETS |= {"before an edit": 8, "after an edit": 10}
Step = tuple[str, str, dict[str, object], str]  # A label, the host's event, its payload, and what the answer holds.
SOURCE = "def settle(invoice):\n    return invoice.total * 1\n"


def _prepare(root: Path, origin: Path | None, notes: int) -> None:
    harness.run(root.parent, "git", *(("clone", "-q", str(origin.resolve())) if origin else ("init", "-q")), str(root))
    (root / "ledger.py").write_text(SOURCE)
    (root / "ledger_user.py").write_text("from ledger import settle\n\n\ndef close(invoice):\n    settle(invoice)\n")
    harness.run(root, "avvarre", "install", "--claude", "--project", ".")
    source = root.parent / "notes.jsonl"
    source.write_text("\n".join(map(json.dumps, harness.made_up_notes(notes))))
    harness.run(root, "avvarre", "memory", "import", str(source))
    for options in (
        ("--title=Invoices settle in cents", "--content=Floats lose money.", "--anchor=ledger.py::settle"),
        ("--title=refresh_token must not be retried", "--content=The provider revokes the grant."),
        (
            "--title=pytest cannot import psycopg",
            "--content=ModuleNotFoundError: no module named psycopg",
            "--kind=failure",
        ),
    ):
        harness.run(root, "avvarre", "memory", "add", *options)
    harness.run(root, "avvarre", "tasks", "add", "Refunds", "--steps", "model -> api")
    harness.run(root, "git", "add", "-A")
    harness.run(root, "git", "commit", "-qm", "Start")


def _session(root: Path, number: int) -> Iterator[Step]:
    def tool(name: str, **arguments: str) -> dict[str, object]:
        return {"tool_name": name, "tool_input": arguments}

    path = str(root / "ledger.py")
    edit = tool("Edit", file_path=path, old_string=f"* {number + 1}", new_string=f"* {number + 2}")
    failure = {
        **tool("Bash", command="pytest -x"),
        "error": "Exit code 2\nModuleNotFoundError: No module named 'psycopg'",
    }
    common = next(harness.made_up_notes(1))["title"].split()[0]
    yield "session start", "SessionStart", {"source": "startup"}, "Refunds"
    yield "subagent start", "SubagentStart", {"agent_id": "helper"}, "Refunds"
    yield "prompt", "UserPromptSubmit", {"prompt": f"Add a retry to refresh_token in {common}"}, "revokes"
    yield "after a read", "PostToolUse", tool("Read", file_path=path), "Floats"
    yield "before an edit", "PreToolUse", edit, ""
    Path(path).write_text(SOURCE.replace("* 1", f"* {number + 2}"))
    yield "after an edit", "PostToolUse", edit, ""
    yield "before a command", "PreToolUse", tool("Bash", command="pytest -x"), ""
    yield "after a failure", "PostToolUseFailure", failure, "psycopg"
    yield "before compaction", "PreCompact", {}, ""
    (root / "generated.txt").write_text(str(number))
    yield "after a command", "PostToolUse", tool("Bash", command="make generate"), ""
    yield "stop", "Stop", {"last_assistant_message": "The retry is in; the token expiry test is next."}, ""
    yield "after a command", "PostToolUse", tool("Bash", command="make lint"), ""
    commit = tool("Bash", command="git add -A && git commit -m Work")
    yield "before git commit", "PreToolUse", commit, ""
    harness.run(root, "git", "add", "-A")
    harness.run(root, "git", "commit", "-qm", "Work")
    yield "after git commit", "PostToolUse", commit, "taught"
    yield "session end", "SessionEnd", {}, ""


def measure(repository: Path | None, notes: int = 5000, runs: int = 21) -> Iterator[Figure]:
    """Yields each hook's time, and the most memory that any takes."""
    ratios, memory = collections.defaultdict(list), {}
    with harness.scratch() as root:
        _prepare(root, repository, notes)
        for number in range(runs + 2):
            for label, event, fields, expected in _session(root, number):
                command = harness.hook(root, event)
                data = json.dumps({"session_id": str(number), "cwd": str(root), "hook_event_name": event, **fields})
                if number < 2:  # The first round warms the caches; the second gives the memory.
                    memory[label] = harness.peak_megabytes(command, root, data.encode())
                    continue
                yardstick = harness.start_of_python(root)
                elapsed, output = harness.timed(command, root, data.encode())
                if expected not in output:
                    sys.exit(f"{label}: the hook did not do its work: {output!r}")
                ratios[label].append(elapsed / yardstick)
        if len(list(root.glob(".avvarre/sessions/*.md"))) != runs + 2:
            sys.exit("not every session wrote one hand-off")
        harness.require_no_hook_failed(root)
    for label, values in ratios.items():
        yield Figure(f"Hook: {label}", statistics.median(values), STARTS, TARGETS.get(label, 4))
    yield Figure("The largest hook", max(memory.values()), "MB", 30)


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notes", type=int, default=5000)
    parser.add_argument("--runs", type=int, default=21)
    parser.add_argument("--repository", type=Path, help="a git repository to clone and work in")
    figures.report(measure(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
