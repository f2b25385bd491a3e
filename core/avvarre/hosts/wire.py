"""What the hosts' protocols share: untyped fields, tools that read, edit or run, and Claude Code's envelope."""

from __future__ import annotations

import os

from avvarre.events import Edit, Event, Reply
from avvarre.records import Json, Record

# The hooks at which a host that follows Claude Code passes context on, with its names for them.
EVENT_NAMES = {
    "session-start": "SessionStart",
    "subagent-start": "SubagentStart",
    "prompt": "UserPromptSubmit",
    "pre-tool": "PreToolUse",
    "post-tool": "PostToolUse",
}


class Tools(Record):
    """A host's tools by what they do, and the names of their arguments.

    Attributes:
        read: Tools that show a file.
        edit: Tools that replace text in a file, write a whole one or apply a patch; their arguments tell which.
        shell: Tools that run a command.
        several: The argument that lists several replacements.
        folder: The argument that says where a command runs.
    """

    read: tuple[str, ...]
    edit: tuple[str, ...]
    shell: tuple[str, ...]
    path: tuple[str, ...] = ("file_path",)
    old: str = "old_string"
    new: str = "new_string"
    everywhere: str = "replace_all"
    content: str = "content"
    several: str = "edits"
    patch: str = "patch"
    command: str = "command"
    folder: str = "workdir"


def text(fields: object, *keys: str) -> str:
    """Returns the first of some fields that holds text."""
    for key in keys if isinstance(fields, dict) else ():
        if (value := fields.get(key)) and isinstance(value, str):  # type: ignore[attr-defined]
            return value
    return ""


def mapping(value: object) -> Json:
    """Returns an object, which some hosts send as a string of JSON. Anything else is an empty one."""
    if isinstance(value, str) and value.startswith("{"):
        import json

        try:
            value = json.JSONDecoder().raw_decode(value)[0]
        except (ValueError, RecursionError):
            return {}
    return value if isinstance(value, dict) else {}


def workspace(roots: object, path: str = "") -> str:
    """Returns the folder of an editor's window that holds a path, or else its first."""
    folders = [root for root in roots if isinstance(root, str)] if isinstance(roots, list) else []
    # On Windows, editors give `/c:/work` for `c:/work`.
    folders = [folder[1:] if folder[:1] + folder[2:3] == "/:" else folder for folder in folders]
    plain = path.replace("\\", "/").lower()
    holding = [folder for folder in folders if plain.startswith(folder.replace("\\", "/").lower().rstrip("/") + "/")]
    return max(holding, key=len) if holding else folders[0] if folders else ""


def event(hook: str, host: str, payload: Json) -> Event:
    """Reads the fields that Claude Code and the hosts that follow it have in common."""
    return Event(
        hook,
        host,
        session=text(payload, "session_id"),
        directory=text(payload, "cwd"),
        agent=text(payload, "agent_id"),
        call=text(payload, "tool_use_id", "prompt_id"),
        source=text(payload, "source"),
        text=text(payload, "prompt" if hook == "prompt" else "last_assistant_message"),
        audible=hook in EVENT_NAMES,
    )


def with_tool(event: Event, tools: Tools, name: str, given: object, *, failed: bool = False, output: str = "") -> Event:
    """Adds a tool call to an event, if it is one of the two that have one."""
    if not event.hook.endswith("-tool"):
        return event
    arguments = mapping(given)
    event = event.replace(tool="handoff" if name.endswith("avvarre_handoff") else "other", failed=failed)
    if name.endswith("avvarre_memory_store"):
        return event.replace(tool="note", text=text(arguments, "title"))
    if name in tools.shell:
        directory = os.path.join(event.directory, text(arguments, tools.folder))
        return event.replace(tool="shell", command=text(arguments, tools.command), text=output, directory=directory)
    if failed:
        return event
    path = text(arguments, *tools.path)
    if name in tools.read and path:
        is_ranged = any(value and type(value) in (int, float, list) for value in arguments.values())
        return event.replace(tool="read", reads=(path,), whole=not is_ranged)
    if name not in tools.edit:
        return event
    if patch := text(arguments, tools.patch) or (given if isinstance(given, str) and not arguments else ""):
        from avvarre import patches

        edits = patches.parse(patch)
    else:
        several = arguments.get(tools.several)
        found = (_edit(tools, mapping(each), path) for each in (several if isinstance(several, list) else [arguments]))
        edits = tuple(edit for edit in found if edit.path)
    return event.replace(tool="edit", edits=edits) if edits else event


def _edit(tools: Tools, arguments: Json, path: str) -> Edit:
    path = text(arguments, *tools.path) or path
    if isinstance(arguments.get(tools.old), str):
        return Edit(path, arguments[tools.old], text(arguments, tools.new), bool(arguments.get(tools.everywhere)))
    content = arguments.get(tools.content)
    return Edit(path, None, content if isinstance(content, str) else None)


def failed_by(code: object) -> bool:
    """Says whether a field holds the exit code of a command that failed."""
    return isinstance(code, int) and code != 0


def decision(reply: Reply) -> Json:
    """Words context or a refusal. It never says `allow`, which would skip the user's permission prompt."""
    if reply.refuse:
        return {"permissionDecision": "deny", "permissionDecisionReason": reply.context}
    return {"additionalContext": reply.context} if reply.context else {}


def envelope(name: str, reply: Reply) -> Json | None:
    """Words an answer as Claude Code reads it. Codex discards one that has any other key."""
    answer: Json = {"hookSpecificOutput": {"hookEventName": name, **decision(reply)}} if reply.context else {}
    return (answer | {"systemMessage": reply.notice} if reply.notice else answer) or None


def render(event: Event, reply: Reply) -> Json | None:
    """Words an answer for a host that has Claude Code's event names."""
    return envelope(EVENT_NAMES.get(event.hook, ""), reply)


def for_shim(event: Event, reply: Reply) -> Json | None:
    """Words an answer for one of our own shims."""
    del event
    return reply.to_json() if reply.context or reply.notice else None
