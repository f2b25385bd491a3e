"""Runs a step on many files on every core, in processes that a crashing grammar can take down safely.

`multiprocessing` would import the caller's main module again or fork its threads, and its pools do not say which
task killed a worker.
"""

import collections
import concurrent.futures
import contextlib
import gc
import marshal
import os
import queue
import subprocess
import sys
from collections.abc import Callable, Generator, Sequence
from typing import IO, Any

from avvarre import errors

Progress = Callable[[int, int], None]  # Told how many files are done, and of how many.
Failed = Callable[[str, str], Any]  # Gives the result of a step for a file that killed its worker.
_BATCH = 100
_FILES_PER_WORKER = 60
_MAX_WORKERS = 16
# A worker's memory grows with the facts that it has loaded, so it forgets them after this many batches.
_BATCHES_REMEMBERED = 30
# It does so sooner when it holds more than its share of this many objects, of about 200 bytes each.
_MAX_OBJECTS = 16_000_000


def _send(stream: IO[bytes], value: Any) -> None:
    data = marshal.dumps(value)
    stream.write(len(data).to_bytes(8) + data)
    stream.flush()


def _receive(stream: IO[bytes]) -> Any:
    return marshal.loads(stream.read(int.from_bytes(stream.read(8))))


class _Worker:
    def __init__(self, module: Sequence[str], failed: Failed) -> None:
        self._command = [sys.executable, "-E", "-P", "-m", *module]
        self._failed = failed
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False

    def run(self, step: str, paths: Sequence[str]) -> list[Any]:
        if self._process is None:
            self._process = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        try:
            _send(self._process.stdin, (step, list(paths)))
            answer = _receive(self._process.stdout)
        except (EOFError, OSError, ValueError):
            self.stop()
            if self._dismissed:
                return []
            if len(paths) == 1:
                return [self._failed(step, paths[0])]
            return [result for path in paths for result in self.run(step, [path])]
        if isinstance(answer, str):
            raise errors.UserError(f"A worker failed: {answer}")
        return list(answer)

    def dismiss(self) -> None:
        """Ends the batch that is under way. Another thread may call this."""
        self._dismissed = True
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        if self._process:
            with contextlib.suppress(OSError), self._process:
                self._process.kill()
            self._process = None


def _most_workers() -> int:
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, _MAX_WORKERS)


def run(module: Sequence[str], step: str, paths: Sequence[str], failed: Failed) -> Generator[list[Any]]:
    """Yields the results of a step in batches. Closing the iterator ends the workers.

    `module` is the name of one that calls `serve` when it is run, followed by its arguments.
    """
    workers = [_Worker(module, failed) for _ in range(min(_most_workers(), 1 + len(paths) // _FILES_PER_WORKER))]
    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def work(batch: Sequence[str]) -> list[Any]:
        worker = idle.get()
        try:
            return worker.run(step, batch)
        finally:
            idle.put(worker)

    threads = concurrent.futures.ThreadPoolExecutor(len(workers))
    pending: collections.deque[concurrent.futures.Future[list[Any]]] = collections.deque()
    try:
        size = min(_BATCH, 1 + len(paths) // (4 * len(workers)))
        for start in range(0, len(paths), size):
            pending.append(threads.submit(work, paths[start : start + size]))
            if len(pending) > len(workers):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for worker in workers:
            worker.dismiss()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.stop()


def serve(start: Callable[[], object]) -> None:
    """Does the steps that `run` sends, with the methods of the object that `start` makes."""
    gc.disable()  # Collecting after each batch is far cheaper than every few hundred allocations.
    with contextlib.suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            doer = start()
            for _ in range(_BATCHES_REMEMBERED):
                step, paths = _receive(sys.stdin.buffer)
                try:
                    answer: object = [getattr(doer, step)(path) for path in paths]
                except Exception as error:
                    answer = errors.describe(error)
                _send(sys.stdout.buffer, answer)
                if step != "link":  # What linking makes is kept for the next batch.
                    gc.collect(0)
                if sys.getallocatedblocks() > _MAX_OBJECTS // _most_workers():
                    break
            del doer
            gc.collect()
