"""A note, and its file format."""

from __future__ import annotations

import os

from avvarre import clock, errors, files, frontmatter, redact, text, userdirs, yamltext
from avvarre.project import Project
from avvarre.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

KINDS = ("fact", "decision", "regression", "preference", "failure")
SCOPES = ("project", "personal", "global")
SUFFIXES = (".md", ".markdown")
MIN_STRENGTH, MAX_STRENGTH = 0.1, 10.0
MAX_TITLE = 200
MAX_CONTENT = 200_000
UNDATED = 1.0  # The time of a deletion that was written as `deleted: true`.
MINER = "avvarre"  # The author of the notes that `analyze` makes from the git log.
BY_A_MODEL = "(model-written)"  # It ends the title and the author of the notes that a model drafts.
CONFLICT = "has merge conflict markers"
TWO_NOTES = "was saved on two branches and has two notes"
TWO_REVISIONS = "was revised on two branches and holds both versions"


class Anchor(Record):
    """The code that a note is about, as `path` or `path::Class::method`, and its fingerprint then."""

    target: str
    fingerprint: str = ""


class Note(Record):
    """One thing worth remembering. Times are seconds since the epoch, and 0 when unknown.

    `header` is the front matter as it was read, so that an update can keep what it does not know.
    `problem` says what is wrong with the file; such a note is still shown, as far as it can be read.
    """

    id: str
    title: str
    content: str
    kind: str = "fact"
    scope: str = "project"
    path: str = ""
    created: float = 0
    updated: float = 0
    author: str = ""
    topic_key: str = ""
    strength: float = 1
    pinned: bool = False
    expires: float = 0
    deleted: float = 0
    confirmed: float = 0
    supersedes: tuple[str, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    header: str = ""
    problem: str = ""


class Shelf(Record):
    """The folder that holds one scope's notes. Links in it may not lead out of `boundary`."""

    scope: str
    folder: str
    boundary: str = ""


def shelves(project: Project) -> list[Shelf]:
    """Returns the folders whose notes this project sees."""
    found = [Shelf("global", os.path.join(userdirs.data(), "global", "memory"))]
    if project.root:
        found.insert(0, Shelf("personal", os.path.join(project.personal, "memory")))
        found.insert(0, Shelf("project", os.path.join(project.store, "memory"), project.boundary))
    return found


def shelf(project: Project, scope: str) -> Shelf:
    """Returns one scope's folder."""
    for candidate in shelves(project):
        if candidate.scope == scope:
            return candidate
    raise errors.UserError(f"The home folder is not a project, so it has no {scope} notes. Use the global scope.")


def read(path: str, place: Shelf) -> Note | None:
    """Reads a note's file, or returns None when it is gone."""
    # Folders on a shelf are never links, so only the file itself needs the costly check.
    document = files.read(path, within=place.boundary if os.path.islink(path) else "")
    if document is None:
        return None
    name = path[len(place.folder) + 1 :].replace(os.sep, "/")
    return parse(document.text, name).replace(scope=place.scope, path=path)


def parse(source: str, name: str) -> Note:
    """Reads a note, and redacts it. What the text does not say comes from its `name` on the shelf."""
    header, body = frontmatter.split(source)
    fields, problem = frontmatter.fields(header)
    problems = [problem] if problem else []
    if "\nrevision:" in header and source.count("\nrevision:") > 1:  # A merge may leave the second in the body.
        problems = [TWO_REVISIONS]
    if files.has_conflict(source):
        problems = [CONFLICT]

    values: dict[str, object] = {}
    for field, keys, convert in _FIELDS:
        key = next((key for key in keys if fields.get(key, "") not in ("", "null", "~")), None)
        try:
            if key:
                values[field] = convert(fields[key])
        except (ValueError, TypeError) as error:
            problems.append(f"has an unusable {key}: {redact.line(str(error))}")
    content = redact.clean(body).strip("\n").rstrip()
    if not values.get("title"):
        values["title"], content = _title_from(content, name)
    if not values.get("id"):
        values["id"] = text.digest(name, 10)
    values.setdefault(
        "kind", next((kind for kind in KINDS if name.lower().startswith((f"{kind}/", f"{kind}s/"))), "fact")
    )
    values.setdefault("updated", values.get("created", 0))
    values.setdefault("created", values["updated"])
    return Note("", "", content, header=header, problem="; ".join(problems)).replace(**values)


def _title_from(content: str, name: str) -> tuple[str, str]:
    """Takes a leading heading as the title, else borrows the first line, else the file's name."""
    first, _, rest = content.lstrip().partition("\n")
    underline, _, below = rest.partition("\n")
    if first.startswith("#") and first.lstrip("#").startswith(" "):
        return text.one_line(first.strip("# "), MAX_TITLE), rest.strip("\n")
    if len(underline.strip()) > 2 and not underline.strip("=- "):
        return text.one_line(first, MAX_TITLE), below.strip("\n")
    if first and not first.startswith("<<<<<<<"):
        return text.one_line(first, 100), content
    return redact.line(os.path.splitext(name.rpartition("/")[2])[0].replace("-", " ")), content


def gist(note: Note, limit: int) -> str:
    """Returns the start of a note's content as one line; of a decision record, the start of the decision."""
    _, found, rest = note.content.partition("\n## Decision Outcome\n")
    if not found:
        _, found, rest = note.content.partition("\n## Decision\n")
    return text.one_line(rest if rest.strip() else note.content, limit)


def _line(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("it should be text")
    return redact.line(value, MAX_TITLE)


def kind_of(value: object) -> str:
    """Reads a kind, in any letter case and in the plural too."""
    kind = str(value).strip().lower().removesuffix("s")
    if kind not in KINDS:
        raise ValueError(f"{str(value)[:40]!r} is not one of {', '.join(KINDS)}")
    return kind


def strength_of(value: object) -> float:
    """Reads a strength, with a decimal point or a comma."""
    try:
        strength = float(str(value).replace(",", "."))
    except ValueError:
        strength = 0
    if not MIN_STRENGTH <= strength <= MAX_STRENGTH:
        raise ValueError(f"{str(value)[:40]!r} is not a number from {MIN_STRENGTH} to {MAX_STRENGTH:g}")
    return strength


def topic_of(value: object) -> str:
    """Reads a topic key. Letter case and spacing do not tell two keys apart."""
    return "-".join(_line(value).lower().split())


def _moment(value: object) -> float:
    return clock.parse(str(value))


def _deleted(value: object) -> float:
    try:
        return float(yamltext.boolean(value))
    except ValueError:
        return _moment(value)


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else list(value.split(",")) if isinstance(value, str) else [value]


def _anchors(value: object) -> Iterator[Anchor]:
    for item in _items(value):
        fields = yamltext.normalised(item) if isinstance(item, dict) else {"target": item}
        target = fields.get("target") or fields.get("path")
        if not isinstance(target, str) or not target.strip():
            raise ValueError("an anchor should be path or path::symbol")
        written = redact.line(target, 1000).replace("\\", "/").removeprefix("./")
        yield Anchor(written, _line(fields.get("fingerprint", "")))


# Each field of a note, the keys under which people write it, and its reader.
_FIELDS: tuple[tuple[str, tuple[str, ...], Callable[[object], object]], ...] = (
    ("id", ("id",), _line),
    ("title", ("title",), _line),
    ("kind", ("kind",), kind_of),
    ("created", ("created", "createdat", "date"), _moment),
    ("updated", ("updated", "updatedat", "modified"), _moment),
    ("author", ("author",), lambda value: ", ".join(map(_line, value)) if isinstance(value, list) else _line(value)),
    ("topic_key", ("topickey", "topic"), topic_of),
    ("strength", ("strength",), strength_of),
    ("pinned", ("pinned",), yamltext.boolean),
    ("expires", ("expires", "expiry", "expiresat"), _moment),
    ("deleted", ("deleted",), _deleted),
    ("confirmed", ("confirmed",), _moment),
    ("supersedes", ("supersedes",), lambda value: tuple(_line(item) for item in _items(value))),
    ("anchors", ("anchors", "anchor"), lambda value: tuple(_anchors(value))),
)


def is_known_key(key: str) -> bool:
    """Says whether a key of the front matter is one of a note's fields, in any spelling."""
    return any(yamltext.normal_key(key) in keys for _, keys, _ in _FIELDS)


def header_values(note: Note) -> dict[str, object]:
    """Returns the front matter for a note. A field at its default is None, and so is left out."""
    anchors = [{"target": a.target, "fingerprint": a.fingerprint} if a.fingerprint else a.target for a in note.anchors]
    return {
        "id": note.id,
        "title": note.title,
        "kind": note.kind,
        "created": clock.stamp(note.created) if note.created else None,
        "updated": clock.stamp(note.updated) if note.updated != note.created else None,
        "author": note.author or None,
        "topic_key": note.topic_key or None,
        "strength": note.strength if note.strength != 1 else None,
        "pinned": note.pinned or None,
        "expires": clock.stamp(note.expires) if note.expires else None,
        "deleted": (note.deleted == UNDATED or clock.stamp(note.deleted)) if note.deleted else None,
        "confirmed": clock.day(note.confirmed) if note.confirmed else None,
        "supersedes": note.supersedes or None,
        "anchors": anchors or None,
    }


def render(note: Note) -> str:
    """Returns the text of a new note's file."""
    return frontmatter.render(header_values(note), note.content, over=redact.clean(note.header))


def file_name(note: Note) -> str:
    """Returns a new note's place on its shelf. `.gitattributes` knows topic notes by their prefix."""
    stem = f"topic-{text.slug(note.topic_key, 42)}" if note.topic_key else text.slug(note.title)
    if not note.topic_key:
        stem = stem.replace("topic-", "topic_", stem.startswith("topic-"))
    tail = note.id if text.slug(note.id, 24) == note.id else text.digest(note.id, 10)
    return os.path.join(note.kind, f"{stem.rstrip('-') or 'note'}-{tail}.md")
