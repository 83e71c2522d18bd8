"""A real Ray cluster of two nodes, on loopback."""

import os
import signal
import sys
import time
import zipfile
from contextlib import contextmanager
from functools import partial

# Ray reads these when it is imported. Without the second, its nodes swap a loopback address for
# the machine's outward one. The third keeps pip, which installs a package's URL, off any index.
os.environ |= {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "PIP_NO_INDEX": "1",
}

import pytest
import ray
import ray.cluster_utils
from any_cluster import (  # noqa: F401 (pytest collects them here)
    POSITIONS,
    test_a_killed_worker_loses_and_duplicates_nothing,
    test_functions_and_searches_run_there_too,
    test_the_results_are_a_single_process_s,
)

from starboard import solve_many
from starboard.ray import Cluster

ray.cloudpickle.register_pickle_by_value(sys.modules[__name__])


@contextmanager
def running(count):
    with pytest.MonkeyPatch.context() as patch:
        # The dashboard's process starts even without a dashboard. It is the one that queries the
        # cloud providers' metadata services and posts a report, and no task needs it.
        patch.setattr(ray._private.node.Node, "start_api_server", lambda *_, **__: None)
        # The nodes ignore SIGINT, as they do when a script starts them in the background.
        usual_handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        nodes = ray.cluster_utils.Cluster()
        for _ in range(count):
            options = {"node_ip_address": "127.0.0.1", "object_store_memory": 80 << 20}
            nodes.add_node(num_cpus=1, include_dashboard=False, no_monitor=True, **options)
        signal.signal(signal.SIGINT, usual_handler)
    try:
        yield nodes
    finally:
        nodes.shutdown()


@pytest.fixture(scope="module")
def nodes():
    with running(2) as nodes:
        yield nodes


@pytest.fixture
def cluster(nodes):
    with Cluster(nodes.address) as cluster:
        yield cluster


def meet(folder, name):
    """Waits for a second task. A node has room for one, so that must be on the other."""
    (folder / name).touch()
    deadline = time.monotonic() + 120
    while len(list(folder.iterdir())) < 2 and time.monotonic() < deadline:
        time.sleep(0.05)
    return ray.get_runtime_context().get_node_id()


def test_both_nodes_work(cluster, tmp_path):
    assert len(set(cluster.map(partial(meet, tmp_path), "ab"))) == 2


def fail_or_go_on(number):
    while 1 / number:
        time.sleep(0.05)


def test_an_exception_frees_both_nodes_of_endless_work(cluster, tmp_path):
    with pytest.raises(ZeroDivisionError):
        list(cluster.map(fail_or_go_on, range(4)))
    assert len(set(cluster.map(partial(meet, tmp_path), "ab"))) == 2


def test_a_cluster_that_has_been_left_does_not_start_ray_again(cluster):
    ray.shutdown()
    with pytest.raises(RuntimeError, match="shut down"):
        list(cluster.map(abs, [0]))


def test_a_package_s_url_is_installed_for_the_workers(tmp_path):
    wheel = tmp_path / "starboard_studio-99-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("from_the_url.py", "ANSWER = 42")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: starboard-studio\nVersion: 99\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            archive.writestr(f"starboard_studio-99.dist-info/{name}", text)
    # Two nodes on one machine would install it into the same folder at once.
    with running(1) as node, Cluster(node.address, package=wheel.as_uri()):
        answer = ray.remote(lambda: __import__("from_the_url").ANSWER)
        assert ray.get(answer.remote(), timeout=300) == 42


def test_a_lost_node_s_work_goes_to_the_other(nodes, cluster):
    def positions():
        yield from POSITIONS[:400]
        nodes.remove_node(next(iter(nodes.worker_nodes)), allow_graceful=False)
        yield from POSITIONS[400:]

    assert solve_many(positions(), cluster=cluster) == solve_many(POSITIONS)
