"""Python functions as bots for `starboard match`.

`python -m starboard.bots agent.py` runs a Kaggle ConnectX submission as it is.
"""

import argparse
import contextlib
import inspect
import json
import runpy
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, SupportsIndex

from starboard import _starboard
from starboard._starboard import Position

__all__ = ["kaggle", "serve"]


def serve(
    choose: Callable[[Any], str | SupportsIndex], game: str = "connect4", *, name: str | None = None
) -> None:
    """Speaks UGI on standard input and output until the referee quits.

    `choose` is given a copy of the game, and returns a move. What it prints goes to standard error.
    If it raises, or its move is illegal, the program ends with the traceback.
    """
    with contextlib.ExitStack() as restoring:
        restoring.enter_context(contextlib.redirect_stdout(sys.stderr))
        if threading.current_thread() is threading.main_thread():
            # Python's own handler could not run while the next line is awaited.
            handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
            restoring.callback(signal.signal, signal.SIGINT, handler)
        _starboard.serve(game, name or str(getattr(choose, "__name__", "bot")), choose)


class _Struct(dict[str, Any]):
    """Kaggle's agents read their arguments by key or by attribute."""

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def kaggle(agent: Callable[..., SupportsIndex]) -> Callable[[Position], str]:
    """A ConnectX `agent(observation, configuration)`, as a function for `serve`."""
    parameters = inspect.signature(agent).parameters.values()
    takes_both = len(parameters) > 1 or any(it.kind is it.VAR_POSITIONAL for it in parameters)

    def choose(position: Position) -> str:
        seen = json.loads(position.convert("kaggle"))
        rows, columns, _ = position.observation().shape
        step = sum(cell != 0 for cell in seen["board"])
        observation = _Struct(
            board=seen["board"], mark=seen["mark"], step=step, remainingOverageTime=60
        )
        configuration = _Struct(
            rows=rows, columns=columns, inarow=4, episodeSteps=1000, actTimeout=2, timeout=2
        )
        column = agent(observation, configuration) if takes_both else agent(observation)
        return position.move_of(column)

    return choose


def _main() -> None:
    parser = argparse.ArgumentParser(
        "python -m starboard.bots", description="Run a Kaggle agent under UGI"
    )
    parser.add_argument("file", type=Path, help="a ConnectX submission")
    file = parser.parse_args().file
    if not file.is_file():
        parser.error(f"there is no file {file}")
    sys.path.insert(0, str(file.parent))
    with contextlib.redirect_stdout(sys.stderr):
        names = runpy.run_path(str(file))
    # As on Kaggle, the agent is the last thing in the file that can be called.
    functions = [value for value in names.values() if callable(value)]
    if not functions:
        parser.error(f"{file} defines no function")
    serve(kaggle(functions[-1]), name=file.stem)


if __name__ == "__main__":
    _main()
