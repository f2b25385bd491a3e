"""Which grammar reads a file, and parsing with it safely."""

from __future__ import annotations

import functools
import os
import sys
import time
from importlib.machinery import PathFinder

from avvarre import errors, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from tree_sitter import Language, Node, Tree

MAX_BYTES = 1_000_000
_MAX_INDENT_LEVELS = 200  # The Python grammar crashes the process at about 512.
_MINIFIED_LINE = 300
_PARSE_SECONDS = 3
_SUFFIXES = {
    "python": ".py .pyi",
    "javascript": ".js .jsx .mjs .cjs",
    "typescript": ".ts .mts .cts",
    "tsx": ".tsx",
    "go": ".go",
    "java": ".java",
    "csharp": ".cs",
    "c": ".c",
    "cpp": ".cc .cpp .cxx .h .hh .hpp .hxx",
    "objc": ".m .mm",
    "bash": ".sh .bash",
    "kotlin": ".kt .kts",
    "swift": ".swift",
    "dart": ".dart",
    "html": ".html .htm",
    "css": ".css",
    "r": ".r",
    "rust": ".rs",
    "ruby": ".rb .rake",
    "php": ".php",
}
_BY_SUFFIX = {suffix[1:]: grammar for grammar, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


class SkippedError(errors.UserError):
    """A file is not parsed. The message says why."""


def for_path(path: str, source: bytes = b"") -> str:
    """Returns the grammar for a file, or nothing. Only its content tells an Objective-C header from a C++ one."""
    _, dot, suffix = path.rpartition(".")
    if suffix == "h" and (b"\n@interface" in b"\n" + source or b"\n@protocol" in b"\n" + source):
        return "objc"
    return _BY_SUFFIX.get(suffix.lower(), "") if dot else ""


def read(root: str, path: str) -> bytes:
    """Returns a project's file as UTF-8 with plain line feeds.

    Raises:
        SkippedError: It is gone, too large, not text, or behind a link that leaves the project.
    """
    full = os.path.join(root, path)
    try:
        data = files.read_bytes(full, within=root, limit=MAX_BYTES)
    except errors.UnreadableError as error:
        raise SkippedError(str(error).removeprefix(full).partition(". ")[0].strip(" .")) from None
    if data is None:
        raise SkippedError("is gone")
    return normalise(data)


def normalise(data: bytes) -> bytes:
    """Returns source as UTF-8 with plain line feeds."""
    if data.isascii() and b"\r" not in data and b"\0" not in data:
        return data
    try:
        return files.decode(data).text.encode()
    except ValueError:
        if b"\0" in data:
            raise SkippedError("is not text") from None
        return data.decode("utf-8", "replace").encode()


def _load(package: str, folder: str, name: str) -> ModuleType:
    """Loads a compiled module without its package's `__init__`, which would cost a hook up to 25 ms."""
    if f"{package}.{name}" in sys.modules:
        return sys.modules[f"{package}.{name}"]
    found = PathFinder.find_spec(package)
    places = [os.path.join(place, folder) for place in (found and found.submodule_search_locations) or ()]
    spec = PathFinder.find_spec(f"{package}.{name}", places)
    module = spec.loader.create_module(spec) if spec and spec.loader else None
    if not (spec and spec.loader and module):
        raise errors.UserError(f"The package {package} is missing or damaged. Install avvarre again.")
    spec.loader.exec_module(module)
    return module


@functools.cache
def _binding() -> ModuleType:
    return _load("tree_sitter", "", "_binding")


@functools.cache
def language(grammar: str) -> Language:
    """Returns a grammar, loading only that one."""
    if grammar == "csharp":
        module = _load("tree_sitter_c_sharp", "", "_binding")
    else:
        module = _load("tree_sitter_language_pack", "bindings", grammar)
    loaded: Language = _binding().Language(module.language())
    return loaded


def parse(grammar: str, source: bytes) -> Tree:
    """Parses source, which may have syntax errors.

    Raises:
        SkippedError: It is too large, minified or nested too deeply, or parsing takes too long.
    """
    if len(source) > MAX_BYTES:
        raise SkippedError(f"is over the limit of {MAX_BYTES:,} bytes")
    if len(source) > 5000 and len(source) > _MINIFIED_LINE * (source.count(b"\n") + 1):
        raise SkippedError("is minified")
    if grammar == "python" and _is_too_indented(source):
        raise SkippedError("is nested too deeply")
    tree = _parse_in_time(grammar, source)
    if tree.root_node.has_error and grammar in ("typescript", "tsx"):
        from avvarre.syntax import repairs

        if (repaired := repairs.typescript(source)) != source:
            tree = min(tree, _parse_in_time(grammar, repaired), key=lambda each: len(errors_in(each)))
    return tree


def errors_in(tree: Tree) -> list[Node]:
    """Returns the places where the parser skipped or assumed something."""
    found, pending = [], [tree.root_node]
    while pending:
        node = pending.pop()
        found += [node] * (node.is_error or node.is_missing)
        pending += [child for child in node.children if child.has_error or child.is_missing]
    return found


@functools.lru_cache(maxsize=1)  # After an edit, the graph and the auditor ask for the same tree.
def _parse_in_time(grammar: str, source: bytes) -> Tree:
    deadline = time.process_time() + _PARSE_SECONDS
    size, is_parsed = 16384, False

    def feed(offset: int, _: object) -> bytes:
        # Ending the input stops the parser, at less cost than a progress callback. A node's `text` comes here too.
        return source[offset : offset + size] if is_parsed or time.process_time() < deadline else b""

    parser = _binding().Parser(language(grammar))
    tree: Tree = parser.parse(source if len(source) <= size else feed)
    is_parsed = True
    if time.process_time() >= deadline:
        raise SkippedError("takes too long to parse")
    return tree


def _is_too_indented(source: bytes) -> bool:
    source = source.replace(b"\t", b" " * 8)
    if b" " * _MAX_INDENT_LEVELS not in source:
        return False
    widths = {len(line) - len(line.lstrip(b" \f")) for line in source.split(b"\n")}
    return len(widths) > _MAX_INDENT_LEVELS
