"""Thousands of games, stepped in one call."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from starboard import _starboard
from starboard._arrays import as_bytes, check_output, flags, whole_numbers
from starboard._starboard import Position


class Step(NamedTuple):
    """A row for each game. The arrays are new at each step, unless they were given as `out`.

    The first three are of the position now, which is the start again if the game has just ended.
    In a game that waits to be reset, no action is legal and `to_move` is 0.
    `rewards` has a column for each seat.
    """

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    to_move: NDArray[np.int8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Batch:
    """Games with no draw by repetition, from one start or from a list of them.

    There is a game for each start, or `count` games that take the starts in turn. One is truncated
    at its start's own `max_plies`, or after the `max_plies` given here, or else after 324.
    With `auto_reset` a game that ends starts again in the same step, and otherwise it waits.

    Where a method takes `indices`, they are whole numbers or a boolean for each game. Where it
    takes `out`, it writes into those arrays and returns them.
    """

    def __init__(
        self,
        start: Position | Iterable[Position],
        count: int | None = None,
        *,
        max_plies: int | None = None,
        seed: int = 0,
        encoding: int = 1,
        auto_reset: bool = True,
        threads: int = 1,
    ) -> None:
        starts = _listed(start)
        if not starts:
            raise ValueError("a batch needs at least one position")
        count = len(starts) if count is None else count
        self._games = _starboard.Games(
            starts, count, max_plies, seed, encoding, auto_reset, threads
        )

    def __len__(self) -> int:
        return self._games.count

    def __iter__(self) -> Iterator[Position]:
        """A copy of each game's position."""
        return map(self.position, range(len(self)))

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} games, the first at {self.position(0)!r}>"

    @property
    def encoding(self) -> int:
        """The version of its actions and planes."""
        return self._games.encoding

    def observe(self, *, out: Step | None = None) -> Step:
        """The games as they stand, with no rewards."""
        step = self._outputs(out)
        self._games.observe(_native(step))
        return step

    def reset(self, indices: ArrayLike | None = None, *, out: Step | None = None) -> Step:
        """Puts every game, or only these, back at its start."""
        step = self._outputs(out)
        self._games.reset(np.arange(len(self)) if indices is None else self._indices(indices))
        self._games.observe(_native(step))
        return step

    def step(
        self, actions: ArrayLike, *, where: ArrayLike | None = None, out: Step | None = None
    ) -> Step:
        """Plays an action in each game. If one is illegal, none is played.

        A game that is over ignores its action, and so does one for which `where` is false.
        """
        step = self._outputs(out)
        self._games.step(whole_numbers("the actions", actions), self._where(where), _native(step))
        return step

    def final_observations(self, seats: ArrayLike | None = None) -> NDArray[np.int8]:
        """Each game as the last step left it, before any started again.

        It is seen from its place in `seats`, or else by the seat that would move next.
        """
        rows, columns, planes, _, seat_count = self._games.sizes
        viewers = None
        if seats is not None:
            numbers = whole_numbers("the seats", seats)
            if ((numbers < 1) | (numbers > seat_count)).any():
                raise ValueError(f"the seats run from 1 to {seat_count}")
            viewers = numbers.astype(np.uint8)
        observations = np.empty((len(self), rows, columns, planes), np.int8)
        self._games.observe_finals(viewers, as_bytes(observations))
        return observations

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, each as likely as another. A game that is over gets 0."""
        return self._games.random_actions()

    def level_actions(
        self, level: int | None, *, where: ArrayLike | None = None, seed: int | None = None
    ) -> NDArray[np.int64]:
        """The action that a level plays in each game, or 0 if it is over or `where` is false.

        The level None is full strength, with up to a second for each game.
        """
        return self._games.level_actions(level, seed, self._where(where))

    def position(self, index: int) -> Position:
        """A copy of one game's position, with the plies that it has left but not its moves."""
        return self._games.position(index)

    def gather(self, indices: ArrayLike) -> "Batch":
        """A batch of copies of these games, which may repeat. Its random actions are its own."""
        return _wrapped(self._games.gather(self._indices(indices), self._games.take_seed()))

    def set(self, indices: ArrayLike, positions: "Position | Iterable[Position] | Batch") -> None:
        """Puts these games in one position, or each in its own. Their starts stay as they were."""
        places = self._indices(indices)
        if isinstance(positions, Batch):
            self._games.set(places, (self.copy() if positions is self else positions)._games)
        elif isinstance(positions, Position):
            self._games.set(places, [positions] * len(places))
        else:
            self._games.set(places, _listed(positions))

    def copy(self) -> "Batch":
        """A batch that goes on just as this one would, in its random actions too."""
        return _wrapped(self._games.copy())

    def __copy__(self) -> "Batch":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Batch":
        return self.copy()

    def __getstate__(self) -> str:
        return self._games.to_json()

    def __setstate__(self, state: str) -> None:
        self._games = _starboard.Games.from_json(state)

    def _indices(self, indices: ArrayLike) -> NDArray[np.int64]:
        array = np.atleast_1d(indices)
        if array.dtype == np.bool_:
            array = np.flatnonzero(flags("the indices", array, len(self)))
        return whole_numbers("the indices", array)

    def _where(self, where: ArrayLike | None) -> NDArray[np.uint8] | None:
        return None if where is None else as_bytes(flags("where", where, len(self)))

    def _outputs(self, out: Step | None) -> Step:
        """New arrays, or `out` once it has been checked."""
        rows, columns, planes, actions, seats = self._games.sizes
        count = len(self)
        layout: list[tuple[tuple[int, ...], type[Any]]] = [
            ((count, rows, columns, planes), np.int8),
            ((count, actions), np.bool_),
            ((count,), np.int8),
            ((count, seats), np.float32),
            ((count,), np.bool_),
            ((count,), np.bool_),
        ]
        if out is None:
            return Step(*[np.empty(shape, dtype) for shape, dtype in layout])
        if not isinstance(out, tuple) or len(out) != len(layout):
            raise ValueError("out must be a Step, such as an earlier one")
        for name, array, (shape, dtype) in zip(Step._fields, out, layout, strict=True):
            check_output(f"out.{name}", array, shape, dtype)
        return Step(*out)


def _listed(positions: Position | Iterable[Position]) -> Sequence[Position]:
    if isinstance(positions, str) or not isinstance(positions, Iterable):
        return [_checked(positions)]
    if isinstance(positions, list):
        return list(map(_checked, positions))
    # A caller may yield one position again and again, with a move played each time.
    return [_checked(position).copy() for position in positions]


def _checked(position: object) -> Position:
    if not isinstance(position, Position):
        raise TypeError(f"{position!r} is not a position, such as Connect4('44') or Quoridor()")
    return position


def _wrapped(games: _starboard.Games) -> Batch:
    batch = Batch.__new__(Batch)
    batch._games = games
    return batch


def _native(step: Step) -> "_starboard._Arrays":
    return (
        as_bytes(step.observations),
        as_bytes(step.masks),
        as_bytes(step.to_move),
        step.rewards,
        as_bytes(step.terminated),
        as_bytes(step.truncated),
    )
