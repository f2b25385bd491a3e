"""Runs `avvarre` in a fork of a process that has already imported it, since imports were half of the tests' time.

Each run is still a process of its own, with its own folder, environment and streams. A run that needs more than that,
and every run with FRESH_PROCESSES set or away from Linux, starts Python afresh.
"""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from pathlib import Path

_PRELOADED = "cli graph hosts install lifecycle lint memory stack syntax".split()
_TOO_LARGE = ("avvarre.memory.vectors", "avvarre.cli.contracts", "avvarre.graph.languages", "avvarre.lint.checks")
_READ_AT_START = ("PYTHON", "LC_", "LANG", "TZ")
_STREAMS = ("stdin", "stdout", "stderr")
_lock = threading.Lock()
_servers = {}


def run(arguments, cwd, env, data):
    """Returns the finished process, or None if the caller is to start one."""
    if sys.platform != "linux" or env.get("FRESH_PROCESSES") or not _lock.acquire(blocking=False):
        return None
    try:
        server = _server(env)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "stdin").write_bytes(data)
            print(json.dumps([arguments, str(cwd), env, folder]), file=server.stdin, flush=True)
            code = int(server.stdout.readline())
            return subprocess.CompletedProcess(arguments, code, *(Path(folder, n).read_bytes() for n in _STREAMS[1:]))
    finally:
        _lock.release()


def _server(env):
    key = repr(sorted(item for item in env.items() if item[0].startswith(_READ_AT_START)))
    if key not in _servers:
        command = [sys.executable, "-P", __file__]
        _servers[key] = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        atexit.register(_servers[key].communicate)
    return _servers[key]


def _child(arguments, cwd, env, folder):
    from avvarre.__main__ import main

    signal.alarm(600)
    for number, name in enumerate(_STREAMS):
        opened = os.open(os.path.join(folder, name), os.O_WRONLY | os.O_CREAT if number else os.O_RDONLY)
        os.dup2(opened, number)
        os.close(opened)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["avvarre", *arguments]
    try:
        main()
    except SystemExit as ending:
        return ending.code or 0
    return 0


def _serve():
    for name in _PRELOADED:
        package = importlib.import_module(f"avvarre.{name}")
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            if module.name not in _TOO_LARGE:  # A fork costs more the larger the process is.
                importlib.import_module(module.name)
    for name in ("yaml", "markdown_it", "rapidfuzz", "tomlkit"):
        importlib.import_module(name)
    gc.freeze()
    for line in sys.stdin:
        if pid := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
            continue
        code = 1
        try:
            code = _child(*json.loads(line))
        except BaseException:
            traceback.print_exc()
        finally:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(code)


if __name__ == "__main__":
    _serve()
