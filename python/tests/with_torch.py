"""The clients that need PyTorch. `.ci/long python_clients` names this file, and nothing else runs it."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

from starboard import match
from starboard.gymnasium import OpponentEnv

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/alphazero.py"


@pytest.mark.filterwarnings(
    "ignore:It seems that your observation", "ignore:The minimal resolution"
)
def test_stable_baselines_accepts_the_environment():
    check_env(OpponentEnv("connect4", level=1, render_mode="rgb_array"), skip_render_check=False)


@pytest.mark.parametrize(("name", "kind"), [("Connect4", None), ("Quoridor", SubprocVecEnv)])
def test_maskable_ppo_trains_with_no_illegal_action(name, kind):
    envs = make_vec_env(
        f"starboard.gymnasium:starboard/{name}-v1", 2, env_kwargs={"level": 1}, vec_env_cls=kind
    )
    were_illegal = []

    def watch(variables, _):
        were_illegal.extend(info["illegal"] for info in variables["infos"])
        return True

    MaskablePPO("MlpPolicy", envs, n_steps=64, n_epochs=1, seed=0).learn(128, callback=watch)
    assert were_illegal == [False] * 128
    assert envs.render().shape[2] == 3
    envs.close()


def test_the_manual_s_programs_that_need_torch_run():
    """Their fences say `py`, since `test_manual.py` runs those that say `python`."""
    programs = re.findall(r"(?ms)^```py\n(.*?)^```", (ROOT / "docs/python-rl.md").read_text())
    assert programs
    for program in programs:
        exec(program, {})  # noqa: S102


def test_the_example_ends_with_a_bot(tmp_path):
    command = [sys.executable, str(EXAMPLE), "--folder", str(tmp_path)]
    brief = ["--minutes", "0.01", "--positions", "20", "--games", "2", "--threads", "1"]
    subprocess.run(command + brief, check=True)
    assert (tmp_path / "progress.png").exists()
    bot = "agent=ugi:" + shlex.join([*command, "--play"])
    played = match("connect4", [bot, "level:1"], movetime=20_000)
    assert (played.standings[0].name, played.standings[0].won) == ("agent", 2)
