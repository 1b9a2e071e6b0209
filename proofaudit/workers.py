"""Runs searches in child processes, so that a solver that hangs or dies costs only its own answer."""

from __future__ import annotations

import os
import pickle
import select
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from time import monotonic
from typing import NoReturn, TypeVar

Answer = TypeVar("Answer")
_GRACE = 2.0  # seconds after the deadline at which a child whose parent was killed ends itself


@dataclass(frozen=True)
class Died:
    """A job that ended without an answer."""

    cause: str


def race(jobs: Sequence[Callable[[], Answer]], deadline: float) -> closing[Iterator[Answer | Died]]:  # type: ignore[type-var]
    """The answers of `jobs`, as they arrive before `deadline`. Leaving the `with` block ends the others."""
    return closing((_forked if hasattr(os, "fork") else _in_turn)(jobs, deadline))  # type: ignore[type-var]


def _attempt(job: Callable[[], Answer]) -> Answer | Died:
    try:
        return job()
    except Exception as error:
        if os.environ.get("PROOFAUDIT_STRICT"):
            import traceback

            return Died(traceback.format_exc())
        return Died(repr(error))


def _in_turn(jobs: Sequence[Callable[[], Answer]], _deadline: float) -> Iterator[Answer | Died]:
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


def _forked(jobs: Sequence[Callable[[], Answer]], deadline: float) -> Iterator[Answer | Died]:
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


def _unpack(message: bytearray) -> Answer | Died:  # type: ignore[type-var]
    try:
        answer: Answer = pickle.loads(message)
    except (pickle.UnpicklingError, EOFError):
        return Died("its process died")
    return answer
