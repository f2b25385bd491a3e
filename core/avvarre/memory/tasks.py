"""`tasks.md`: reading its compressed protocol, and adding and advancing tasks.

The file merges by union, so a task may appear twice. It counts once, in its most advanced state.
"""

from __future__ import annotations

import re

from avvarre import assets, errors, files, locks, redact, text
from avvarre.memory import documents, skeleton
from avvarre.project import Project
from avvarre.records import Json, Record

NAME = "tasks.md"
STATES = ("pending", "started", "done")
_MARKS = {"": "pending", "/": "started", "~": "started", ">": "started", "x": "done", "✓": "done", "-": "done"}
_LINE = r"(\s*(?:(?:[-*+•–—]|\d{1,4}[.)])\s*)?)\[\s?([/~>xX✓-]?)\s?\](?![(\[:])\s*(\S.*)"
_LABEL = r"(?i)(?:^|[(|]|(?<=\s))\s*(steps|done|next)\s?:"
_ARROW = r"\s*(?:--?>|[→⟶➔➜⇒])\s*"


class Task(Record):
    """A task, with the steps that are `done` and those that come `next`. `lines` are where it stands.

    `parent` is the title of the task that it is indented under, and `remark` is what follows its steps.
    """

    title: str
    state: str = "pending"
    done: tuple[str, ...] = ()
    next: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()
    parent: str = ""
    remark: str = ""

    @property
    def id(self) -> str:
        """A handle that depends only on the titles, so it survives merges."""
        return text.digest(" ".join(f"{self.parent} {self.title}".casefold().split()).rstrip("."), 6)

    def written(self) -> str:
        """Returns the task in the compressed protocol, without a list marker."""
        mark = " /x"[STATES.index(self.state)]
        first = "steps" if self.state == "pending" and not self.done else "next"
        steps = " | ".join(f"{label}: {' -> '.join(s)}" for label, s in (("done", self.done), (first, self.next)) if s)
        return f"[{mark}] {self.title}" + (f" ({steps})" if steps else "") + self.remark

    def report(self) -> Json:
        """Returns the task as commands report it."""
        extra = {"parent": self.parent} if self.parent else {}
        return {
            "id": self.id,
            "title": self.title,
            "state": self.state,
            "done": [*self.done],
            "next": [*self.next],
            **extra,
        }


def _composed(value: str) -> str:
    if value.isascii():
        return value
    import unicodedata

    return unicodedata.normalize("NFC", value)


def _parse_line(line: str) -> Task | None:
    found = re.match(_LINE, line[:2000]) if "[" in line else None
    if not found:
        return None
    rest, remark = _composed(" ".join(found[3].split())), ""
    steps: dict[str, tuple[str, ...]] = {}
    labels = list(re.finditer(_LABEL, rest)) if ":" in rest else []
    # A bracket marks where the steps begin, so a title may hold a word such as "next:".
    opening = next((i for i in reversed(range(len(labels))) if labels[i][0].startswith("(")), 0)
    labels = [label for label in labels[opening:] if label.start()]
    bracketed = bool(labels) and labels[0][0].startswith("(")
    if labels and not bracketed and not labels[0][1].islower() and not re.search(rf"{_ARROW}|\|", rest):
        labels = []  # As in "Migrate to Next: upgrade the router".
    labels = [label for label in labels if not bracketed or label[0][0] in "(|" or rest[label.start() - 2] in ",;"]
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(rest)], strict=False):
        listed = rest[label.end() : end]
        if bracketed and end == len(rest) and ")" in listed:
            listed, remark = _until_closed(listed)
        name = "done" if label[1].lower() == "done" else "next"
        steps[name] = tuple(filter(None, re.split(_ARROW, listed.strip(" \t|,;"))))
    title = " ".join((rest[: labels[0].start()].rstrip(" -–—|:") if labels else rest).split())
    state = _MARKS[found[2].lower()]
    return Task(title, state, steps.get("done", ()), steps.get("next", ()), remark=remark) if title else None


def _until_closed(listed: str) -> tuple[str, str]:
    """Splits text at the bracket that closes the steps."""
    depth = 1
    for position, char in enumerate(listed):
        depth += (char == "(") - (char == ")")
        if not depth:
            return listed[:position], listed[position + 1 :]
    return listed.removesuffix(")"), ""


def _progress(task: Task) -> tuple[int, int, int]:
    return STATES.index(task.state), len(task.done), len(task.next)


def parse(source: str) -> list[Task]:
    """Returns the tasks of a file, each once. Examples in comments and code blocks are not tasks."""
    merged: dict[str, Task] = {}
    above: list[tuple[int, str]] = []
    for number, line in documents.prose_lines(source):
        task = _parse_line(line)
        if task is None or documents.is_placeholder(task.title):
            above = [] if line.startswith("#") else above
            continue
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        above = [(level, title) for level, title in above if level + 2 <= indent]
        task = task.replace(parent=above[-1][1] if above else "")
        above.append((indent, task.title))
        twin = merged.get(task.id, task)
        furthest = max(twin, task, key=_progress)
        merged[task.id] = furthest.replace(lines=(*twin.lines, number))
    return list(merged.values())


def read(project: Project) -> list[Task]:
    """Returns the project's tasks, redacted: started ones first, then pending, then done."""
    document = project.read(NAME)
    cleaned = redact.clean(document.text) if document else ""
    if document and cleaned.endswith(redact.PRIVATE) and len(parse(cleaned)) < len(parse(document.text)):
        raise errors.UnreadableError(f"{project.file(NAME)} has a <private> tag that is never closed, and hides tasks.")
    found = parse(cleaned)
    return sorted(found, key=lambda task: ("started", "pending", "done").index(task.state))


def listing(project: Project, *, everything: bool = False, limit: int = 100) -> Json:
    """Reports the open tasks, or all of them."""
    every = read(project)
    chosen = [task for task in every if everything or task.state != "done"]
    counts = {state: sum(task.state == state for task in every) for state in STATES}
    return {"tasks": [task.report() for task in chosen[:limit]], "omitted": max(len(chosen) - limit, 0), **counts}


def _steps(given: list[str]) -> tuple[str, ...]:
    lines = (_composed(redact.line(each, 400)).replace("|", "/").replace("<!--", "<!- -") for each in given)
    parts = (part.strip(" ,;") for part in re.split(_ARROW, " -> ".join(lines)))
    return tuple(_enclosable(part) for part in parts if part)


def _enclosable(step: str) -> str:
    """Squares the brackets of a step such as `1) migrate`, which would otherwise close the list of steps."""
    return step if _until_closed(f"{step}).") == (step, ".") else step.replace("(", "[").replace(")", "]")


def add(project: Project, title: str, steps: list[str]) -> Json:
    """Adds a pending task, unless one with this title is there."""
    task = _parse_line("[ ] " + redact.line(title, 400).replace("<!--", "<!- -"))
    if task is None or documents.is_placeholder(task.title):
        raise errors.UserError("A task needs a title that says what is to be done.")
    task = task.replace(next=(*task.next, *_steps(steps)))
    skeleton.require(project)
    with locks.Lock(project.lock_path("tasks")):
        document = project.read(NAME) or files.Document(assets.read(skeleton.TEMPLATE, NAME))
        for existing in parse(document.text):
            if existing.id == task.id:
                hint = {"notice": "That task is done; `reopen` takes it up again."} if existing.state == "done" else {}
                return {**existing.report(), "status": "duplicate", **hint}
        _insert(project, document, [f"- {task.written()}"], task)
    return {**task.report(), "status": "created"}


def outline(listed: list[Task]) -> str:
    """Returns tasks as a list, with each subtask under its parent."""
    tops = {task.title: f"- {task.written()}\n" for task in listed if not task.parent}
    for task in listed:
        if task.parent:
            tops[task.parent] = tops.get(task.parent, f"- [/] {task.parent}\n") + f"  - {task.written()}\n"
    return "".join(tops.values())


def merge(project: Project, incoming: list[Task]) -> int:
    """Adds the tasks that are new or further along, as a union merge would, and counts them."""
    with locks.Lock(project.lock_path("tasks")):
        document = project.read(NAME) or files.Document(assets.read(skeleton.TEMPLATE, NAME))
        own = {task.id: task for task in parse(document.text)}
        news = [task for task in incoming if task.id not in own or _progress(task)[:2] > _progress(own[task.id])[:2]]
        if news:
            _insert(project, document, outline(news).splitlines(), news[0])
    return len(news)


def _insert(project: Project, document: files.Document, new: list[str], first: Task) -> None:
    lines = document.text.rstrip("\n").split("\n")
    position = _insertion_point(document.text, lines)
    spacer = [""] if position and lines[position - 1].startswith("#") else []
    lines[position:position] = [*spacer, *new]
    _save(project, document, lines, first)


def _insertion_point(source: str, lines: list[str]) -> int:
    """Returns the end of the first section, which is the current one in the usual layout."""
    headings = [number for number, line in documents.prose_lines(source) if line.startswith("## ")]
    position = headings[1] if len(headings) > 1 else len(lines)
    while position and not lines[position - 1].strip():
        position -= 1
    return position


def _save(project: Project, document: files.Document, lines: list[str], task: Task) -> None:
    content = "\n".join(lines) + "\n"
    if not any((saved.title, saved.next) == (task.title, task.next) for saved in parse(content)):
        raise errors.UserError(
            f"The task would not be read back from {project.file(NAME)}, which was not changed. "
            "Close any open comment or code block there, and keep `steps:`, `done:` and `next:` out of its words."
        )
    files.write(project.file(NAME), document.encode(content), within=project.boundary)


def change(project: Project, wanted: str, action: str, steps: list[str]) -> Json:
    """Changes a task in place, and drops its duplicates.

    Args:
        project: The project.
        wanted: The task's id, its title, or a part of the title that no other task has.
        action: `start`, `advance` (the next step is done), `done` or `reopen`.
        steps: When given, these replace the steps that are left.
    """
    with locks.Lock(project.lock_path("tasks")):
        document = project.read(NAME) or files.Document("")
        task = _changed(_pick(parse(document.text), wanted), action, _steps(steps))
        lines = document.text.rstrip("\n").split("\n")
        first = lines[task.lines[0]]
        comment = first[first.index("<!--", first.index("]")) - 1 :] if "<!--" in first.partition("]")[2] else ""
        lines[task.lines[0]] = first[: first.index("[")] + task.written() + comment
        _save(project, document, [line for n, line in enumerate(lines) if n not in task.lines[1:]], task)
    return {**task.report(), "status": "revised"}


def _changed(task: Task, action: str, steps: tuple[str, ...]) -> Task:
    if task.state == "done" and action in ("start", "advance"):
        raise errors.UserError(f"The task {task.title!r} is done. Use `reopen` to take it up again.")
    if action == "advance":
        left = steps or task.next[1:]
        finished = not left and (bool(task.next) or task.state == "started")
        return task.replace(state="done" if finished else "started", done=task.done + task.next[:1], next=left)
    if action == "done":
        return task.replace(state="done", done=task.done + task.next, next=())
    return task.replace(state="started" if action == "start" or task.done else "pending", next=steps or task.next)


def _pick(every: list[Task], wanted: str) -> Task:
    exact = [task for task in every if task.id == wanted.strip().lower() or Task(task.title).id == Task(wanted).id]
    partial = [task for task in every if wanted.strip() and wanted.strip().casefold() in task.title.casefold()]
    found = [task for task in exact or partial if task.state != "done"] or exact or partial
    if not found:
        raise errors.UserError(f"No task matches {wanted[:80]!r}. `avvarre tasks` lists them.")
    if len(found) > 1:
        choices = text.listing([f"{task.id} ({text.clip(task.title, 40)})" for task in found], 5)
        raise errors.UserError(f"{wanted[:80]!r} matches several tasks: {choices}. Give the id.")
    return found[0]
