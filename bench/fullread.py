"""A scripted reader takes a source tree to full coverage, and then edits one function.

    python bench/fullread.py FOLDER [--window N]

It counts lines and tokens from the files themselves, and times each step against the start of Python in the same run.
"""

import argparse
import collections
import json
import shutil
import statistics
import sys
from pathlib import Path

import harness
from avvarre import project, text
from avvarre.reading import inventory


def _lines(path: Path) -> list[bytes]:
    return path.read_bytes().splitlines()


def main() -> None:
    """Prints the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--window", type=int, default=50_000)
    options = parser.parse_args()
    with harness.scratch() as root:
        shutil.copytree(options.folder, root, symlinks=True, ignore=shutil.ignore_patterns(".git", ".avvarre"))
        for command in ("git init -q", "git add -A", "git commit -qm Start", "avvarre init"):
            harness.run(root, *command.split())
        harness.run(root, "avvarre", "fullread", "plan", "--window", str(options.window))
        seen: collections.Counter[tuple[str, int]] = collections.Counter()
        sizes, times, yardstick = [], [], []
        while True:
            took, output = harness.timed([sys.executable, "-m", "avvarre", "fullread", "next", "--json"], root)
            if not (step := json.loads(output))["segment"]:
                break
            size = len(json.dumps(step))
            lines = {file: _lines(root / file) for file in {chunk["file"] for chunk in step["chunks"]}}
            for chunk in step["chunks"]:
                shown = b"\n".join(lines[chunk["file"]][chunk["start"] - 1 : chunk["end"]])
                size += len(shown.decode(errors="replace")) + 1
                seen.update((chunk["file"], n) for n in range(chunk["start"], chunk["end"] + 1))
            sizes.append(size // text.CHARS_PER_TOKEN)
            times.append(took)
            yardstick.append(harness.start_of_python(root))
            harness.run(root, "avvarre", "fullread", "done", step["segment"])
        found = inventory.current(project.find(str(root)))
        tracked = [path for path in harness.run(root, "git", "ls-files", "-z").split("\0") if path]
        wanted = {(p, n + 1) for p in tracked if p not in found.skipped for n in range(len(_lines(root / p)))}
        print(f"{len(sizes)} segments; the largest is {max(sizes):,} tokens of a window of {options.window:,}")
        print(f"{len(wanted):,} lines: {len(wanted - set(seen))} missed, {sum(seen.values()) - len(seen)} repeated")
        print("left out:", dict(collections.Counter(found.skipped.values())))
        print("coverage:", json.loads(harness.run(root, "avvarre", "fullread", "status", "--json"))["coverage"])
        took = statistics.median(times)
        print(f"next: {took:.0f} ms, {took / statistics.median(yardstick):.0f} times the start of Python")
        _edit(root, found)


def _edit(root: Path, found: inventory.Inventory) -> None:
    functions = [c for chunks in found.files.values() for c in chunks if "::" in c.name and c.lines > 10]
    chunk = functions[len(functions) // 2]
    lines = _lines(root / chunk.file)
    lines.insert(chunk.start + 2, lines[chunk.start + 2])
    (root / chunk.file).write_bytes(b"\n".join(lines) + b"\n")
    planned = json.loads(harness.run(root, "avvarre", "fullread", "plan", "--json"))["segments"]
    print(f"after an edit in {chunk.id}: segments of {[each['tokens'] for each in planned]} tokens")


if __name__ == "__main__":
    main()
