"""Thousands of games, stepped in one call."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from starboard import _starboard
from starboard._starboard import Position

# OpenSpiel ends Quoridor here too.
MAX_PLIES = 324


class Step(NamedTuple):
    """A row for each game. The arrays are new at each step.

    The first three are of the position now, which is the start again if the game has just ended.
    `rewards` has a column for each seat.
    """

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    to_move: NDArray[np.int8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Batch:
    """`count` games from `start`, with no draw by repetition. One is truncated at `max_plies`."""

    def __init__(
        self, start: Position, count: int, *, max_plies: int = MAX_PLIES, seed: int = 0
    ) -> None:
        self._games = _starboard.Games(start, count, max_plies, seed)

    def reset(self) -> Step:
        """Puts every game back at the start."""
        return Step(*self._games.reset())

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action in each game. If one is illegal, none is played."""
        array = np.asarray(actions)
        if array.ndim != 1 or array.dtype.kind not in "iu":
            raise ValueError("the actions must be one row of whole numbers")
        return Step(*self._games.step(array.astype(np.int64, copy=False)))

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, each as likely as another."""
        return self._games.random_actions()

    def position(self, index: int) -> Position:
        """A copy of one game's position, without its moves."""
        return self._games.position(index)
