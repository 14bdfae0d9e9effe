"""Worker processes. Each runs one job at a time, so a crash is pinned on that job."""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol, Self, TypeVar

from .cluster import dask_executor
from .errors import Mistake

T = TypeVar("T")

# One BLAS thread each, and nothing that would let the machine's settings into a result.
ENVIRONMENT = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONOPTIMIZE": "",  # a lesson's asserts guard its claims
    "PYTHONUTF8": "1",
    "TZ": "UTC",
}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Executor(Protocol):
    def submit(self, job: Callable[..., T], /, *arguments: Any) -> Future[T]: ...


@dataclass(frozen=True)
class Crew:
    """Who takes the states of an expensive sweep: processes here, or a Dask cluster."""

    count: int
    scheduler: str = ""

    def hire(self) -> AbstractContextManager[Executor]:
        return dask_executor(self.scheduler) if self.scheduler else Workers(self.count)


class Workers:
    """An executor whose processes start when first needed, and stay warm until `close`."""

    def __init__(self, count: int | None = None, scheduler: str = "") -> None:
        self.crew = Crew(count or cores(), scheduler)
        self._threads = ThreadPoolExecutor(self.crew.count)
        self._idle: list[Any] = []
        self._started: list[Any] = []
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, job: Callable[..., T], /, *arguments: Any) -> Future[T]:
        return self._threads.submit(self._run, job, arguments)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._started:
            process.shutdown(kill_workers=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, job: Callable[..., T], arguments: tuple[object, ...]) -> T:
        with self._lock:
            from loky import BrokenProcessPool, ProcessPoolExecutor

            if self._closed:
                raise Mistake("The build was stopped.")
            if not self._idle:
                start = {"initializer": _follow, "initargs": (os.getpid(),), "env": ENVIRONMENT}
                self._started.append(ProcessPoolExecutor(1, **start))
                self._idle.append(self._started[-1])
            process = self._idle.pop()
            future: Future[T] = process.submit(job, *arguments)
        if isinstance(future.exception(), BrokenProcessPool):
            raise Mistake(
                "The process that was building this died. Look for a crash in a compiled "
                "library, a call to os._exit, or a result too large for the memory."
            )
        self._idle.append(process)
        return future.result()


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and go when it goes, even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
