"""Work in pieces, which are the same whether they are done here or on a cluster."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class Workers(Protocol):
    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """The result for each item, in order."""


def pieces(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while piece := list(islice(rest, size)):
        yield piece


def spread(
    work: Callable[[list[T]], list[R]], items: Iterable[T], size: int, cluster: Workers | None
) -> Iterator[R]:
    for results in (cluster.map if cluster else map)(work, pieces(items, size)):
        yield from results
