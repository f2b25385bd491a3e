import json
import os
import signal
import subprocess
import sys
import threading

import pytest

from avvarre import errors, watching
from avvarre.graph import store


def symbols(project):
    """Returns the names in the graph as it stands, without catching up."""
    return store.use(project, lambda graph: {name for (name,) in graph.connection.execute("SELECT name FROM symbols")})


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_follows_new_folders_and_branches_and_ends_cleanly(repo, project, ending):
    command = [sys.executable, "-m", "avvarre", "watch", "--json"]
    with subprocess.Popen(
        command,
        cwd=repo.root,
        env=repo.user.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        guard = threading.Timer(120, process.kill)
        guard.start()

        def until(is_reached):
            assert any(is_reached(json.loads(line)) for line in process.stdout), process.stderr.read()

        try:
            until(lambda report: report["files"])
            if ending == signal.SIGTERM:
                repo.git("switch", "-qc", "side")
                repo.write({"new/deep/b.py": "def first(): pass\n", ".avvarre/memory/fact/n.md": "# A note\n"})
                until(lambda report: report["notes"] == 1 and "first" in symbols(project))
                repo.commit()
                repo.git("switch", "-q", "main")
                until(lambda report: "first" not in symbols(project))
                repo.git("switch", "-q", "side")
                until(lambda report: "first" in symbols(project))
                repo.write({"new/deep/b.py": "def second(): pass\n"})
                until(lambda report: "second" in symbols(project))
            process.send_signal(ending)
            assert (process.communicate()[1], process.returncode) == (b"", 0)
        finally:
            guard.cancel()
            process.kill()


def test_what_git_ignores_is_neither_watched_nor_heeded(repo, project):
    repo.write({".gitignore": "out/\n*.log\n", "out/deep/x.py": "", "src/a b.log": "", "src/b.py": ""})
    changed = ["out/deep/x.py", "src/a b.log", "src/b.py", ".git/HEAD", ".git/index.lock", ".avvarre/cache/graph.db"]
    relevant = watching._relevant(project, {str(repo / name) for name in changed})
    assert relevant == [str(repo / ".git/HEAD"), str(repo / "src/b.py")]
    assert not [folder for folder in watching._folders(project) if folder.startswith(str(repo / "out"))]


def test_a_missing_extra_is_named(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "watchfiles", None)
    with pytest.raises(errors.UserError, match="avvarre extras add watch"):
        next(watching.follow(project))
