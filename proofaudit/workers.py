"""Runs searches in child processes, so that a solver that hangs or dies costs only its own answer."""

from __future__ import annotations

import os
import pickle
import select
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection, Pipe, wait
from time import monotonic
from typing import Any, NoReturn, TypeVar

Answer = TypeVar("Answer")
_GRACE = 2.0  # seconds after the deadline at which a child whose parent was killed ends itself


@dataclass(frozen=True)
class Died:
    """A job that ended without an answer."""

    cause: str


def race(jobs: Sequence[Callable[[], Answer]], deadline: float) -> closing[Generator[Answer | Died]]:
    """The answers of `jobs`, as they arrive before `deadline`. Leaving the `with` block ends the others."""
    return closing((_forked if hasattr(os, "fork") else _in_turn)(jobs, deadline))


def _attempt(job: Callable[[], Answer]) -> Answer | Died:
    try:
        return job()
    except Exception as error:
        if os.environ.get("PROOFAUDIT_STRICT"):
            import traceback

            return Died(traceback.format_exc())
        return Died(repr(error))


def _in_turn(jobs: Sequence[Callable[[], Answer]], _deadline: float) -> Generator[Answer | Died]:
    yield from map(_attempt, jobs)


def _serve(job: Callable[[], Answer], pipe: int, deadline: float) -> NoReturn:
    try:
        for number in (signal.SIGALRM, signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, min(max(0.0, deadline - monotonic()), 1e6) + _GRACE)
        with os.fdopen(pipe, "wb") as stream:
            pickle.dump(_attempt(job), stream)
    finally:
        os._exit(0)


def _forked(jobs: Sequence[Callable[[], Answer]], deadline: float) -> Generator[Answer | Died]:
    # os.fork, as multiprocessing refuses to start a child from one of its own pool workers.
    children: list[int] = []
    received: dict[int, bytearray] = {}
    pipes = select.poll()
    try:
        for job in jobs:
            ours, theirs = os.pipe()
            received[ours] = bytearray()
            if (child := os.fork()) == 0:
                _serve(job, theirs, deadline)
            children.append(child)
            os.close(theirs)
            pipes.register(ours, select.POLLIN)
        while received and (seconds := deadline - monotonic()) > 0:
            for pipe, _ in pipes.poll(1000 * min(seconds, 60)):
                if chunk := os.read(pipe, 1 << 20):
                    received[pipe] += chunk
                    continue
                pipes.unregister(pipe)
                os.close(pipe)
                yield _unpack(received.pop(pipe))
    finally:
        for pipe in received:
            os.close(pipe)
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
        for child in children:
            with suppress(ChildProcessError):
                os.waitpid(child, 0)


def _unpack(message: bytearray) -> Any:
    try:
        answer = pickle.loads(message)
    except (pickle.UnpicklingError, EOFError):
        return Died("its process died")
    return answer


def in_parallel(jobs: Sequence[Callable[[], Answer]]) -> Generator[tuple[int, Answer | Died]]:
    """Each job's position and answer, as they finish, on all cores. Jobs keep their own time limits."""
    cores = min(
        len(jobs) // 2, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    if cores < 2 or not hasattr(os, "fork"):
        yield from ((position, job()) for position, job in enumerate(jobs))
        return
    waiting, busy = list(reversed(range(len(jobs)))), dict[Connection, tuple[int, int]]()

    def assign(line: Connection, child: int) -> None:
        busy[line] = child, waiting.pop()
        with suppress(OSError):  # a dead child shows when its answer is read
            line.send(busy[line][1])

    try:
        while waiting or busy:
            while waiting and len(busy) < cores:
                assign(*_hire(jobs, list(busy)))
            ready = wait(busy)
            for line in [line for line in busy if line in ready]:
                child, position = busy[line]
                answer = _received(line)
                if waiting and not isinstance(answer, Died):
                    assign(line, child)
                else:
                    _dismiss(line, busy.pop(line)[0])
                yield position, answer
    finally:
        for line, (child, _) in busy.items():
            _dismiss(line, child)


@contextmanager
def in_background(job: Callable[[], Answer]) -> Iterator[Callable[[], Answer | Died]]:
    """Starts `job` now, and gives the function that waits for its answer. Leaving the `with` block ends it."""
    if not hasattr(os, "fork"):
        yield job
        return
    line, child = _hire([job], [])
    try:
        with suppress(OSError):  # a dead child shows when its answer is read
            line.send(0)
        yield partial(_received, line)
    finally:
        _dismiss(line, child)


def _received(line: Connection) -> Any:
    try:
        return line.recv()
    except (EOFError, OSError):
        return Died("its process died")


def _hire(jobs: Sequence[Callable[[], Answer]], others: list[Connection]) -> tuple[Connection, int]:
    ours, theirs = Pipe()
    if (child := os.fork()) == 0:
        try:
            os.setpgid(0, 0)  # so that dismissing it ends its own children too
            for line in (ours, *others):
                line.close()
            while True:
                theirs.send(_attempt(jobs[theirs.recv()]))
        finally:
            os._exit(0)
    with suppress(OSError):
        os.setpgid(child, child)
    theirs.close()
    return ours, child


def _dismiss(line: Connection, child: int) -> None:
    line.close()
    with suppress(OSError):
        os.killpg(child, signal.SIGKILL)
    os.waitpid(child, 0)
