"""What `lint:` in `config.yaml` says: rules off or at another severity, and layout, for all paths or for some."""

from __future__ import annotations

from avvarre import config, errors, yamltext
from avvarre.graph import ignore
from avvarre.lint import languages, patterns, rules, style
from avvarre.project import Project
from avvarre.records import Json, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

OFF = "off"
_NUMBERS = {"linelength": "line_length", "indent": "indent", "maxfilelines": "max_file_lines"}


class Layer(Record):
    """Settings for the paths that `covers` accepts. `levels` pairs a name of rules with a severity or `off`."""

    covers: Callable[[str], bool] | None
    levels: tuple[tuple[str, str], ...]
    layout: Json


class Settings:
    """A project's choices, read once for many files. Rules of other `severities` are left out."""

    def __init__(self, project: Project, severities: tuple[str, ...] = rules.SEVERITIES) -> None:
        self.project, self._severities = project, severities
        self.team = rules.of_team(project)
        loaded = config.load(project)
        if unread := [problem for problem in loaded.problems if " is not used: " in problem]:
            raise errors.UserError(unread[0])
        try:
            self.layers = [layer for each in loaded.lint for layer in _layers(each, None)]
        except ValueError as error:
            raise errors.UserError(f"config.yaml: lint: {error}.") from None
        style.forget()
        patterns.forget()

    def _for(self, path: str) -> list[Layer]:
        return [layer for layer in self.layers if not layer.covers or layer.covers(path)]

    def rules_for(self, path: str, names: tuple[str, ...]) -> list[rules.Rule]:
        """Returns the rules that a file is held to, each at its severity there."""
        every = [rule for name in (*names, rules.ANY) for rule in rules.guide(name).rules]
        every += [rule for rule in self.team if rule.language in names]
        for name, level in (pair for layer in self._for(path) for pair in layer.levels):
            every = [rule.replace(severity=level) if rule.is_named(name) else rule for rule in every]
        return [rule for rule in every if rule.severity in self._severities]

    def unknown_names(self) -> list[str]:
        """Returns the names in `config.yaml` that no rule has. It reads the rules of every language."""
        names: set[str] = set()
        for layer in self.layers:
            names.update(name for name, _ in layer.levels)
        every = list(self.team)
        for language in (*languages.supported(), rules.ANY) if names else ():
            every += rules.guide(language).rules
        return sorted(name for name in names if not any(rule.is_named(name) for rule in every))

    def style_for(self, path: str, guide: rules.Guide) -> style.Style:
        """Returns the layout for a file: the guide's, then that of the project's tools, then that of `config.yaml`."""
        project = self.project
        own = style.of_project(project.boundary, project.prefix + path, guide.language) if project.root else {}
        for layer in self._for(path):
            own |= layer.layout
        return style.Style(guide.line_length, guide.indent, quotes=guide.quotes).replace(**own, chosen=frozenset(own))


def _layers(written: object, pattern: str | None) -> Iterator[Layer]:
    if not isinstance(written, dict):
        if pattern is None or yamltext.boolean(written):
            raise ValueError("it should be a mapping of settings")
        written = {"rules": {"*": OFF}}
    fields = yamltext.normalised(written)
    levels, paths = fields.pop("rules", "") or {}, fields.pop("paths", "") or {}
    if not isinstance(levels, dict) or not isinstance(paths, dict) or (paths and pattern):
        raise ValueError("`rules` maps rules to severities, and `paths` maps patterns to settings")
    pairs = tuple((name, _level(name, level)) for name, level in levels.items())
    layout = dict(_layout(key, str(value).strip().lower()) for key, value in fields.items())
    yield Layer(ignore.from_lines([pattern]) if pattern else None, pairs, layout)
    for each, inner in paths.items():
        yield from _layers(inner, each)


def _level(name: str, written: object) -> str:
    level = str(written).strip().lower()
    level = OFF if level in ("false", "no", "none", "ignore") else level
    if level not in (*rules.SEVERITIES, OFF):
        raise ValueError(f"{name[:40]} should be off or one of {', '.join(rules.SEVERITIES)}")
    return level


def _layout(key: str, value: str) -> tuple[str, object]:
    if key == "indent" and value in ("tab", "tabs"):
        return "tabs", True
    if key == "quotes" and value in ("single", "double", "any"):
        return key, value.replace("any", "")
    digits = "0" if value == OFF else value.removesuffix(".0").replace(",", "").replace("_", "")
    if key in _NUMBERS and digits.isdecimal() and len(digits) < 9:
        return _NUMBERS[key], int(digits)
    if key in (*_NUMBERS, "quotes"):
        raise ValueError(f"{value[:40]!r} does not do for {_NUMBERS.get(key, key)}")
    raise ValueError(f"there is no setting {key[:40]!r}")
