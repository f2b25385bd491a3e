"""What the benchmarks share: a scratch user and repository, made-up notes, and timing of whole processes."""

import contextlib
import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from avvarre.memory import model
from avvarre.project import Project


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """Gives this process a scratch HOME, and yields a path for a repository beside it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in [name for name in os.environ if name.startswith(("XDG_", "CLAUDE", "PYTHON", "AVVARRE_WORK"))]:
            del os.environ[name]
        os.environ["HOME"] = folder
        Path(folder, ".gitconfig").write_text("[user]\nname = Bench\nemail = bench@example.com\n[gc]\nauto = 0\n")
        yield Path(folder, "repo").resolve()


def turn_vectors_on(project: Project) -> None:
    """Fetches the model into the scratch HOME, unless `AVVARRE_EMBED_MODEL` names a folder that has it."""
    os.environ.pop("AVVARRE_LIGHT", None)
    model.fetch(project)


def run(root: Path, *command: str) -> str:
    """Runs a command in a folder; `avvarre` means this environment's."""
    program = [sys.executable, "-m", "avvarre"] if command[0] == "avvarre" else [command[0]]
    return subprocess.run([*program, *command[1:]], cwd=root, check=True, capture_output=True, text=True).stdout


def made_up_notes(count: int, seed: int = 1) -> Iterator[dict[str, str]]:
    """Yields notes of 80 invented words, whose frequencies follow Zipf's law."""
    rng = random.Random(seed)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aiou"]
    words = ["".join(rng.choices(syllables, k=rng.randint(2, 4))) for _ in range(20_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    for number in range(count):
        drawn = rng.choices(words, cum_weights=weights, k=80)
        yield {"id": f"n{number}", "title": " ".join(drawn[:7]), "content": " ".join(drawn[7:])}


def timed(command: Sequence[str], root: Path, data: bytes = b"") -> tuple[float, str]:
    """Returns a process's wall time in milliseconds, and its output."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=root, input=data, capture_output=True, check=False)
    elapsed = (time.perf_counter() - start) * 1000
    if done.returncode:
        sys.exit(f"{command} failed: {done.stderr.decode(errors='replace')}")
    return elapsed, done.stdout.decode()


def start_of_python(root: Path) -> float:
    """Returns the usual yardstick: the wall time of `python -c pass`, in milliseconds."""
    return timed([sys.executable, "-c", "pass"], root)[0]


def usage(command: Sequence[str], root: Path, data: bytes = b"") -> tuple[float, float]:
    """Returns the CPU seconds of a process with its children, and the peak megabytes of the largest, on Linux."""
    # A forked child starts with its parent's peak, so a small process has to be the parent.
    script = (
        "import os,sys;_,status,u=os.wait4(os.posix_spawnp(sys.argv[1],sys.argv[1:],os.environ),0);"
        "print('',u.ru_utime+u.ru_stime,u.ru_maxrss);sys.exit(bool(status))"
    )
    *_, seconds, kilobytes = timed([sys.executable, "-S", "-c", script, *command], root, data)[1].split()
    return float(seconds), int(kilobytes) / 1024


def peak_megabytes(command: Sequence[str], root: Path, data: bytes = b"") -> float:
    """Returns the peak memory of a process or its largest child, on Linux."""
    return usage(command, root, data)[1]


def hook(root: Path, event: str) -> list[str]:
    """Returns the command that Claude Code runs for an event in a project."""
    installed = json.loads((root / ".claude/settings.json").read_text())["hooks"]
    return ["sh", "-c", installed[event][-1]["hooks"][0]["command"]]


def require_no_hook_failed(root: Path) -> None:
    """Ends the benchmark if a hook gave up, since that is quick too."""
    if any('"error"' in log.read_text() for log in root.parent.rglob("hooks.jsonl")):
        sys.exit("a hook failed")


def median_ms(work: Callable[[], object], runs: int = 21) -> float:
    """Returns the median wall time of a call in this process."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)
