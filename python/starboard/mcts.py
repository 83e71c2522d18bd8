"""AlphaZero's tree search, over many games at once, and self-play on top of it.

The trees are native. They call one Python function, `evaluate(observations, masks)`, with a leaf
from each game. It returns `(logits, values)`: a logit for each action, of which the illegal ones
are ignored, and the position's worth to its mover, from -1 to 1.
"""

import dataclasses
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from starboard import _starboard
from starboard._arrays import as_bytes
from starboard._batch import Batch
from starboard._mirror import Mirror
from starboard._starboard import Position
from starboard._work import Workers

__all__ = ["Decisions", "Gumbel", "Player", "Puct", "Samples", "search", "self_play"]

#: Its results may be anything that NumPy can read, such as tensors on the CPU.
Evaluator: TypeAlias = Callable[[NDArray[np.int8], NDArray[np.bool_]], tuple[Any, Any]]
_Rows: TypeAlias = dict[str, NDArray[Any]]

_LARGEST_SETTING = 1_000_000


def _check(name: str, value: object, kind: type, least: float, most: float) -> None:
    if not isinstance(value, kind) or not least <= value <= most:  # type: ignore[operator]
        what = "a whole number" if kind is Integral else "a number"
        raise ValueError(f"{name} is {what} from {least:,} to {most:,}, and cannot be {value!r}")


@dataclass(frozen=True)
class Gumbel:
    """Gumbel AlphaZero, which improves on the policy even with few simulations.

    The root samples `considered` actions, and finds the best by sequential halving. The best
    Q-value adds `(c_visit + most visits) * c_scale` more to a logit than the worst does.
    """

    considered: int = 16
    c_visit: float = 50.0
    c_scale: float = 0.1

    def __post_init__(self) -> None:
        _check("considered", self.considered, Integral, 1, _LARGEST_SETTING)
        _check("c_visit", self.c_visit, Real, 0, _LARGEST_SETTING)
        _check("c_scale", self.c_scale, Real, 0, _LARGEST_SETTING)


@dataclass(frozen=True)
class Puct:
    """AlphaZero's own search, whose policy is the share of the visits.

    When it explores, `noise_fraction` of the root's prior is Dirichlet noise, and the first
    `sampled_plies` actions are drawn from the policy. `dirichlet_alpha` is by default 10 over the
    number of legal actions.
    """

    c_puct: float = 1.5
    noise_fraction: float = 0.25
    dirichlet_alpha: float | None = None
    sampled_plies: int = 12

    def __post_init__(self) -> None:
        _check("c_puct", self.c_puct, Real, 0, _LARGEST_SETTING)
        _check("noise_fraction", self.noise_fraction, Real, 0, 1)
        if self.dirichlet_alpha is not None:
            _check("dirichlet_alpha", self.dirichlet_alpha, Real, 1e-6, _LARGEST_SETTING)
        _check("sampled_plies", self.sampled_plies, Integral, 0, _LARGEST_SETTING)


class Decisions(NamedTuple):
    """A row for each position that was searched. Values are for its mover.

    `policies`, `visits` and `q_values` have a column for each action. The Q-value of an action
    with no visit is NaN.
    """

    actions: NDArray[np.int64]
    policies: NDArray[np.float32]
    values: NDArray[np.float32]
    visits: NDArray[np.uint32]
    q_values: NDArray[np.float32]


class Samples(NamedTuple):
    """A row for each move of self-play, game by game.

    `policies` and `outcomes` are AlphaZero's two targets. An outcome is what the game brought the
    mover in the end, and a value is what the search expected. `games` numbers the games from 0.
    """

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    policies: NDArray[np.float32]
    outcomes: NDArray[np.float32]
    values: NDArray[np.float32]
    actions: NDArray[np.int64]
    to_move: NDArray[np.int8]
    games: NDArray[np.int64]


@dataclass(frozen=True)
class _Settings:
    method: Gumbel | Puct
    simulations: int
    explores: bool
    plays_out: bool
    batch_size: int
    seed: int
    threads: int

    def __post_init__(self) -> None:
        if not isinstance(self.method, Gumbel | Puct):
            raise ValueError(f"the method is Gumbel() or Puct(), and cannot be {self.method!r}")  # noqa: TRY004
        _check("simulations", self.simulations, Integral, 1, _LARGEST_SETTING)
        _check("batch_size", self.batch_size, Integral, 1, 2**20)
        _check("the seed", self.seed, Integral, 0, 2**64 - 1)
        _check("threads", self.threads, Integral, 1, 256)


_USUAL_METHOD = Gumbel()


def search(
    evaluate: Evaluator,
    positions: Position | Iterable[Position] | Batch,
    *,
    simulations: int = 64,
    method: Gumbel | Puct = _USUAL_METHOD,
    explore: bool = False,
    seed: int = 0,
    encoding: int | None = None,
    batch_size: int = 1024,
    threads: int = 1,
    cluster: Workers | None = None,
) -> Decisions:
    """Searches each position, or each game of a batch. `explore` adds the method's noise.

    The encoding is the batch's, or by default 1. `evaluate` gets at most `batch_size` rows.
    """
    encoding = _encoding_for(positions, encoding)
    if not isinstance(positions, Batch):
        positions = Batch(positions, encoding=encoding)
    settings = _Settings(method, simulations, explore, False, batch_size, seed, threads)
    rows = _run(evaluate, positions, settings, cluster)
    return Decisions(*(rows[name] for name in Decisions._fields))


def self_play(
    evaluate: Evaluator,
    start: Position | Iterable[Position] | Batch,
    games: int | None = None,
    *,
    simulations: int = 64,
    method: Gumbel | Puct = _USUAL_METHOD,
    seed: int = 0,
    encoding: int | None = None,
    max_plies: int | None = None,
    mirror: bool = False,
    batch_size: int = 1024,
    threads: int = 1,
    cluster: Workers | None = None,
) -> Samples:
    """Plays games to their ends, with a search that explores at each move.

    `start`, `games` and `max_plies` are as for `Batch`, and a truncated game counts as a draw.
    With `mirror`, the samples are followed by their reflections. Give each call its own `seed`.
    """
    roots = Batch(start, games, max_plies=max_plies, encoding=_encoding_for(start, encoding))
    reflection = Mirror(roots.position(0)) if mirror else None
    settings = _Settings(method, simulations, True, True, batch_size, seed, threads)
    rows = _run(evaluate, roots, settings, cluster)
    samples = Samples(*(rows[name] for name in Samples._fields))
    if reflection is None:
        return samples
    reflected = samples._replace(
        observations=reflection.observations(samples.observations),
        masks=reflection.policies(samples.masks),
        policies=reflection.policies(samples.policies),
        actions=reflection.actions(samples.actions),
    )
    halves: Iterable[Any] = zip(samples, reflected, strict=True)
    return Samples._make(map(np.concatenate, halves))


@dataclass(frozen=True)
class Player:
    """A search as a function from a position to its move, for `match` and `bots.serve`."""

    evaluate: Evaluator
    _: dataclasses.KW_ONLY
    simulations: int = 64
    method: Gumbel | Puct = _USUAL_METHOD
    encoding: int = 1

    def __call__(self, position: Position) -> str:
        decisions = search(
            self.evaluate,
            position,
            simulations=self.simulations,
            method=self.method,
            encoding=self.encoding,
        )
        return position.move_of(decisions.actions[0], encoding=self.encoding)


def _encoding_for(positions: object, given: int | None) -> int:
    """A batch's own encoding, or else the one given, which is 1 by default."""
    if not isinstance(positions, Batch):
        return 1 if given is None else given
    if given not in (None, positions.encoding):
        raise ValueError(f"the batch has encoding {positions.encoding}, and not {given}")
    return positions.encoding


def _run(evaluate: Evaluator, roots: Batch, settings: _Settings, cluster: Workers | None) -> _Rows:
    """A game's noise depends on the seed and its number alone, so it may be in any piece."""
    work = partial(_run_piece, evaluate, settings)
    if cluster is None:
        return work((0, roots))
    # Gathering draws a seed, which is not to change the caller's batch.
    roots = roots.copy()
    firsts = range(0, len(roots), settings.batch_size)
    numbers = np.arange(len(roots))
    pieces = ((it, roots.gather(numbers[it : it + settings.batch_size])) for it in firsts)
    results = list(cluster.map(work, pieces))
    return {name: np.concatenate([rows[name] for rows in results]) for name in results[0]}


def _run_piece(evaluate: Evaluator, settings: _Settings, piece: tuple[int, Batch]) -> _Rows:
    first_game, roots = piece
    *planes, actions, _ = roots._games.sizes
    trees = _starboard.Search(roots._games, first_game, settings)
    while count := trees.waiting():
        # They are new each time, so the evaluator may keep them or change them.
        observations = np.empty((count, *planes), np.int8)
        masks = np.empty((count, actions), np.bool_)
        trees.observe(as_bytes(observations), as_bytes(masks))
        trees.advance(*_checked(evaluate(observations, masks), count, actions))
    rows = trees.take_decisions()
    rows["observations"] = rows["observations"].reshape(-1, *planes)
    for name in ("masks", "policies", "visits", "q_values"):
        rows[name] = rows[name].reshape(-1, actions)
    return rows


def _checked(
    result: object, count: int, actions: int
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise ValueError("the evaluator must return two arrays: (logits, values)")
    logits = np.asarray(result[0])
    values = np.asarray(result[1])
    if logits.shape != (count, actions):
        raise ValueError(
            f"the evaluator's logits have shape {logits.shape}, and should have {(count, actions)}"
        )
    if values.shape not in ((count,), (count, 1)):
        raise ValueError(
            f"the evaluator's values have shape {values.shape}, and should have {(count,)}"
        )
    return np.ascontiguousarray(logits, np.float32), np.ascontiguousarray(values, np.float32)
