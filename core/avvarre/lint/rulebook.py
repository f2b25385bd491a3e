"""Reads rules from YAML, strictly: a mistake in a rule is an error that names its file."""

from __future__ import annotations

import inspect
import os
import re
from collections.abc import Iterator
from typing import Any

import yaml

from avvarre import assets, errors, files, text, yamltext
from avvarre.lint import languages, patterns, rules
from avvarre.project import Project
from avvarre.records import Json
from avvarre.syntax import grammars

_LANGUAGE_FILE = "language.yaml"
_KEYS = frozenset("id name severity section guide message why check with node needs fix tests aliases shares".split())
_EXAMPLES = ("valid", "invalid")
_PATTERN_OPTIONS = ("matches", "unless")
_MAX_TEAM_RULES = 500


def _load(path: str) -> Any:
    with open(path, encoding="utf-8") as file:
        return yaml.load(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def written(language: str) -> Iterator[Json]:
    """Yields a language's shipped rules as they are written, with their examples."""
    for path in rules.paths_in(assets.path("rules", language)):
        if os.path.basename(path) != _LANGUAGE_FILE:
            yield from _load(path)


def shipped(language: str) -> Json:
    """Returns the fields of a language's `Guide`."""
    about = _load(assets.path("rules", language, _LANGUAGE_FILE))
    about = {key: tuple(value) if isinstance(value, list) else value for key, value in about.items()}
    own = list(written(language))
    shared = {each["id"]: each for each in written("javascript")} if any("shares" in each for each in own) else {}
    compiled = [_compile({**shared.get(each.get("shares"), {}), **each}, language, about["url"]) for each in own]
    return {**about, "language": language, "rules": sorted(compiled, key=lambda rule: rule["id"])}


def _words(value: object) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else (str(value),) if value else ()


def _compile(rule: Json, language: str, base: str) -> Json:
    if unknown := rule.keys() - _KEYS - set(_EXAMPLES):
        raise ValueError(f"there is no key {min(unknown)!r}")
    if not re.fullmatch(r"[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)+", str(rule.get("id"))):
        raise ValueError("it needs an id such as TEAM-LOG-01")
    if rule.get("severity") not in rules.SEVERITIES:
        raise ValueError(f"its severity should be one of {', '.join(rules.SEVERITIES)}")
    if not rule.get("message") or not rule.get("check"):
        raise ValueError("it needs a message and a check")
    link = str(rule.get("guide", ""))
    return {
        "id": rule["id"],
        "name": str(rule.get("name", rule["id"])).lower(),
        "language": language,
        "severity": rule["severity"],
        "section": str(rule.get("section", "")),
        "url": link if "://" in link else base + link,
        "message": text.one_line(str(rule["message"]), 300),
        "why": text.one_line(str(rule.get("why", "")), 600),
        "check": str(rule["check"]),
        "options": rule.get("with") or {},
        "nodes": _words(rule.get("node")),
        "needs": tuple(word.encode() for word in _words(rule.get("needs"))),
        "fix": str(rule.get("fix", "")),
        "tests": yamltext.boolean(rule.get("tests", True)),
        "aliases": tuple(alias.lower() for alias in _words(rule.get("aliases"))),
        "shares": str(rule.get("shares", "")),
    }


def of_team(project: Project, paths: list[str]) -> list[Json]:
    """Returns the fields of a team's rules. They may use the parameterised checks only, and so cannot run code."""
    compiled: list[Json] = []
    for path in paths:
        place = project.show(path)
        document = files.read(path, within=project.boundary)
        try:
            for rule in _listed(document.text if document else ""):
                place = f"{project.show(path)}: {text.one_line(str(rule.get('id', 'a rule')), 40)}"
                compiled += _compile_for_team(rule)
                if len(compiled) > _MAX_TEAM_RULES:
                    raise errors.UserError(f"There are over {_MAX_TEAM_RULES} rules in .avvarre/rules/.")
        except ValueError as error:
            raise errors.UserError(f"{place}: {error}.") from None
    return compiled


def written_by_team(project: Project) -> Iterator[Json]:
    """Yields a team's rules as they are written, with their examples."""
    for path in rules.paths_of_team(project):
        yield from _listed(files.peek(path, within=project.boundary))


def _listed(source: str) -> list[Json]:
    """Reads a list of rules, such a list under `rules`, or one rule."""
    body = re.sub(r"(?m)^---[ \t]*$", "", source)
    is_list = bool(re.match(r"(?:\s*+#.*\n)*+\s*+-\s", body))
    loaded = yamltext.load_full(f"rules:\n{body}", first_line=0) if is_list else yamltext.load_full(body)
    loaded = yamltext.normalised(loaded)
    listed = loaded.get("rules", [loaded] if loaded else [])
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise ValueError("it should be a list of rules")
    return [yamltext.normalised(each) for each in listed]


def _compile_for_team(rule: Json) -> Iterator[Json]:
    names = _words(rule.pop("language", None) or rule.pop("languages", None))
    if not names:
        raise ValueError("it needs a `language`, or a list of them")
    from avvarre.lint.checks import common

    check = str(rule.get("check", "")).lower().replace("-", "_")
    if check not in common.FOR_TEAMS:
        raise ValueError(f"its check should be one of {', '.join(common.FOR_TEAMS)}")
    if not isinstance(options := rule.get("with") or {}, dict):
        raise ValueError("`with` should be a mapping")
    options = {key.lower().replace("-", "_"): value for key, value in options.items()}
    _check_options(check, options)
    rule |= {"check": check, "with": options, "id": str(rule.get("id", "")).upper()}
    rule |= {"severity": str(rule.get("severity", "medium")).lower(), "fix": "unsafe" * ("replace" in options)}
    for name in dict.fromkeys(names):
        try:
            language = languages.named(name)
        except errors.UserError as error:
            raise ValueError(str(error).rstrip(".")) from None
        nodes = _words(rule.get("node")) or (rules.guide(language).calls if check == "call" else ())
        _check_nodes(language, nodes, check)
        yield {**_compile({**rule, "node": list(nodes)}, language, ""), "section": rules.TEAM}


def _check_options(check: str, options: Json) -> None:
    parameters = inspect.signature(rules.function(check)).parameters
    allowed = {name: each for name, each in parameters.items() if each.kind is each.KEYWORD_ONLY}
    required = {name for name, each in allowed.items() if each.default is each.empty}
    if wrong := (options.keys() - allowed.keys()) or (required - options.keys()):
        raise ValueError(f"{min(wrong)!r}: the check {check} takes {', '.join(allowed)}")
    for key, value in options.items():
        if "Sequence" in allowed[key].annotation:
            options[key] = _words(value)
        elif not isinstance(value, str):
            raise ValueError(f"{key} should be text")
        elif key in _PATTERN_OPTIONS:
            patterns.require_quick(value)
    if options.get("case", "snake") not in patterns.CASES:
        raise ValueError(f"case should be one of {', '.join(patterns.CASES)}")


def _check_nodes(language: str, nodes: tuple[str, ...], check: str) -> None:
    takes_node = "node" in inspect.signature(rules.function(check)).parameters
    if takes_node != bool(nodes):
        raise ValueError(f"the check {check} {'needs a' if takes_node else 'takes no'} `node` in {language}")
    kind = languages.detect(languages.default_name(language), b"", language)
    for node in nodes:
        if not (kind and kind.grammar and grammars.language(kind.grammar).id_for_node_kind(node, True)):
            raise ValueError(f"the grammar of {language} has no node {node!r}")
