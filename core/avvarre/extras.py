"""The optional parts of avvarre: which are installed, what to say when one is not, and adding one."""

import importlib.util
import re
import sys
from collections.abc import Sequence

from avvarre import errors, text
from avvarre.records import Json

# The extras of pyproject.toml, each with what it is for and the modules that it brings.
EXTRAS = {
    "vectors": ("search by meaning", ("numpy", "onnxruntime", "tokenizers", "huggingface_hub")),
    "watch": ("`avvarre watch`", ("watchfiles",)),
    "team": ("`avvarre serve`", ("sqlalchemy",)),
    "postgres": ("`avvarre serve` on PostgreSQL", ("sqlalchemy", "psycopg")),
    "mysql": ("`avvarre serve` on MySQL or MariaDB", ("sqlalchemy", "pymysql")),
}
_LINES_OF_REASON = 3


def is_installed(name: str) -> bool:
    """Says whether an extra's modules are there, without loading them."""
    return all(map(importlib.util.find_spec, EXTRAS[name][1]))


def cure(name: str) -> str:
    """Returns the sentence that says how to get an extra."""
    return f"Run `avvarre extras add {name}`."


def missing(name: str) -> errors.UserError:
    """Returns the error for an extra that is not installed."""
    return errors.UserError(f"The `{name}` extra is needed for {EXTRAS[name][0]}. {cure(name)}")


def require(name: str) -> None:
    """Refuses to go on without an extra."""
    if not is_installed(name):
        raise missing(name)


def listing() -> Json:
    """Returns every extra, and whether it is installed."""
    return {"extras": [{"name": n, "purpose": EXTRAS[n][0], "installed": is_installed(n)} for n in EXTRAS]}


def requirements(names: Sequence[str]) -> list[str]:
    """Returns the libraries of avvarre and of some extras. avvarre itself is on no index, so it is never one."""
    from importlib import metadata

    try:
        declared = [each.partition(";") for each in metadata.requires("avvarre") or ()]
    except metadata.PackageNotFoundError:
        raise errors.UserError("This avvarre runs from its source. Run install.py first.") from None
    wanted = f"extra == ['\"](?:{'|'.join(names)})['\"]"
    return list(dict.fromkeys(library for library, _, marker in declared if not marker or re.search(wanted, marker)))


def add(names: Sequence[str]) -> None:
    """Installs extras into the environment that avvarre runs in."""
    import shutil
    import subprocess

    if importlib.util.find_spec("pip"):
        installer = [sys.executable, "-E", "-P", "-m", "pip", "install"]
    elif uv := shutil.which("uv"):
        installer = [uv, "pip", "install", "--no-config", "--python", sys.executable]
    else:
        raise errors.UserError(f'This environment has no pip. Run `"{sys.executable}" -m ensurepip`, then try again.')
    done = subprocess.run([*installer, "--quiet", *requirements(names)], capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        reason = "\n".join(text.clip(line, 300) for line in said[-_LINES_OF_REASON:])
        raise errors.UserError(f"The libraries for {', '.join(names)} could not be installed.\n{reason}")
    importlib.invalidate_caches()
