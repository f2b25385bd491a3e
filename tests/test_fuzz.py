"""Seeded noise for every parser that we wrote. `AVVARRE_FUZZ=100` runs a hundred times as much."""

import copy
import json
import os
import random

import pytest

from avvarre import events, hosts, patches, redact, shell, yamltext
from avvarre.contracts.promises import clauses
from avvarre.graph import ignore
from avvarre.install.formats import jsonc
from avvarre.lint import patterns, style
from avvarre.memory import notes, tasks
from avvarre.reading import ledger
from avvarre.reading.chunks import Chunk
from tests.support import FIXTURES

SCALE = int(os.environ.get("AVVARRE_FUZZ", "1"))
ODD = ["", " ", "\n", "\r", "\t", "é", "²", "\0", "\ud800", "\u2028", "\\", '"', "'", "a", "1"]


def noise(pieces, rounds, most=12):
    rng = random.Random(len(pieces))
    for _ in range(rounds * SCALE):
        yield "".join(rng.choices(pieces.split("¦") * 2 + ODD, k=rng.randint(0, most)))


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("name", hosts.NAMES)
def test_a_damaged_payload_gives_an_event_of_the_right_types(name):
    paths = sorted((FIXTURES / "payloads").glob(f"{name}/*")) or sorted((FIXTURES / "payloads").glob("claude/*"))
    samples = [json.loads(path.read_text(encoding="utf-8")) for path in paths]
    call = {"toolCall": {"name": "run_command", "args": {"CommandLine": "ls", "Cwd": "/a"}}, "workspacePaths": ["/a"]}
    samples += [call, {"tool_name": "Shell", "tool_output": '{"exitCode": 1}', "workspace_roots": ["/a"]}] * 3
    rng, host = random.Random(name), hosts.load(name)
    for _ in range(300 * SCALE):
        payload = copy.deepcopy(rng.choice(samples))
        for holder, key in rng.choices(list(places(payload)), k=3):
            holder[key] = rng.choice(
                [*ODD, None, True, -1, 1e308, 10**400, [], [[]], {}, {"a": []}, "{", "*** Add File:"]
            )
        hosts.caller(name, payload)
        event = host.parse(rng.choice([hook for hook in events.HOOKS if hook not in ("stop", "session-end")]), payload)
        texts = [event.session, event.directory, event.call, event.text, event.command, *event.reads]
        texts += [part for edit in event.edits for part in (edit.path, edit.old or "", edit.new or "")]
        assert {type(each) for each in texts} == {str}, payload


def test_a_patch_of_noise_applies_or_does_not_fit():
    pieces = "*** Update File: a\n¦*** Move to:¦*** Move File: ¦->¦@@¦@@ a\n¦+a\n¦-a\n¦ a\n¦*** End of File\n"
    for patch in noise(pieces, 1500):
        for edit in patches.parse(patch):
            result = patches.apply("a\na\n", edit.hunks)
            growth = sum(len(hunk.new) - len(hunk.old) for hunk in edit.hunks)
            assert result is None or result.count("\n") == 2 + growth, patch


def test_no_noise_around_a_removal_makes_it_pass_for_a_read():
    for script in noise("git ¦cat ¦cd ¦sh -c ¦<<E¦E¦-c ¦;¦checkout -b ¦$(¦=¦>¦/¦.exe¦sed ¦-n ", 2000):
        shell.git_verbs(script), shell.branch_of_commit(script), shell.files_shown(script)
        assert not shell.only_reads(f"rm a; {script}")


def test_any_line_is_a_task_in_the_state_that_it_is_marked_with():
    for line in noise("(¦)¦ (steps: ¦ (done: ¦ | next: ¦ -> ¦Fix it¦,¦:¦<!--¦[", 1500, 8):
        assert tasks.parse(f"- [/] Pay {line}")[0].state == "started", line


def test_steps_are_read_back_as_they_were_reported(project):
    for step in ["1) migrate", "smile :(", *noise("(¦)¦ -> ¦Fix it¦,¦|¦<!--¦-->¦e\u0301", 60, 6)]:
        os.truncate(project.file(tasks.NAME), 0)
        reported = tasks.add(project, "Pay", [step, "last"])["next"]
        assert [list(task.next) for task in tasks.read(project)] == [reported], step
        assert reported[-1] == "last"


def test_any_value_of_any_field_leaves_a_note():
    pieces = "\ncreated: ¦\nexpires: ¦\nstrength: ¦\nanchors: ¦\nauthor: ¦\ndeleted: ¦[¦]¦{¦}¦: ¦9999¦-¦12¦T¦+¦nan¦May"
    for header in noise(pieces, 500):
        note = notes.parse(f"---\nid: kept\n{header}\n---\nText.", "n.md")
        assert note.content.endswith("Text.")
        assert notes.render(note)


def test_plain_yaml_with_odd_values_is_read_as_pyyaml_reads_it():
    for source in noise('a: ¦\nb: ¦\n  c: ¦\n- ¦\n  - ¦: ¦ #¦"x"¦[]¦\\n¦\\/¦\\u00e9¦-¦~¦=¦<<¦...¦---', 4000, 6):
        if (quick := yamltext.load_plain(source)) is not None:
            assert quick == yamltext.load_full(source), source


def test_no_noise_hides_a_token_from_redaction_or_moves_a_line_of_source():
    token = "ghp_" + "a1B2" * 9
    for around in noise(
        "password¦=¦:¦://¦@¦<private>¦</private>¦token ¦bearer ¦curl -u ¦[redacted]¦key¦Ab3dE6g8", 1500
    ):
        source = f"{around} {token} {around}"
        assert token[4:] not in redact.clean(source) + redact.source(source), source
        assert redact.source(source).count("\n") == source.count("\n"), source


def test_a_clause_is_refused_or_survives_being_written():
    parsed = 0
    for rest in noise("input.b¦(¦)¦ and ¦ or ¦not ¦ == ¦ in ¦[¦]¦,¦len(¦-¦ + ¦1e999¦_¦.¦٣¦ is null¦'x'¦2.5", 6000, 4):
        try:
            expr = clauses.parse(f"input.a == {rest}")
        except clauses.ClauseError:
            continue
        parsed += 1
        assert clauses.parse(clauses.render(expr)) == expr, rest
    assert parsed > 100


def test_a_ledger_of_noise_counts_nothing_as_read_and_loses_nothing():
    read = Chunk._make(["a.py", "f", "00ff", *[1] * (len(Chunk._fields) - 3)])._replace(name="f", hash="00ff")
    chunks = {"a.py": [read, read._replace(name="g", hash="ff00")]}
    for source in noise("file: a.py\n¦file:¦  abc f\n¦window: ¦:¦<<<<<<< \n¦#", 1000):
        known = ledger.Ledger()
        known.add(ledger.render([("window", 1000)], [read]))
        known.add(source)
        assert [state == ledger.READ for state in known.states(chunks)["a.py"]] == [True, False], source


def test_comments_and_commas_change_no_json_value():
    for inner in noise("//¦/*¦*/¦,¦]¦}¦, ]", 1000):
        value, comment = json.dumps(inner), inner.replace("\n", "").replace("\r", "").replace("*", "")
        assert jsonc.load(f'{{/*{comment}*/ "a": [{value}, //{comment}\n],}}') == {"a": [inner]}


def test_any_ignore_file_or_layout_file_is_read():
    for source in noise("*¦**¦/¦[¦]¦!¦?¦-¦z¦^¦&&¦indent_size = ¦max_line_length=", 500):
        assert not ignore.from_lines([*source.split("\n"), "!kept"])("kept")
        assert style.read(f"{source}\nindent_size = 3")["indent"] == 3


@pytest.mark.parametrize(
    "pattern",
    [
        "[aあ]+[bあ]+[cあ]+[dあ]+x",
        "[^A]+a[^A]+a[^A]+a[^A]+ax",
        "(?s).+\n.+\n.+\n.+\nx",
        "(?:(?:(?:.*+x|.)*+y|.)*+z|.)*+w",
        "(?:(?=(?:(?=.*+).)*+).)*+x",
        "(?:(?:){60000}){60000}",
    ],
)
def test_slow_patterns_in_disguise_are_refused(pattern):
    with pytest.raises(ValueError, match="slow"):
        patterns.require_quick(pattern)


@pytest.mark.parametrize(
    "pattern", [r"a.*b.*c", r"(?:\w++\.)*log\(.*", r"\w+\s+\w+\s+\w+\s*=", r"(?:foo|bar)\(.*\)", "[ぁ-ん]+"]
)
def test_fair_patterns_are_not(pattern):
    patterns.require_quick(pattern)
