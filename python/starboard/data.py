"""Exact training data for classic Connect Four. Writing it needs the extra `data`."""

import os
import random
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path

from starboard import _starboard
from starboard._search import solve_each
from starboard._starboard import Connect4
from starboard._work import Workers, pieces

__all__ = ["FORMAT_VERSION", "sample", "write_labelled"]

#: The version of the Parquet file's columns, which its metadata has as `starboard.format`.
FORMAT_VERSION = 1
_ROWS_A_GROUP = 65_536
_RECKLESS_PLIES = 2
_FRUITLESS_TRIES = 10_000


def sample(
    count: int, *, seed: int = 0, plies: Sequence[int] = range(12, 37)
) -> Iterator[Connect4]:
    """Distinct unfinished positions, each after one of the numbers of `plies`.

    They come from random games that allow no win until their last two moves.
    """
    if count < 0 or not plies or not all(0 <= ply < 42 for ply in plies):
        raise ValueError("the count cannot be negative, and plies must run from 0 to 41")
    return _sample(count, random.Random(seed), plies)


def _sample(count: int, rng: random.Random, plies: Sequence[int]) -> Iterator[Connect4]:
    seen: set[str] = set()
    while len(seen) < count:
        for _ in range(_FRUITLESS_TRIES):
            length = rng.choice(plies)
            position = _starboard.quiet_game(max(length - _RECKLESS_PLIES, 0), rng.getrandbits(64))
            while len(position.moves) < length and not position.is_over():
                position.play(rng.choice(position.legal_moves()))
            if not position.is_over() and position.fen() not in seen:
                break
        else:
            raise ValueError(f"only {len(seen)} distinct positions were found at these plies")
        seen.add(position.fen())
        yield position


def write_labelled(
    path: str | os.PathLike[str],
    positions: Iterable[Connect4],
    *,
    replace: bool = False,
    cluster: Workers | None = None,
) -> int:
    """Solves every move of each position, writes Parquet, and returns the number of rows.

    The file appears only once it is whole. One that is there already needs `replace`.
    """
    import pyarrow as pa
    import pyarrow.parquet as pq

    path = Path(path)
    _check_free(path, replace)
    columns = {
        "moves": pa.string(),
        "fen": pa.string(),
        "observation": pa.list_(pa.int8()),
        "score": pa.int8(),
        "scores": pa.list_(pa.int8()),
    }
    schema = pa.schema(columns, {"starboard.format": str(FORMAT_VERSION)})
    count = 0
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".starboard-") as folder:
        partial = Path(folder, "part")
        with pq.ParquetWriter(partial, schema) as writer:
            for rows in pieces(_rows(positions, cluster), _ROWS_A_GROUP):
                writer.write_table(pa.Table.from_pylist(rows, schema))
                count += len(rows)
        # Solving can take hours, and a file may have come meanwhile.
        _check_free(path, replace)
        partial.replace(path)
    return count


def _check_free(path: Path, replace: bool) -> None:
    if path.is_dir() or (os.path.lexists(path) and not replace):
        raise FileExistsError(f"{path} already exists; replace=True replaces a file")


def _checked(position: Connect4) -> Connect4:
    if (
        not isinstance(position, Connect4)
        or position.action_count != position.observation().shape[1]
    ):
        raise ValueError("only classic Connect Four has a score for every move")
    return position.copy()


def _rows(positions: Iterable[Connect4], cluster: Workers | None) -> Iterator[dict[str, object]]:
    to_solve, to_write = tee(map(_checked, positions))
    solutions = solve_each(to_solve, (True, False, True), (None, None, None, 1, None), cluster)
    for solution, position in zip(solutions, to_write, strict=True):
        scores = solution.moves or {}
        yield {
            "moves": "".join(position.moves),
            "fen": position.fen(),
            "observation": position.observation().ravel(),
            "score": solution.score,
            "scores": [scores.get(position.move_of(it)) for it in range(position.action_count)],
        }
