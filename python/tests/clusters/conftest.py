"""These modules are run by `test_cluster.py`, and refuse to run where there is a network."""

import socket

import pytest

pytest.register_assert_rewrite("any_cluster")


@pytest.fixture(scope="session", autouse=True)
def only_loopback():
    with open("/proc/self/net/route") as table:
        assert len(table.readlines()) <= 1, "there is a route out of this network namespace"
    assert "lo" in dict(map(reversed, socket.if_nameindex()))
