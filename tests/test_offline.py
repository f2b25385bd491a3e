"""Nothing but downloads and model calls needs a network, or tries to reach one.

The whole tour runs where there is only loopback, under strace, which also sees native code and every child process.
"""

import os
import re
import shutil
import subprocess
import sys

import click
import pytest

from avvarre import events
from avvarre.cli import main as cli
from tests import tour, traps

# Downloads. `skills fetch`, `review` and `analyze` are toured in the forms that need no download and no model.
EXEMPT = {"model fetch", "extras add"}
_UNSHARE = ["unshare", "-n" if sys.platform == "linux" and os.geteuid() == 0 else "-rn"]
_ISOLATED = [*_UNSHARE, "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
_CALLS = "connect,sendto,sendmsg,sendmmsg,openat"
# A name is looked up through one of these, whatever answers in the end.
_RESOLVERS = r'"/etc/(?:hosts|resolv\.conf)"|/run/systemd/resolve/'


@pytest.fixture
def traced(tmp_path):
    """Returns the start of a command that logs attempts, and the log."""
    if not all(map(shutil.which, ("unshare", "ip", "strace"))):
        reason = "it needs Linux with `unshare`, `ip` and `strace`"
    elif subprocess.run([*_ISOLATED, "strace", "-o", os.devnull, "true"], capture_output=True).returncode:
        reason = "this user may not make a network namespace, or trace a process"
    else:
        log = tmp_path / "trace"
        return ["strace", "-f", "--seccomp-bpf", "-qq", "-ttt", "-e", f"trace={_CALLS}", "-o", log], log
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def attempts(log):
    """Returns the time and the text of each call that addresses a host or looks up a name."""
    calls = [line.split(None, 2)[1:] for line in log.read_text(errors="replace").splitlines()]
    return [(float(time), call) for time, call in calls if re.search(f"sa_family=AF_INET|{_RESOLVERS}", call)]


def command_names(command=cli.avvarre, path=()):
    context = click.Context(command)
    is_group = isinstance(command, click.Group)
    if path and (not is_group or command.invoke_without_command):
        yield " ".join(path)
    for name in {*command.list_commands(context), *(() if path else cli._COMMANDS)} if is_group else ():
        yield from command_names(command.get_command(context, name), (*path, name))


def test_everything_works_offline_in_a_clone_full_of_traps_and_attempts_no_connection(user, tmp_path, traced, vectors):
    strace, log = traced
    repo = tour.furnish(user, tmp_path / "clone")
    canaries = traps.plant(repo, tmp_path / "outside")
    steps = tour.run(repo, through=[*_ISOLATED, *strace])

    said = {step["name"]: step["said"] for step in steps}
    expected = {**tour.COMMANDS, **tour.TEAM_COMMANDS, **tour.LAST_COMMANDS, "watch": "Watching"}
    assert {name: said[name] for name, words in expected.items() if words not in said[name]} == {}
    assert [(step["name"], step["said"]) for step in steps if step["code"] not in (0, 1)] == []
    assert "keywords alone" not in said["model"]
    assert "Totals are in cents" in said[tour.BY_MEANING]
    assert "Refunds" in said["hook session-start"]
    assert [error for error in repo.hook_errors() if "out of time" not in error] == []

    names = set(command_names())
    toured = {max((n for n in names if f"{line} ".startswith(f"{n} ")), key=len, default="") for line in said}
    assert names - toured == EXEMPT, "Add the command to tests/tour.py."
    assert {f"hook {name}" for name in events.HOOKS} <= set(said)
    assert set(said[tour.MCP].split()) == set(tour.TOOLS), "Add the tool to tests/tour.py."

    # The tour itself visits the dashboard, and the team's commands visit the server that the user has chosen.
    ports = {step["name"].split()[0]: step["port"] for step in steps if "port" in step}
    for time, call in attempts(log):
        name = [step["name"] for step in steps if step["start"] <= time][-1]
        port = ports["serve"] if name.startswith("team ") or "--team" in name else ports.get(name.split()[0])
        assert f'htons({port}), sin_addr=inet_addr("127.0.0.1")' in call, name
    canaries.check(steps)


@pytest.mark.parametrize(
    ("code", "seen"),
    [
        ("import ctypes, socket, struct\ns = socket.socket()\n"
         "address = struct.pack('=H', socket.AF_INET) + struct.pack('!H4B8x', PORT, 127, 0, 0, 1)\n"
         "assert ctypes.CDLL(None).connect(s.fileno(), address, 16) == 0", "htons(PORT)"),
        ("import socket\nsocket.gethostbyname('localhost')", "/etc/hosts"),
    ],
    ids=["a connection by native code", "a look-up"],
)  # fmt: skip
def test_an_attempt_by_a_child_process_would_be_seen(user, traced, code, seen):
    strace, log = traced
    parent = (
        "import socket, subprocess, sys\n"
        "server = socket.create_server(('127.0.0.1', 18080))\n"  # The namespace is private, so the port is free.
        "subprocess.run([sys.executable, '-c', sys.argv[1]], check=True)"
    )
    user.run([*_ISOLATED, *strace, sys.executable, "-c", parent, code.replace("PORT", "18080")], user.home)
    assert any(seen.replace("PORT", "18080") in call for _, call in attempts(log))
