import shlex
import subprocess
import sys

from starboard import match

PYTHON = shlex.quote(sys.executable)

KAGGLE_AGENT = """
print("loading")

def helper(cells):
    return [column for column, cell in enumerate(cells) if cell == 0]

def agent(observation, configuration):
    print("thinking")
    assert len(observation["board"]) == configuration.rows * configuration["columns"]
    assert observation.mark == 1 + observation.step % 2 and configuration.inarow == 4
    return helper(observation.board[: configuration.columns])[-1]
"""

RUNNER = """
from starboard.bots import serve

def runner(position):
    def distance(move):
        seat, after = position.to_move, position.copy()
        after.play(move)
        return after.distance(seat)
    return min(position.legal_moves(), key=distance)

serve(runner, "quoridor")
"""


def test_a_kaggle_agent_enters_a_match_unchanged(tmp_path):
    (tmp_path / "agent.py").write_text(KAGGLE_AGENT)
    spec = f"ugi:{PYTHON} -m starboard.bots {tmp_path}/agent.py"
    played = match("connect4", [spec, "level:4"], size="8x7", movetime=20_000)
    assert [(it.name, it.won, it.forfeits) for it in played.standings] == [
        ("Level 4", 2, {}),
        ("agent", 0, {}),
    ]


def test_a_function_plays_under_the_rules_of_the_match(tmp_path):
    (tmp_path / "runner.py").write_text(RUNNER)
    spec = f"ugi:{PYTHON} {tmp_path}/runner.py"
    played = match("quoridor", [spec, "level:1"], size=5, games=4, movetime=20_000)
    assert [it.forfeits for it in played.standings] == [{}, {}]
    assert all('[Size "5x5"]' in game for game in played.pgn)


def test_a_function_that_fails_ends_the_bot_with_its_reason():
    for body, reason in [("1 / 0", "ZeroDivisionError"), ("'9'", "ValueError")]:
        script = f"from starboard.bots import serve; serve(lambda position: {body})"
        lines = "ugi\nposition startpos\ngo movetime 100\n"
        done = subprocess.run(
            [sys.executable, "-c", script], input=lines, text=True, capture_output=True, check=False
        )
        assert done.returncode == 1 and reason in done.stderr
        assert "ugiok" in done.stdout and "bestmove" not in done.stdout


def test_a_match_takes_a_clock_and_the_draw_rules():
    played = match("quoridor", ["level:1", "level:2"], tc="30+0.5", depth=1, repetition=False)
    assert all('[TimeControl "30+0.5"]' in it and '[Repetition "off"]' in it for it in played.pgn)
    assert played.games == len(played.pgn) == 2
