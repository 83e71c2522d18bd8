"""Runs a Kaggle ConnectX agent under UGI, as kaggle-environments would run it.

It needs only the standard library. The referee runs it for `kaggle:FILE`, and the Python package
for `python -m starboard.bots FILE`.
"""

from __future__ import annotations

import inspect
import os
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any, TextIO

ACT_TIMEOUT = 2.0
AGENT_TIMEOUT = 60.0
# Past this, an agent is not taken through any more of its turns in an opening.
CATCH_UP_SECONDS = 3.0


class Struct(dict):  # type: ignore[type-arg]
    """An observation or a configuration, whose fields are keys and attributes alike."""

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = value


class Board:
    """The cells from the top row, as 0, 1 or 2, and whose turn it is."""

    def __init__(self, columns: int, rows: int, cells: list[int], mark: int) -> None:
        self.columns, self.rows, self.cells, self.mark = columns, rows, cells, mark

    @staticmethod
    def of_fen(fields: list[str]) -> Board:
        rows = fields[0].lower().split("/")
        cells: list[int] = []
        for letter in "".join(rows):
            cells += [0] * int(letter) if letter.isdigit() else [" ry".index(letter)]
        mark = 2 if fields[1:2] == ["y"] else 1
        return Board(len(cells) // len(rows), len(rows), cells, mark)

    def after(self, move: str) -> Board:
        column = int(move) - 1 if move.isdigit() else ord(move[0].lower()) - ord("a")
        if not 0 <= column < self.columns or self.cells[column]:
            raise ValueError(f"{move} is not an open column")
        cells = list(self.cells)
        landing = max(at for at in range(column, len(cells), self.columns) if not cells[at])
        cells[landing] = self.mark
        return Board(self.columns, self.rows, cells, 3 - self.mark)

    def result(self) -> str:
        """As UGI's `query result` gives it."""
        held = {divmod(at, self.columns): mark for at, mark in enumerate(self.cells) if mark}
        for (row, column), mark in held.items():
            for down, across in (0, 1), (1, 0), (1, 1), (1, -1):
                if all(held.get((row + n * down, column + n * across)) == mark for n in (1, 2, 3)):
                    return f"p{mark}win"
        return "draw" if all(self.cells) else "none"


def load(path: str) -> Callable[..., Any]:
    """Runs the file afresh, with the modules beside it. The agent is the last thing that can be called."""
    folder = os.path.dirname(os.path.abspath(path))
    for name, module in list(sys.modules.items()):
        top = os.path.join(folder, name.split(".")[0])
        file = getattr(module, "__file__", None) or ""
        if name != "__main__" and (file == top + ".py" or file.startswith(top + os.sep)):
            del sys.modules[name]
    if folder not in sys.path:
        sys.path.append(folder)
    names: dict[str, Any] = {"__file__": path}
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), names)  # noqa: S102
    functions: list[Callable[..., Any]] = [it for it in names.values() if callable(it)]
    if not functions:
        sys.exit(f"{path} defines no function")
    return functions[-1]


def act(
    agent: Callable[..., Any],
    board: Board,
    seconds: float = ACT_TIMEOUT,
    overage: float = AGENT_TIMEOUT,
    path: str = "",
) -> Any:  # noqa: ANN401
    """The agent's answer, where it has `seconds` for the move and `overage` in hand."""
    step = sum(cell != 0 for cell in board.cells)
    observation = Struct(
        remainingOverageTime=overage, step=step, board=list(board.cells), mark=board.mark
    )
    limit = int(seconds) if seconds == int(seconds) else seconds
    configuration = Struct(
        episodeSteps=1000,
        actTimeout=limit,
        runTimeout=1200,
        columns=board.columns,
        rows=board.rows,
        inarow=4,
        agentTimeout=int(AGENT_TIMEOUT),
        timeout=limit,
        __raw_path__=path,
    )
    # An agent gets as many of the two as it has positional parameters.
    code = getattr(agent, "__code__", None)
    count = code.co_argcount if code and not code.co_flags & inspect.CO_VARARGS else 2
    return agent(*[observation, configuration][:count])


def report(error: Exception) -> None:
    """Prints a traceback from the agent's first frame, since its author did not write the host's."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)


class Host:
    """One agent's side of UGI."""

    def __init__(self, make: Callable[[], Callable[..., Any]], name: str, path: str = "") -> None:
        self.make, self.name, self.path = make, name, path
        self.agent: Callable[..., Any] | None = None
        self.has_acted = False
        self.size = 7, 6
        self.overage = self.overage_left = 0.0
        self.seconds = ACT_TIMEOUT
        # The start, and the board after each move. It is empty until a position is given.
        self.boards: list[Board] = []

    def serve(self, output: TextIO) -> None:
        for line in sys.stdin:
            command, *words = line.split() or [""]
            if command == "quit":
                return
            for reply in self.answer(command, words):
                print(reply, file=output, flush=True)

    def answer(self, command: str, words: list[str]) -> list[str]:
        if command == "ugi":
            size = "option name Size type string default 7x6"
            overage = "option name Overage type spin default 0 min 0 max 3600000"
            return [f"id name {self.name}", size, overage, "ugiok"]
        if command == "isready":
            self.catch_up()
            return ["readyok"]
        if command == "go":
            limits = {words[at]: words[at + 1] for at in range(0, len(words) - 1, 2)}
            return [f"bestmove {self.go(limits)}"]
        try:
            return self.note(command, words)
        except (ValueError, LookupError) as error:
            return [f"info string error {error}"]

    def note(self, command: str, words: list[str]) -> list[str]:
        """Takes a command that runs none of the agent's code."""
        if command == "setoption" and words[1].lower() == "size":
            columns, rows = words[3].lower().split("x")
            self.size = int(columns), int(rows)
        elif command == "setoption" and words[1].lower() == "overage":
            self.overage = self.overage_left = int(words[3]) / 1000
        elif command == "uginewgame":
            if self.has_acted:
                self.agent = None
            self.has_acted, self.boards, self.overage_left = False, [], self.overage
        elif command == "position":
            is_start = "startpos" in words[:2]
            boards = [self.start() if is_start else Board.of_fen(words[1:])]
            for move in words[words.index("moves") + 1 :] if "moves" in words else []:
                boards.append(boards[-1].after(move))
            self.boards = boards
        elif command == "query":
            result = self.board().result()
            facts = {"p1turn": self.board().mark == 1, "gameover": result != "none"}
            return [f"response {result if words == ['result'] else str(facts[words[0]]).lower()}"]
        return []

    def start(self) -> Board:
        return Board(*self.size, [0] * (self.size[0] * self.size[1]), 1)

    def board(self) -> Board:
        return self.boards[-1] if self.boards else self.start()

    def loaded(self) -> Callable[..., Any]:
        if self.agent is None:
            self.agent = self.make()
        return self.agent

    def catch_up(self) -> None:
        """Shows a fresh agent the turns that it missed, since on Kaggle it would have had them all."""
        agent = self.loaded()
        if self.has_acted or not self.boards:
            return
        mark = self.board().mark
        missed = [board for board in self.boards[:-1] if board.mark == mark]
        # A game from a FEN has no first step of its own.
        first = self.start() if mark == 1 else self.start().after(str(self.size[0] // 2 + 1))
        if sum(map(bool, self.boards[0].cells)) > 1:
            missed.insert(0, first)
        began = time.monotonic()
        for board in missed:
            self.has_acted = True
            try:
                act(agent, board, min(self.seconds, ACT_TIMEOUT), 0, self.path)
            except Exception as error:  # noqa: BLE001 (a fault that matters comes on a real move too)
                report(error)
            if time.monotonic() - began > CATCH_UP_SECONDS:
                break

    def go(self, limits: dict[str, str]) -> object:
        board, began = self.board(), time.monotonic()
        overage = self.overage_left
        if "movetime" in limits:
            self.seconds = int(limits["movetime"]) / 1000
        elif f"p{board.mark}time" in limits:
            # A clock is shared among the moves that may be left, and the rest is overage.
            left = int(limits[f"p{board.mark}time"]) / 1000
            increment = int(limits.get(f"p{board.mark}inc", 0)) / 1000
            self.seconds = min(left / (board.cells.count(0) // 2 + 2) + increment, left / 2)
            overage = left - self.seconds
        self.catch_up()
        self.has_acted = True
        action = act(self.loaded(), board, self.seconds, overage, self.path)
        excess = max(time.monotonic() - began - self.seconds, 0)
        self.overage_left = max(self.overage_left - excess, 0)
        is_whole = hasattr(action, "__index__") or (isinstance(action, float) and action % 1 == 0)
        if is_whole and 0 <= action < board.columns:
            return int(action) + 1
        sys.exit(
            f"the agent returned {action!r}, which is not a column from 0 to {board.columns - 1}"
        )


def serve(host: Host) -> None:
    """Speaks UGI until the referee quits. Whatever the agent prints goes to standard error."""
    sys.stdout.flush()
    protocol = os.dup(1)
    os.dup2(2, 1)
    try:
        with open(protocol, "w", encoding="utf-8", closefd=False) as output:
            host.serve(output)
    finally:
        sys.stdout.flush()
        os.dup2(protocol, 1)
        os.close(protocol)


def serve_file(path: str) -> None:
    try:
        serve(Host(lambda: load(path), os.path.splitext(os.path.basename(path))[0], path))
    except Exception as error:  # noqa: BLE001 (it is reported, and ends the bot)
        report(error)
        sys.exit(1)


if __name__ == "__main__":
    serve_file(sys.argv[1])
