"""Forwards Hermes's hooks to `avvarre hook`, and does nothing where avvarre is missing."""

import json
import os
import shutil
import subprocess
import sys
import threading
from typing import Any

_TOOLS = ("patch", "write_file", "terminal")
_FIELDS = ("turn_id", "tool_call_id", "user_message", "assistant_response", "result", "status")
_parents: dict[str, str] = {}


def _directory(task: str) -> str:
    """Returns the folder that relative paths start from, which follows the agent's `cd`."""
    lookup = getattr(sys.modules.get("tools.terminal_tool"), "get_session_cwd", None)
    folders = (lookup(task or "default") if lookup else None, os.environ.get("TERMINAL_CWD"))
    return next((folder for folder in folders if folder and os.path.isabs(folder)), os.getcwd())


def _call(hook: str, fields: dict[str, Any]) -> dict[str, Any]:
    path = os.pathsep.join((os.path.expanduser("~/.local/bin"), *os.get_exec_path()))
    program = shutil.which("avvarre", path=path)
    # After a turn, Hermes may review it in a thread of its own, under the same session id.
    if not program or threading.current_thread().name == "bg-review":
        return {}
    session = fields.get("session_id") or ""
    payload = {
        "session_id": session,
        "parent": _parents.get(session),
        "cwd": _directory(fields.get("task_id") or ""),
        "tool_name": fields.get("tool_name"),
        "tool_input": fields.get("args"),
        "extra": {name: fields.get(name) for name in _FIELDS},
    }
    data = json.dumps(payload, default=str).encode()
    try:
        done = subprocess.run([program, "hook", hook, "hermes"], input=data, capture_output=True, timeout=15)
        return dict(json.loads(done.stdout or "{}"))
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return {}


def _prompt(**fields: Any) -> dict[str, str] | None:
    context = _call("prompt", fields).get("context")
    return {"context": context} if context else None


def _before_tool(**fields: Any) -> dict[str, str] | None:
    name = fields.get("tool_name") or ""
    reply = (
        _call("pre-tool", fields)
        if name in _TOOLS or name.endswith(("avvarre_handoff", "avvarre_memory_store"))
        else {}
    )
    return {"action": "block", "message": reply["context"]} if reply.get("refuse") else None


def _after_tool(**fields: Any) -> str | None:
    if fields.get("tool_name") not in ("read_file", *_TOOLS):
        return None
    context = _call("post-tool", fields).get("context")
    if not context:
        return None
    try:
        # Hermes goes on to read the result as JSON, to tell whether the tool failed.
        return json.dumps({**json.loads(fields["result"]), "avvarre": context}, ensure_ascii=False)
    except (ValueError, TypeError):
        return f"{fields['result']}\n\n{context}"


def _subagent(parent_session_id: str = "", child_session_id: str = "", **_: Any) -> None:
    _parents[child_session_id] = _parents.get(parent_session_id, parent_session_id)


def register(context: Any) -> None:
    """Called by Hermes when it loads the plugin."""
    context.register_hook("pre_llm_call", _prompt)
    context.register_hook("pre_tool_call", _before_tool)
    context.register_hook("transform_tool_result", _after_tool)
    context.register_hook("post_llm_call", lambda **fields: _call("stop", fields))
    context.register_hook("subagent_start", _subagent)
    context.register_hook("on_session_finalize", lambda **fields: _call("session-end", fields))
