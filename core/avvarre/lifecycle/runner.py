"""The boundary of a hook process: it meets its deadline, exits 0, and logs what went wrong."""

from __future__ import annotations

import _thread
import contextlib
import gc
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn

    from avvarre.project import Project
    from avvarre.records import Json

MAX_INPUT_BYTES = 64_000_000
_INPUT_SECONDS = 1.0
# Each is below the timeout that `install` writes, so that we end, and log it, before the host ends us.
_SECONDS = {"session-start": 8.0, "subagent-start": 8.0, "stop": 8.0, "pre-compact": 8.0, "pre-tool": 8.0}
_DEFAULT_SECONDS = 4.0


class _BadInputError(Exception):
    """The host sent something that is not a hook call."""


class _Run:
    """One hook process."""

    def __init__(self, hook: str, host: str) -> None:
        self._started = time.monotonic()
        self._deadline = self._started + _INPUT_SECONDS
        self._ending = _thread.allocate_lock()
        self._entry: Json = {"hook": hook[:40], "host": host[:40]}
        self._project: Project | None = None
        self._has_input = False

    def watch(self) -> None:
        """Ends the process at its deadline. It runs in a thread, because Windows has no alarm signal."""
        while (left := self._deadline - time.monotonic()) > 0:
            time.sleep(min(left, 0.5))
        self.end(TimeoutError("it ran out of time") if self._has_input else _BadInputError("the input never ended"))

    def _read(self) -> Json:
        """Reads one JSON object, without waiting for a host that keeps the pipe open."""
        import json

        data, next_try = bytearray(), 0
        while True:
            chunk = os.read(0, 1 << 20)
            data += chunk
            if len(data) > MAX_INPUT_BYTES:
                raise _BadInputError(f"the input is over {MAX_INPUT_BYTES:,} bytes")
            self._deadline = min(time.monotonic() + _INPUT_SECONDS, self._started + _DEFAULT_SECONDS)
            if chunk and (len(data) < next_try or not chunk.rstrip().endswith(b"}")):
                continue
            try:
                payload = json.loads(data.decode(json.detect_encoding(data[:4]), "replace"))
            except (ValueError, RecursionError):
                if not chunk:
                    raise _BadInputError("the input is not JSON") from None
                next_try = 2 * len(data) if len(data) > 1_000_000 else 0
                continue
            if not isinstance(payload, dict):
                raise _BadInputError("the input is not a JSON object")
            return payload

    def answer(self, hook: str, host_name: str) -> None:
        """Handles the call on standard input and prints the answer, if there is one."""
        payload = self._read()
        self._has_input, self._deadline = True, self._started + _SECONDS.get(hook, _DEFAULT_SECONDS)
        import json

        from avvarre import database, events, git, hosts, project
        from avvarre.lifecycle import dispatch

        if hook not in events.HOOKS or host_name not in hosts.NAMES:
            raise _BadInputError("this avvarre does not know that hook; upgrade it")
        self._entry["host"] = hosts.caller(host_name, payload)
        host = hosts.load(self._entry["host"])
        event = host.parse(hook, payload)
        database.patience, git.may_refresh_index = 0.25, False
        self._project = project.current() if os.environ.get("AVVARRE_WORKSPACE") else project.find(event.directory)
        reply = dispatch.handle(self._project, event)
        if (output := host.render(event, reply)) is not None:
            self._entry["chars"] = len(reply.context)
            with self._ending:
                sys.stdout.write(json.dumps(output) + "\n")
                sys.stdout.flush()

    def end(self, error: BaseException | None) -> NoReturn:
        """Logs the run and exits. Skipping the interpreter's clean-up saves several milliseconds."""
        self._ending.acquire(timeout=0.5)
        with contextlib.suppress(BaseException):
            if sessions := sys.modules.get("avvarre.memory.sessions"):
                sessions.rescue()
        with contextlib.suppress(BaseException):  # With nowhere to log, there is nothing left to try.
            from avvarre import errors, git, journal, project

            git.stop_all()
            self._entry["ms"] = round((time.monotonic() - self._started) * 1000)
            if error:
                self._entry["error"] = str(error) if isinstance(error, _BadInputError) else errors.describe(error)
                self._entry["where"] = _where(error)
            # Nobody can mend a host that has stopped listening, or a moment in which many agents acted at once.
            announce = not isinstance(error, _BadInputError | BrokenPipeError | errors.BusyError)
            journal.record(self._project or project.find(), self._entry, announce=announce)
        os._exit(0)


def _where(error: BaseException) -> list[str]:
    places, trace = [], error.__traceback__
    while trace:
        places.append(f"{os.path.basename(trace.tb_frame.f_code.co_filename)}:{trace.tb_lineno}")
        trace = trace.tb_next
    return places[-6:]


def main(hook: str, arguments: Sequence[str]) -> NoReturn:
    """Runs one hook. `arguments` may name the host."""
    if os.environ.get("AVVARRE_DISABLE", "").lower() not in ("", "0", "false", "no", "off"):
        os._exit(0)
    gc.disable()  # The process is too short for collecting to pay.
    host = arguments[0] if arguments else "claude"
    run = _Run(hook, host)
    try:
        _thread.start_new_thread(run.watch, ())
        run.answer(hook, host)
    except BaseException as error:
        run.end(error)
    run.end(None)
