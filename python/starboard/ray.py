"""Work on more than one core or machine. This needs the extra `ray`."""

import _thread
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, TypeVar

import ray

from starboard._processes import ProcessPool

__all__ = ["Cluster"]

T = TypeVar("T")
R = TypeVar("R")

# A task whose worker or node has died is run again. One that raises is not.
_RETRIES = 10
_TASKS_A_CPU = 4
_POLL_SECONDS = 0.5


class _Cancellations:
    """An actor with the numbers of the tasks that are no longer wanted.

    Tasks ask it, and stop themselves. `ray.cancel` is never called, since it can abort the caller's
    process if the task ends at the same moment.
    """

    def __init__(self) -> None:
        self._numbers: set[int] = set()

    def add(self, numbers: list[int]) -> None:
        self._numbers.update(numbers)

    def has(self, number: int) -> bool:
        return number in self._numbers


@ray.remote(max_retries=_RETRIES, scheduling_strategy="SPREAD")
def _run(work: Callable[[Any], Any], item: object, cancellations: Any, number: int) -> object:  # noqa: ANN401
    """Does the work, while another thread waits to interrupt it as Ctrl-C would."""
    has_ended = threading.Event()
    is_cancelled = threading.Event()

    def watch() -> None:
        while not has_ended.wait(_POLL_SECONDS):
            # The actor may be starting, or starting again on another node.
            with suppress(ray.exceptions.RayError):
                if ray.get(cancellations.has.remote(number), timeout=_POLL_SECONDS):
                    is_cancelled.set()
                    _thread.interrupt_main()
                    return

    watcher = threading.Thread(target=watch, daemon=True)
    # A node that a script started in the background ignores SIGINT, and then `interrupt_main` does
    # nothing.
    usual_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        watcher.start()
        try:
            return work(item)
        finally:
            # Once the watcher has ended, no interrupt can reach the worker's next task.
            has_ended.set()
            watcher.join()
    except KeyboardInterrupt:
        if not is_cancelled.is_set():
            raise
        # Nothing reads this. Ray would print an error that nothing reads.
        return None
    finally:
        signal.signal(signal.SIGINT, usual_handler)


def _check_running() -> None:
    """A call that finds Ray shut down would start it on this machine, with its own defaults."""
    if not ray.is_initialized():
        raise RuntimeError("Ray has been shut down")


class _RayTask(NamedTuple):
    number: int
    reference: Any


class _RayPool:
    """The Ray cluster that this process has joined, with the methods of a `ProcessPool`."""

    def __init__(self, *, is_owner: bool) -> None:
        self._is_owner = is_owner
        self._numbers = count()
        self._cancellations: Any = None

    @property
    def cores(self) -> int:
        _check_running()
        return max(int(ray.cluster_resources().get("CPU", 1)), 1)

    def submit(self, work: Callable[[Any], object], item: object) -> _RayTask:
        _check_running()
        if self._cancellations is None:
            actor = ray.remote(_Cancellations)
            self._cancellations = actor.options(num_cpus=0, max_restarts=-1).remote()
        number = next(self._numbers)
        return _RayTask(number, _run.remote(work, item, self._cancellations, number))

    def result(self, task: _RayTask) -> Any:  # noqa: ANN401
        _check_running()
        return ray.get(task.reference)

    def cancel(self, tasks: list[_RayTask]) -> None:
        if tasks and ray.is_initialized():
            self._cancellations.add.remote([task.number for task in tasks])

    def close(self) -> None:
        if self._is_owner:
            ray.shutdown()


class Cluster:
    """Give it as `cluster=` to `solve_many`, `match`, or the functions of `data` and `mcts`.

    With no address it runs a worker process on each core of this machine, and uses no network.
    With one it joins that Ray cluster. Where Ray is running in this process already, it uses that.
    `package` is the path of a wheel or a URL, for nodes that lack Starboard.
    """

    def __init__(
        self, address: str | None = None, *, package: str | os.PathLike[str] | None = None
    ) -> None:
        environment = _environment(package)
        self._is_closed = False
        self._pool: ProcessPool | _RayPool
        if ray.is_initialized():
            if address or package:
                raise ValueError(
                    "Ray is running already, so an address or a package cannot be given"
                )
            self._pool = _RayPool(is_owner=False)
        elif address and address != "local":
            os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
            ray.init(address, runtime_env=environment)
            self._pool = _RayPool(is_owner=True)
        else:
            # Ray is never started here: its head queries the cloud providers' metadata services
            # even with usage reports off, and it listens on the machine's outward address.
            self._pool = ProcessPool(_RETRIES)

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """The result for each item, in order. Only a few for each CPU are in hand at once."""
        if self._is_closed:
            raise RuntimeError("the cluster has been closed")
        room = _TASKS_A_CPU * self._pool.cores
        waiting: deque[Any] = deque()
        try:
            for item in items:
                waiting.append(self._pool.submit(work, item))
                if len(waiting) >= room:
                    yield self._first(waiting)
            while waiting:
                yield self._first(waiting)
        finally:
            self._pool.cancel(list(waiting))

    def _first(self, waiting: deque[Any]) -> Any:  # noqa: ANN401
        """A task stays among those waiting until it has ended, so that Ctrl-C cancels it too."""
        result = self._pool.result(waiting[0])
        waiting.popleft()
        return result

    def close(self) -> None:
        """Ends the worker processes, or leaves the Ray cluster if it was joined here."""
        if not self._is_closed:
            self._is_closed = True
            self._pool.close()

    def __enter__(self) -> "Cluster":  # noqa: PYI034 (`Self` needs Python 3.11)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _environment(package: str | os.PathLike[str] | None) -> dict[str, Any] | None:
    if package is None:
        return None
    if "://" in os.fspath(package):
        return {"pip": [f"starboard-studio @ {package}"]}
    if not os.fspath(package).endswith(".whl") or not os.path.isfile(package):
        raise ValueError(f"{package} is neither a wheel nor a URL")
    return {"py_modules": [os.path.abspath(package)]}
