"""Seeded property tests for the parsers that we wrote."""

import random

import pytest
import yaml

from avvarre import clock, errors, frontmatter, shell, yamltext
from avvarre.lint import rules
from avvarre.memory import notes, quoting

PIECES = [
    *"ab :-#'\"[]{},&*!|>%@`\\\n\t",
    "é",
    "日",
    "\u2028",
    "\x85",
    "😀",
    "no",
    "1e3",
    "---",
    ": ",
    " #",
    "...",
    "- ",
]


def noise(rng, most=8):
    return "".join(rng.choices(PIECES, k=rng.randint(0, most)))


def test_any_text_survives_as_a_yaml_value():
    rng = random.Random(1)
    for _ in range(3000):
        value = noise(rng)
        source = yamltext.entry("key", value) + yamltext.entry("list", [value, {"inner": value}])
        assert yaml.safe_load(source) == yamltext.load(source) == {"key": value, "list": [value, {"inner": value}]}


def test_the_quick_yaml_reader_agrees_with_pyyaml_or_declines():
    rng = random.Random(2)
    accepted = 0
    for _ in range(30_000):
        starts = ["a: ", "b:", "c: x", "  d: ", "  - ", "- ", "  - e: ", "    f: ", "# ", ""]
        source = "\n".join(rng.choice(starts) + noise(rng, rng.choice([0, 1, 3])) for _ in range(rng.randint(1, 4)))
        quick = yamltext.load_plain(source)
        if quick is not None:
            accepted += 1
            assert quick == yamltext.load_full(source), source
    assert accepted > 2000


@pytest.mark.parametrize(("source", "cause"), [("a: " + "[" * 5000, "nested"), ("a: b\n" * 50_000, "characters")])
def test_yaml_past_a_limit_is_refused(source, cause):
    with pytest.raises(ValueError, match=cause):
        yamltext.load(source)


def test_notes_survive_a_round_trip_and_noise_never_raises():
    rng = random.Random(3)
    for _ in range(1500):
        title, content = " ".join(f"T{noise(rng)}".split()), f"C{noise(rng, 30)}C"
        note = notes.Note("0123", title, content, "decision", created=86400, updated=86400, strength=2.5, pinned=True)
        assert notes.parse(notes.render(note), "n.md").replace(header="") == note
        assert notes.parse(f"---\n{noise(rng, 30)}\n---\n{noise(rng)}", "n.md").id


def test_rules_around_prose_are_not_front_matter():
    assert frontmatter.split("---\nJust prose\n---\nmore") == ("", "---\nJust prose\n---\nmore")


@pytest.mark.parametrize(
    "written",
    ["2026-03-14T15:30:00Z", "2026-03-14 16:30 +01:00", "March 14th, 2026 3:30 PM", "Sat, 14 Mar 2026 15:30:00 GMT"],
)
def test_times_as_people_write_them(written):
    assert clock.stamp(clock.parse(written)) == "2026-03-14T15:30:00Z"


@pytest.mark.parametrize(
    ("script", "verbs", "only_reads"),
    [
        ("git -C sub -c a=b commit -m 'x; git push'", {"commit"}, False),
        ("cd x && FOO=1 git add -A\ngit commit -F - <<'E'\nit's git stash\nE", {"add", "commit"}, False),
        ("echo 'git commit' | grep git 2>/dev/null", set(), True),
        ("git log --grep commit 2>&1 | head", {"log"}, True),
        ('bash -lc "git commit -am x"', {"commit"}, False),
        ("sed -n 1,5p a.py", set(), True),
        ("sed -i.bak s/a/b/ a.py", set(), False),
        ("cat a >> b", set(), False),
    ],
)
def test_shell_commands(script, verbs, only_reads):
    assert (shell.git_verbs(script), shell.only_reads(script)) == (verbs, only_reads)


def test_a_budget_is_never_exceeded_and_what_is_left_out_is_counted():
    rng = random.Random(4)
    for _ in range(300):
        sections = [
            quoting.Section(
                f"H{n}", tuple(f"{n}.{i}" + "x" * rng.randint(0, 300) for i in range(rng.randint(1, 30))), 200
            )
            for n in range(rng.randint(1, 7))
        ]
        budget = rng.randint(200, 1000)
        message, shown = quoting.fit("Lead", sections, budget)
        counted = sum(int(line[2:].split()[0]) for line in message.split("\n") if line.startswith("(+"))
        assert len(message) <= budget * 4
        assert len(shown) + counted == sum(len(section.lines) for section in sections)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("```yaml\n- id: A\n```\n", "line 1: .*fence"),
        ("- id: A\n\tcheck: call\n", "line 2: .*indent with spaces"),
        ("- id: A\n  with:\xa0b\n  check: call\n", "line 3: .*no-break"),
    ],
)
def test_pasted_yaml_is_refused_with_its_line_and_the_cure(repo, project, source, said):
    repo.write({".avvarre/rules/team.yaml": source})
    with pytest.raises(errors.UserError, match=said):
        rules.of_team(project)
