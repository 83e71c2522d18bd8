"""Matches between bots, with the command line's referee."""

import json
from collections.abc import Sequence
from functools import partial

from starboard import _starboard
from starboard._work import Workers, spread
from starboard.results import Match, Standing

# A bot is started once for each piece.
_GAMES_A_PIECE = 16
_RANGES = {
    "games": (1, 10**9),
    "seed": (0, 2**64 - 1),
    "movetime": (1, 2**32),
    "nodes": (1, 2**64 - 1),
    "depth": (1, 2**32 - 1),
    "opening_plies": (0, 255),
    "walls": (0, 255),
    "players": (2, 4),
    "max_plies": (1, 100_000),
}


def match(
    game: str,
    engines: Sequence[str],
    *,
    games: int = 2,
    seed: int = 0,
    movetime: int | None = None,
    tc: str | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    gauntlet: bool = False,
    opening_plies: int | None = None,
    size: int | str | None = None,
    variant: str | None = None,
    walls: int | None = None,
    players: int | None = None,
    repetition: bool | None = None,
    max_plies: int | None = None,
    cluster: Workers | None = None,
) -> Match:
    """Plays `games` for each pairing of `engines`, which are specs such as "level:4"."""
    settings = {
        "game": game,
        "games": games,
        "seed": seed,
        "movetime": movetime,
        "tc": tc,
        "nodes": nodes,
        "depth": depth,
        "gauntlet": gauntlet,
        "opening_plies": opening_plies,
        "size": None if size is None else str(size),
        "variant": variant,
        "walls": walls,
        "players": players,
        "repetition": repetition,
        "max_plies": max_plies,
    }
    if tc is not None and movetime is not None:
        raise ValueError("give a movetime or a tc, and not both")
    for name, (least, most) in _RANGES.items():
        if isinstance(number := settings[name], int) and not least <= number <= most:
            raise ValueError(f"{name} runs from {least} to {most}, and cannot be {number}")
    plan, fixtures = _starboard.plan(json.dumps(settings), engines)
    play = partial(_play_piece, plan)
    records = list(spread(play, fixtures, _GAMES_A_PIECE, cluster))
    summary = json.loads(_starboard.fold(plan, fixtures, records))
    standings = [Standing(**line) for line in summary["standings"]]
    return Match(summary["games"], standings, summary["seed"], records, summary["repeated"])


def _play_piece(plan: str, fixtures: "list[_starboard._Ticket]") -> list[str]:
    return _starboard.play_fixtures(plan, fixtures)
