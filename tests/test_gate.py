"""What judges a change or a whole project: `pr`, the after-edit hook, `workspace` and `autopilot`."""

import asyncio
import json
import shlex
import sys

import mcp
import pytest

from avvarre.lint import autopilot, languages
from avvarre.server import lint_tools
from tests.test_check import BARE, HEAD, TYPICAL
from tests.test_mcp import body, talk

FAULTS = BARE.format("") * 3


@pytest.fixture
def legacy(repo):
    repo.write({"cart.py": TYPICAL, ".avvarre/ignore": "*.md\nvendor/\n"})
    repo.commit()
    return repo


def test_the_gate_judges_what_is_staged_by_what_it_introduces(legacy):
    legacy.git("mv", "cart.py", "basket.py")
    legacy.write({"basket.py": "# A comment.\n" + TYPICAL, "vendor/x.py": FAULTS})
    legacy.git("add", "-A")
    legacy.write({"basket.py": TYPICAL + FAULTS})
    assert [(each["file"], each["details"]) for each in legacy.json("pr")["files"]] == [("basket.py", [])]
    assert legacy.json("pr", "--whole-files", code=1)["failing"] == ["basket.py"]
    assert legacy.json("pr", "--worktree", code=1)["score"] == 70
    legacy.git("add", "-A")
    legacy.write({"basket.py": TYPICAL})
    assert [each["line"] for each in legacy.json("pr", code=1)["files"][0]["details"]] == [14, 18, 22]
    assert "PR Quality Gate: PASSED" in legacy.cli("pr", "--min-score", "0").stdout


def test_the_gate_judges_a_branch_from_where_it_left_its_base(legacy):
    legacy.git("checkout", "-qb", "work")
    legacy.write({"new.py": HEAD + FAULTS})
    legacy.commit()
    legacy.git("checkout", "-q", "main")
    legacy.write({"cart.py": HEAD})
    legacy.commit()
    legacy.git("checkout", "-q", "work")
    assert legacy.json("pr")["files"] == []
    assert [each["file"] for each in legacy.json("pr", "--base", "main", code=1)["files"]] == ["new.py"]
    assert "no revision" in legacy.cli("pr", "--base", "nowhere", code=2).stderr


def test_a_habit_of_layout_is_never_new_but_each_further_fault_is(legacy):
    legacy.write({"a.ts": "f()\n" * 8, "b.ts": "f()\n" * 9, "c.ts": "f(function() {});\n" * 9})
    legacy.commit()
    legacy.write({"a.ts": "f()\n" * 7, "b.ts": "g()\n" + "f()\n" * 9, "c.ts": "f(function() {});\n" * 10})
    assert [each["violations"] for each in legacy.json("pr", "--worktree")["files"]] == [0, 0, 1]


def test_workspace_names_a_setting_that_is_for_no_rule(legacy):
    legacy.write({".avvarre/config.yaml": "lint:\n  rules: {PY-DOC-1: off, GO-DOC: off}\n"})
    assert legacy.json("workspace")["unknown_rules"] == ["PY-DOC-1"]


def test_as_a_git_hook_the_gate_sees_what_commit_all_stages(legacy):
    legacy.write({".git/hooks/pre-commit": f"#!/bin/sh\nexec {shlex.quote(sys.executable)} -m avvarre pr\n"})
    (legacy / ".git/hooks/pre-commit").chmod(0o755)
    legacy.write({"cart.py": TYPICAL + FAULTS})
    legacy.git("commit", "-am", "Bad", code=1)
    legacy.write({"cart.py": TYPICAL + "# Fine.\n"})
    legacy.git("commit", "-am", "Good")


def test_after_an_edit_the_agent_hears_only_of_its_own_faults_that_matter(legacy):
    legacy.write({"cart.py": TYPICAL + BARE.format("")})  # The user's own, not yet committed.
    agent = legacy.agent()
    assert agent.edit("cart.py", "import os, sys", "# Moved down.\nimport os, sys, re") == ""
    told = agent.edit("cart.py", "class cart: pass", "class cart: pass\ndef f(a={}): pass")
    assert [line for line in told.split("\n") if line.startswith("- ")] == [
        "- cart.py:13 PY-FUNC-01 The default of `a` is shared by all calls. Use None, and make it inside."
    ]
    assert agent.edit("cart.py", "# Moved down.", "# Moved\n# further.") == ""

    legacy.write({"new.py": "".join(f"def getA{n}(b=[]): pass\n" for n in range(40))})
    arguments = {"file_path": str(legacy / "new.py"), "content": (legacy / "new.py").read_text()}
    told = agent.tool("PostToolUse", "Write", arguments)
    assert ("PY-FUNC-01" in told, "more)" in told, len(told) <= 800) == (True, True, True)
    assert agent.tool("PostToolUse", "Write", arguments) == ""
    legacy.write({".avvarre/config.yaml": "lint_edits: false\n"})
    assert (legacy.agent("other").tool("PostToolUse", "Write", arguments), legacy.hook_errors()) == ("", [])


def test_the_agent_hears_of_a_fault_in_the_edit_that_shows_a_header_to_be_cpp(legacy):
    legacy.write({"a.h": "int Size();\n"})
    assert "CPP-NS-01" in legacy.agent().edit("a.h", "int Size();", "using namespace std;\nint Size();")


def test_one_common_fault_does_not_crowd_the_others_out_of_a_tools_answer(project):
    code = "var a = <b></b>;\n" * 50 + 'f("c");\n'
    answer = lint_tools.avvarre_file(code=code, language="typescript", workspaceRoot=project.root)
    assert (answer["findings"][-1]["ruleIdOrSection"], answer["omitted"], answer["partial"]) == ("TS-LIT-01", 11, False)


def test_workspace_records_runs_and_shows_the_trend(legacy):
    legacy.write({f"many/m{n}.py": HEAD for n in range(50)})
    first = legacy.json("workspace")
    assert (first["files"], [each["file"] for each in first["heatmap"]]) == (52, ["cart.py"])
    assert legacy.json("workspace")["recorded"] is None
    legacy.write({"cart.py": HEAD, "a.py": HEAD + FAULTS})
    trends = legacy.json("workspace")["trends"]
    assert (trends["worsened"], trends["improved"][0]["to"]) == ([{"file": "a.py", "from": 100, "to": 70}], 100)
    assert len(json.loads((legacy / ".avvarre/history.json").read_text())) == 104
    assert legacy.git("status", "--porcelain", ".avvarre") == "?? .avvarre/history/\n"


def test_a_legacy_history_feeds_the_trend_and_is_never_written(user, tmp_path):
    old = json.dumps([{"date": "2026-01-01T00:00:00.000Z", "file": "a.py", "score": 40, "grade": "F"}])
    repo = user.repo(tmp_path / "old", {"a.py": HEAD, ".avvarre/history.json": old})
    assert repo.json("workspace")["trends"]["improved"] == [{"file": "a.py", "from": 40, "to": 100}]
    assert (repo / ".avvarre/history.json").read_text() == old


def test_autopilot_fixes_what_is_safe_and_stops_by_itself(legacy, project):
    first = autopilot.step(project, "cart.py")
    assert (first["round"], first["fixed"] > 0, first["next"][0]["severity"]) == (0, True, "high")
    idle = [autopilot.step(project, "cart.py") for _ in range(3)]
    assert ([each["done"] for each in idle], idle[-1]["reason"]) == ([False, False, True], "3 rounds without gain")

    for number in range(16):
        legacy.write({"cart.py": HEAD + BARE.format("") * (20 - number)})
        result = autopilot.step(project, "cart.py")
    assert (result["round"], result["reason"]) == (15, "15 rounds")

    autopilot.step(project, "cart.py")
    legacy.write({"cart.py": HEAD})
    assert legacy.json("autopilot", "cart.py")["reason"] == "reached 90"
    assert [task["state"] for task in legacy.json("tasks", "--all")["tasks"]] == ["pending", "pending", "done"]


def test_the_tools_answer_in_the_originals_fields(legacy):
    legacy.write({"cart.py": TYPICAL + FAULTS})
    _, by_code, by_path, outside, scan, gate, page = talk(
        legacy,
        ("avvarre_file", {"code": FAULTS, "language": "python"}),
        ("avvarre_file", {"path": "cart.py"}),
        ("avvarre_file", {"path": "../elsewhere.py"}),
        ("avvarre_workspace", {"directory": str(legacy), "language": "python", "include_badge": True}),
        ("avvarre_pr", {"workspaceRoot": str(legacy)}),
        ("list_rules", {"language": "python", "limit": 2, "offset": 1}),
    )
    assert (body(by_code)["filename"], body(by_code)["score"], body(by_code)["findings"][0]["line"]) == (
        "unknown",
        70,
        3,
    )
    assert (body(by_path)["grade"], outside.is_error) == ("F", True)
    assert (body(scan)["scannedFiles"], body(scan)["heatmap"][0]["filepath"]) == (2, "cart.py")
    assert "img.shields.io" in body(scan)["badge"]["markdown"]
    assert gate.content[0].text.startswith("PR Quality Gate: FAILED")
    assert (len(body(page)["rules"]), body(page)["nextOffset"]) == (2, 3)


def test_each_language_is_a_resource(repo):
    async def run():
        server = mcp.StdioServerParameters(command=sys.executable, args=["-m", "avvarre", "mcp"], env=repo.user.env)
        async with mcp.Client(server) as client:
            listed = (await client.list_resources()).resources
            return {each.name: (await client.read_resource(each.uri)).contents[0].text for each in listed}

    pages = asyncio.run(run())
    assert list(pages) == [f"{language}-rules" for language in languages.supported()]
    assert all("| [" in page for page in pages.values())
    assert "PY-EXC-01" in pages["python-rules"]


def test_what_install_writes_is_neither_audited_nor_indexed(repo):
    before = repo.json("index")["files"]
    repo.cli("install", "--claude", "--opencode", "--project", ".")
    assert (repo / ".opencode/plugins/avvarre.js").exists()
    assert {each["file"] for each in repo.json("workspace")["heatmap"]} <= {"a.py", "AGENTS.md"}
    assert repo.json("index")["files"] == before
