"""The opponent of a Gymnasium environment: a level, or a function of a batch."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from starboard._arrays import whole_numbers
from starboard._starboard import Engine

#: Takes observations and masks, and gives an action for each row.
Opponent: TypeAlias = Callable[[NDArray[np.int8], NDArray[np.bool_]], Any]


def check(level: int | None, opponent: Opponent | None) -> None:
    """Refuses what is no level, or no function."""
    Engine(level)
    if opponent is not None and not callable(opponent):
        raise ValueError("an opponent is a function of observations and masks; or give a level")


def ask(
    opponent: Opponent, observations: NDArray[np.int8], masks: NDArray[np.bool_]
) -> NDArray[np.int64]:
    """The opponent's actions, all of them legal."""
    # The masks are needed afterwards, and the opponent may change what it is given.
    answer = opponent(observations, masks.copy())
    if isinstance(answer, tuple) and any(map(np.ndim, answer)):
        raise ValueError("an opponent returns an action for each row, and not logits and values")
    actions = whole_numbers("the opponent's actions", answer)
    if len(actions) != len(masks):
        raise ValueError(f"the opponent gave {len(actions)} actions for {len(masks)} observations")
    for row in np.flatnonzero(~are_legal(actions, masks)):
        raise ValueError(f"the opponent's action {actions[row]}, in row {row}, is illegal")
    return actions


def are_legal(actions: NDArray[np.int64], masks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether each row's mask has its action, which may be any number."""
    exists = (actions >= 0) & (actions < masks.shape[1])
    legal: NDArray[np.bool_] = exists & masks[np.arange(len(masks)), actions * exists]
    return legal
