# /// script
# requires-python = ">=3.11"
# dependencies = ["open_spiel==2.0.2"]
# ///
"""Checks Starboard's legal Quoridor moves against OpenSpiel's, over seeded random games.

One difference is known. With a third pawn behind the one to be jumped, Starboard allows the side
jumps and OpenSpiel does not. Those are counted, and any other difference fails the run.
"""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pyspiel

Square = tuple[int, int]

SIZE = 9
STARTS = {2: ["e1", "e9"], 4: ["e1", "a5", "e9", "i5"]}
LONGEST_GAME = 120


def native(move: str) -> str:
    """OpenSpiel counts ranks from the other end."""
    if not re.fullmatch("[a-i][1-9][hv]?", move):
        return move
    return f"{move[0]}{(SIZE if move[2:] else SIZE + 1) - int(move[1])}{move[2:]}"


def square(name: str) -> Square:
    return ord(name[0]) - ord("a"), int(name[1]) - 1


def pass_action(own: Square) -> int:
    """OpenSpiel numbers a pass as the pawn's own square, and prints it as some other square."""
    return 2 * own[0] + 2 * (2 * SIZE - 1) * (SIZE - 1 - own[1])


def apart(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class Starboard:
    """Our rules, asked over UGI."""

    def __init__(self, program: Path, players: int) -> None:
        command = [str(program), "engine", "quoridor", "--players", str(players)]
        self.process = subprocess.Popen(
            [*command, "--repetition", "off"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def legal_moves(self, moves: list[str]) -> set[str]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(f"position startpos moves {' '.join(moves)}\nquery moves\n")
        self.process.stdin.flush()
        reply = self.process.stdout.readline()
        if not reply.startswith("response "):
            sys.exit(f"after {' '.join(moves)}: {reply}")
        return set(reply.split()[1].split(",")) - {"none"}


def is_side_jump_past_two_pawns(move: str, own: Square, pawns: list[Square]) -> bool:
    if len(move) != 2:
        return False
    target = square(move)
    diagonal = abs(target[0] - own[0]) == abs(target[1] - own[1]) == 1
    between = [(own[0], target[1]), (target[0], own[1])]
    behind = [(2 * file - own[0], 2 * rank - own[1]) for file, rank in between]
    return diagonal and any(a in pawns and b in pawns for a, b in zip(between, behind, strict=True))


def choose(legal: list[str], own: Square, pawns: list[Square], rng: random.Random) -> str:
    """Pawns crowd together and walls go up beside them, which is where the rules are hard."""
    walls = [move for move in legal if len(move) == 3]
    steps = [move for move in legal if len(move) == 2]
    others = [pawn for pawn in pawns if pawn != own]
    pool = walls if walls and (not steps or rng.random() < 0.25) else steps
    if rng.random() < 0.25:
        return rng.choice(pool)
    return min(pool, key=lambda m: sum(apart(square(m), p) for p in others) + 3 * rng.random())


def check_game(ours: Starboard, state: pyspiel.State, seed: int, counts: Counter[str]) -> None:
    rng = random.Random(seed)
    players = state.num_players()
    pawns = [square(name) for name in STARTS[players]]
    moves: list[str] = []
    while len(moves) < LONGEST_GAME:
        seat = len(moves) % players
        own = pawns[seat]
        theirs = {native(state.action_to_string(a)): a for a in state.legal_actions()}
        legal = ours.legal_moves(moves)
        extra = {m for m in legal - set(theirs) if is_side_jump_past_two_pawns(m, own, pawns)}
        both_stuck = legal - extra <= {"pass"} and state.legal_actions() == [pass_action(own)]
        if legal - extra != set(theirs) and not both_stuck:
            sys.exit(f"after {' '.join(moves)}: they differ on {sorted(legal ^ set(theirs))}")
        counts["positions"] += 1
        counts["with a jump"] += any(len(m) == 2 and apart(square(m), own) == 2 for m in legal)
        counts["with 10 walls or more"] += sum(len(move) == 3 for move in moves) >= 10
        counts["with the known difference"] += bool(extra)
        # OpenSpiel fails on playing its own pass, so a game ends there.
        shared = sorted(legal - extra - {"pass"})
        if not shared:
            return
        move = choose(shared, own, pawns, rng)
        state.apply_action(theirs[move])
        moves.append(move)
        if len(move) == 2:
            pawns[seat] = square(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starboard", type=Path, default=Path("target/release/starboard"))
    parser.add_argument("--positions", type=int, default=100_000, help="for each number of players")
    arguments = parser.parse_args()
    for players in STARTS:
        ours = Starboard(arguments.starboard, players)
        game = pyspiel.load_game("quoridor", {"players": players, "wall_count": 20 // players})
        counts: Counter[str] = Counter()
        seed = 0
        while counts["positions"] < arguments.positions:
            check_game(ours, game.new_initial_state(), seed, counts)
            seed += 1
        ours.process.communicate()
        print(f"{players} players:", ", ".join(f"{n:,} {what}" for what, n in counts.items()))


if __name__ == "__main__":
    main()
