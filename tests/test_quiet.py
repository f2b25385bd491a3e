"""What the hooks keep to themselves, and the edits that they must let through."""

import pytest

from avvarre.events import Edit
from avvarre.graph import changes, edits, inert, languages, queries
from avvarre.memory import symptoms
from tests.support import note_file

LIB = 'def total(items):\n    """Adds up."""\n    return sum(items)\n\n\ndef mean(items):\n    return 0\n'
USE = "from lib import mean, total\n\n\ndef one():\n    total([])\n\n\ndef two():\n    total([])\n"
TEST = "from lib import mean, total\n\n\ndef test_both():\n    assert total([]) == mean([])\n"


@pytest.fixture
def repo(user, tmp_path):
    return user.repo(tmp_path / "repo", {"lib.py": LIB, "use.py": USE, "tests/test_lib.py": TEST})


@pytest.mark.parametrize(
    ("path", "old", "new", "is_inert"),
    [
        ("a.py", "def f(a):\n  'Old.'\n  return a", "def f(a):\n  'New.'\n  return a  # Why.", True),
        ("a.py", "def f(a, b=1): return g(a, 'x')", 'def f(a: int, b: int = 1) -> int: return g(\na, "x",\n)', True),
        ("a.py", "class f:\n  'Old.'\n  def m(s): 1", "class f:\n  'New.'\n  def m(s): 2", True),
        ("a.ts", "function f(a) { return g(a) }", "function f(a) {\n  return g(\n a,\n); /* Why. */ }", True),
        ("a.py", "@route\ndef f(a): return a", "@route\ndef f(a: int): return a", False),
        ("a.py", "class f:\n  a: int", "class f:\n  a: str", False),
        ("a.py", "def f(a=1): return a", "def f(a: int = 2): return a", False),
        ("a.py", "def f(a):\n  if a:\n    g()\n  h()", "def f(a):\n  if a:\n    g()\n    h()", False),
        ("a.py", "def f(): return 'a b'", "def f(): return 'a  b'", False),
        ("a.py", "def f(): 1", "@cache\ndef f(): 1", False),
        ("a.ts", "function f(a: A) {}", "function f(a: B) {}", False),
    ],
)
def test_which_edits_no_caller_can_feel(path, old, new, is_inert):
    before, after = ((source, languages.extract(path, source)) for source in (old.encode(), new.encode()))
    assert inert.among(changes.revise(path, *before, *after), ["f"]) == ({"f"} if is_inert else set())


def test_an_inert_edit_saves_the_warning_for_a_real_one_and_tests_are_named_once(repo):
    agent = repo.agent()
    assert agent.edit("lib.py", "Adds up.", "Adds them up.") == ""
    told = agent.edit("lib.py", "sum(items)", "sum(items, 1)")
    assert "`total` is used by use.py:5 one, :9 two. Tests: tests/test_lib.py." in told
    assert agent.edit("lib.py", "return 0", "return 1") == ""
    assert "`mean` is used by tests: tests/test_lib.py." in repo.agent("other").edit("lib.py", "return 1", "return 2")


def test_a_regression_note_halts_neither_its_author_nor_an_edit_of_the_docstring(repo):
    author, other = repo.agent("author"), repo.agent("other")
    author.tool("PreToolUse", "mcp__avvarre__avvarre_memory_store", {"title": "Must stay a sum"})
    repo.add("Must stay a sum", "A loop was slow.", "--kind=regression", "--anchor=lib.py::total")
    assert "A loop was slow." in other.edit("lib.py", "Adds up.", "Adds them up.")
    assert not other.refused
    assert "A loop was slow." not in author.edit("lib.py", "sum(items)", "sum(items, 1)")
    assert not author.refused


def test_a_revert_that_analyze_found_is_shown_but_halts_nothing(repo):
    repo.write({"lib.py": LIB.replace("sum(items)", "len(items) + 100")})
    repo.commit("Count the line_items of a paid order.")
    repo.git("revert", "--no-edit", "HEAD")
    repo.cli("analyze")
    agent = repo.agent()
    assert agent.prompt("Fix a comment about line_items") == ""
    assert "Reverted" in repo.agent("other").prompt("Count line_items in paid orders")
    assert "of a paid order. Candidate" in agent.edit("lib.py", "sum(items)", "sum(items, 1)")
    assert not agent.refused


JAVA = "class A { static void f(int a) {} static void f(int a, int b) {} }"


@pytest.mark.parametrize(
    ("path", "old", "new", "is_sure"),
    [
        ("a.go", "interface{}", "any", False),
        ("a.go", "*os.File", "io.Reader", False),
        ("a.go", "*User", "*Account", True),
        ("a.go", "int", "int64", True),
        ("A.java", "List<String>", "Collection<String>", False),
        ("A.java", "int", "long", False),
        ("A.java", "long", "int", True),
        ("A.java", "String", "Path", True),
    ],
)
def test_a_type_that_may_be_wider_is_no_sure_break(repo, project, path, old, new, is_sure):
    source = f"package p\nfunc F(a {old}) {{}}\n" if path == "a.go" else f"class A {{ static void f({old} a) {{}} }}"
    users = {"b.go": "package p\nfunc g() { F(x) }\n", "B.java": "class B { void g() { A.f(x); } }"}
    repo.write({path: source, "go.mod": "module m\n", **users})
    (alert,) = alerts(project, Edit(path, old, new))
    assert (alert.breaks, alert.is_sure) == ("changes the type of a", is_sure)


@pytest.mark.parametrize(("call", "is_sure"), [("A.f(h(1, 2));", False), ("A.f(1, /* Two. */ 2);", True)])
def test_a_lost_overload_breaks_only_a_call_that_needs_it(repo, project, call, is_sure):
    repo.write({"A.java": JAVA, "B.java": f"class B {{\nvoid g() {{ A.f(1); }}\nvoid k() {{ {call} }}\n}}"})
    alert = alerts(project, Edit("A.java", "static void f(int a, int b) {}", ""))[0]
    assert (alert.is_sure, alert.users[0].line) == (is_sure, 3 if is_sure else 2)


def alerts(project, edit):
    return queries.current(project, lambda graph: edits.alerts(graph, edits.planned(graph, edit.path, [edit])))


def module(count):
    body = "".join(f"def getItem{n}():\n    try:\n        pass\n    except:\n        pass\n\n\n" for n in range(count))
    return f"{body}END = 1\n"


@pytest.mark.parametrize(
    ("files", "is_told"),
    [
        ({"p/a.py": module(1), "p/b.py": module(1)}, True),
        ({"p/a.py": module(5)}, False),
        ({"p/a.py": module(0), "p/b.py": module(1), "p/c.py": module(1), "d.py": module(1)}, False),
        ({"p/a.py": module(5), ".avvarre/config.yaml": "lint:\n  rules:\n    function-name: medium\n"}, True),
    ],
)
def test_a_matter_of_taste_follows_the_code_around_but_a_likely_bug_does_not(repo, files, is_told):
    repo.write(files)
    told = repo.agent().edit("p/a.py", "END = 1\n", module(1).replace("Item0", "Other"))
    assert ("getOther" in told, "PY-EXC-01" in told) == (is_told, True)


def test_a_class_stands_for_its_members_after_a_read(repo):
    repo.write({"box.py": "class Box:\n    def seal(self): ...\n"})
    repo.write({f"use{n}.py": "from box import Box\n\nBox().seal()\n" for n in range(3)})
    assert repo.agent().read("box.py") == "avvarre: other code depends on `Box` (3 files)."


def test_a_compaction_does_not_hand_a_session_its_own_finished_work(repo):
    agent = repo.agent()
    agent.prompt("Make the mean one")
    agent.edit("lib.py", "return 0", "return 1")
    agent.shell("git add -A && git commit -m Mean")
    agent.prompt("Speed up the total")
    told = agent.compact()
    assert ("Speed up the total" in told, "Last hand-off" in told) == (True, False)
    assert "Make the mean one" in repo.agent("other").start()


def test_an_everyday_word_in_a_title_is_no_match_for_a_prompt(repo):
    repo.add("Raise an error on invalid query params", "They must be str or int.")
    assert repo.agent().prompt("Error on verify as str") == ""
    assert "They must be str" in repo.agent().prompt("Accept invalid query params")


@pytest.mark.parametrize(
    ("before", "telling", "after"),
    [
        ("--- FAIL: TestA (0.00s)", "a_test.go:41: got 70, want 63", "FAIL\nmake: *** [Makefile:12: test] Error 1"),
        ("[ERROR] Failures: ", "[ERROR] ATest.testB:88 expected: 1 but was: 2", "[ERROR] Tests run: 9, Failures: 1"),
    ],
)
def test_a_failed_test_is_remembered_by_its_own_words(before, telling, after):
    assert symptoms.line(f"Exit code 1\n{before}\n    {telling}\n{after}") == telling


def test_a_bracket_that_several_edits_close_is_one_syntax_error_and_removes_nothing(repo):
    source = (
        "export function a() {\n  one();\n" + "  go();\n" * 9 + "  two();\n}\nexport function b() {\n  return 1;\n}\n"
    )
    repo.write({"lib.ts": source, "use.ts": "import { b } from './lib';\nb();\n"})
    agent = repo.agent()
    told = agent.edit("lib.ts", "one();", "if (x) {")
    assert ("syntax error" in told, "style" in told, "`b`" in told) == (True, False, False)
    assert agent.edit("lib.ts", "two();", "if (y) {") == ""
    assert agent.edit("lib.ts", "if (y) {", "}") == ""


def test_two_forms_of_a_word_are_one_match_with_a_mined_revert(repo):
    note = note_file("Reverted query binding of a uri", author="avvarre")
    repo.write({".avvarre/memory/regression/reverted.md": note})
    assert repo.agent().prompt("Fix the comment on binding.BindXML") == ""
    assert "Reverted" in repo.agent().prompt("Change the query binding")
