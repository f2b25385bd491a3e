"""What works on which host. The tests take their hosts from here, and so does the table in docs/hosts.md."""

REAL, DOCS, NO = "tested", "untested", "no"
TITLES = {
    "briefing": "Briefing",
    "prompt": "Notes for a prompt",
    "read": "Notes after a read",
    "edit": "Warning before an edit",
    "failure": "Failure notes",
    "compaction": "Checkpoint after compaction",
    "subagent": "Subagent briefing",
    "handoff": "Hand-off",
    "notice": "Notice to you",
    "mcp": "MCP tools",
    "commands": "Commands and skills",
}
# One letter for each title, in order: R is REAL, d is DOCS, and a dash is NO.
_ROWS = {
    "claude": "RRRRRRRRRRR",
    "codex": "RRRRRRRRdRR",
    "copilot": "RRRRRRRRRRR",
    "vscode": "ddddddddddd",
    "cursor": "ddd-dd-d-dd",
    "gemini": "RRRRRd-RRRR",
    "antigravity": "ddd-d--d-dd",
    "opencode": "RRRRRRRRdRR",
    "hermes": "RRRRR-RR-RR",
    "windsurf": "---------d-",
    "cline": "---------d-",
    "continue": "---------d-",
    "aider": "-----------",
    "zed": "---------d-",
}


def status(host, capability):
    return {"R": REAL, "d": DOCS, "-": NO}[_ROWS[host][list(TITLES).index(capability)]]


def hosts(wanted, *capabilities):
    """Returns the hosts that have a status for any of some capabilities."""
    return [host for host in _ROWS if any(status(host, each) == wanted for each in capabilities)]
