"""What every kind of cluster must do. The module that imports these gives the fixture."""

import os
import re
import signal
import sys
from functools import partial

import cloudpickle
import pyarrow.parquet as pq
import pytest
import ray

from starboard import Connect4, match, solve_many
from starboard.data import sample, write_labelled

# The workers cannot import this module.
for pickler in cloudpickle, ray.cloudpickle:
    pickler.register_pickle_by_value(sys.modules[__name__])

POSITIONS = list(sample(700, seed=4, plies=range(22, 36)))
BOTS = ["level:2", "level:3", "level:4"]


def untimed(played):
    return played.standings, [re.sub(r"\[Date .*", "", game) for game in played.pgn]


def test_the_results_are_a_single_process_s(cluster, tmp_path):
    assert solve_many(POSITIONS, cluster=cluster) == solve_many(POSITIONS)
    play = partial(match, "connect4", BOTS, games=20, seed=3)
    assert untimed(play(cluster=cluster)) == untimed(play())
    write_labelled(tmp_path / "one", POSITIONS)
    write_labelled(tmp_path / "many", POSITIONS, cluster=cluster)
    assert pq.read_table(tmp_path / "many") == pq.read_table(tmp_path / "one")
    with pytest.raises(ValueError, match="threads"):
        solve_many([Connect4()], threads=0, cluster=cluster)


def die_once(work, marks, numbered):
    number, item = numbered
    result, mark = work(item), marks / str(number)
    if number % 3 == 1 and not mark.exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return result


class Perilous:
    """A cluster on which every third piece kills its worker, once the work is done."""

    def __init__(self, cluster, marks):
        self.cluster, self.marks = cluster, marks
        marks.mkdir()

    def map(self, work, items):
        return self.cluster.map(partial(die_once, work, self.marks), enumerate(items))


def test_a_killed_worker_loses_and_duplicates_nothing(cluster, tmp_path):
    labelling, playing = Perilous(cluster, tmp_path / "a"), Perilous(cluster, tmp_path / "b")
    write_labelled(tmp_path / "data", POSITIONS, cluster=labelling)
    assert pq.read_table(tmp_path / "data")["fen"].to_pylist() == [it.fen() for it in POSITIONS]
    play = partial(match, "connect4", BOTS, games=20, seed=3)
    assert untimed(play(cluster=playing)) == untimed(play())
    assert [len(list(it.marks.iterdir())) for it in (labelling, playing)] == [2, 1]
