"""The time of auditing a 1,000-line file, as a ratio to `python -c pass` in the same run.

    python bench/style.py FILE...

Each file is real source of about 1,000 lines. The hook is given an edit that adds blank lines to it.
"""

import argparse
import itertools
import json
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import figures
import harness
from avvarre import project as projects
from avvarre.lint import engine, settings
from figures import STARTS, Figure

_RUNS = 15


def _of_file(root: Path, source: Path) -> Iterator[Figure]:
    data, path = source.read_bytes(), root / source.name
    path.write_bytes(data)
    time.sleep(0.1)  # A file that has only just been written is read again at each check.
    harness.run(root, "avvarre", "index")
    chosen = settings.Settings(projects.find(str(root)))
    result = engine.audit(chosen, source.name, data)
    versions = itertools.cycle((data + b"\n", data))  # The same text twice in a row would be parsed only once.
    inside = harness.median_ms(lambda: engine.audit(chosen, source.name, next(versions)))
    last = data.decode().rstrip().rpartition("\n")[2]
    checks, hooks = [], []
    for number in range(_RUNS):
        yardstick = harness.start_of_python(root)
        checks.append(harness.timed([sys.executable, "-m", "avvarre", "check", source.name], root)[0] / yardstick)
        new = last + "\n" * (number + 2)
        path.write_bytes(data.rstrip().removesuffix(last.encode()) + new.encode())
        edit = {"file_path": str(path), "old_string": last, "new_string": new}
        payload = {"session_id": "s", "cwd": str(root), "tool_name": "Edit", "tool_input": edit}
        hooks.append(
            harness.timed(harness.hook(root, "PostToolUse"), root, json.dumps(payload).encode())[0] / yardstick
        )
    language = result.kind.language
    yield Figure(f"Audit 1,000 lines of {language}", inside * 1000 / len(result.source.lines), "ms", 40)
    yield Figure(f"`check` on {language}", statistics.median(checks), STARTS, 12)
    yield Figure(f"After an edit of {language}", statistics.median(hooks), STARTS, 10)


def measure(sources: Sequence[Path]) -> Iterator[Figure]:
    """Yields three figures for each file."""
    with harness.scratch() as root:
        harness.run(root.parent, "git", "init", "-q", str(root))
        harness.run(root, "avvarre", "install", "--harness", "claude", "--project", ".")
        for source in sources:
            yield from _of_file(root, source)
        harness.require_no_hook_failed(root)


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    figures.report(measure(parser.parse_args().files))


if __name__ == "__main__":
    main()
