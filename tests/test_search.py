import json
import os
import random
import sqlite3
import subprocess
import sys
import time

import pytest
from freezegun import freeze_time

from avvarre import errors, extras
from avvarre.memory import briefing, index, keywords, meaning, ranking, search, store, terms
from tests.support import note_file, snapshot

needs_libraries = pytest.mark.skipif(
    not (extras.is_installed("vectors") or os.environ.get("CI")), reason="needs the vectors extra"
)

NOTES = {
    "refresh_token must not be retried": "The provider revokes the whole grant when it sees one twice.",
    "Money is held in cents": "Floats lost precision in the invoice totals.",
    "Authentication goes through the gateway": "Services trust its OAuth2 header.",
    "数据库连接池的大小是二十": "高峰期会超时。",
    "ログイン画面はキャッシュしない": "古いトークンが残る。",
    "Le café ferme à midi": "Déjà vu dans la Straße, à Łódź: un chef-d'œuvre.",
}


def save(project, title, content="Because.", **fields):
    return store.add(project, store.Draft(title, content, **fields))["id"]


def titles(project, query, **options):
    return [note["title"] for note in search.search(project, query, **options)["results"]]


@pytest.fixture
def stocked(project):
    for title, content in NOTES.items():
        save(project, title, content)
    return project


@pytest.mark.parametrize("method", ranking.METHODS)
def test_words_identifiers_typos_and_scripts_find_their_note(stocked, method):
    queries = {
        0: ["refreshToken", "REFRESH_TOKEN", "retrying tokens", "Why can't I retry the refresh?", "refersh tokn"],
        1: ["invoices", "percision", "mony"],
        2: ["auth", "authentification", "gatewya", "oauth"],
        3: ["连接池", "超时"],
        4: ["キャッシュ", "ログイン"],
        5: ["cafe", "DEJA", "strasse", "lodz", "oeuvre"],
    }
    found = {query: titles(stocked, query, method=method)[:1] for each in queries.values() for query in each}
    assert found == {query: [list(NOTES)[number]] for number, each in queries.items() for query in each}
    assert titles(stocked, "xylophone quartet", method=method) == []


def test_the_english_model_does_not_take_all_other_scripts_for_one_meaning(stocked, vectors):
    save(stocked, "部署需要两个人批准", "周五不部署。")
    meaning.embed_all(stocked)
    assert titles(stocked, "连接池") == ["数据库连接池的大小是二十"]


def test_no_query_raises(stocked):
    save(stocked, "x is one", anchors=("a.py",))
    rng = random.Random(4)
    pieces = [
        *"\"'*^:(){}+-\\%_\0\ud800é连 /.",
        "AND",
        "OR",
        "NOT",
        "NEAR(",
        "title:",
        "cents",
        "a.py::",
        "..",
        "9" * 30,
    ]
    for _ in range(150):
        query = "".join(rng.choices(pieces, k=rng.randint(0, 8)))
        assert "Money is held in cents" in titles(stocked, f"{query} money"), query


def test_among_common_words_the_rarest_picks_the_candidates():
    connection = sqlite3.connect(":memory:")
    connection.execute("CREATE VIRTUAL TABLE search USING fts5 (title, body)")
    connection.executemany("INSERT INTO search VALUES (?, '')", [("service",)] * 9000 + [("ledger",)] * 5000)
    counts = keywords.frequencies(connection, terms.of_query("service ledger"))
    best = keywords.ranked(connection, keywords.expression(counts), "(SELECT 1) WHERE 1", 1, {})
    connection.close()
    assert best[0][0] > 9000


def test_boosts_reorder_and_never_remove(project):
    with freeze_time("2026-01-01"):
        save(project, "Queue alpha", "About workers.")
        save(project, "Queue beta", "About brokers.", strength=5)
        save(project, "Queue gamma", "About topics.", kind="decision")
        save(project, "Queue delta", "About shards.", strength=0.1)
    with freeze_time("2026-12-01"):
        save(project, "Queue omega", "About backlogs.", strength=0.9)
        assert titles(project, "queue")[:2] == ["Queue beta", "Queue omega"]
        asked = titles(project, "what did we decide on the queue?")
    assert (asked[1], asked[-1], len(asked)) == ("Queue gamma", "Queue delta", 5)


def test_a_note_whose_code_changed_ranks_below_a_fresh_one(repo, project):
    repo.write({"b.py": "y = 1\n"})
    save(project, "Limit of the left", anchors=("a.py",))
    save(project, "Limit of the right", anchors=("b.py",))
    for changed, first in (("b.py", "Limit of the left"), ("a.py", "Limit of the right")):
        repo.write({"a.py": "x = 1\n", "b.py": "y = 1\n", changed: "z = 2\n"})
        assert titles(project, "limit")[0] == first


def test_near_copies_do_not_crowd_out_another_note(repo, project):
    notes = {f".avvarre/memory/fact/{n}.md": note_file(f"Deploy of the cache failed {n}") for n in range(8)}
    repo.write({**notes, ".avvarre/memory/fact/z.md": note_file("Rollbacks", "After a deploy, wait.")})
    assert titles(project, "deploy cache", limit=5).index("Rollbacks") == 3
    assert len(titles(project, "deploy cache", limit=20)) == 9


def test_the_graph_finds_notes_on_and_near_named_or_touched_code(repo, project):
    source = "def charge_card():\n    round_up()\n\n\ndef round_up():\n    pass\n\n\ndef other():\n    pass\n"
    repo.write({"pay.py": source, "mail.py": "def send():\n    pass\n"})
    save(project, "Banks want whole amounts", anchors=("pay.py::round_up",))
    save(project, "Declines are final", anchors=("pay.py::charge_card",))
    save(project, "Unrelated", anchors=("pay.py::other",))
    assert titles(project, "charge_card") == ["Declines are final", "Banks want whole amounts"]
    assert "Declines are final" in repo.agent().prompt("Please log the result of chargeCard to the audit trail table")

    save(project, "Slow at night", anchors=("mail.py",))
    save(project, "Slow at noon", anchors=("a.py",), strength=2)
    assert titles(project, "slow")[0] == "Slow at noon"
    repo.agent().edit("mail.py", "pass", "pass  # Later.")
    assert titles(project, "slow")[0] == "Slow at night"


def test_the_projects_note_outranks_a_global_one(project):
    save(project, "Indent with spaces", scope="project", topic_key="style/indent")
    save(project, "Indent with tabs", scope="global", topic_key="style/indent")
    save(project, "Quotes are double", scope="project")
    save(project, "Quotes are single", scope="global")
    assert titles(project, "indent") == ["Indent with spaces"]
    assert titles(project, "quotes") == ["Quotes are double", "Quotes are single"]


def test_reading_changes_no_tracked_file(repo, stocked):
    repo.commit()
    identifier = repo.json("memory", "search", "cents")["results"][0]["id"]
    for command in ("get " + identifier, "timeline " + identifier, "digest", "list", "export", "sweep --dry-run"):
        repo.cli("memory", *command.split())
    for command in ("garden", "sync", "handoff export", "brief"):
        repo.cli(*command.split())
    assert repo.git("status", "--porcelain") == ""


def test_vectors_find_a_paraphrase_even_deep_in_a_long_note(repo, stocked, vectors):
    filler = " ".join(f"Item {n} of the stock list was counted." for n in range(120))
    save(stocked, "Minutes", filler + " The veterinarian vaccinates puppies and kittens in the clinic." * 10)
    assert repo.json("index")["vectors"]["waiting"] == 0
    assert repo.titles("currency rounding", "--fts-only") == []
    assert repo.titles("currency rounding")[0] == "Money is held in cents"
    assert repo.titles("animal doctor giving shots to young pets")[0] == "Minutes"
    assert repo.titles("xylophone quartet") == []
    assert not [path for path in repo.user.home.rglob("*") if "onnx" in path.name.lower() or "Microsoft" in path.name]


def test_a_large_import_is_embedded_in_the_background_and_searchable_at_once(repo, vectors):
    lines = [json.dumps({"title": f"Shelf {n}", "content": f"Holds part {n}."}) for n in range(80)]
    repo.write({"in.jsonl": "\n".join([*lines, json.dumps({"title": "Money is held in cents"})])})
    repo.cli("memory", "import", "in.jsonl", env={"AVVARRE_LIGHT": "1"})
    first = repo.json("memory", "search", "cents")
    assert (first["vectors"], first["results"][0]["title"]) == ("pending", "Money is held in cents")
    deadline = time.monotonic() + 120
    while repo.json("model")["waiting"] and time.monotonic() < deadline:
        time.sleep(0.5)
    assert repo.titles("currency")[0] == "Money is held in cents"


def test_a_shorter_vector_or_a_hard_delete_changes_what_is_stored(repo, stocked, vectors, monkeypatch):
    def stored():
        query = "import sqlite3; print(*sqlite3.connect('.avvarre/cache/vectors.db').execute("
        query += "'SELECT count(*), max(width) FROM vectors').fetchone())"
        return repo.user.run([sys.executable, "-c", query], repo.root).stdout.split()

    meaning.embed_all(stocked)
    assert stored() == ["6", "388"]
    monkeypatch.setenv("AVVARRE_EMBED_DIM", "128")
    meaning.embed_all(stocked)
    store.delete(stocked, search.search(stocked, "gateway")["results"][0]["id"], hard=True)
    assert stored() == ["5", "132"]
    assert titles(stocked, "currency rounding")[0] == "Money is held in cents"
    monkeypatch.setenv("AVVARRE_COSINE_MERGE", "high")
    with pytest.raises(errors.UserError, match="AVVARRE_COSINE_MERGE"):
        save(stocked, "Anything")


@needs_libraries
@pytest.mark.parametrize("damaged", [False, True])
def test_without_a_working_model_keywords_work_and_doctor_says_so(repo, stocked, tmp_path, damaged):
    env = {"AVVARRE_LIGHT": "0"}
    if damaged:
        repo.write({"model/model.onnx": "junk", "model/tokenizer.json": "{}"})
        env["AVVARRE_EMBED_MODEL"] = str(repo / "model")
    found = repo.json("memory", "search", "cents", env=env)
    assert (found["vectors"], len(found["results"])) == ("off", 1)
    (check,) = [each for each in repo.json("doctor", env=env, code=None)["checks"] if each["name"] == "search"]
    assert (check["status"], check["fix"]) == ("warn", "Run `avvarre model fetch`.")
    assert "keywords alone" in check["detail"]


@needs_libraries
def test_a_failed_fetch_is_explained_and_leaves_nothing(repo):
    before = snapshot(repo.user.home / ".cache")
    failed = repo.cli("model", "fetch", env={"HF_HUB_OFFLINE": "1"}, code=2)
    assert "Search works on keywords" in failed.stderr
    assert {name for name in snapshot(repo.user.home / ".cache") if "avvarre" in name} <= set(before)


def test_a_repository_cannot_choose_the_model(repo):
    repo.write({".avvarre/config.yaml": "embed_model: someone/else\n"})
    assert repo.json("model")["model"] == "Xenova/all-MiniLM-L6-v2"
    (repo.user.home / ".config/avvarre").mkdir(parents=True)
    (repo.user.home / ".config/avvarre/config.yaml").write_text("embed_model: my/own\n")
    assert repo.json("model")["model"] == "my/own"


def test_a_hook_never_loads_the_model(repo, stocked, vectors):
    payload = json.dumps({"session_id": "s", "cwd": str(repo), "prompt": "Why is money held in cents?"})
    command = [sys.executable, "-X", "importtime", "-m", "avvarre", "hook", "prompt", "claude"]
    done = subprocess.run(command, input=payload, capture_output=True, text=True, env=repo.user.env)
    assert "Floats" in done.stdout
    assert [name for name in ("numpy", "onnxruntime", "memory.model", "rapidfuzz") if name in done.stderr] == []


def test_in_a_very_large_store_a_start_leaves_edits_in_place_to_the_background(repo, project, monkeypatch):
    repo.write({".avvarre/memory/a.md": note_file("Old")})
    time.sleep(0.1)  # Until the folder's time can be trusted.
    assert titles(project, "old") == ["Old"]
    repo.write({".avvarre/memory/a.md": note_file("New")})
    monkeypatch.setattr(briefing, "_MOST_CHECKED", 0)
    briefing.sections(project, seconds=1)
    deadline = time.monotonic() + 60
    while not index.use(project, lambda opened: opened.count("title = 'New'"), thorough=False):
        assert time.monotonic() < deadline
        time.sleep(0.1)
