"""The service on each kind of database. One test runs all of a database's cases, so that its server starts once."""

import contextlib
import json
import sqlite3
import subprocess
import sys
from concurrent import futures

import pytest

from avvarre import errors
from avvarre.team import app, schema, storage, syncing, tokens, wire
from tests import teams
from tests.support import FIXTURES, note_file

HOLDS_A_LEASE = """
import json, sys, urllib.request
body = json.dumps({"repo": "killed", "worker": "doomed", "seconds": 3600}).encode()
request = urllib.request.Request(sys.argv[1] + "/v1/jobs/claim", body, {"Authorization": "Bearer " + sys.argv[2]})
print(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read().decode(), flush=True)
sys.stdin.read()
"""


def publish(client, *ids):
    client.ask("jobs/publish", wire.Message, jobs=[wire.Job(id=each, payload=f"do {each}") for each in ids])


def claim(client, worker="w", **fields):
    return client.ask("jobs/claim", wire.Claimed, worker=worker, seconds=3600, **fields).lease


def act(client, verb, lease, **fields):
    client.ask(f"jobs/{verb}", wire.Message, id=lease.job.id, key=lease.key, **fields)


def counts(client):
    progress = client.ask("jobs/status", wire.Progress)
    return progress.pending, progress.leased, progress.done


def results(client, after=0):
    return client.ask("jobs/results", wire.Results, after=after).results


def save(client, name, title, content="Because.", base="", **fields):
    note = wire.SharedNote(id=name, name="fact/a.md", text=note_file(title, content, id=name, **fields))
    return client.ask("notes/push", wire.Pushed, changes=[wire.Change(note=note, base=base)]).versions.get(name)


def found(client, query, *repos):
    return [(hit["repo"], hit["id"]) for hit in syncing.search(client, query, repos, 10)["results"]]


def eight_workers_hold_no_job_twice(service):
    client, ids = service.client("busy"), [f"s{number}" for number in range(48)]

    def work(name):
        publish(client, *ids)  # Everyone plans, at the same time and while others work.
        held = []
        while lease := claim(client, name):
            held.append((lease.job.id, name))
            act(client, "complete", lease, result=name)
        return held

    with futures.ThreadPoolExecutor(8) as pool:
        held = [pair for pairs in pool.map(work, "abcdefgh") for pair in pairs]
    assert sorted(job for job, _ in held) == sorted(ids)
    assert sorted((each.job.id, each.result) for each in results(client)) == sorted(held)
    assert results(client, results(client)[-3].revision) == results(client)[-2:]
    assert counts(client) == (0, 0, 48)


def a_killed_workers_lease_returns_and_is_fenced(service):
    token = service.token("killed")
    client = service.client("killed", token)
    publish(client, "only")
    command = [sys.executable, "-c", HOLDS_A_LEASE, service.url, token]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        lost = wire.Claimed.model_validate_json(worker.stdout.readline()).lease
        worker.kill()
    assert claim(client) is None
    assert client.ask("jobs/status", wire.Progress).holders[0].worker == "doomed"
    act(client, "renew", lost, seconds=0.2)  # So that the test need not wait an hour.
    lease = teams.until(lambda: claim(client))
    assert (lease.job, lease.attempt) == (lost.job, 2)
    for verb in ("complete", "renew", "release"):
        with pytest.raises(wire.ConflictError, match="has ended"):
            act(client, verb, lost, result="late", seconds=5)
    act(client, "complete", lease, result="first")
    act(client, "complete", lease, result="repeated")
    act(client, "release", lease)
    assert [each.result for each in results(client)] == ["first"]
    assert claim(client) is None


def a_new_plan_replaces_only_what_waits(service):
    client = service.client("plans")
    publish(client, "done", "held", "dropped", "old", "kept")
    done, held, dropped = claim(client), claim(client), claim(client)
    act(client, "complete", done, result="")
    publish(client, "new", "kept", "kept", "done")
    assert counts(client) == (2, 2, 1)
    assert {job.id for job in client.ask("jobs/held", wire.Jobs).jobs} == {"held", "dropped"}
    act(client, "complete", held, result="")
    act(client, "release", dropped)
    passed = claim(client, skip=["new"])
    act(client, "release", passed)
    assert [passed.job.id, claim(client).job.id, claim(client).job.id, claim(client)] == ["kept", "new", "kept", None]
    assert [each.job.id for each in results(client)] == ["done", "held"]


def a_token_sees_nothing_of_another_repository(service):
    names = ["acme/shop", "ACME/shop", "acme/shop ", "acme/shöp", "acme/shop\0", "acme/%", "acme/😀", "acme/😁"]
    clients = [service.client(name) for name in names]
    save(clients[0], "n", "Walrus")
    alone = syncing.search(clients[0], "walrus", [], 10)
    for client in clients[1:]:
        assert (counts(client), found(client, "walrus")) == ((0, 0, 0), [])
        assert (
            client.ask("notes/list", wire.Entries).entries == client.ask("notes/fetch", wire.Fetched, ids=["n"]).notes
        )
        assert save(client, "n", "Walrus", "Elsewhere.")
        assert found(client, "walrus") == [(client.repo, "n")]
        publish(client, "job")
    assert syncing.search(clients[0], "walrus", [], 10) == alone
    reader, stranger = service.token(read=names[:2]), service.token(names[1])
    assert {repo for repo, _ in found(service.client("", reader), "walrus")} == set(names[:2])
    assert len(found(service.client("", service.token(read=["*"])), "walrus")) == len(names)
    body = {"repo": names[0], "repos": names[:1], "query": "walrus", "ids": ["n"], "changes": [], "jobs": []}
    body |= {"worker": "w", "seconds": 1, "id": "job", "key": "k", "result": ""}
    reads = ["notes/list", "notes/fetch", "notes/search", "jobs/status", "jobs/held", "jobs/results"]
    for operation in (*reads, "notes/push", *(f"jobs/{v}" for v in "publish claim renew complete release".split())):
        answers = [service.post(operation, body, token)[0] for token in ("", stranger, reader)]
        assert answers == [401, 403, 200 if operation in reads else 403], operation


def any_text_comes_back_as_it_went(service):
    client, odd = service.client("text"), "😀 \0 '; DROP TABLE avvarre_jobs; -- %s \\ :x " * 3000
    client.ask("jobs/publish", wire.Message, jobs=[wire.Job(id=name, payload=odd) for name in ("a", "A", "a ")])
    while lease := claim(client, odd[:300]):
        act(client, "complete", lease, result=odd)
    assert [(r.job.id, r.job.payload, r.result) for r in results(client)] == [(n, odd, odd) for n in ("a", "A", "a ")]
    long = "決済の再試行 😀 " * 8000 + "end"
    assert save(client, "n", "Long", long) and save(client, "N", "Other")
    assert syncing.get(client, "n")["content"] == long
    assert found(client, "再試行") == [("text", "n")]


def search_ranks_and_hides_as_the_local_one_does(service):
    client = service.client("search")
    save(client, "title", "Retrying refresh_token revokes the grant")
    first = save(client, "body", "Clients", "One of them retries, among many other things that it does.")
    save(client, "expired", "Retry", expires="2001-01-01")
    save(client, "deleted", "Retry", deleted="true")
    save(client, "old", "Retry")
    save(client, "newer", "Backoff", supersedes="old")
    assert [name for _, name in found(client, "the retried refreshToken")] == ["title", "body"]
    assert syncing.search(client, "retry", [], 1)["omitted"] == 1
    assert found(client, '" OR * (') == found(client, "") == []
    assert save(client, "body", "Clients", "Unseen.") is None
    assert save(client, "body", "Clients", "Reworded.", base=first)
    assert found(client, "retry") == [("search", "title")]


def a_restart_loses_nothing_acknowledged(service, server):
    client = service.client("restart")
    publish(client, "done", "held", "waiting")
    act(client, "complete", claim(client), result="kept")
    held = claim(client)
    save(client, "n", "Narwhal")
    service.crash_and_restart()
    assert counts(client) == (1, 1, 1)
    if server:
        server.stop()
        status, reply = service.post("me", {}, "any")
        assert (status, "not available" in reply["error"]) == (503, True)
        server.start()
    act(client, "complete", held, result="later")
    assert [each.result for each in results(client)] == ["kept", "later"]
    assert (found(client, "narwhal"), claim(client).job.id) == ([("restart", "n")], "waiting")


@pytest.mark.parametrize("kind", ["sqlite", "postgresql", "mariadb"])
def test_the_service_keeps_its_promises(kind, tmp_path):
    with contextlib.nullcontext() if kind == "sqlite" else teams.database_server(kind) as server:
        address = server.url if server else str(tmp_path / "téam db?.sqlite")
        with storage.Database(address) as database:
            if server:
                with pytest.raises(errors.UserError, match="--migrate"):
                    database.require()
            assert [database.check()["ok"], database.migrate()["before"], database.migrate()["before"]] == [False, 0, 1]
        with teams.Service(address) as service:
            eight_workers_hold_no_job_twice(service)
            a_killed_workers_lease_returns_and_is_fenced(service)
            a_new_plan_replaces_only_what_waits(service)
            a_token_sees_nothing_of_another_repository(service)
            any_text_comes_back_as_it_went(service)
            search_ranks_and_hides_as_the_local_one_does(service)
            a_restart_loses_nothing_acknowledged(service, server)


def test_requests_are_limited_and_tokens_end(tmp_path, user):
    def cli(*arguments, **options):
        command = [sys.executable, "-m", "avvarre", "serve", "--database", tmp_path / "db", "token", *arguments]
        return user.run(command, tmp_path, **options).stdout

    token = cli("add", "ci", "--write", "shop", "--days", "3").strip()
    with teams.Service(tmp_path / "db", "--max-body", "5000", "--rate", "6") as service:
        assert service.url.startswith("http://127.0.0.1:")
        assert token[5:] not in service.dump() + cli("list", "--json")
        assert service.post("me", iter([b" " * 3000] * 2), token)[0] == 413
        for body in (b"[" * 4000, b"\xff", {"repo": "shop", "ids": ["n"] * 101}, {"repo": 1, "ids": []}):
            assert service.post("notes/fetch", body, token)[0] == 400
        assert 429 in [service.post("me", {}, token)[0] for _ in range(20)]
        assert service.post("me", {}, service.token("shop"))[0] == 200
        cli("revoke", "ci")
        assert service.post("me", {}, token)[0] == 401
        assert service.post("me", {}, tokens.add(service.database, "old", ["shop"], [], days=-1)["token"])[0] == 401
        for name, repos, complaint in (("old", ["a"], "Revoke"), ("b", [], "--read"), ("c", ["acme/*"], "pattern")):
            with pytest.raises(errors.UserError, match=complaint):
                tokens.add(service.database, name, repos, [])


def test_the_allowance_returns_with_time():
    allowance = app.Allowance(2)
    assert [allowance.wait("a", now) for now in (0, 0, 0, 15, 30, 30, 900, 900, 900)] == [0, 0, 30, 15, 0, 30, 0, 0, 30]


def test_a_database_of_schema_1_is_still_served(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "db")) as connection:
        connection.executescript((FIXTURES / "team-schema-1.sql").read_text(encoding="utf-8"))
    with storage.Database(str(tmp_path / "db")) as database:
        assert database.migrate()["before"] == 1
    with teams.Service(tmp_path / "db") as service:
        client = service.client("shop", "sample")
        assert found(client, "retrying") == [("shop", "n1")]
        assert [(each.job.id, each.result) for each in results(client)] == [("s1", "found")]
        assert claim(client).job == wire.Job(id="s2", payload="do s2")


def test_check_changes_nothing_and_no_other_schema_is_touched(tmp_path, user):
    done = user.run([sys.executable, "-m", "avvarre", "serve", "--check", "--json"], tmp_path, code=1)
    assert "--migrate" in json.loads(done.stdout)["problem"]
    assert not list(user.home.rglob("team.db"))
    with storage.Database() as database:
        database.migrate()
        for damage, complaint in (
            ("ALTER TABLE avvarre_jobs DROP COLUMN worker", r"lacks avvarre_jobs\.worker"),
            (f"UPDATE avvarre_meta SET version = {schema.VERSION + 1}", "Upgrade avvarre"),
        ):
            with database.transaction() as connection:
                connection.exec_driver_sql(damage)
            for use in (database.migrate, database.require):
                with pytest.raises(errors.UserError, match=complaint):
                    use()


def test_errors_name_the_missing_extra_and_never_the_password(tmp_path, user, monkeypatch):
    without = "import sys; sys.modules['sqlalchemy'] = None; from avvarre.cli import main; main.run(sys.argv[1:])"
    assert "extras add team" in user.run([sys.executable, "-c", without, "serve"], tmp_path, code=2).stderr
    assert "AVVARRE_TEAM_URL" in user.run([sys.executable, "-c", without, "team", "pull"], tmp_path, code=2).stderr
    with (
        pytest.raises(errors.UserError) as caught,
        storage.Database(f"mysql://a:hunter2@/b?unix_socket={tmp_path}/no") as db,
    ):
        db.check()
    assert "cannot be used" in str(caught.value) and "hunter2" not in str(caught.value)
    monkeypatch.setitem(sys.modules, "pymysql", None)
    with pytest.raises(errors.UserError, match="extras add mysql"):
        storage.Database("mariadb://a@/b")
