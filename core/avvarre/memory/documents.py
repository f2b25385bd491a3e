"""What `context.md` and `conventions.md` say, without their comments and unfilled template text."""

from __future__ import annotations

from avvarre import files, redact, text
from avvarre.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MAX_CHARS = 64_000
_MAX_PARAGRAPH = 4000
_PURPOSE = ("what this project does", "purpose", "overview", "about", "summary", "description")
_UNFILLED = frozenset(
    "|todo|tbd|tba|n/a|none|none yet|not specified|none specified|not set|unspecified|unknown|to be determined|"
    "to be defined|to be filled in|coming soon".split("|")
)
_HINTS = (
    *("add ", "describe ", "list ", "document ", "define ", "explain ", "fill ", "write ", "e.g", "example"),
    *("no ", "none", "not ", "to be ", "todo", "tbd", "your ", "last updated", "generated ", "auto-", "update "),
    *("this file", "what ", "who ", "how ", "specify ", "record "),
)
# The TypeScript avvarre's template opens with routines for the agent, which the hooks have replaced.
_LEGACY_HEADINGS = frozenset(
    ["naming standards", "file organization", "comment rules", "import ordering", "error handling", "code formatting"]
)


def prose_lines(source: str) -> Iterator[tuple[int, str]]:
    """Yields the numbered lines that are outside code fences, with HTML comments removed."""
    fence, in_comment = "", False
    for number, line in enumerate(source.split("\n")):
        start = line.lstrip()[:3]
        if fence or (start in ("```", "~~~") and not in_comment and line.count(start) == 1):
            fence = ("" if start == fence else fence) if fence else start
            continue
        kept = ""
        while line:
            before, found, line = line.partition("-->" if in_comment else "<!--")
            kept += "" if in_comment else before
            if found and not in_comment and kept.strip() and "-->" not in line:
                kept, line = kept + found + line, ""  # In mid-line, an opener that is never closed is ordinary text.
            elif found:
                in_comment = not in_comment
        yield number, kept


def is_placeholder(line: str) -> bool:
    """Says whether a line, or the value after its label, is a hint to be replaced and not a statement."""
    value = line.strip()
    label, colon, rest = value.partition(":")
    if colon and len(label) < 40 and label.startswith("**") and rest.strip("* "):
        value = rest.removeprefix("**").strip()
    bare = value.strip("*_ .…!-=|:").lower()
    if bare in _UNFILLED or bare.startswith("last updated"):
        return True
    if bare[0] + bare[-1] in ("[]", "<>", "{}") and bare[-1] not in bare.rstrip("]>}"):
        return not bare.startswith(("<http", "[redacted", "[private"))
    set_apart = value[0] + value[-1] in ("**", "__", "()") and not value.startswith("**")
    return set_apart and bare.lstrip("(").startswith(_HINTS)


def sections(source: str) -> list[tuple[str, list[str]]]:
    """Returns each heading with its paragraphs and list items, each as one line."""
    found: list[tuple[str, list[str]]] = [("", [])]
    continues = False
    for _, line in prose_lines(source):
        line = line.strip().lstrip("> ")
        marker, _, rest = line.partition(" ")
        items = found[-1][1]
        if marker and not marker.strip("#"):
            found.append((rest.strip("# *"), []))
        elif continues and len(line) > 2 and not line.strip("=-"):
            found.append((items.pop(), []))
        elif marker in ("-", "*", "+") or (marker[:-1].isdigit() and marker[-1] in ".)"):
            items.append(rest.strip())
        elif continues and line and not line.startswith(("|", "**")) and _is_open(items[-1]):
            items[-1] += " " + line
        elif line:
            items.append(line)
        continues = bool(line and found[-1][1])
    return [(heading, [i.replace("**", "") for i in items if not is_placeholder(i)]) for heading, items in found]


def _is_open(item: str) -> bool:
    """Says whether the next line may continue a paragraph."""
    return len(item) < _MAX_PARAGRAPH and not is_placeholder(item)


def _read(project: Project, name: str) -> list[tuple[str, list[str]]]:
    document = project.read(name)
    return sections(files.both_sides(redact.excerpt(document.text, _MAX_CHARS))) if document else []


def context(project: Project) -> list[str]:
    """Returns what the project is for, then a line for each other section of `context.md`."""
    filled = [(heading, items) for heading, items in _read(project, "context.md") if items]
    filled.sort(key=lambda section: not section[0].lower().startswith(_PURPOSE))
    lines: list[str] = []
    for heading, items in filled:
        is_purpose = not lines and (heading.lower().startswith(_PURPOSE) or "context" in heading.lower() or not heading)
        joined = " ".join(item if item.endswith((".", ":", "!", "?")) else item + ";" for item in items[:40])
        label = "Purpose" if is_purpose else text.clip(heading, 40) or "Also"
        lines.append(text.one_line(f"{label}: {joined.rstrip(';')}", 420 if is_purpose else 260))
    return lines


def conventions(project: Project) -> list[str]:
    """Returns the rules in `conventions.md`, one to a line."""
    found = _read(project, "conventions.md")
    legacy = [i for i, (heading, _) in enumerate(found) if heading.lower().lstrip("0123456789. ") in _LEGACY_HEADINGS]
    if len(legacy) >= 3:
        before = found[: legacy[0]]
        own = [(h, items) for h, items in before[2:] if not _is_routine(f"{h} {' '.join(items)}".lower())]
        found = own + found[legacy[0] :]
    return [text.one_line(item, 240) for _, items in found for item in items]


def _is_routine(section: str) -> bool:
    cues = ("routine", "agent", "avvarre", "tasks.md", "session-log", "context.md", "skills/", "conventions.md")
    return any(cue in section for cue in cues)
