"""What a working day costs in injected tokens, and which edits are refused.

    python bench/day.py REPOSITORY [--edits N] [--revision REV] [--transcript FILE]

The day is the repository's own last commits, replayed hunk by hunk through the installed hook commands. Each commit is
a prompt, reads, edits, a test run and `git commit`. One test run fails, one note is saved, and there is one compaction.
A commit that changes no code, or has more than 20 hunks of it, arrives as a teammate's would. A refused edit is
repeated. Exits with 1 if the day costs 80 tokens an edit or more.
"""

import argparse
import collections
import dataclasses
import json
import re
import subprocess
import sys
import uuid
from collections.abc import Iterator
from pathlib import Path

import harness
from avvarre import text
from avvarre.syntax import grammars

TOKENS_PER_EDIT = 80
MOST_HUNKS = 20
FAILURE = "Exit code 1\nFAILED test_totals - AssertionError: expected 3, got 2"


@dataclasses.dataclass(frozen=True)
class Edit:
    """One call of the Edit tool or, with no `old`, of Write."""

    path: str
    old: str | None
    new: str


@dataclasses.dataclass(frozen=True)
class Commit:
    """A commit, and the edits that make its changes to code."""

    id: str
    subject: str
    edits: list[Edit]


def _git(root: Path, *arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=root, check=True, capture_output=True)
    return done.stdout.decode(errors="surrogateescape")


def _hunks(root: Path, commit: str, path: str) -> Iterator[Edit]:
    """Yields a file's changes from the top down, each with just enough lines around it to be unique."""
    lines, wanted = (re.findall(r".*\n|.+", _git(root, "show", f"{each}:{path}")) for each in (f"{commit}^", commit))
    diff = _git(root, "diff", "-U0", "--inter-hunk-context=6", f"{commit}^", commit, "--", f":(literal){path}")
    for removed, first, added in re.findall(r"(?m)^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", diff):
        removed, added = int(removed or 1), int(added or 1)
        start, margin, source = int(first) - bool(added), 1, "".join(lines)
        while source.count(old := "".join(lines[max(start - margin, 0) : start + removed + margin])) != 1:
            margin += 1
        lines[start : start + removed] = wanted[start : start + added]
        yield Edit(path, old, "".join(lines[max(start - margin, 0) : start + added + margin]))


def _edits(root: Path, commit: str) -> list[Edit]:
    fields = _git(root, "diff", "--name-status", "-z", "--no-renames", "--diff-filter=AM", f"{commit}^", commit)
    changed = [(how, path) for how, path in re.findall(r"(.)\0([^\0]+)\0", fields) if grammars.for_path(path)]
    found: list[Edit] = []
    for status, path in changed if len(changed) <= MOST_HUNKS else ():
        is_new = status == "A"
        found += [Edit(path, None, _git(root, "show", f"{commit}:{path}"))] if is_new else _hunks(root, commit, path)
    return found if len(found) <= MOST_HUNKS else []


def plan(root: Path, revision: str, edits: int) -> list[Commit]:
    """Returns the last commits that have so many edits between them, oldest first."""
    found: list[Commit] = []
    for line in _git(root, "log", "--first-parent", "--min-parents=1", "-5000", "--format=%H %s", revision).split("\n"):
        if not line:
            break
        commit, _, subject = line.partition(" ")
        found.insert(0, Commit(commit, subject, _edits(root, commit)[:edits]))
        if not (edits := edits - len(found[0].edits)):
            return found
    sys.exit(f"The history is {edits} edits short.")


class Agent:
    """Calls the hooks as Claude Code does, and keeps what they tell the model."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.heard: list[tuple[str, str, str]] = []  # The kind of event, what it was about, and the words.
        self._hooks = json.loads((root / ".claude/settings.json").read_text())["hooks"]

    def hook(self, label: str, about: str, event: str, **fields: object) -> bool:
        """Runs an event's hooks, and says whether one refused."""
        data = json.dumps({"session_id": "day", "cwd": str(self.root), "hook_event_name": event, **fields}).encode()
        refused = False
        for entry in self._hooks[event]:
            if "tool_name" in fields and not re.fullmatch(entry.get("matcher") or ".*", str(fields["tool_name"])):
                continue
            output = harness.timed(["sh", "-c", entry["hooks"][0]["command"]], self.root, data)[1]
            answer = json.loads(output or "{}").get("hookSpecificOutput", {})
            refused |= answer.get("permissionDecision") == "deny"
            words = answer.get("permissionDecisionReason") or answer.get("additionalContext", "")
            self.heard.append(("refusal" if refused else label, about, words))
        return refused

    def edit(self, edit: Edit, about: str) -> None:
        """Makes an edit, at the second attempt if the first is refused."""
        path = self.root / edit.path
        change = {"content": edit.new} if edit.old is None else {"old_string": edit.old, "new_string": edit.new}
        name = "Write" if edit.old is None else "Edit"
        if all(self.hook("before an edit", about, "PreToolUse", **_call(name, path, change)) for _ in range(2)):
            sys.exit(f"{about}: the edit was refused twice")
        source = "" if edit.old is None else path.read_bytes().decode(errors="surrogateescape")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source.replace(edit.old or "", edit.new, 1).encode(errors="surrogateescape"))
        self.hook("after an edit", about, "PostToolUse", **_call(name, path, change))

    def read(self, path: str) -> None:
        """Reads a file."""
        self.hook("after a read", path, "PostToolUse", **_call("Read", self.root / path, {}))

    def command(self, command: str, *, error: str = "", run: bool = False) -> None:
        """Reports a command, which is only run if `run` is set."""
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        self.hook("around a command", command, "PreToolUse", **call)
        if run:
            harness.run(self.root, "sh", "-c", command)
        self.hook("around a command", command, "PostToolUseFailure" if error else "PostToolUse", error=error, **call)


def _call(name: str, path: Path, arguments: dict[str, str]) -> dict[str, object]:
    return {"tool_name": name, "tool_input": {"file_path": str(path), **arguments}, "tool_use_id": uuid.uuid4().hex}


def _take(root: Path, commit: Commit) -> None:
    """Makes the files that a commit changed as it left them, except those that avvarre's setup has changed."""
    names = _git(root, "diff", "--name-only", "-z", "--no-renames", f"{commit.id}^", commit.id).split("\0")
    paths = [f":(literal){name}" for name in names if name and not name.startswith((".claude/", ".mcp.json"))]
    _git(root, "add", "-A", "--", ".", ":!.avvarre")
    for first in range(0, len(paths), 200):
        _git(root, "restore", "--source", commit.id, "--staged", "--worktree", "--", *paths[first : first + 200])


def play(root: Path, commits: list[Commit]) -> Agent:
    """Sets avvarre up as the README says, and works through the commits."""
    _git(root, "checkout", "-q", "-B", "day", f"{commits[0].id}^")
    for arguments in (("install", "--harness", "claude", "--project", "."), ("analyze",), ("index",)):
        harness.run(root, "avvarre", *arguments)
    harness.run(root, "sh", "-c", "git add -A && git commit -qm 'Set up avvarre'")
    agent, read, done = Agent(root), set(), 0
    total = sum(len(commit.edits) for commit in commits)
    agent.hook("session start", "startup", "SessionStart", source="startup")
    for commit in commits:
        if not commit.edits:
            _take(root, commit)
            _git(root, "commit", "-q", "--allow-empty", "-m", commit.subject)
            continue
        agent.hook("prompt", commit.subject, "UserPromptSubmit", prompt=commit.subject)
        for edit in commit.edits:
            if edit.old is not None and edit.path not in read:
                read.add(edit.path)
                agent.read(edit.path)
            agent.edit(edit, f"{commit.id[:9]} {edit.path}")
            done += 1
            if done == total // 4:
                agent.command("make test", error=FAILURE)
                note = ("--title=Totals are rounded once", "--content=Rounding each line loses a cent.")
                harness.run(root, "avvarre", "memory", "add", *note, "--kind=decision", f"--anchor={edit.path}")
            if done == total // 2:
                agent.hook("compaction", "", "PreCompact", trigger="auto")
                agent.hook("compaction", "compact", "SessionStart", source="compact")
                read.clear()
        _take(root, commit)
        agent.command("make test")
        agent.command(f"git add -A && git commit -q --allow-empty -m 'Replay {commit.id[:9]}'", run=True)
        agent.hook("stop", "", "Stop", last_assistant_message="That is done, and the tests pass.")
    return agent


def main() -> None:
    """Prints the table, and each refusal."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repository", type=Path, help="a git repository with its history, which is cloned")
    parser.add_argument("--edits", type=int, default=50)
    parser.add_argument("--revision", default="HEAD", help="the commit with which the day ends")
    parser.add_argument("--transcript", type=Path, help="a file for every word that the model was told")
    arguments = parser.parse_args()
    with harness.scratch() as root:
        harness.run(root.parent, "git", "clone", "-q", "--shared", str(arguments.repository.resolve()), str(root))
        commits = plan(root, arguments.revision, arguments.edits)
        heard = [each for each in play(root, commits).heard if each[2]]
        logs = "".join(log.read_text() for log in root.parent.rglob("hooks.jsonl"))
    if arguments.transcript:
        arguments.transcript.write_text("".join(f"## {label}: {about}\n{words}\n" for label, about, words in heard))
    costs = collections.defaultdict(list)
    for label, _, words in heard:
        costs[label].append(text.tokens(words))
    total = sum(map(sum, costs.values()))
    print(f"{arguments.edits} edits, {commits[0].id[:9]} to {commits[-1].id[:9]}\n")
    print("| Event | Messages | Tokens |\n| --- | --: | --: |")
    for label, each in costs.items():
        print(f"| {label} | {len(each)} | {sum(each)} |")
    print(f"| all | {len(heard)} | {total} |")
    for _, about, words in (each for each in heard if each[0] == "refusal"):
        print(f"\nRefused: {about}\n{words}")
    if (failures := [line for line in logs.splitlines() if "error" in json.loads(line)]) or not logs:
        sys.exit("\n".join(("The figures are too low, because hooks failed or did not run.", *failures)))
    sys.exit(total >= TOKENS_PER_EDIT * arguments.edits)


if __name__ == "__main__":
    main()
