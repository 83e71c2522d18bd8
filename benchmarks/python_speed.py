"""Steps and simulations a CPU second from Python, beside OpenSpiel, PettingZoo, pgx and mctx.

A batch makes observations and masks, so it stands beside peers that are asked for those too.
Moves are picked with `random()`, as `choice` costs about as much as one of our steps.
Everything is held to one core. A machine's speed drifts, so each peer is timed right beside what it
is compared with, and a ratio is the median of the rounds' ratios.
The exit status is 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from random import choice, random, seed
from typing import Any

import numpy as np

from starboard import Batch, Connect4, Position, Quoridor

GAMES_A_BATCH = 4096
#: Random Quoridor games place nearly all their walls in so many plies.
PLIES_WITH_WALLS = 20
TREES = 1024
SIMULATIONS = 64
SECONDS = 0.15
ROUNDS = 9
#: Does some work, and says how many steps or simulations that was.
Work = Callable[[], int]


def singly(start: Position) -> Work:
    def one_game() -> int:
        position, steps = start.copy(), 0
        while actions := position.legal_actions():
            position.play_action(actions[int(random() * len(actions))])
            steps += 1
        return steps

    return one_game


def openspiel(name: str) -> Work:
    import pyspiel

    game = pyspiel.load_game(name)

    def one_game() -> int:
        state, steps = game.new_initial_state(), 0
        while actions := state.legal_actions():
            state.apply_action(actions[int(random() * len(actions))])
            steps += 1
        return steps

    return one_game


def observed_openspiel(name: str) -> Work:
    import pyspiel

    game = pyspiel.load_game(name)

    def one_game() -> int:
        state, steps = game.new_initial_state(), 0
        while actions := state.legal_actions():
            state.observation_tensor()
            state.legal_actions_mask()
            state.apply_action(actions[int(random() * len(actions))])
            steps += 1
        return steps

    return one_game


def pettingzoo() -> Work:
    from pettingzoo.classic import connect_four_v3

    env = connect_four_v3.env()

    def one_game() -> int:
        env.reset()
        steps = 0
        while not (last := env.last())[2]:
            env.step(choice(np.flatnonzero(last[0]["action_mask"])))
            steps += 1
        return steps

    return one_game


def batched(start: Position) -> Work:
    batch = Batch(start, GAMES_A_BATCH)

    def one_step() -> int:
        return len(batch.step(batch.random_actions()).to_move)

    # The games begin together, and this spreads them out.
    for _ in range(400):
        one_step()
    return one_step


def batched_with_walls() -> Work:
    batch = Batch(Quoridor(), GAMES_A_BATCH, max_plies=PLIES_WITH_WALLS)

    def one_game_each() -> int:
        for _ in range(PLIES_WITH_WALLS):
            batch.step(batch.random_actions())
        return PLIES_WITH_WALLS * GAMES_A_BATCH

    return one_game_each


def searched(start: Position, method: str) -> Work:
    from starboard import mcts

    roots = Batch(start, TREES)
    logits = np.zeros((TREES, start.action_count), np.float32)
    values = np.zeros(TREES, np.float32)
    settings: mcts.Gumbel | mcts.Puct = mcts.Gumbel() if method == "gumbel" else mcts.Puct()

    def evaluate(observations: Any, masks: Any) -> tuple[Any, Any]:  # noqa: ANN401
        return logits[: len(masks)], values[: len(masks)]

    def one_search() -> int:
        found = mcts.search(evaluate, roots, simulations=SIMULATIONS, method=settings, explore=True)
        return int(found.visits.sum())

    return one_search


def pgx_batched() -> Work:
    """Jitted whole: the random actions, the step and the restart of games that end."""
    import jax
    import pgx

    env = pgx.make("connect_four")
    first = jax.vmap(env.init)(jax.random.split(jax.random.key(0), GAMES_A_BATCH))

    def step(state: Any, key: Any) -> tuple[Any, Any]:  # noqa: ANN401
        key, own = jax.random.split(key)
        # One number for each game, as ours draws, is quicker than `categorical`.
        ranks = state.legal_action_mask.cumsum(axis=1)
        picks = jax.random.uniform(own, (GAMES_A_BATCH, 1)) * ranks[:, -1:]
        state = jax.vmap(env.step)(state, (ranks > picks).argmax(axis=1))
        return jax.vmap(restarted)(state, first), key

    def restarted(state: Any, start: Any) -> Any:  # noqa: ANN401
        return jax.tree.map(
            lambda old, new: jax.numpy.where(state.terminated, new, old), state, start
        )

    jitted = jax.jit(step)
    carried = first, jax.random.key(1)

    def one_step() -> int:
        nonlocal carried
        carried = jax.block_until_ready(jitted(*carried))
        return GAMES_A_BATCH

    for _ in range(100):
        one_step()
    return one_step


def mctx_searched(method: str) -> Work:
    """Jitted whole, with pgx as its model. XLA would leave out planes that nothing reads."""
    import jax
    import mctx
    import pgx

    env = pgx.make("connect_four")
    roots = jax.vmap(env.init)(jax.random.split(jax.random.key(0), TREES))
    zeros = jax.numpy.zeros(TREES)
    policy = mctx.gumbel_muzero_policy if method == "gumbel" else mctx.muzero_policy

    def logits(state: Any) -> Any:  # noqa: ANN401
        seen = jax.lax.optimization_barrier(state.observation)
        return jax.numpy.where(state.legal_action_mask, 1e-9 * seen[:, 0, :, 0], -1e9)

    def expand(params: None, key: Any, actions: Any, state: Any) -> tuple[Any, Any]:  # noqa: ANN401
        mover = state.current_player
        state = jax.vmap(env.step)(state, actions)
        output = mctx.RecurrentFnOutput(
            reward=state.rewards[jax.numpy.arange(TREES), mover],
            discount=jax.numpy.where(state.terminated, 0.0, -1.0),
            prior_logits=logits(state),
            value=zeros,
        )
        return output, state

    def search(key: Any, state: Any) -> Any:  # noqa: ANN401
        root = mctx.RootFnOutput(prior_logits=logits(state), value=zeros, embedding=state)
        illegal = ~state.legal_action_mask
        return policy(None, key, root, expand, SIMULATIONS, invalid_actions=illegal).action_weights

    jitted = jax.jit(search)

    def one_search() -> int:
        jitted(jax.random.key(1), roots).block_until_ready()
        return TREES * SIMULATIONS

    one_search()
    return one_search


def speed(work: Work) -> float:
    steps, began = 0, time.process_time()
    while (elapsed := time.process_time() - began) < SECONDS:
        steps += work()
    return steps / elapsed


def earlier_speed(python: str) -> float:
    command = [python, __file__, "--only-walls"]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--earlier", metavar="PYTHON", help="a Python that has Starboard 0.1.0")
    parser.add_argument("--only-walls", action="store_true", help="what that Python is run with")
    given = parser.parse_args()
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    seed(1)
    with_walls = batched_with_walls()
    with_walls()
    if given.only_walls:
        print(speed(with_walls))
        return 0

    works = {
        "Quoridor, a call a move": singly(Quoridor(repetition=False, max_plies=324)),
        "OpenSpiel's Quoridor": openspiel("quoridor"),
        "Quoridor, batched, whole games": batched(Quoridor()),
        "OpenSpiel's Quoridor, observed": observed_openspiel("quoridor"),
        "pgx's Connect Four": pgx_batched(),
        "Connect Four, batched": batched(Connect4()),
        "OpenSpiel's Connect Four, observed": observed_openspiel("connect_four"),
        "PettingZoo's Connect Four": pettingzoo(),
        "Connect Four, Gumbel": searched(Connect4(), "gumbel"),
        "mctx's Gumbel": mctx_searched("gumbel"),
        "Connect Four, PUCT": searched(Connect4(), "puct"),
        "mctx's PUCT": mctx_searched("puct"),
        "Quoridor, Gumbel": searched(Quoridor(), "gumbel"),
        "Quoridor, PUCT": searched(Quoridor(), "puct"),
        "Quoridor, batched, with walls": with_walls,
    }
    targets = [
        ("Quoridor, a call a move", "OpenSpiel's Quoridor", 3),
        ("Quoridor, batched, whole games", "OpenSpiel's Quoridor, observed", 20),
        ("Connect Four, batched", "OpenSpiel's Connect Four, observed", 20),
        ("Connect Four, batched", "PettingZoo's Connect Four", 100),
        ("Connect Four, batched", "pgx's Connect Four", 10),
        ("Connect Four, Gumbel", "mctx's Gumbel", 10),
        ("Connect Four, PUCT", "mctx's PUCT", 10),
    ]
    measures = {name: partial(speed, work) for name, work in works.items()}
    if given.earlier:
        measures["0.1.0's Quoridor, with walls"] = partial(earlier_speed, given.earlier)
        targets.append(("Quoridor, batched, with walls", "0.1.0's Quoridor, with walls", 3))
    rounds = [[measure() for measure in measures.values()] for _ in range(ROUNDS)]
    speeds = dict(zip(measures, np.transpose(rounds), strict=True))
    for name, steps in speeds.items():
        print(f"{name:<36}{np.median(steps):>12,.0f} a second")
    is_missed = False
    for ours, peer, target in targets:
        ratio = float(np.median(speeds[ours] / speeds[peer]))
        print(f"{ours}: {ratio:.1f}x {peer}; the target is {target}x")
        is_missed |= ratio < target
    return is_missed


if __name__ == "__main__":
    sys.exit(main())
