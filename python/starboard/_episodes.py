"""What the PettingZoo and Gymnasium environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from starboard._batch import MAX_PLIES
from starboard._starboard import Connect4, Position, Quoridor

RENDER_MODES = ["ansi", "human"]


def start_of(game: str, rules: dict[str, Any]) -> Position:
    rules = {"max_plies": MAX_PLIES, **rules}
    if game == "connect4":
        start: Position = Connect4(**rules)
    elif game == "quoridor":
        rules.setdefault("repetition", False)
        start = Quoridor(**rules)
    else:
        raise ValueError(f"{game!r} is not a game; choose connect4 or quoridor")
    if start.is_over():
        raise ValueError("the game is over at the start")
    return start


def planes_space(start: Position) -> spaces.Space[Any]:
    high = np.ones_like(start.observation())
    if isinstance(start, Quoridor):
        most = max(start.walls_left(seat + 1) for seat in range(start.seats))
        high[:, :, 4::2] = np.clip(most, 1, np.iinfo(np.int8).max)
    return spaces.Box(np.zeros_like(high), high, dtype=np.int8)


def ending(position: Position, seat: int) -> tuple[float, bool, bool]:
    """The seat's reward, and whether the game has been terminated, or truncated."""
    result = position.result()
    if result is None:
        return 0.0, False, False
    if result.winner is None:
        is_capped = result.reason == "ply-limit"
        return 0.0, not is_capped, is_capped
    return (1.0 if result.winner == seat else -1 / (position.seats - 1)), True, False


def checked(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"{render_mode!r} is not a render mode; choose ansi or human")
    return render_mode


def render(position: Position, render_mode: str | None) -> str | None:
    if render_mode == "human":
        print(position)
    return str(position) if render_mode == "ansi" else None
