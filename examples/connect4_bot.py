"""A Connect Four bot that speaks UGI. It wins if it can, blocks if it must, and likes the middle.

starboard check-engine connect4 'ugi:python3 connect4_bot.py'
"""

import sys

WIDTH, HEIGHT = 7, 6
# The discs in each column from the bottom, as "r" or "y".
Board = list[list[str]]


def other(side: str) -> str:
    return "y" if side == "r" else "r"


def read_position(words: list[str]) -> tuple[Board, str]:
    """The board and the side to move after `position startpos|fen FEN [moves ...]`."""
    board: Board = [[] for _ in range(WIDTH)]
    side = "r"
    if words[1] == "fen":
        side = words[3]
        for row in reversed(words[2].split("/")):
            cells = "".join("." * int(mark) if mark.isdigit() else mark for mark in row)
            for column, cell in zip(board, cells, strict=True):
                column.extend(cell.strip("."))
    for move in words[words.index("moves") + 1 :] if "moves" in words else []:
        board[int(move) - 1].append(side)
        side = other(side)
    return board, side


def makes_four(board: Board, column: int, side: str) -> bool:
    def run(across: int, up: int) -> int:
        x, y, length = column + across, len(board[column]) + up, 0
        while 0 <= x < WIDTH and 0 <= y < len(board[x]) and board[x][y] == side:
            x, y, length = x + across, y + up, length + 1
        return length

    return any(run(x, y) + run(-x, -y) >= 3 for x, y in [(1, 0), (0, 1), (1, 1), (1, -1)])


def choose(board: Board, side: str) -> int:
    def worth(column: int) -> tuple[bool, bool, int]:
        wins, blocks = (makes_four(board, column, who) for who in (side, other(side)))
        return wins, blocks, -abs(column - WIDTH // 2)

    return max((x for x in range(WIDTH) if len(board[x]) < HEIGHT), key=worth)


def main() -> None:
    board, side = read_position(["position", "startpos"])
    for line in sys.stdin:
        match words := line.split():
            case ["ugi"]:
                print("id name Example\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", *_]:
                board, side = read_position(words)
            case ["go", *_]:
                print(f"bestmove {choose(board, side) + 1}", flush=True)
            case ["quit"]:
                break


if __name__ == "__main__":
    main()
