"""The `apply_patch` format, in which GPT models edit on every host."""

from __future__ import annotations

from avvarre.events import Edit, Hunk

MAX_CHARS = 5_000_000
MAX_FILES = 500
MAX_HUNKS = 200  # In one file. With more, only the file's name is used.
_MAX_HEADINGS = 5  # Of one hunk. Each costs a search of the file.


def parse(patch: str) -> tuple[Edit, ...]:
    """Returns a patch's edits, with paths as written. A move empties the old path and fills the new one."""
    sections: list[tuple[str, str, list[str]]] = []
    for line in patch[:MAX_CHARS].replace("\r\n", "\n").split("\n"):
        if line.rstrip() == "*** End Patch":
            break
        verb, colon, path = line[3:].partition(":") if line.startswith("***") else ("", "", "")
        if colon and verb.strip() in ("Add File", "Update File", "Delete File", "Move File"):
            sections.append((verb.strip(), path.strip(), []))
        elif sections:
            sections[-1][2].append(line)
    edits = [edit for section in sections[:MAX_FILES] for edit in _edits(*section) if edit.path]
    return tuple(edits if len(patch) <= MAX_CHARS else (Edit(edit.path) for edit in edits))


def _edits(verb: str, path: str, lines: list[str]) -> list[Edit]:
    if verb == "Add File":
        return [Edit(path, None, "".join(line[1:] + "\n" for line in lines if line.startswith("+")))]
    if verb == "Delete File":
        return [Edit(path, None, "")]
    target = ""
    if verb == "Move File":  # Hermes's own spelling.
        path, _, target = (part.strip() for part in path.partition("->"))
    elif lines and lines[0].startswith("*** Move to:"):
        target = lines.pop(0).partition(":")[2].strip()
    hunks = _hunks(lines)
    hunks = hunks if len(hunks) <= MAX_HUNKS else ()
    if target and target != path:
        return [Edit(path, None, "", moved=True), Edit(target, hunks=hunks, moved=True)]
    return [Edit(path, hunks=hunks)]


def _hunks(lines: list[str]) -> tuple[Hunk, ...]:
    while lines and not lines[-1]:
        lines.pop()
    hunks: list[Hunk] = []
    after: list[str] = []
    old: list[str] = []
    new: list[str] = []
    for line in (*lines, "@@"):
        if not line.startswith(("@@", "*** End of File")):
            old += [] if line.startswith("+") else [line[1:]]
            new += [] if line.startswith("-") else [line[1:]]
            continue
        if old or new:
            hunks.append(Hunk(tuple(after[-_MAX_HEADINGS:]), tuple(old), tuple(new), at_end=line.startswith("*")))
            after, old, new = [], [], []
        if line.startswith("@@") and (heading := line.strip().removeprefix("@@").removesuffix("@@").strip()):
            after.append(heading)
    return tuple(hunks)


def apply(source: str, hunks: tuple[Hunk, ...]) -> str | None:
    """Returns a file's text after some hunks, or None if one of them does not fit it."""
    lines = source.removesuffix("\n").split("\n") if source else []
    stripped = [line.strip() for line in lines]
    result: list[str] = []
    appended: list[str] = []
    done = 0
    for hunk in hunks:
        start = done
        for heading in hunk.after:
            # A heading that is not found is only a hint, as it is in most hosts.
            start = next((n for n in range(start, len(lines)) if stripped[n].startswith(heading)), start)
        if not hunk.old:
            appended += hunk.new
            continue
        start = max(start, len(lines) - len(hunk.old)) if hunk.at_end else start
        found = _find(lines, list(hunk.old), start)
        found = _find(stripped, [line.strip() for line in hunk.old], start) if found < 0 else found
        if found < 0:
            return None
        result += [*lines[done:found], *hunk.new]
        done = found + len(hunk.old)
    return "".join(line + "\n" for line in (*result, *lines[done:], *appended))


def _find(lines: list[str], wanted: list[str], start: int) -> int:
    """Returns where some lines first occur in a row, or -1. A search of text stays fast where lines repeat."""
    joined = "\n".join(("", *lines[start:], ""))
    found = joined.find("\n".join(("", *wanted, "")))
    return found if found < 0 else start + joined.count("\n", 0, found)
