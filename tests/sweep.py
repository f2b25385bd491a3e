"""Runs every hook, and the commands that need no server or model, in this folder, and prints what each did.

    python -m tests.sweep [--closed] [WORD]...

Words choose the steps that start with them. Each step is a fork of one process, which spares it the imports.
With `--closed`, nobody reads the steps' output.
"""

import importlib
import json
import os
import pkgutil
import selectors
import shlex
import signal
import sys
import traceback

import avvarre
from avvarre import __main__ as entry

SOURCE = "import os\ndef settle(invoice):\n    # TODO: arrondir → 分\n    return invoice.total * 1;\n"
FILES = {
    "README.md": "# Shop\n\nA checkout service for a small shop → 店.\n",
    "ledger.py": SOURCE,
    "books.py": "from ledger import settle\n\n\ndef 閉じる(invoice):\n    settle(invoice)\n",
    "api.py": "from flask import Flask\napp = Flask(__name__)\n@app.post('/pay/→')\ndef pay():\n    return ''\n",
    ".avvarre/memory/fact/cents.md": "---\nid: cents\nanchors: [ledger.py]\n---\n# Settle in cents → 分\nNo floats.\n",
    ".avvarre/tasks.md": "# Tasks\n\n- [/] Refunds → 返金 (done: model | next: api -> docs)\n",
}
COMMANDS = """--help
init
status
brief
doctor
memory add --title 'Retry → never' --content 'It revokes the grant.' --anchor ledger.py::settle
memory add --title Mine --content 'For me.' --scope personal
memory add --title Tabs --content 'Never tabs.' --scope global
memory search cents
memory search settle --kind capture
memory list
memory get cents
memory confirm cents
memory delete cents
memory restore cents
memory timeline
memory digest
memory sweep
memory topic 'Retry policy'
memory mine README.md
memory export
memory import README.md
tasks
tasks add Invoices
tasks advance Refunds
handoff write --next 'the api'
handoff export
garden
sync
model
skills
index
impact ledger.py::settle
impact --diff
graph export
graph query callers settle
graph path books.py ledger.py
graph report
context settle
stats
survey
fullread plan
fullread next
fullread status
fullread stop
facts
contracts routes
contracts check
contracts diff
contracts suggest
contracts explain pay
contracts inspect
contracts docs
contracts testgen
check ledger.py
check . --fix
workspace
pr
pr --base HEAD~1
autopilot ledger.py
rules python
review ledger.py --dry-run
analyze
debt
compress README.md
team status
install --claude --project .
uninstall --claude --project .
go --yes --harness claude""".split("\n")
_PATIENCE = 120


def hooks():
    """Yields the name and the payload of each call in one session."""

    def tool(name, **arguments):
        return {"tool_name": name, "tool_input": arguments}

    edit = tool("Edit", file_path=os.path.abspath("ledger.py"), old_string="def settle", new_string="def pay")
    commit = tool("Bash", command="git add -A && git commit -m Work")
    yield "session-start", {"source": "startup"}
    yield "subagent-start", {"agent_id": "helper"}
    yield "prompt", {"prompt": "Make settle work in cents → 分"}
    for name in sorted(name for name in os.listdir() if name.endswith(".py")):
        yield "post-tool", tool("Read", file_path=os.path.abspath(name))
        yield "post-tool", tool("Write", file_path=os.path.abspath(name), content="")
    yield "pre-tool", edit
    yield "post-tool", edit
    yield "post-tool", {**tool("Bash", command="pytest"), "hook_event_name": "PostToolUseFailure", "error": "KeyError"}
    yield "pre-compact", {}
    yield "pre-tool", commit
    yield "post-tool", commit
    yield "stop", {"last_assistant_message": "Half done → 半."}
    yield "session-end", {}


def _child(arguments):
    sys.argv[1:], code = arguments, 0
    signal.alarm(_PATIENCE)
    try:
        try:
            entry.main()
        finally:
            sys.stdout.flush()
    except SystemExit as error:
        code = error.code or 0
    except BaseException:
        code = 70
        traceback.print_exc()
    os._exit(code)


def _step(arguments, data, closed):
    given, out, err = os.pipe(), os.pipe(), os.pipe()
    os.write(given[1], data)
    os.close(given[1])
    if closed:
        os.close(out[0])
    if not (pid := os.fork()):
        for number, end in enumerate((given[0], out[1], err[1])):
            os.dup2(end, number)
        _child(arguments)
    for end in (given[0], out[1], err[1]):
        os.close(end)
    read = {out[0]: b"", err[0]: b""}
    with selectors.SelectSelector() as waiting:
        for end in [err[0]] if closed else read:
            waiting.register(end, selectors.EVENT_READ)
        while waiting.get_map():
            for key, _ in waiting.select():
                read[key.fd] += (chunk := os.read(key.fd, 1 << 16))
                if not chunk:
                    waiting.unregister(key.fd)
                    os.close(key.fd)
    output, errors = (each.decode(errors="replace") for each in read.values())
    return {"code": os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), "out": output, "err": errors}


def main():
    words = tuple(word for word in sys.argv[1:] if word != "--closed") or ("",)
    closed = "--closed" in sys.argv
    for package in ("cli", "lifecycle", "memory", "graph", "lint", "contracts", "reading"):
        for module in pkgutil.iter_modules([os.path.join(avvarre.__path__[0], package)]):
            if module.name not in ("team", "vectors", "stats", "dashboard"):
                importlib.import_module(f"avvarre.{package}.{module.name}")
    steps = [(f"hook {hook} claude", {"session_id": str(os.getpid()), "cwd": os.getcwd(), **p}) for hook, p in hooks()]
    results = []
    for command, payload in (*steps, *((command, None) for command in COMMANDS)):
        if command.startswith(words):
            data = json.dumps(payload).encode() if payload else b""
            results.append({"command": command, **_step(shlex.split(command), data, closed)})
    print(json.dumps(results))


if __name__ == "__main__":
    main()
