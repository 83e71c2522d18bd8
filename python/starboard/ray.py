"""Work on more than one core or machine. This needs the extra `ray`."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import ray

__all__ = ["Cluster"]

T = TypeVar("T")
R = TypeVar("R")

# A task whose worker or node has died is run again. One that raises is not.
_RETRIES = 10
_TASKS_A_CPU = 4


@ray.remote(max_retries=_RETRIES, scheduling_strategy="SPREAD")
def _run(work: Callable[[Any], Any], item: object) -> object:
    return work(item)


class Cluster:
    """Give it as `cluster=` to `solve_many`, `match` or `write_labelled`.

    With no address it starts Ray on this machine, and with one it joins that cluster. Where Ray is
    running in this process already, it uses that. `package` is the path of a wheel or a URL, for
    nodes that lack Starboard.
    """

    def __init__(
        self, address: str | None = None, *, package: str | os.PathLike[str] | None = None
    ) -> None:
        self._is_owner = not ray.is_initialized()
        if not self._is_owner and (address or package):
            raise ValueError("Ray is running already, so an address or a package cannot be given")
        if self._is_owner:
            os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
            local: dict[str, Any] = {"include_dashboard": False, "_node_ip_address": "127.0.0.1"}
            options = {} if address else local
            ray.init(address or "local", runtime_env=_environment(package), **options)

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """The result for each item, in order. Only a few for each CPU are in hand at once."""
        room = _TASKS_A_CPU * max(int(ray.cluster_resources().get("CPU", 1)), 1)
        waiting: deque[Any] = deque()
        try:
            for item in items:
                waiting.append(_run.remote(work, item))
                if len(waiting) >= room:
                    yield _first(waiting)
            while waiting:
                yield _first(waiting)
        finally:
            for task in waiting:
                ray.cancel(task)

    def close(self) -> None:
        """Leaves the cluster, and stops it if it was started here."""
        if self._is_owner:
            ray.shutdown()
            self._is_owner = False

    def __enter__(self) -> "Cluster":  # noqa: PYI034 (`Self` needs Python 3.11)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _first(waiting: deque[Any]) -> Any:  # noqa: ANN401
    """A task stays among those waiting until it has ended, so that Ctrl-C cancels it too."""
    result = ray.get(waiting[0])
    waiting.popleft()
    return result


def _environment(package: str | os.PathLike[str] | None) -> dict[str, Any] | None:
    if package is None:
        return None
    if "://" in os.fspath(package):
        return {"pip": [f"starboard-studio @ {package}"]}
    if not os.fspath(package).endswith(".whl") or not os.path.isfile(package):
        raise ValueError(f"{package} is neither a wheel nor a URL")
    return {"py_modules": [os.path.abspath(package)]}
