"""What all commands share: help, completion, colour, progress and exit codes."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest

from avvarre import extras
from avvarre.cli import main
from tests.support import ROOT

needs_terminal = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
FAULTY = "try:\n    run()\nexcept:\n    pass\n"


def commands(command=main.avvarre, path="avvarre"):
    yield path, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")


@contextlib.contextmanager
def terminal(repo, *arguments, **env):
    """Yields a command that runs on a terminal, and a function that reads until some text or the end."""
    ours, theirs = os.openpty()
    env = {**repo.user.env, "TERM": "xterm", "NO_COLOR": "", **env}

    def read(until=None):
        shown = b""
        with contextlib.suppress(OSError):
            while not (until and until.encode() in shown) and (more := os.read(ours, 4096)):
                shown += more
        return shown.decode()

    with subprocess.Popen(
        [sys.executable, "-m", "avvarre", *arguments],
        cwd=repo.root,
        env=env,
        stdin=subprocess.PIPE,
        stdout=theirs,
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        yield process, read
    os.close(ours)


def shown(repo, *arguments, **env):
    with terminal(repo, *arguments, **env) as (_, read):
        return read()


def test_every_command_and_option_has_help_and_every_report_takes_json():
    for path, command in commands():
        assert command.help, path
        options = [each for each in command.params if isinstance(each, click.Option) and not each.hidden]
        assert [each.name for each in options if not (each.help or "").partition("[default")[0]] == [], path
        assert "..." not in command.get_short_help_str(68), path
        if not isinstance(command, click.Group) and path not in ("avvarre mcp", "avvarre completion"):
            assert any("--json" in each.opts for each in options), path


def test_help_fits_a_narrow_terminal_and_loads_no_command(user):
    done = user.run([sys.executable, "-X", "importtime", "-m", "avvarre", "--help"], user.home, env={"COLUMNS": "80"})
    listed = done.stdout.partition("Set up:")[2].partition("  `avvarre COMMAND")[0]
    assert all(re.fullmatch(r"|\w.*:|  \w+ +[A-Z].*\w\.", line) for line in listed.splitlines())
    assert re.findall(r"avvarre\.(?:cli\.|memory|graph|lint)\S*", done.stderr) == ["avvarre.cli.main"]


@pytest.mark.parametrize(
    ("typed", "meant"), [("chek", "'check'"), ("search x", "'avvarre memory search'"), ("memory serch x", "'search'")]
)
def test_a_mistyped_command_gets_a_suggestion(typed, meant, capsys):
    with pytest.raises(SystemExit, match="2"):
        main.run(typed.split())
    assert re.search(f"Did you mean.*{meant}", capsys.readouterr().err)


@pytest.mark.parametrize("typed", ["check --min-score nan", "rules --limit 0", "skills detect vue", "extras add x"])
def test_bad_usage_exits_with_2(typed, capsys):
    with pytest.raises(SystemExit, match="2"):
        main.run(typed.split())
    assert capsys.readouterr().err.startswith("Usage: ")


def test_json_before_a_subcommand_holds_for_it(repo):
    assert repo.cli("tasks", "--json", "add", "Ship").stdout.startswith("{")


@pytest.mark.parametrize("shell", ["bash", "fish"])
def test_a_shell_completes_commands_options_and_files(user, shell):
    if os.name == "nt" or not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    env = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{user.env['PATH']}"}
    (user.home / "cart.py").touch()
    if shell == "bash":
        script = 'eval "$(avvarre completion bash)"; COMP_WORDS=(avvarre memory se); COMP_CWORD=2'
        script += '; _avvarre_completion avvarre; echo "${COMPREPLY[@]}"'
        wanted = ["search"]
    else:
        script = "avvarre completion fish | source; for line in mem 'check --fi' 'check ca'"
        script += '; complete -C "avvarre $line"; end'
        wanted = ["memory\tSave, find and tidy notes.", "--fix\t", "cart.py"]
    offered = user.run([shell, "-c", script], user.home, env=env).stdout
    assert all(each in offered for each in wanted), offered


@needs_terminal
def test_colour_is_for_a_terminal_and_a_repository_cannot_add_its_own(repo):
    repo.write({"b.py": FAULTY.replace("except:", "except:  # \x1b[2J")})
    coloured = shown(repo, "check", "b.py")
    assert "\x1b[31mhigh\x1b[0m" in coloured and re.search(r"/100 \(\x1b\[3\dm[A-F]\x1b\[0m\)", coloured)
    plain = shown(repo, "check", "b.py", NO_COLOR="1")
    assert "\x1b" not in plain and "\x01" not in plain
    assert re.sub(r"\x1b\[\d+m", "", coloured).rpartition("b.py:1:1")[2] == plain.rpartition("b.py:1:1")[2]
    assert repo.cli("check", "b.py").stdout in plain.replace("\r\n", "\n")


@needs_terminal
def test_progress_is_shown_on_a_terminal_and_wiped(repo):
    repo.write({f"m{number}.py": "x = 1\n" for number in range(70)})
    assert re.search(r"\rChecking \d+ of 7\d files .*\r +\r\S", shown(repo, "check"), re.DOTALL)
    assert "Checking" not in shown(repo, "check", "--json")
    assert repo.cli("check").stderr == ""


@needs_terminal
def test_any_long_wait_is_shown_and_an_interrupt_is_no_failed_check(repo):
    with terminal(repo, "memory", "add", "--title", "Slow", "--content", "-") as (process, read):
        assert "Working (" in read("Working (")
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in read()
    assert process.returncode == 130


def test_the_extras_are_those_of_the_package_and_never_name_the_package_itself():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert set(extras.EXTRAS) == set(declared) - {"dev"}
    names = {re.match(r"[\w-]+", each)[0] for each in extras.requirements(["postgres"])}
    assert {"psycopg", "sqlalchemy", "click"} <= names
    assert not names & {"avvarre", "pymysql", "pytest"}
