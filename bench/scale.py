"""A very large project: the first index, each hook during and after it, and the commands. It needs Linux.

    python bench/scale.py [--files N] [--notes N] [--keep DIR]

The sources and notes are made up. With `--keep` they are made once, and later runs start from their deleted caches.
"""

import argparse
import collections
import contextlib
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import harness
from avvarre import journal, project

AVVARRE = [sys.executable, "-m", "avvarre"]
SOURCE = "def settle(invoice):\n    return invoice.total * 1\n"
_PER_FOLDER = 50
# A forked child starts with its parent's peak memory, so a small process has to be the parent.
_METER = """import os, sys, time
start = time.perf_counter()
_, code, use = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - start, use.ru_utime + use.ru_stime, use.ru_maxrss / 1024, code)"""
Cost = tuple[float, ...]  # Seconds on the clock, seconds of CPU, and megabytes of the largest process.


def _source(number: int, rng: random.Random) -> tuple[str, str]:
    """Returns a file of eight functions that call those of three earlier files. Every other folder is TypeScript."""
    parity = number // _PER_FOLDER % 2
    drawn = {int(number * rng.random() ** 3) for _ in range(8)} - {number}
    used = sorted(each for each in drawn if each // _PER_FOLDER % 2 == parity)[:3]
    calls = [" + ".join([*(f"step_{each}_{i}(value)" for each in used), str(i)]) for i in range(8)]
    names = {each: ", ".join(f"step_{each}_{i}" for i in range(8)) for each in used}
    if parity:
        head = [f"import {{{names[each]}}} from '../p{each // _PER_FOLDER}/m{each}';\n" for each in used]
        body = [f"\nexport function step_{number}_{i}(value: number) {{\n  return {calls[i]};\n}}\n" for i in range(8)]
    else:
        head = [f"from src.p{each // _PER_FOLDER}.m{each} import {names[each]}\n" for each in used]
        body = [f"\n\ndef step_{number}_{i}(value):\n    return {calls[i]}\n" for i in range(8)]
    return f"src/p{number // _PER_FOLDER}/m{number}.{'ts' if parity else 'py'}", "".join(head + body)


def _generate(root: Path, files: int, notes: int) -> None:
    harness.run(root.parent, "git", "init", "-q", str(root))
    (root / "ledger.py").write_text(SOURCE)
    (root / "books.py").write_text("from ledger import settle\n\n\ndef close(invoice):\n    settle(invoice)\n")
    harness.run(root, "avvarre", "init")
    harness.run(root, "avvarre", "memory", "add", "--title=In cents", "--content=No floats.", "--anchor=ledger.py")
    rng = random.Random(1)
    sources = dict(_source(number, rng) for number in range(files))
    paths, contents = list(sources), dict(sources)
    for number, note in enumerate(harness.made_up_notes(notes)):
        anchor = f"anchors:\n  - {rng.choice(paths)}\n" if number % 10 == 0 else ""
        header = f"---\nid: {note['id']}\ntitle: {note['title']}\n{anchor}---\n\n"
        contents[f".avvarre/memory/fact/{note['id']}.md"] = header + note["content"] + "\n"
    for name, content in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
    harness.run(root, "git", "add", "-A")
    harness.run(root, "git", "commit", "-qm", "Start")


def _start(root: Path, *arguments: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-S", "-c", _METER, *AVVARRE, *arguments]
    return subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _finish(process: subprocess.Popen[bytes], data: str = "") -> Cost:
    *cost, code = process.communicate(data.encode())[0].split()[-4:]
    if int(code):
        sys.exit(f"{process.args!r} failed")
    return tuple(map(float, cost))


def _session(root: Path, word: str) -> Iterator[tuple[str, str, dict[str, object]]]:
    def tool(name: str, **arguments: str) -> dict[str, object]:
        return {"tool_name": name, "tool_input": arguments}

    path = root / "ledger.py"
    edit = tool("Edit", file_path=str(path), old_string="* 1", new_string="* 2")
    path.write_text(SOURCE)
    yield "session start", "session-start", {"source": "startup"}
    yield "prompt", "prompt", {"prompt": f"Why is {word} kept in cents, with no floats?"}
    yield "after a read", "post-tool", tool("Read", file_path=str(path))
    yield "after reading a hub", "post-tool", tool("Read", file_path=str(root / "src/p0/m0.py"))
    yield "before a breaking edit", "pre-tool", tool("Edit", file_path=str(path), old_string="settle", new_string="pay")
    yield "before an edit", "pre-tool", edit
    path.write_text(SOURCE.replace("* 1", "* 2"))
    yield "after an edit", "post-tool", edit
    new = root / f"new_{time.time_ns()}.py"
    new.write_text(SOURCE)
    yield "after a new file", "post-tool", tool("Write", file_path=str(new), content=SOURCE)
    failure = {"hook_event_name": "PostToolUseFailure", "error": f"Exit code 1\nKeyError: {word}"}
    yield "after a failure", "post-tool", {**tool("Bash", command="pytest"), **failure}
    yield "before compaction", "pre-compact", {}
    yield "after a command", "post-tool", tool("Bash", command="make")
    yield "stop", "stop", {"last_assistant_message": "Done."}


def _play(root: Path, word: str, costs: dict[str, list[Cost]]) -> None:
    session = str(time.time_ns())
    for label, hook, fields in _session(root, word):
        payload = json.dumps({"session_id": session, "cwd": str(root), **fields})
        costs[label].append(_finish(_start(root, "hook", hook, "claude"), payload))


def _row(label: str, costs: list[Cost]) -> None:
    wall, cpu, memory = zip(*costs, strict=True)
    middle = f"{statistics.median(wall):.2f} | {max(wall):.2f} | {statistics.median(cpu):.2f}"
    print(f"| {label} | {middle} | {max(memory):.0f} |", flush=True)


def _measure(root: Path) -> None:
    word = next(harness.made_up_notes(1))["title"].split()[0]
    during: dict[str, list[Cost]] = collections.defaultdict(list)
    after: dict[str, list[Cost]] = collections.defaultdict(list)
    print("| | Median s | Slowest s | CPU s | MB |\n| --- | --: | --: | --: | --: |")
    worker = _start(root, "catch-up")
    time.sleep(2)
    while worker.poll() is None:
        start = time.monotonic()
        _play(root, word, during)
        with contextlib.suppress(subprocess.TimeoutExpired):  # The hooks must leave the worker most of the machine.
            worker.wait(5 * (time.monotonic() - start))
    _row("first index of notes and code", [_finish(worker)])
    for _ in range(3):
        harness.run(root, "avvarre", "catch-up")
        _play(root, word, after)
    for when, costs in (("during", during), ("after", after)):
        for label, measured in costs.items():
            _row(f"{label}, {when} it", measured)
    commands = ["index", "status", "brief", f"memory search {word}", f"memory add --title {word} --content {word}"]
    for command in (*commands, "impact src/p0/m0.py::step_0_0", "impact --diff"):
        _row(f"`{command.partition(' --title')[0]}`", [_finish(_start(root, *command.split()))])
    size = sum(file.stat().st_size for file in (root / ".avvarre/cache").iterdir())
    failed = [entry for entry in journal.entries(project.find(str(root))) if "error" in entry]
    print(f"\nCaches: {size / 1e6:.0f} MB. Hooks that failed: {len(failed)}.", *failed[:10], sep="\n")


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=50_000)
    parser.add_argument("--notes", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, help="a folder for the project, which is made if it is not there")
    arguments = parser.parse_args()
    with harness.scratch() as root:
        os.environ["AVVARRE_LIGHT"] = "1"
        root = arguments.keep.resolve() if arguments.keep else root
        if not root.exists():
            _generate(root, arguments.files, arguments.notes)
        shutil.rmtree(root / ".avvarre/cache", ignore_errors=True)
        _measure(root)


if __name__ == "__main__":
    main()
