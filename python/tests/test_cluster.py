"""Runs the modules of `clusters/` in a network namespace that has only loopback, and checks from
their system calls that nothing else was attempted."""

import ipaddress
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "clusters"
ADDRESS = re.compile(r'inet_addr\("([^"]+)"\)|inet_pton\(AF_INET6, "([^"]+)"')

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs namespaces and strace")


def addressed_calls(tmp_path, *arguments):
    """Runs Python, and gives each system call that names an IP address, with that address."""
    trace = tmp_path / "trace"
    isolate = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    loopback = ["sh", "-c", 'PATH="$PATH:/usr/sbin" ip link set lo up && exec "$@"', "sh"]
    calls = "--trace=bind,connect,sendto,sendmsg,sendmmsg"
    strace = ["strace", "--follow-forks", "--seccomp-bpf", "--signal=none", calls, "-o", trace]
    variables = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
    command = [*isolate, *loopback, *strace, sys.executable, *arguments]
    subprocess.run(command, env=variables | {"PYTHONPATH": str(CASES)}, check=True, timeout=900)
    return [
        (line, ipaddress.ip_address(four or six.removeprefix("::ffff:")))
        for line in trace.read_text().splitlines()
        for four, six in ADDRESS.findall(line)
    ]


def beyond_loopback(calls):
    return [line for line, address in calls if not address.is_loopback]


def test_the_trace_shows_a_socket_that_is_not_on_loopback(tmp_path):
    program = "import socket; socket.socket().bind(('0.0.0.0', 0))"
    assert len(beyond_loopback(addressed_calls(tmp_path, "-c", program))) == 1


def test_a_cluster_with_no_address_connects_to_nothing(tmp_path):
    calls = addressed_calls(tmp_path, "-m", "pytest", "--quiet", CASES / "one_machine.py")
    assert beyond_loopback(calls) == []
    assert [line for line, _ in calls if " bind(" not in line] == []


def test_a_ray_cluster_stays_on_loopback(tmp_path):
    calls = addressed_calls(tmp_path, "-m", "pytest", "--quiet", CASES / "ray_nodes.py")
    assert any(" connect(" in line for line, _ in calls)
    assert beyond_loopback(calls) == []
