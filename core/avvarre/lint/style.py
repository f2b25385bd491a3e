"""A project's own line length, indent and quotes, from `.editorconfig` and its formatters' settings.

The files are scanned for a few keys and never run, so one in JavaScript or with comments works too.
"""

from __future__ import annotations

import contextlib
import fnmatch
import functools
import os
import re

from avvarre import files
from avvarre.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Values = dict[str, object]


class Style(Record):
    """The layout that a file is held to. 0 or nothing means that any will do.

    `chosen` names the fields that the project has set, and `formatter` the formatter that it uses.
    """

    line_length: int = 0
    indent: int = 0
    tabs: bool = False
    quotes: str = ""
    max_file_lines: int = 1500
    formatter: str = ""
    chosen: frozenset[str] = frozenset()
    semicolons: bool = True
    allman: bool = False  # An opening brace has a line of its own.


_WEB = "javascript typescript css html json markdown angular"
_PRETTIER: tuple[str, Values] = "prettier", {"line_length": 80, "indent": 2, "quotes": "double"}
# Prettier's settings may come from a package, and then any layout may be the right one.
_SHARED = r"""\A\s*["'][^"']*["']\s*\Z|\.\.\.|\brequire\(|export \{ ?default|export default \w+\b(?<!config)"""
_UNKNOWN: Values = {"line_length": 0, "indent": 0, "quotes": "", "semicolons": False}
# For each kind of file: its languages, its names, the sections that count, the formatter, and that one's defaults.
_SOURCES: tuple[tuple[str, str, str, str, Values], ...] = (
    ("python", "setup.cfg tox.ini .flake8", "flake8|pycodestyle", "", {}),
    ("python", "pylintrc .pylintrc pyproject.toml", r"format|tool\.pylint\S*", "", {}),
    ("python", "pyproject.toml", r"tool\.black", "black", {"line_length": 88, "indent": 4}),
    ("python", "pyproject.toml", r"tool\.pyink", "pyink", {"line_length": 88}),
    ("python", "pyproject.toml", r"tool\.ruff(?:\.format|\.lint|\.lint\.pycodestyle)?", "ruff", {"line_length": 88}),
    ("python", "ruff.toml .ruff.toml", r"|format|lint\.pycodestyle", "ruff", {"line_length": 88}),
    (_WEB, "package.json", "prettier", *_PRETTIER),
    (_WEB, ".prettierrc* prettier.config.*", "", *_PRETTIER),
    (_WEB, "biome.json biome.jsonc", "", "biome", {"line_length": 80, "tabs": True, "quotes": "double"}),
    ("cpp objc java", ".clang-format _clang-format", "", "clang-format", {}),
    ("csharp", ".csharpierrc*", "", "csharpier", {"indent": 4, "allman": True}),
    ("swift", ".swift-format", "", "swift-format", {}),
    ("swift", ".swiftlint.yml", "", "", {}),
    ("dart", "analysis_options.yaml", "", "", {}),
    ("markdown", ".markdownlint*", "", "", {}),
    ("r", ".lintr air.toml", "|format", "", {}),
)  # fmt: skip
_KEYS = {
    "line_length": "maxlinelength linelength printwidth linewidth columnlimit pagewidth linelengthlinter",
    "indent": "indentsize indentwidth tabwidth pyinkindentation spaces indentationlinter",
    "tabs": "indentstyle usetabs usetab",
    "quotes": "quotetype quotestyle singlequote skipstringnormalization",
    "semicolons": "semi semicolons",
    "allman": "csharpnewlinebeforeopenbrace",
}
_FIELDS = {key: field for field, keys in _KEYS.items() for key in keys.split()}
_CLANG_STYLES = {"webkit": (0, 4), "microsoft": (120, 4), "gnu": (79, 2)}


def of_project(top: str, path: str, language: str) -> Values:
    """Returns what the files from a project's top down to a file's folder set. The nearest counts."""
    values: Values = {}
    parts = path.split("/")
    for depth in range(len(parts)):
        folder = os.path.join(top, *parts[:depth])
        sections, is_root = _editorconfig(folder, top)
        values = {} if is_root and "formatter" not in values else values
        own = {k: v for glob, found in sections if _covers(glob, "/".join(parts[depth:])) for k, v in found.items()}
        defaults, written = _formatters(folder, top, language)
        # Prettier and Biome follow .editorconfig where their own file is silent; the others do not.
        values = (
            {**defaults, **values, **own, **written} if language in _WEB else {**values, **own, **defaults, **written}
        )
    return values


def forget() -> None:
    """Drops what has been read, so that a long-lived process sees changes."""
    _editorconfig.cache_clear()
    _formatters.cache_clear()


def _sections(source: str) -> Iterator[tuple[str, str]]:
    pieces = re.split(r"(?m)^[ \t]*\[(.*)\][ \t]*(?:[#;].*)?$", source)
    return zip(["", *pieces[1::2]], pieces[::2], strict=True)


@functools.cache
def _editorconfig(folder: str, top: str) -> tuple[list[tuple[str, Values]], bool]:
    source = (
        files.peek(os.path.join(folder, ".editorconfig"), within=top)
        if os.path.isfile(f"{folder}/.editorconfig")
        else ""
    )
    if not source:
        return [], False
    (_, preamble), *sections = _sections(source)
    return [(glob, read(body)) for glob, body in sections[:200]], "root=true" in "".join(preamble.lower().split())


def _covers(glob: str, path: str) -> bool:
    globs = [glob[:200]]
    for _ in range(3):  # Each round spells out one pair of braces.
        splits = [re.match(r"(.*?)\{([^{}]*)\}(.*)", each) or each for each in globs[:100]]
        globs = [g for s in splits for g in ([s] if isinstance(s, str) else [s[1] + c + s[3] for c in s[2].split(",")])]
    return any(
        fnmatch.fnmatchcase(path if "/" in each else path.rpartition("/")[2], spelling)
        for each in globs[:100]
        for spelling in {each.lstrip("/"), each.lstrip("/").replace("**/", "")}
    )


@functools.cache
def _formatters(folder: str, top: str, language: str) -> tuple[Values, Values]:
    """Returns the defaults of the formatters that a folder sets up, and what their settings say."""
    defaults: Values = {}
    written: Values = {}
    present = files.names(folder)
    for languages, names, wanted, formatter, implied in _SOURCES:
        for name in present if language in languages.split() else ():
            if any(name == each or (each[-1] == "*" and name.startswith(each[:-1])) for each in names.split()):
                body = _settings(files.peek(os.path.join(folder, name), within=top), name, wanted)
                if body is not None:
                    defaults |= {**implied, **({"formatter": formatter} if formatter else {})}
                    if formatter == "prettier" and re.search(_SHARED, body):
                        defaults |= _UNKNOWN
                    written |= read(body)
    return defaults, written


def _settings(source: str, name: str, wanted: str) -> str | None:
    """Returns the part of a file that is about layout, or None if it has none."""
    if name == "package.json":
        # The key may also name a dependency, with its version, or a script.
        values = re.findall(r'"prettier"\s*:\s*(\{[^}]*|"[@a-z.][^" ]*[/-][^" ]*"|)', source)
        return max(values, key=len) if values else None
    if wanted:
        bodies = [body for title, body in _sections(source) if re.fullmatch(wanted, title.strip().lower())]
        return "\n".join(bodies) if bodies else None
    return re.split(r"\boverrides\b|\n---\s*\nLanguage: *(?!Cpp)", source)[0]


def read(body: str) -> Values:
    """Returns the settings of layout that a text has, whichever tool's keys and syntax it uses."""
    values: Values = {}
    body = re.sub(r"(?m)^[ \t]*+(?:#|;|//).*", "", body[:100_000])
    for written, value in re.findall(r"""(?<![\w-])([\w-]{4,40})["']?[ \t]*[:=(][ \t]*["']?([\w-]+)""", body):
        key, value = written.lower().replace("-", "").replace("_", ""), value.lower().removesuffix("l")
        if key == "basedonstyle" and value in _CLANG_STYLES:
            values = {**dict(zip(("line_length", "indent"), _CLANG_STYLES[value], strict=True)), **values}
        # In .editorconfig, `tab_width` is how wide a tab is shown.
        elif key in _FIELDS and written.lower() != "tab_width":
            with contextlib.suppress(ValueError):
                values[_FIELDS[key]] = _value(key, value)
    return values


def _value(key: str, value: str) -> object:
    field = _FIELDS[key]
    if field == "tabs":
        return value in ("tab", "true", "always", "forindentation", "forcontinuationandindentation")
    if field == "allman":
        return value != "none"
    if field == "semicolons":
        return value not in ("false", "asneeded")
    if field == "quotes":
        flags = {"singlequote": ("double", "single"), "skipstringnormalization": ("double", "")}
        return flags[key][value == "true"] if key in flags else value if value in ("single", "double") else ""
    return 0 if value in ("off", "false", "none", "tab") else int(value[:6])
