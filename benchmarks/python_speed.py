"""Steps a second of random play from Python, beside OpenSpiel and PettingZoo, on one thread.

A batch makes observations and masks, so its target is beside an OpenSpiel that is asked for those
too. The ratio to one that is asked only for its legal actions is also given.
Moves are picked with `random()`, as `choice` costs about as much as one of our steps.
The exit status is 1 if a target is missed.
"""

import sys
import time
from collections.abc import Callable
from random import choice, random, seed

import numpy as np
import pyspiel
from pettingzoo.classic import connect_four_v3

from starboard import Batch, Connect4, Position, Quoridor

GAMES_A_BATCH = 4096
SECONDS, ROUNDS = 0.5, 5
Work = Callable[[], int]


def singly(start: Position) -> Work:
    def one_game() -> int:
        position, steps = start.copy(), 0
        while moves := position.legal_moves():
            position.play(moves[int(random() * len(moves))])
            steps += 1
        return steps

    return one_game


def openspiel(name: str) -> Work:
    game = pyspiel.load_game(name)

    def one_game() -> int:
        state, steps = game.new_initial_state(), 0
        while actions := state.legal_actions():
            state.apply_action(actions[int(random() * len(actions))])
            steps += 1
        return steps

    return one_game


def observed_openspiel(name: str) -> Work:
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
    for _ in range(1000):
        one_step()
    return one_step


def speed(work: Work) -> float:
    steps, began = 0, time.process_time()
    while (elapsed := time.process_time() - began) < SECONDS:
        steps += work()
    return steps / elapsed


def main() -> int:
    seed(1)
    works = {
        "Quoridor, a call a move": singly(Quoridor(repetition=False, max_plies=324)),
        "Quoridor, batched": batched(Quoridor()),
        "Connect Four, batched": batched(Connect4()),
        "OpenSpiel's Quoridor": openspiel("quoridor"),
        "OpenSpiel's Connect Four": openspiel("connect_four"),
        "OpenSpiel's Quoridor, observed": observed_openspiel("quoridor"),
        "OpenSpiel's Connect Four, observed": observed_openspiel("connect_four"),
        "PettingZoo's Connect Four": pettingzoo(),
    }
    rounds = [[speed(work) for work in works.values()] for _ in range(ROUNDS)]
    speeds = dict(zip(works, np.median(rounds, axis=0), strict=True))
    for name, steps in speeds.items():
        print(f"{name:<36}{steps:>12,.0f} steps a second")
    targets = [
        ("Quoridor, a call a move", "OpenSpiel's Quoridor", 3),
        ("Quoridor, batched", "OpenSpiel's Quoridor, observed", 20),
        ("Connect Four, batched", "OpenSpiel's Connect Four, observed", 20),
        ("Quoridor, batched", "PettingZoo's Connect Four", 100),
        ("Connect Four, batched", "PettingZoo's Connect Four", 100),
    ]
    for ours, peer, target in targets:
        print(f"{ours}: {speeds[ours] / speeds[peer]:.1f}x {peer}; the target is {target}x")
    for game in ("Quoridor", "Connect Four"):
        ratio = speeds[f"{game}, batched"] / speeds[f"OpenSpiel's {game}"]
        print(f"{game}, batched: {ratio:.1f}x OpenSpiel with no observations")
    return any(speeds[ours] < target * speeds[peer] for ours, peer, target in targets)


if __name__ == "__main__":
    sys.exit(main())
