"""A real cluster of two nodes, on loopback."""

import os
import re
import signal
import sys
import time
from functools import partial

# Ray reads these when it is imported. The second keeps it to the loopback address.
os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}

import pyarrow.parquet as pq
import pytest
import ray
import ray.cluster_utils

from starboard import Connect4, match, solve_many
from starboard.data import sample, write_labelled
from starboard.ray import Cluster

ray.cloudpickle.register_pickle_by_value(sys.modules[__name__])

POSITIONS = list(sample(700, seed=4, plies=range(22, 36)))
BOTS = ["level:2", "level:3", "level:4"]


@pytest.fixture(scope="module")
def nodes():
    nodes = ray.cluster_utils.Cluster()
    for _ in range(2):
        options = {"node_ip_address": "127.0.0.1", "object_store_memory": 80 << 20}
        nodes.add_node(num_cpus=1, include_dashboard=False, **options)
    yield nodes
    nodes.shutdown()


@pytest.fixture(scope="module")
def cluster(nodes):
    with Cluster(nodes.address) as cluster:
        yield cluster


def untimed(played):
    return played.standings, [re.sub(r"\[Date .*", "", game) for game in played.pgn]


def meet(folder, name):
    """Waits for a second task. A node has room for one, so that must be on the other."""
    (folder / name).touch()
    deadline = time.monotonic() + 120
    while len(list(folder.iterdir())) < 2 and time.monotonic() < deadline:
        time.sleep(0.05)
    return ray.get_runtime_context().get_node_id()


def test_both_nodes_give_a_single_process_s_results(cluster, tmp_path):
    assert len(set(cluster.map(partial(meet, tmp_path), "ab"))) == 2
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


def test_a_lost_node_s_work_goes_to_the_other(nodes, cluster):
    def positions():
        yield from POSITIONS[:400]
        nodes.remove_node(next(iter(nodes.worker_nodes)), allow_graceful=False)
        yield from POSITIONS[400:]

    assert solve_many(positions(), cluster=cluster) == solve_many(POSITIONS)
