"""What hosts' hook files have in common: timeouts, matchers, and Claude Code's layout."""

from collections.abc import Callable, Mapping

from avvarre.hosts.wire import Tools
from avvarre.records import Json

# In seconds. Each is above the deadline that the hook sets itself.
TIMEOUTS = {
    "session-start": 15,
    "subagent-start": 15,
    "prompt": 10,
    "pre-tool": 15,
    "post-tool": 10,
    "pre-compact": 10,
    "stop": 30,
    "session-end": 10,
}
_OWN_TOOLS = (".*avvarre_handoff", ".*avvarre_memory_store")


def matcher(*names: str) -> str:
    """Returns a pattern for exactly these tools."""
    return f"^(?:{'|'.join(dict.fromkeys(names))})$"


def before(*hosts: Tools) -> str:
    """Returns a pattern for the tools that we hear of before they run."""
    return matcher(*(name for tools in hosts for name in (*tools.read, *tools.edit, *tools.shell)), *_OWN_TOOLS)


def after(*hosts: Tools) -> str:
    """Returns a pattern for the tools that we hear of after they have run."""
    return matcher(*(name for tools in hosts for name in (*tools.read, *tools.edit, *tools.shell)))


def listed(events: Mapping[str, tuple[str, str]], handler: Callable[[str], Json]) -> Json:
    """Lays out a handler for each of a host's events, given our hook for it and any matcher."""
    return {
        event: [handler(hook) | ({"matcher": pattern} if pattern else {})] for event, (hook, pattern) in events.items()
    }


def grouped(events: Mapping[str, tuple[str, str]], handler: Callable[[str], Json]) -> Json:
    """Does what `listed` does, with each handler inside a group as Claude Code has it."""
    return listed(events, lambda hook: {"hooks": [{"type": "command", **handler(hook)}]})
