"""One agent against a level. This needs the extra `envs`.

Importing it registers "starboard/Connect4-v1" and "starboard/Quoridor-v1".
"""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from starboard import _episodes
from starboard._starboard import Engine

__all__ = ["OpponentEnv"]

_Planes = NDArray[np.int8]


class OpponentEnv(gymnasium.Env[_Planes, Any]):
    """The agent plays from `seat`, or from a random one each game, and `level` has the others.

    An illegal action ends the game, for -1. `rules` are those of `Connect4` or `Quoridor`.
    """

    metadata = {"render_modes": _episodes.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        *,
        level: int = 4,
        seat: int | None = None,
        render_mode: str | None = None,
        **rules: Any,  # noqa: ANN401
    ) -> None:
        self._start = _episodes.start_of(game, rules)
        self._start.observation(seat)
        self._level, self._fixed_seat, self._opponent = level, seat, Engine(level)
        self.position, self.seat = self._start.copy(), seat or 1
        self.render_mode = _episodes.checked(render_mode)
        self.action_space = gymnasium.spaces.Discrete(self._start.action_count)
        self.observation_space = _episodes.planes_space(self._start)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Planes, dict[str, Any]]:
        super().reset(seed=seed)
        self.position = self._start.copy()
        self.seat = self._fixed_seat or int(self.np_random.integers(self._start.seats)) + 1
        self._opponent = Engine(self._level, seed=int(self.np_random.integers(2**63)))
        self._reply()
        return self.position.observation(self.seat), self._info()

    def step(self, action: int) -> tuple[_Planes, float, bool, bool, dict[str, Any]]:
        is_illegal = not self.position.is_over() and action not in self.position.legal_actions()
        if not is_illegal and not self.position.is_over():
            self.position.play_action(action)
            self._reply()
        ending = (-1.0, True, False) if is_illegal else _episodes.ending(self.position, self.seat)
        info = self._info() | {"illegal": is_illegal}
        return self.position.observation(self.seat), *ending, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners look for."""
        return self.position.action_mask().astype(np.bool_)

    def render(self) -> Any:  # noqa: ANN401
        return _episodes.render(self.position, self.render_mode)

    def _reply(self) -> None:
        while self.position.to_move not in (None, self.seat):
            self.position.play(self._opponent.choose(self.position))
        if self.render_mode == "human":
            self.render()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.position.action_mask(), "seat": self.seat}


for _name in ("Connect4", "Quoridor"):
    gymnasium.register(
        f"starboard/{_name}-v1", f"{__name__}:OpponentEnv", kwargs={"game": _name.lower()}
    )
