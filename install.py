"""Installs avvarre into a private environment, then sets it up in a host.

    python install.py [--harness NAME]... [--project DIR] [--light] [--extra NAME]... [--dry-run]

It needs only Python and git. Run it again to upgrade, which keeps the extras that are installed.
"""

from __future__ import annotations

import argparse
import glob
import os
import subprocess
import sys
import venv
from importlib.machinery import PathFinder

CHECKOUT = os.path.dirname(os.path.abspath(__file__))


def _arguments(hosts: list[str], extras: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Install avvarre and set it up in a host.")
    parser.add_argument(
        "--harness", action="append", default=[], metavar="NAME", help=f"also as --NAME: {', '.join(hosts)}"
    )
    for name in hosts:
        parser.add_argument(f"--{name}", dest="harness", action="append_const", const=name, help=argparse.SUPPRESS)
    parser.add_argument("directory", nargs="?", help="the project for --local and --both; by default the current one")
    parser.add_argument("--scope", choices=("user", "project", "both"), help="also as --global, --local and --both")
    for flag, scope in (("global", "user"), ("local", "project"), ("both", "both")):
        parser.add_argument(f"--{flag}", dest="scope", action="store_const", const=scope, help=argparse.SUPPRESS)
    parser.add_argument("--command-only", action="store_true", help="set no host up; a plugin does that")
    parser.add_argument("--project", metavar="DIR", help="set up this project for its whole team, not the user")
    parser.add_argument(
        "--light", "--fts-only", action="store_true", help="search by keywords alone: no model, no vector libraries"
    )
    parser.add_argument("--extra", action="append", default=[], choices=extras, help="add an optional part")
    parser.add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")
    return parser.parse_args()


def _extras_wanted(folder: str, *, light: bool) -> list[str]:
    """Returns the extras that an earlier install has, even if its Python is gone. A first install gets `vectors`."""
    from avvarre import extras

    places = [
        place
        for pattern in ("lib/python*/site-packages", "Lib/site-packages")
        for place in glob.glob(os.path.join(glob.escape(folder), pattern))
    ]
    had = [
        name for name, (_, modules) in extras.EXTRAS.items() if all(PathFinder.find_spec(m, places) for m in modules)
    ]
    names = had if PathFinder.find_spec("avvarre", places) else ["vectors"]
    return [name for name in names if not (light and name == "vectors")]


def _build_environment(folder: str, python: str) -> None:
    from avvarre import errors

    try:
        usable = subprocess.run([python, "-I", "-m", "pip", "-V"], capture_output=True).returncode == 0
    except OSError:
        usable = False
    if not usable:
        try:
            venv.create(folder, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            raise errors.UserError("This Python cannot make environments. On Debian, install python3-venv.") from None
    done = subprocess.run([python, "-I", "-m", "pip", "install", "--quiet", CHECKOUT], capture_output=True)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip()[-2000:]
        raise errors.UserError(f"pip could not install avvarre; no host was changed.\n{reason}")


def _add_extras(python: str, names: list[str], asked: list[str]) -> None:
    """Installs extras. Some systems have no build of one, so only one that was asked for can stop the install."""
    from avvarre import errors

    for name in dict.fromkeys([*asked, *names]):
        print(f"Adding the {name} extra ...", flush=True)
        command = [python, "-I", "-m", "avvarre", "extras", "add", name]
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
            if name in asked:
                raise errors.UserError("No host was changed.")
            print(f"Going on without it. `avvarre extras add {name}` tries again.", flush=True)


def main() -> int:
    """Installs, and returns the exit code."""
    if sys.version_info < (3, 11):  # noqa: UP036
        print(f"avvarre needs Python 3.11 or later, and this is {sys.version.split()[0]}.", file=sys.stderr)
        return 2
    sys.dont_write_bytecode = True
    sys.path.insert(0, os.path.join(CHECKOUT, "core"))
    from avvarre import config, errors, extras, userdirs
    from avvarre.cli import progress
    from avvarre.install import harnesses, setup

    arguments = _arguments(list(harnesses.HARNESSES), list(extras.EXTRAS))
    folder = os.path.join(userdirs.data(), "env")
    python = os.path.join(folder, "Scripts", "python.exe") if os.name == "nt" else os.path.join(folder, "bin", "python")
    try:
        # Planning first finds a wrong name or a broken settings file before anything is downloaded.
        where = setup.places(arguments.scope, arguments.project, arguments.directory)
        planned = setup.run(arguments.harness, where, present=True, dry_run=True, hosts=not arguments.command_only)
        wanted = _extras_wanted(folder, light=arguments.light or config.is_set("AVVARRE_LIGHT"))
        if arguments.dry_run:
            names = ", ".join(dict.fromkeys([*arguments.extra, *wanted]))
            print(f"would install avvarre in {folder}" + f", with {names}" * bool(names))
            for change in planned["changes"]:
                print(
                    change["action"] if change["action"] == "unchanged" else f"would {change['action']}", change["path"]
                )
            if place := where[-1]:
                print(f"would add the files that are missing from {place.store}")
            return 0
        print(f"Installing avvarre in {folder} ...", flush=True)
        userdirs.make_private(userdirs.data())
        progress.start()
        try:
            _build_environment(folder, python)
        finally:
            progress.stop()
        _add_extras(python, wanted, arguments.extra)
    except (errors.UserError, OSError) as error:
        print(f"avvarre: {errors.describe(error)}", file=sys.stderr)
        return 2
    options = [f"--harness={name}" for name in arguments.harness]
    options += [f"--project={arguments.project}"] if arguments.project else []
    options += [f"--scope={arguments.scope}"] if arguments.scope else []
    options += ["--command-only"] if arguments.command_only else []
    options += ["--", arguments.directory] if arguments.directory else []
    return subprocess.run([python, "-I", "-m", "avvarre", "install", *options]).returncode


if __name__ == "__main__":
    sys.exit(main())
