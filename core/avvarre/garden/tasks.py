"""Tasks that have stalled, dated by when git last saw their lines change."""

import re
from collections.abc import Iterator

from avvarre import clock, git, text
from avvarre.garden.findings import Finding
from avvarre.memory import tasks
from avvarre.project import Project

_DAYS = {"started": 7, "pending": 30}


def check(project: Project, source: str) -> Iterator[Finding]:
    """Yields started tasks unchanged for a week, and pending ones for a month. Lines not yet committed are new."""
    open_tasks = [task for task in tasks.parse(source) if task.state in _DAYS]
    if not (open_tasks and project.repository):
        return
    # The repository's own settings may name a program to convert text, or a file of commits to ignore.
    options = ("--line-porcelain", "-w", "-M", "--ignore-revs-file=")
    blame = git.run(project.repository, "blame", *options, "--", project.file(tasks.NAME))
    times = [int(time) for time in re.findall(r"(?m)^author-time (\d+)$", blame)]
    uncommitted = [not commit.strip("0") for commit in re.findall(r"(?m)^([0-9a-f]{40,64}) \d+ \d+", blame)]
    dates = {line: time for line, (time, is_new) in enumerate(zip(times, uncommitted, strict=False)) if not is_new}
    every = tasks.parse(source)
    for task in sorted(open_tasks, key=lambda each: each.state != "started"):
        lines = [line for each in every if task.title in (each.title, each.parent) for line in each.lines]
        days = int((clock.now() - max(dates.get(line, clock.now()) for line in lines)) // clock.DAY)
        if days > _DAYS[task.state]:
            step = "advance" if task.state == "started" else "start"
            message = f"The {task.state} task {text.clip(task.title, 100)!r} has not moved for {days} days."
            fix = f"Run `avvarre tasks {step} {task.id}` or `avvarre tasks done {task.id}`, or remove it."
            yield Finding("task", task.id, message, fix)
