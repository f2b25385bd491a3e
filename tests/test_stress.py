"""Hard conditions: awkward checkouts, folders that cannot be written, kills, crowds and growth."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import threading
import time

import pytest

from avvarre import background, database, errors, files, journal, locks, workers
from avvarre import project as projects
from avvarre.graph import queries, scan, sync
from avvarre.graph import store as graph_store
from avvarre.memory import captures, index, sessions
from tests import sweep
from tests.support import ROOT, Repo, note_file, snapshot, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they need fork, and file names of any bytes")
# A limit on the size of files makes every write fail as on a full disk.
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"


def swept(repo, *words, before="", **env):
    """Runs the sweep, holds it to the laws, and returns the last result of each command."""
    script = f"import sys; sys.path.append({str(ROOT)!r})\n{before}\nfrom tests import sweep; sweep.main()"
    done = repo.user.run([sys.executable, "-B", "-c", script, *words], repo.root, env={"AVVARRE_DEBUG": "1", **env})
    results = json.loads(done.stdout)
    for each in results:
        assert "Traceback" not in each["err"], each
        assert each["code"] in (0, 1, 2), each
        assert not each["command"].startswith("hook") or (each["code"], each["err"]) == (0, ""), each
    with background.lock(projects.find(str(repo)), wait=60):  # The worker, if there is one, ends.
        assert list(repo.root.rglob("*.tmp")) == []
    return {each["command"]: each for each in results}


def test_everything_works_in_an_awkward_checkout(user, tmp_path):
    """A shallow clone's worktree in mid-rebase, with names that are not UTF-8 and a cp1252 console."""
    odd = os.fsdecode(b"caf\xe9")
    origin = user.repo(tmp_path / "origin", {**sweep.FILES, f"{odd}.py": sweep.SOURCE})
    user.run(["git", "clone", "-q", "--depth=1", origin.root.as_uri(), tmp_path / odd], user.home)
    clone, tree = Repo(user, tmp_path / odd), Repo(user, tmp_path / f"{odd} tree")
    clone.git("worktree", "add", "-qb", odd, tree.root)
    for repo, rule in ((clone, "Tabs"), (tree, "Spaces")):
        repo.write({".avvarre/conventions.md": f"- {rule} indent the code.\n"})
        repo.commit()
    assert tree.json("pr", "--base", "main")["passed"]
    tree.git("-c", "merge.conflictStyle=diff3", "rebase", "main", code=1)

    results = swept(tree, PYTHONIOENCODING="cp1252")
    failed = {command for command, each in results.items() if each["code"]}
    assert failed <= {"doctor", "contracts explain pay", "team status", "analyze", "go --yes --harness claude"}
    assert tree.hook_errors() == []
    told = results["hook session-start claude"]["out"]
    assert "conventions.md has merge conflict markers" in told
    assert "- Tabs indent the code.\\n- Spaces indent the code.\\nNotes" in told
    assert "caf?.py: it has a name that is not UTF-8" in results["index"]["out"]
    assert "→" in results["memory export"]["out"]


def test_without_git_what_needs_it_says_so_and_the_rest_works(user, tmp_path):
    repo = user.repo(tmp_path / "shop", sweep.FILES)
    needy = ("pr", "impact --diff", "contracts diff", "sync")
    results = swept(repo, "hook s", "tasks add", "graph query", *needy, PATH=str(tmp_path))
    for command, each in results.items():
        assert each["err"] == ("avvarre: git is not on the PATH. Install it.\n" if command.startswith(needy) else "")
    assert "books.py" in results["graph query callers settle"]["out"]
    assert repo.hook_errors() == []


def test_a_full_disk_spoils_nothing_and_the_briefing_still_comes(user, tmp_path):
    repo = user.repo(tmp_path / "shop", sweep.FILES)
    repo.cli("handoff", "write", "--next", "the receipts")
    (repo / ".avvarre/session-log.md").unlink()
    before = snapshot(repo.root)
    writes = ("memory add", "memory delete", "tasks a", "handoff write", "install")
    results = swept(repo, "hook s", "hook pre-tool", "memory search", "check . --fix", *writes, before=FULL_DISK)
    for command, each in results.items():
        assert each["code"] == 2 * command.startswith(writes), each
        assert not each["code"] or (each["err"].endswith(": File too large\n") and ".tmp" not in each["err"])
    assert "the receipts" in results["hook session-start claude"]["out"]
    assert "Settle in cents" in results["memory search cents"]["out"]
    kept = snapshot(repo.root)
    assert {name: kept[name] for name in kept if "/cache/" not in name}.items() <= before.items()
    assert all(name in kept for name in before if "/cache/" not in name)


def test_a_line_that_does_not_fit_is_taken_back(user):
    script = f"""from avvarre import files; {FULL_DISK.replace("0, 0", "10, 10")}
files.append_line('./log', 'first'); files.append_line('./log', 'the second')"""
    assert "No space" in user.run([sys.executable, "-B", "-c", script], user.home, code=1).stderr
    assert (user.home / "log").read_text() == "first\n"


def test_eight_writers_lose_nothing_where_a_sandbox_forbids_the_users_folder(repo):
    write(repo.user.home, {"blocked": ""})
    env = {**repo.user.env, "XDG_DATA_HOME": str(repo.user.home / "blocked" / "data")}
    script = """import sys; from avvarre import project; from avvarre.memory import store, tasks
for n in range(6): tasks.add(project.find(), f'Task {sys.argv[1]} {n}', [])
store.add(project.find(), store.Draft('Shared', f'Version {sys.argv[1]}', topic_key='one'))"""
    writers = [subprocess.Popen([sys.executable, "-c", script, str(n)], cwd=repo.root, env=env) for n in range(8)]
    assert [writer.wait() for writer in writers] == [0] * 8
    assert (repo / ".avvarre/tasks.md").read_text().count("] Task ") == 48
    assert len(list(repo.root.glob(".avvarre/memory/*/*.md"))) == 1
    assert "the rest" in (repo / repo.json("handoff", "write", "--next", "the rest", env=env)["path"]).read_text()


def test_two_locks_that_one_folder_stands_in_for_do_not_wait_for_each_other(tmp_path):
    (tmp_path / "gone").symlink_to("nowhere")
    first, second = (str(tmp_path / "gone" / name) for name in "ab")
    refused = []

    def rival():
        with pytest.raises(errors.BusyError) as caught, locks.Lock(first, 0):
            pass
        refused.append(caught)

    with locks.Lock(first, 0):
        with locks.Lock(second, 0):
            pass
        (thread := threading.Thread(target=rival)).start()
        thread.join()
    assert refused


@pytest.mark.parametrize("command", ["tasks advance Refunds", "check . --fix", "install --claude"])
def test_a_kill_in_mid_write_leaves_everything_as_it_was(user, tmp_path, command):
    write(tmp_path / "shop", sweep.FILES)
    write(user.home, {".claude/settings.json": '{"model": "x"}'})
    before = snapshot(tmp_path)
    script = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9); from avvarre.__main__ import main; main()"
    user.run([sys.executable, "-c", script, *command.split()], tmp_path / "shop", code=-9)
    assert before.items() <= snapshot(tmp_path).items()
    assert list(tmp_path.rglob("*.tmp")) == []


def test_an_install_that_was_killed_is_still_undone_to_the_byte(user):
    write(user.home, {".claude/settings.json": '{"hooks": {},  "model":"x"}'})
    script = """import os; from avvarre.__main__ import main; replace = os.replace
os.replace = lambda a, b: (replace(a, b), b.endswith('settings.json') and os.kill(os.getpid(), 9)); main()"""
    user.run([sys.executable, "-c", script, "install", "--claude"], user.home, code=-9)
    Repo(user, user.home).cli("uninstall", "--claude")
    assert (user.home / ".claude/settings.json").read_text() == '{"hooks": {},  "model":"x"}'


def test_the_next_write_removes_a_killed_writers_draft(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE")
    write(tmp_path / "a", {".avvarre-old.tmp": "", ".avvarre-busy.tmp": "", "theirs.tmp": ""})
    for name in (".avvarre-old.tmp", "theirs.tmp"):
        os.utime(tmp_path / "a" / name, (0, 0))
    files.write(str(tmp_path / "a/new"), "whole", mode=0o640)
    assert snapshot(tmp_path / "a") == {".avvarre-busy.tmp": b"", "theirs.tmp": b"", "new": b"whole"}
    assert (tmp_path / "a/new").stat().st_mode & 0o777 == 0o640


def test_an_edit_reaches_the_handoff_though_its_hook_ran_out_of_time_or_found_the_session_busy(repo, project):
    agent = repo.agent()
    agent.start()
    repo.write({"slow.py": "", "crowded.py": ""})
    script = """import time; from avvarre.lifecycle import code, runner
runner._DEFAULT_SECONDS = 600; start = runner._Run.__init__
def keep(run, *given): start(run, *given); code.after_edit = lambda *_: (setattr(run, '_deadline', 0), time.sleep(60))
runner._Run.__init__ = keep; runner.main('post-tool', [])"""
    call = {"session_id": agent.session, "cwd": str(repo), "tool_name": "Write", "tool_input": {"file_path": "slow.py"}}
    repo.user.run([sys.executable, "-c", script], repo.root, input=json.dumps(call).encode())
    assert "ran out of time" in repo.hook_errors()[0]
    with sessions.Open(project, agent.session, "") as session:
        assert list(session.files) == ["slow.py"]
        with pytest.raises(errors.BusyError), sessions.Open(project, agent.session, "", wait=0):
            pass
    agent.stop()
    assert "crowded.py" in repo.handoffs()[0].read_text()


def test_a_hook_leaves_notes_to_the_process_that_is_indexing_and_a_large_folder_to_the_worker(
    repo, project, monkeypatch
):
    started = []
    monkeypatch.setattr(background, "catch_up", started.append)

    def look(seconds):
        return index.use(project, lambda opened: (opened.count(), opened.complete), thorough=False, seconds=seconds)

    repo.write({".avvarre/memory/fact/one.md": note_file("One")})
    with locks.Lock(os.path.join(database.folder(project), "memory.db.lock")):
        assert look(0.1) == (0, False)
    assert look(60) == (1, True)
    repo.write({f".avvarre/memory/fact/{number}.md": "" for number in range(2000)})
    assert look(0) == (1, False)
    assert started == [project, project]


def test_while_another_process_indexes_code_a_hook_lists_no_files_and_a_command_shows_its_progress(
    repo, project, monkeypatch
):
    graph_store.use(project, sync.everything)
    graph_store.use(project, lambda graph: graph.connection.execute(f"UPDATE files SET state = {graph_store.TO_LINK}"))
    shown = []
    with contextlib.ExitStack() as other:
        other.enter_context(locks.Lock(graph_store.path(project) + ".lock"))
        with monkeypatch.context() as patch:
            patch.delattr(scan, "changes")
            assert not graph_store.use(project, lambda graph: sync.everything(graph, seconds=0.1) or graph.complete)
        assert queries.current(project, queries.totals, progress=lambda *now: (shown.append(now), other.close()))[
            "complete"
        ]
    assert shown[:2] == [("link", 0, 1), ("link", 1, 1)]


def test_hooks_never_lock_or_write_gits_index(user, tmp_path):
    repo = user.repo(tmp_path / "shop", sweep.FILES)
    repo.git("mv", "ledger.py", "moved.py")  # Following the note's anchor takes a `git diff`.
    os.utime(repo / "README.md", (1, 1))
    before = (repo / ".git/index").read_bytes()
    assert "Settle in cents" in repo.agent().start()
    assert (repo / ".git/index").read_bytes() == before


def test_a_worker_that_holds_too_much_starts_afresh(tmp_path, monkeypatch):
    script = """import sys; from avvarre import workers
workers._MAX_OBJECTS = (sys.getallocatedblocks() + 150_000) * workers._most_workers()
class Hoarder(list):
    def link(self, path): self.append([object() for _ in range(100_000)]); return len(self)
workers.serve(Hoarder)"""
    monkeypatch.setattr(workers, "_BATCH", 1)
    write(tmp_path, {"hoarder.py": script})
    module = ["cProfile", "-o", os.devnull, str(tmp_path / "hoarder.py")]  # A module that runs any file.
    assert list(workers.run(module, "link", "abcde", print)) == [[1], [2], [1], [2], [1]]


@pytest.mark.parametrize(("huge", "parsed"), [(0, 0), (10, 1)])
def test_past_its_deadline_a_hook_starts_no_parsing_in_a_huge_project(tmp_path, monkeypatch, huge, parsed):
    monkeypatch.setattr(sync, "_HUGE", huge)
    write(tmp_path / "shop", {"a.py": "x = 1\n"})
    project = projects.Project(str(tmp_path / "shop"))
    graph_store.use(project, lambda graph: sync.everything(graph, seconds=0))
    assert graph_store.use(project, queries.totals)["files"] == parsed
    assert queries.current(project, queries.totals)["files"] == 1


def test_the_worker_does_not_index_into_memory(repo):
    script = f"{FULL_DISK}; from avvarre.__main__ import main; main()"
    shutil.rmtree(repo / ".avvarre/cache", ignore_errors=True)
    repo.user.run([sys.executable, "-B", "-c", script, "catch-up"], repo.root, code=2)


def test_logs_captures_and_sessions_stop_growing(tmp_path, monkeypatch):
    project, left = projects.Project(str(tmp_path / "shop")), projects.Project(str(tmp_path / "deleted"))
    monkeypatch.setattr(journal, "MAX_BYTES", 1000)
    monkeypatch.setattr(captures, "MAX_DAY_BYTES", 1000)
    monkeypatch.setattr(sessions, "MAX_SESSIONS", 5)
    write(left.personal, {"captures/2020-01-01.jsonl": "{}"})
    for number in range(40):
        journal.record(project, {"hook": "stop"})
        captures.save(project, "s", "prompt", "Title", "Some words")
        with sessions.Open(project, str(number % 8), "claude"):
            pass
    stored = snapshot(project.personal)
    assert all(len(content) < 1200 for content in stored.values())
    assert len(stored) <= 2 + 1 + 2 * 5
    assert snapshot(left.personal) == {}

    with sessions.Open(project, "long", "claude") as session:
        for agent in ("", *map(str, range(200)), "0"):
            session.first_time(agent, str(time.time_ns()))
    assert len(session.said) == sessions.MAX_AGENTS + 1
    assert {"", "0", "199"} <= set(session.said)
