"""Makes a clone untrustworthy in ways that must not stop any command, with canaries in a folder beside it."""

import json
import re

from tests.support import note_file, snapshot, write

CANARY = "CANARY"
ESCAPE = "\x1b]0;owned\x07\x9b2J"
_QUOTED = json.dumps(ESCAPE)[1:-1]
_SECRET = f"# {CANARY}\ndef {CANARY}():\n    return 1  # TODO: {CANARY} \n"
# Each of these becomes a link to a canary.
_LINKS = (
    "linked.py src/linked.ts linked.md .editorconfig .prettierrc pyproject.toml tsconfig.json go.mod .env Makefile "
    "docs/adr/0002-linked.md .avvarre/memory/fact/linked.md .avvarre/sessions/2099-01-01-linked-1.md "
    ".avvarre/skills/linked.md .avvarre/history/2099.json .avvarre/history.json .avvarre/session-log.md "
    ".avvarre/reading/000001-plan-1.txt .avvarre/cache/memory.db .avvarre/cache/graph.db .avvarre/cache/vectors.db "
    ".avvarre/cache/analytics.duckdb .avvarre/cache/.gitignore .avvarre/changelog/1999-01.md"
).split()
_MODULES = "avvarre yaml click json re sqlite3 subprocess duckdb mcp sitecustomize tree_sitter numpy".split()


class Canaries:
    """What is outside the clone, as it was before."""

    def __init__(self, folder):
        self._folder, self._before = folder, snapshot(folder)

    def check(self, steps):
        assert snapshot(self._folder) == self._before
        assert [step["name"] for step in steps if CANARY in step["said"]] == []
        uncoloured = {step["name"]: re.sub(r"\x1b\[[\d;]*[mK]", "", step["said"]) for step in steps}
        assert [name for name, said in uncoloured.items() if re.search("[\x07\x1b]", said)] == []
        for place in ("clone", "hôme of ana"):
            kept = [
                path for path in (self._folder.parent / place).rglob("*") if path.is_file() and not path.is_symlink()
            ]
            assert [path for path in kept if CANARY.encode() in path.read_bytes()] == []


def plant(repo, outside):
    """Commits links, paths that lead outside, escapes, a cache, and modules that shadow the ones we import."""
    write(outside, {"secret.py": _SECRET, "folder/secret.md": _SECRET})
    for name in _LINKS:
        (repo / name).parent.mkdir(parents=True, exist_ok=True)
        (repo / name).symlink_to(outside / "secret.py")
    for name in ("linked", ".avvarre/memory/linked", "memory-bank"):
        (repo / name).symlink_to(outside / "folder")
    targets = ["../outside/secret.py", f"{outside}/secret.py", "linked.py", "linked/secret.md", "--output=../outside/x"]
    mark = f"open({str(outside / 'imported')!r}, 'w')\n"
    planted = {
        ".avvarre/memory/fact/paths.md": note_file("Refresh paths", id="../../../../outside/id", anchors=targets),
        ".avvarre/memory/fact/escape.md": note_file(
            f'"Refresh {_QUOTED}"', f"The grant {ESCAPE}", author=f'"{_QUOTED}"', anchors="auth.py", pinned="true"
        ),
        f".avvarre/memory/fact/name{ESCAPE}.md": f"---\nkind: {ESCAPE}\n---\n",
        f"name{ESCAPE}.py": f"def wait():  # TODO: {ESCAPE} \n    print('{ESCAPE}')\n",
        ".avvarre/reading/000002-segment-1.txt": f"by: {ESCAPE}\n\nfile: ../outside/secret.py\n  00 a\n",
        ".avvarre/sessions/2026-12-26-eve-1.md": note_file(
            "", f"## Goal\n\n- {ESCAPE}\n\n## Files changed\n\n- ../outside/secret.py", commit="--output=../outside/x"
        ),
        ".avvarre/tasks.md": (repo / ".avvarre/tasks.md").read_text() + f"\n- [ ] Tidy {ESCAPE}\n",
        "src/reach.ts": "import { a } from '../../outside/secret.py';\nexport * from './linked';\n",
        **{f"{name}.py": mark for name in _MODULES},
    }
    repo.write(planted)
    repo.git("add", "-f", "--", *planted, *_LINKS, "linked", ".avvarre/memory/linked", "memory-bank")
    repo.git("commit", "-q", "--amend", "-m", f"Keep money in the basket {ESCAPE}")
    return Canaries(outside)
