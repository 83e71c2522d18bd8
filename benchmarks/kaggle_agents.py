"""Plays the same agents under kaggle-environments and under Starboard's referee.

Each agent logs what it is given. The exit status is 1 if the two hosts show it different things.
"""

import contextlib
import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import kaggle_environments

SPY = """
import json
calls = 0

def spy(obs, config):
    global calls
    calls += 1
    obs.note = "an agent may add a field"
    seen = {"calls": calls, "obs": dict(obs), "config": dict(config)}
    del seen["config"]["__raw_path__"]
    seen["obs"]["remainingOverageTime"] = round(obs.remainingOverageTime)
    with open(LOG, "a") as log:
        print(json.dumps(seen, sort_keys=True), file=log)
    return obs.board.index(0)
"""
AGENTS = {
    "two parameters": "def agent(obs, config): return spy(obs, config)",
    "a default": "def agent(obs, config=None): return spy(obs, config)",
    "the last callable": "def agent(): pass\nlast = lambda obs, config: spy(obs, config)",
    "an instance": "class A:\n    def __call__(self, obs, config): return spy(obs, config)\na = A()",
}
RIVAL = "def agent(obs, **unused): return 6 - obs.board[6::-1].index(0)"


def on_kaggle(agent: Path, rival: Path) -> None:
    for seats in (agent, rival), (rival, agent):
        with contextlib.redirect_stdout(io.StringIO()):
            kaggle_environments.make("connectx").run([str(path) for path in seats])


def on_starboard(agent: Path, rival: Path) -> None:
    command = ["target/release/starboard", "match", "connect4", "--opening-plies", "0"]
    command += [f"--engine=kaggle:{agent}", f"--engine=kaggle:{rival}"]
    subprocess.run(command, check=True, capture_output=True)


def main() -> int:
    is_same = True
    with tempfile.TemporaryDirectory() as name:
        agent, rival, log = (Path(name, file) for file in ("agent.py", "rival.py", "log"))
        rival.write_text(RIVAL)
        for title, source in AGENTS.items():
            agent.write_text(f"LOG = {str(log)!r}\n{SPY}\n{source}\n")
            seen: list[list[Any]] = []
            for host in on_kaggle, on_starboard:
                log.write_text("")
                host(agent, rival)
                seen.append([json.loads(line) for line in log.read_text().splitlines()])
            agrees = seen[0] == seen[1] and len(seen[0]) > 0
            print(f"{title}: {len(seen[0])} calls in two games, {'the same' if agrees else seen}")
            is_same &= agrees
    return 0 if is_same else 1


if __name__ == "__main__":
    sys.exit(main())
