"""Makes a private environment in `.venv/` and runs the tests there. It needs only Python and git.

    python tests/run.py [--hosts] [pytest arguments]

`--hosts` first installs the real agent programs and Vitest with npm and pip, into a cache folder. Without them their
tests skip.
"""

import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
HOSTS = Path(os.environ.get("HOSTS_PREFIX") or Path.home() / ".cache" / "avvarre-test-hosts")
HOST_PACKAGES = [
    "@anthropic-ai/claude-code@2.1.358",
    "@openai/codex@0.177.3",
    "@github/copilot@1.0.102",
    "@google/gemini-cli@0.72.0",
    "opencode-ai@1.19.5",
]
HERMES = "hermes-agent[mcp]==0.19.0"

# What the generated tests of contracts run on.
BACKEND = HOSTS / "backend"
BACKEND_PACKAGES = [
    "vitest@4.1.12",
    "vite@7.3.8",
    "hono@4.13.28",
    "zod@4.6.7",
    "@hono/zod-validator@0.9.1",
    "express@5.3.0",
]


def once(folder, wanted, install, failure):
    """Runs an installation unless the folder's stamp says that it has what is wanted."""
    stamp = folder / "installed-from"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return True
    try:
        install()
    except (OSError, subprocess.CalledProcessError):
        print(failure, flush=True)
        return False
    stamp.write_text(wanted, encoding="utf-8")
    return True


def pip(folder, *packages):
    # Compiling every module of every dependency takes longer than installing them, and few are ever imported.
    venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    python = folder / PYTHON.relative_to(ROOT / ".venv")
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", *packages], check=True)


def npm(folder, *arguments):
    program = shutil.which("npm") or "npm"
    subprocess.run([program, "install", "--prefix", folder, "--no-audit", "--no-fund", *arguments], check=True)


def install_ours():
    wanted, folder = (ROOT / "pyproject.toml").read_text(encoding="utf-8"), ROOT / ".venv"

    def install():
        try:
            pip(folder, "--editable", f"{ROOT}[dev,vectors]")
        except subprocess.CalledProcessError:
            print("Trying without `vectors`: onnxruntime has no build for some systems and Pythons.", flush=True)
            pip(folder, "--editable", f"{ROOT}[dev]")

    if not once(folder, wanted, install, "The environment could not be made."):
        sys.exit(1)
    # Without the model, the tests of search by meaning skip.
    fetching = {**os.environ, "AVVARRE_CACHE_DIR": str(folder), "AVVARRE_EMBED_MODEL": "Xenova/all-MiniLM-L6-v2"}
    subprocess.run([PYTHON, "-m", "avvarre", "model", "fetch"], env=fetching, cwd=ROOT, stdout=subprocess.DEVNULL)


def install_hosts():
    failure = "The hosts could not be installed. They need Node 20 or later."
    once(HOSTS, " ".join(HOST_PACKAGES), lambda: npm(HOSTS, *HOST_PACKAGES), failure)


def install_hermes():
    failure = "Hermes could not be installed. It needs Python 3.11 to 3.13."
    once(HOSTS / "hermes", HERMES, lambda: pip(HOSTS / "hermes", HERMES), failure)


def install_backend():
    failure = "Vitest could not be installed. It needs Node 20.19 or later."
    options = ("--ignore-scripts", "--legacy-peer-deps")
    once(BACKEND, " ".join(BACKEND_PACKAGES), lambda: npm(BACKEND, *options, *BACKEND_PACKAGES), failure)


def main():
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("avvarre needs Python 3.11 or later.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start thousands of processes.
    steps = [install_ours, *([install_hosts, install_hermes, install_backend] if "--hosts" in sys.argv else [])]
    with ThreadPoolExecutor() as pool:  # The installers mostly wait.
        for step in [pool.submit(step) for step in steps]:
            step.result()
    arguments = [argument for argument in sys.argv[1:] if argument != "--hosts"]
    command = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--dist=worksteal", *arguments]
    return subprocess.run(command, cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
