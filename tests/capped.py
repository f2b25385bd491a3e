"""Runs commands under caps on memory and CPU time: `python -m tests.capped JOBS`.

JOBS is a JSON file that lists a folder and a command line for each. A command is a fork of this process, to spare it
the imports. It reads the folder's `input`, and what it says goes to `said` beside that. The exit codes are printed.
"""

import importlib
import json
import os
import resource
import shlex
import sys
from pathlib import Path

MEGABYTES, SECONDS = 768, 10


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS,) * 2)


def _run(folder, line):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    cap()
    os.dup2(os.open(f"{folder}/input", os.O_RDONLY | os.O_CREAT), 0)
    os.dup2(os.open(f"{folder}/said", os.O_WRONLY | os.O_CREAT), 1)
    os.dup2(1, 2)
    os.chdir(f"{folder}/project")
    sys.argv = ["avvarre", *shlex.split(line)]
    try:
        importlib.import_module("avvarre.__main__").main()
    except SystemExit as ending:
        sys.stdout.flush()
        os._exit(int(ending.code or 0))


if __name__ == "__main__":
    for name in ("cli.main", "cli.memory", "cli.lint", "lint.rulebook", "lint.checking", "contracts.reports"):
        importlib.import_module(f"avvarre.{name}")
    print(json.dumps([_run(*job) for job in json.loads(Path(sys.argv[1]).read_text())]))
