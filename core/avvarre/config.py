"""Settings, from the user's `config.yaml` and then the project's."""

from __future__ import annotations

import os

from avvarre import errors, files, userdirs, yamltext
from avvarre.project import Project
from avvarre.records import Record

FORMAT = 1


class Config(Record):
    """The settings in force. `problems` says what in the files could not be used."""

    handoff_enabled: bool = True
    handoff_goal: bool = True
    capture: bool = True
    prompt_notes: bool = True
    ask_after_commit: bool = True
    vectors: bool = True
    model: str = ""
    skills_source: str = ""
    garden: bool = True
    impact: str = "halt"
    read_guard: int = 0  # The tokens from which a file is too large to read whole unasked; 0 is off.
    lint_edits: bool = True
    contracts: bool = True
    lint: tuple[object, ...] = ()  # As each file has it; `lint.settings` reads it.
    ai_enabled: bool = True
    ai: tuple[tuple[str, str], ...] = ()  # From the user's file alone; `llm.endpoints` reads it.
    team: tuple[tuple[str, str], ...] = ()  # From the user's file alone; `team.client` reads it.
    toolsets: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()


# Each can be turned off by either file, so a repository cannot undo a user's choice of privacy.
_SWITCHES = {
    "handoff.enabled": "handoff_enabled",
    "handoff.goal": "handoff_goal",
    "capture": "capture",
    "prompt_notes": "prompt_notes",
    "ask_after_commit": "ask_after_commit",
    "vectors": "vectors",
    "garden": "garden",
    "lint_edits": "lint_edits",
    "contracts": "contracts",
    "ai": "ai_enabled",
    "ai.enabled": "ai_enabled",
}
_IMPACT = ("halt", "warn", "off")  # Of two files, the milder counts.
_GUARD_TOKENS = 10_000
_PRIVATE = {"handoff_goal": False, "capture": False, "ai_enabled": False}
_AI = ("ai.provider", "ai.baseurl", "ai.apikey", "ai.model", "ai.timeout", "ai.price")
_TEAM = ("team.url", "team.token", "team.allowhttp")


def load(project: Project) -> Config:
    """Reads the settings. While a file is unreadable, prompts are not recorded: it may have said so."""
    values: dict[str, object] = {}
    problems: list[str] = []
    lint: list[object] = []
    places = [(userdirs.config(), "")] + ([(project.store, project.boundary)] if project.initialised else [])
    for folder, boundary in places:
        path = files.find(folder, "config.yaml")
        if not os.path.lexists(path):
            path = files.find(folder, "config.yml")
        try:
            document = files.read(path, within=boundary)
            if document and files.has_conflict(document.text):
                raise ValueError("it has merge conflict markers")
            written = yamltext.load(document.text) if document else {}
        except (errors.UnreadableError, ValueError) as error:
            problems.append(project.show(f"{path} is not used: {error}"))
            values.update(_PRIVATE)
            continue
        lint += [written.pop(key) for key in list(written) if key.lower() == "lint"]
        for key, value in _flatten(written).items():
            try:
                _apply(values, key, value, is_users=not boundary)
            except ValueError as error:
                problems.append(project.show(f"{path}: {key}: {error}"))
    return Config().replace(**values, lint=tuple(filter(None, lint)), problems=tuple(problems))


def is_set(variable: str) -> bool:
    """Says whether an environment variable is switched on."""
    return os.environ.get(variable, "").strip().lower() not in ("", "0", "false", "no", "off")


def _flatten(mapping: dict[str, object], prefix: str = "") -> dict[str, object]:
    flat: dict[str, object] = {}
    for key, value in mapping.items():
        if isinstance(value, dict):
            flat.update(_flatten(value, f"{prefix}{key}."))
        elif value != "":
            flat[prefix + key] = value
    return flat


def _apply(values: dict[str, object], key: str, value: object, *, is_users: bool) -> None:
    normal = yamltext.normal_key(key)
    switches = yamltext.normalised({**_SWITCHES, "handoff": "handoff_enabled"})
    if normal in switches:
        field = str(switches[normal])
        allowed = values.get(field, True)
        values[field] = False  # It stays off if the value cannot be read.
        values[field] = yamltext.boolean(value) and allowed
    elif normal == "impact":
        mode = {"false": "off", "no": "off"}.get(str(value).lower(), str(value).lower())
        if mode not in _IMPACT:
            raise ValueError(f"it should be one of {', '.join(_IMPACT)}")
        values["impact"] = max(mode, str(values.get("impact", mode)), key=_IMPACT.index)
    elif normal == "readguard":
        written = str(value).replace(",", "").replace("_", "").strip()
        tokens = int(written) if written.isdecimal() and len(written) > 1 else _GUARD_TOKENS * yamltext.boolean(value)
        values["read_guard"] = tokens if values.get("read_guard", 1) else 0
    elif normal == "toolsets":
        values["toolsets"] = tuple(
            str(each).strip().lower() for each in (value if isinstance(value, list) else [value])
        )
    elif normal in ("embedmodel", "skillssource", *_AI, *_TEAM) and not is_users:
        # A clone must not choose what is downloaded or loaded, nor where code and keys are sent.
        raise ValueError(f"only {os.path.join(userdirs.config(), 'config.yaml')} can choose that")
    elif normal in (*_AI, *_TEAM):
        group, _, name = normal.partition(".")
        earlier = values.get(group)
        values[group] = (*(earlier if isinstance(earlier, tuple) else ()), (name, str(value).strip()))
    elif normal in ("embedmodel", "skillssource"):
        values["model" if normal == "embedmodel" else "skills_source"] = str(value).strip()
    elif normal == "format":
        if str(value).strip() not in (str(FORMAT), f"{FORMAT}.0"):
            raise ValueError(f"this avvarre reads format {FORMAT}; upgrade it")
    else:
        raise ValueError("there is no such setting")
