"""YAML for front matter and settings. Every scalar is read as text, so `off` and `1e3` stay as typed.

Importing PyYAML would nearly double a hook's time. Plain block YAML, which is all that avvarre writes,
is therefore read here, and anything else goes to PyYAML. A property test holds the two readers equal.
"""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

MAX_DEPTH = 20
MAX_CHARS = 200_000
MAX_VALUES = 50_000
_CHARS_PER_VALUE = 20  # A long text counts as several values.
_INDICATORS = "-?:,[]{}#&*!|>'\"%@`"
_CURES = {
    "\n```": "; remove the Markdown fence",
    "\n\t": "; indent with spaces",
    **dict.fromkeys((":\xa0", "\n\xa0"), "; retype the no-break spaces"),
}
_TYPED = frozenset(("true", "false", "yes", "no", "on", "off", "null", "y", "n"))


class _NotPlainError(Exception):
    """The text needs the full parser."""


def load(source: str) -> dict[str, object]:
    """Reads a mapping whose values are text, lists and mappings.

    Raises:
        ValueError: The text is not such YAML, or is past a limit. The message gives the line.
    """
    _refuse_long(source)
    plain = load_plain(source)
    return load_full(source) if plain is None else plain


def _refuse_long(source: str) -> None:
    if len(source) > MAX_CHARS:
        raise ValueError(f"it is over {MAX_CHARS:,} characters long")


def load_plain(source: str) -> dict[str, object] | None:
    """Reads plain block YAML, or returns None for anything else."""
    if not source.replace("\n", "").isprintable():
        return None
    lines = []
    for line in source.split("\n"):
        content = line.strip(" ")
        if content and content[0] != "#":
            lines.append((len(line) - len(line.lstrip(" ")), content))
    lines.reverse()
    try:
        result = _mapping(lines, lines[-1][0], 0) if lines else {}
    except _NotPlainError:
        return None
    return None if lines else result


def _mapping(lines: list[tuple[int, str]], indent: int, depth: int) -> dict[str, object]:
    result: dict[str, object] = {}
    while lines and lines[-1][0] == indent:
        key, colon, rest = (lines.pop()[1] + " ").partition(": ")
        if not colon or not _is_plain(key) or len(key) > 200 or depth > 5:
            raise _NotPlainError
        rest = rest.strip(" ")
        if rest and rest[0] != "#":
            result[key] = _value(rest)
        elif lines and lines[-1][0] >= indent and lines[-1][1].startswith("- "):
            result[key] = _sequence(lines, lines[-1][0], depth + 1)
        elif lines and lines[-1][0] > indent:
            result[key] = _mapping(lines, lines[-1][0], depth + 1)
        else:
            result[key] = ""
    return result


def _sequence(lines: list[tuple[int, str]], indent: int, depth: int) -> list[object]:
    result: list[object] = []
    while lines and lines[-1][0] == indent and lines[-1][1].startswith("- "):
        item = lines.pop()[1][2:]
        if item[0] != '"' and ": " in item:
            lines.append((indent + 2, item))
            result.append(_mapping(lines, indent + 2, depth + 1))
        else:
            result.append(_value(item))
    return result


def _value(written: str) -> object:
    if written == "[]":
        return []
    if written[0] == '"':
        try:
            return json.loads(written)
        except ValueError:
            raise _NotPlainError from None
    written = written.partition(" #")[0].rstrip(" ")
    if not _is_plain(written):
        raise _NotPlainError
    return written


def _is_plain(value: str) -> bool:
    return (
        value == value.strip()
        and value[:1] not in _INDICATORS
        and not value.startswith("...")
        and ": " not in value + " "
        and " #" not in value
    )


def load_full(source: str, *, first_line: int = 1) -> dict[str, object]:
    """Reads any YAML mapping with PyYAML, refusing what would take long to build. Errors count from `first_line`."""
    import yaml

    _refuse_long(source)
    try:
        depth = 0
        for event in yaml.parse(source, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
        value = yaml.load(source, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + first_line}: " if error.problem_mark else ""
        cure = next((cure for sign, cure in _CURES.items() if sign in f"\n{source}"), "")
        raise ValueError(f"{line}{error.problem}{cure}") from None
    except (yaml.YAMLError, OverflowError) as error:
        raise ValueError(str(error).splitlines()[0]) from None
    if value and not isinstance(value, dict):
        raise ValueError("it is not a list of `key: value` lines")
    _refuse_alias_bomb(value)
    return value or {}


def _refuse_alias_bomb(value: object) -> None:
    """Holds what aliases repeat to the limits: it costs nothing here, but whoever uses the value pays in full."""
    pending, seen = [(value, 1)], 0
    while pending:
        item, depth = pending.pop()
        if not isinstance(item, dict | list):
            continue
        if depth > MAX_DEPTH:
            raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
        inner = [*item, *item.values()] if isinstance(item, dict) else item
        seen += len(item) + sum(len(each) // _CHARS_PER_VALUE for each in inner if isinstance(each, str))
        if seen > MAX_VALUES:
            raise ValueError(f"it expands to more than {MAX_VALUES:,} values")
        pending += [(each, depth + 1) for each in inner]


def scalar(value: object) -> str:
    """Writes one value so that any YAML reader gets it back unchanged."""
    if not isinstance(value, str):
        return json.dumps(value)
    if value[:1].isalpha() and value.isprintable() and _is_plain(value) and value.lower() not in _TYPED:
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else _escape(char) for char in quoted)


def _escape(char: str) -> str:
    return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"


def entry(key: str, value: object) -> str:
    """Writes a key with a scalar, or with a list of scalars or of flat mappings."""
    if not isinstance(value, list | tuple):
        return f"{key}: {scalar(value)}\n"
    lines = [f"{key}:" if value else f"{key}: []"]
    for item in value:
        pairs = [f"{name}: {scalar(inner)}" for name, inner in item.items()] if isinstance(item, dict) else None
        lines.append("  - " + ("\n    ".join(pairs) if pairs else scalar(item)))
    return "\n".join(lines) + "\n"


def normal_key(key: str) -> str:
    """Returns the one spelling of a key: `Topic-Key` and `topicKey` are both `topickey`."""
    return key.lower().replace("-", "").replace("_", "").replace(" ", "")


def normalised(mapping: Mapping[str, object]) -> dict[str, object]:
    """Returns a mapping under the normal spelling of its keys."""
    return {normal_key(key): value for key, value in mapping.items()}


def boolean(value: object) -> bool:
    """Reads yes or no in any usual spelling.

    Raises:
        ValueError: The value is neither.
    """
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "y", "false", "no", "off", "0", "n"):
        raise ValueError(f"{word[:40]!r} is neither true nor false")
    return word in ("true", "yes", "on", "1", "y")
