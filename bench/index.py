"""The cost of the code graph, as ratios to yardsticks in the same run.

    python bench/index.py REPOSITORY FILE

REPOSITORY is copied first. FILE, a Python file in it, is the one that is edited.
"""

import argparse
import json
import re
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import figures
import harness
from avvarre import project
from avvarre.graph import store, sync
from figures import STARTS, Figure

YARDSTICK = """
import ast, pathlib, warnings
warnings.simplefilter("ignore")
for path in pathlib.Path().rglob("*.py"):
    try:
        ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        pass
"""
AVVARRE = (sys.executable, "-m", "avvarre")
INDEX = (*AVVARRE, "index", "--json")


def _cold(root: Path, peer: str | None) -> Iterator[Figure]:
    runs = []
    for _ in range(3):
        shutil.rmtree(root / ".avvarre" / "cache", ignore_errors=True)
        runs.append((*harness.usage(INDEX, root), harness.usage((sys.executable, "-c", YARDSTICK), root)[0]))
    seconds, megabytes, yardstick = (statistics.median(each) for each in zip(*runs, strict=True))
    theirs = harness.usage((peer, "build"), root) if peer else None
    name = f"Cold index of {json.loads(harness.run(root, *INDEX))['files']:,} files"
    yield Figure(name, seconds / yardstick, "CPU of `ast.parse`", 2.5, theirs and theirs[0] / yardstick)
    yield Figure(name, megabytes, "MB", 400, theirs and theirs[1])


def _in_process(root: Path, name: str) -> list[Figure]:
    path, original = root / name, (root / name).read_text()

    def on(graph: store.Graph) -> list[Figure]:
        unchanged, times = harness.median_ms(lambda: sync.only(graph, [name])), []
        for number in range(11):
            path.write_text(f"{original}\n\ndef added_{number}():\n    return len('{number}')\n")
            times.append(harness.median_ms(lambda: sync.only(graph, [name]), runs=1))
        path.write_text(original)
        time.sleep(0.1)
        sync.everything(graph)
        changed = f"Index a changed file of {len(original.splitlines()):,} lines"
        return [
            Figure("Index an unchanged file", unchanged, "ms", 5),
            Figure(changed, statistics.median(times), "ms", 50),
        ]

    return store.use(project.find(str(root)), on)


def _ratio(root: Path, command: Sequence[str], prepare: Callable[[int], bytes], expected: str, runs: int) -> float:
    """Times a command against the start of Python. `prepare` sets each run up and returns its input."""
    ratios = []
    for number in range(runs):
        elapsed, output = harness.timed(command, root, prepare(number))
        if expected not in output:
            sys.exit(f"{command} did not do its work: {output!r}")
        ratios.append(elapsed / harness.start_of_python(root))
    return statistics.median(ratios)


def _processes(root: Path, name: str, peer: str | None) -> Iterator[Figure]:
    path, original = root / name, (root / name).read_text()
    callers = json.loads(harness.run(root, "avvarre", "impact", name, "--json"))["callers"]
    symbol = next(each["via"] for each in callers if each["via"].count("::") == 1 and each["kind"] == "CALLS")
    used = symbol.rpartition("::")[2]
    found = re.search(rf"^def {used}\([^)]*\)[^:]*:\n", original, re.MULTILINE)
    if not found:
        sys.exit(f"{name} has no plain definition of {used}")
    header = found[0]

    def edit(session: str, new: str) -> bytes:
        tool = {"file_path": str(path), "old_string": header, "new_string": new}
        return json.dumps({"session_id": session, "cwd": str(root), "tool_name": "Edit", "tool_input": tool}).encode()

    def edited(number: int) -> bytes:
        new = f"{header}    str({time.time_ns()})\n"
        path.write_text(original.replace(header, new, 1))
        return edit(f"after{number}", new)

    def hook(event: str, prepare: Callable[[int], bytes], expected: str) -> float:
        return _ratio(root, harness.hook(root, event), prepare, expected, 15)

    def theirs(*arguments: str, prepare: Callable[[int], bytes] = lambda _: b"", expected: str = used) -> float | None:
        return _ratio(root, (peer, *arguments), prepare, expected, 5) if peer else None

    start = hook("SessionStart", lambda n: json.dumps({"session_id": f"s{n}", "cwd": str(root)}).encode(), "avvarre")
    yield Figure("Session start there", start, STARTS, None, theirs("status", expected="Nodes"))
    body = hook("PreToolUse", lambda n: edit(f"body{n}", f"{header}    pass\n"), "")
    yield Figure(f"Before an edit of the body of `{used}`", body, STARTS, 8)
    signature = hook("PreToolUse", lambda n: edit(f"signature{n}", header.replace("(", "(required, ", 1)), "deny")
    yield Figure("Before an edit of its signature", signature, STARTS, 8)
    after = hook("PostToolUse", edited, "")
    updating = theirs("update", "--skip-flows", prepare=edited, expected="1 file")
    yield Figure("After an edit of it", after, STARTS, 10, updating)
    ours = _ratio(root, (*AVVARRE, "impact", symbol, "--depth=1", "--json"), lambda _: b"", used, 5)
    yield Figure("Its callers, by command", ours, STARTS, None, theirs("query", "callers_of", f"{path}::{used}"))
    ours = _ratio(root, (*AVVARRE, "impact", name, "--json"), lambda _: b"", used, 5)
    yield Figure("The impact of its file, by command", ours, STARTS, None, theirs("impact", "--files", name))


def measure(
    repository: Path, name: str, *, copies: int = 1, python_only: bool = False, peer: str | None = None
) -> Iterator[Figure]:
    """Yields the figures. `peer` is the path of code-review-graph."""
    with harness.scratch() as root:
        for number in range(copies):
            target = root / f"copy{number}" if copies > 1 else root
            shutil.copytree(repository, target, ignore=shutil.ignore_patterns(".git", ".avvarre"))
        for path in root.rglob("*") if python_only else ():
            if path.is_file() and path.suffix != ".py":
                path.unlink()
        harness.run(root, "git", "init", "-q")
        harness.run(root, "avvarre", "install", "--claude", "--project", ".")
        harness.run(root, *INDEX)
        harness.run(root, "git", "add", "-A")
        harness.run(root, "git", "commit", "-qm", "Start")
        time.sleep(1)
        yield from _cold(root, peer)
        if copies == 1 and not python_only:
            yield from _in_process(root, name)
            yield from _processes(root, name, peer)
            harness.require_no_hook_failed(root)


def main() -> None:
    """Prints the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("name", metavar="file")
    parser.add_argument("--copies", type=int, default=1, help="index this many copies side by side, and stop")
    parser.add_argument("--python-only", action="store_true", help="index only what the yardstick parses, and stop")
    figures.report(measure(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
