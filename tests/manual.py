"""Reads the README and the pages under docs/, and runs their examples. docs/contributing.md describes the marks."""

import functools
import json
import os
import re
import shlex
import sys
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt

from tests.support import ROOT, Repo, write

PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
SHELLS = ("sh", "console")
_MARK = re.compile(r"<!-- (not run|run|file|agent): (.*?) -->", re.S)
_ID = r"\b(?=[0-9a-f]*\d)[0-9a-f]{6,}\b"
# What differs from run to run, and what it may be in the output.
_LOOSE = {
    r"\s*\.\.\.\s*": r".*?",
    r"\d{4}-\d\d-\d\d": r"\d{4}-\d\d-\d\d",
    r"just now": r"(?:just now|\d+ \w+ ago)",
    _ID: r"([0-9a-f]+)",
}
# Runs after each command, so that `cd` and `export` hold for the next.
_KEEP = 'status=$?; export -p > "$SHELL_STATE"; pwd > "$SHELL_STATE.folder"; exit $status'


@dataclass(frozen=True)
class Step:
    """A fenced block with the mark above it, or either alone."""

    line: int
    mark: str = ""
    argument: str = ""
    language: str | None = None
    text: str = ""


@dataclass
class Page:
    """What the checks need of a page. `code` is its inline code."""

    steps: list = field(default_factory=list)
    code: list = field(default_factory=list)
    links: list = field(default_factory=list)
    anchors: list = field(default_factory=list)


def parse(text):
    page, tokens = Page(), MarkdownIt().enable("table").parse(text)
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "html_block":
            page.steps += [Step(token.map[0] + 1, *found) for found in _MARK.findall(token.content)]
        elif token.type == "fence":
            is_marked = before and before.type == "html_block" and before.map[1] == token.map[0]
            mark = page.steps.pop() if is_marked and _MARK.search(before.content) else Step(0)
            page.steps.append(Step(token.map[0] + 1, mark.mark, mark.argument, token.info.strip(), token.content))
        elif token.type == "inline":
            page.code += [child.content for child in token.children if child.type == "code_inline"]
            page.links += [to for child in token.children if (to := child.attrs.get("href") or child.attrs.get("src"))]
            if before.type == "heading_open":  # As GitHub names them.
                words = "".join(child.content for child in token.children)
                anchor = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
                twins = sum(bool(re.fullmatch(rf"{anchor}(-\d+)?", each)) for each in page.anchors if anchor in each)
                page.anchors.append(f"{anchor}-{twins}" if anchor in page.anchors else anchor)
    return page


@functools.cache
def read(name):
    return parse((ROOT / name).read_text(encoding="utf-8"))


def commands(step):
    """Returns each command of a shell block, with the output that is shown for it or None."""
    text = step.text.replace("\\\n", "")
    if step.language != "console":
        return [(line, None) for line in text.splitlines() if line.strip() and not line.startswith("#")]
    parts = [part.partition("\n") for part in re.split(r"^\$ ", text, flags=re.M)[1:]]
    return [(command, shown or None) for command, _, shown in parts]


def match(shown, output):
    """Returns the real id for each id that is shown, or None if the output differs in more than white space."""
    pieces = re.split(f"({'|'.join(_LOOSE)})", " ".join(shown.split()))
    pattern = "".join(
        next(to for loose, to in _LOOSE.items() if re.fullmatch(loose, piece)) if index % 2 else re.escape(piece)
        for index, piece in enumerate(pieces)
    )
    found = re.fullmatch(pattern, " ".join(output.split()))
    ids = [piece for piece in pieces[1::2] if re.fullmatch(_ID, piece)]
    return found and dict(zip(ids, found.groups(), strict=True))


class Reader:
    """Someone who follows a page in bash, with a clone of avvarre in ~/avvarre."""

    def __init__(self, user, folder, ids=()):
        self.user, self.folder, self.ids, self.agent = user, Path(folder), dict(ids), None
        self._state = user.home / ".shell-state"
        self._state.touch()
        (user.home / "avvarre").mkdir()
        for name in ("docs", "tests"):
            (user.home / "avvarre" / name).symlink_to(ROOT / name)

    def follow(self, name, after_writing=None):
        for step in read(name).steps:
            try:
                self.take(step, after_writing)
            except AssertionError as error:
                raise AssertionError(f"{name}:{step.line}: {error}") from None

    def take(self, step, after_writing=None):
        if step.mark == "run":
            self.run(step.argument)
        if step.mark == "file":
            path = Path(re.sub("^~", lambda _: str(self.user.home), step.argument))
            write(self.folder, {path: step.text})
            after_writing(self, step.argument)
        elif step.mark == "agent":
            said = "\n".join(self._act(*shlex.split(call)) for call in step.argument.split(";"))
            if step.language is not None:
                self._compare(re.sub(r"(?m)^# .*", "...", step.text), said)
        elif step.language in SHELLS and step.mark != "not run":
            for command, shown in commands(step):
                output = self.run(command)
                if shown is not None:
                    self._compare(shown, output)

    def run(self, command):
        """Returns all that a command prints. It has to succeed, unless its comment says `exits with 1`."""
        real = re.sub(_ID, lambda id_: self._real(id_[0]), command)
        path = os.pathsep.join([os.path.dirname(sys.executable), self.user.env["PATH"]])
        done = self.user.run(
            ["bash", "-o", "pipefail", "-c", f'exec 2>&1; . "$SHELL_STATE"; set -e\n{real}\n{_KEEP}'],
            self.folder,
            code=None,
            env={"PATH": path, "SHELL_STATE": str(self._state)},
        )
        wanted = int(bool(re.search(r" # .*exits with 1$", command)))
        assert done.returncode == wanted, f"`{command}` exits with {done.returncode}:\n{done.stdout}"
        if not wanted:
            self.folder = Path(Path(f"{self._state}.folder").read_text(encoding="utf-8").rstrip("\n"))
        return done.stdout

    def _real(self, shown):
        return next((real[: len(shown)] for id_, real in self.ids.items() if id_.startswith(shown)), shown)

    def _act(self, action, *arguments):
        if action == "start":
            self.agent = Repo(self.user, self.folder).agent(os.urandom(16).hex())
        return getattr(self.agent, action)(*(json.loads(f'"{each}"') for each in arguments))

    def _compare(self, shown, output):
        ids = match(shown, output.replace(str(self.user.home), "~"))
        assert ids is not None, f"the page shows\n{shown}\nbut the output is\n{output}"
        self.ids |= ids
