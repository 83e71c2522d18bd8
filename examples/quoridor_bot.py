"""A Quoridor bot that is run once for each move, and is told the legal ones.

It races for its goal, and places a wall when that costs its rival two steps more than itself.

starboard check-engine quoridor 'once:python3 quoridor_bot.py'
"""

import json
import sys

Square = tuple[int, int]


def square(name: str) -> Square:
    return ord(name[0]) - ord("a"), int(name[1]) - 1


def distance(start: Square, goal_rank: int, walls: set[str], size: int) -> int:
    blocked = set()
    for wall in walls:
        x, y = square(wall)
        if wall[2] == "h":
            blocked |= {((x, y), (x, y + 1)), ((x + 1, y), (x + 1, y + 1))}
        else:
            blocked |= {((x, y), (x + 1, y)), ((x, y + 1), (x + 1, y + 1))}
    steps, queue = {start: 0}, [start]
    for here in queue:
        x, y = here
        if y == goal_rank:
            return steps[here]
        for there in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            is_open = (min(here, there), max(here, there)) not in blocked
            if is_open and there not in steps and min(there) >= 0 and max(there) < size:
                steps[there] = steps[here] + 1
                queue.append(there)
    return size * size


def choose(fen: str, seat: int, legal: list[str]) -> str:
    level, upright, pawns, _, _, *rest = (field.strip(" -") for field in fen.split("/"))
    if len(pawns.split()) > 2 or legal == ["pass"]:
        return legal[0]
    size = int(rest[0]) if rest else 9
    lists = [(level, "h"), (upright, "v")]
    walls = {names[at : at + 2] + way for names, way in lists for at in range(0, len(names), 2)}
    racers = list(zip(map(square, pawns.split()), [size - 1, 0], strict=True))
    (own, own_goal), (rival, rival_goal) = racers if seat == 1 else reversed(racers)

    def lead(move: str) -> tuple[int, bool]:
        is_step = len(move) == 2
        after = walls if is_step else walls | {move}
        ours = distance(square(move) if is_step else own, own_goal, after, size)
        return distance(rival, rival_goal, after, size) - ours, is_step

    return max(legal, key=lead)


if __name__ == "__main__":
    question = json.load(sys.stdin)
    print(choose(question["fen"], question["to_move"], question["legal"]))
