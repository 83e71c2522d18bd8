"""Times Starboard's Connect Four solver beside its peers, on Pascal Pons's test sets.

All run with no book, and none is charged for clearing its table. Every score is checked.
The exit status is 1 if a score is wrong or a target is missed.
"""

import argparse
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt
from connect4_solvers import run_bitbully, run_peer, run_starboard

BITBULLY_TARGET = 5.0
EMPTY_BOARD_TARGET = 2.0
TWO_THREADS_TARGET = 1.5
OURS = "Starboard"


@dataclass(frozen=True)
class Workload:
    """The first `count` lines of a set. A fresh workload clears the table before each."""

    name: str
    count: int
    fresh: bool

    def __str__(self) -> str:
        return f"{self.name} ×{self.count}"

    def lines(self, folder: Path) -> list[str]:
        return (folder / f"Test_{self.name}").read_text().splitlines()[: self.count]


WORKLOADS = [
    Workload("L2_R2", 1000, fresh=False),
    Workload("L1_R1", 1000, fresh=False),
    Workload("L1_R2", 100, fresh=True),
    Workload("L1_R3", 10, fresh=True),
]


def measure(starboard: Path, sets: Path, peers: dict[str, str]) -> dict[str, list[float]]:
    """Each solver's CPU seconds, by workload."""
    times: dict[str, list[float]] = {name: [] for name in [OURS, "BitBully", *peers]}
    for workload in WORKLOADS:
        lines, fresh = workload.lines(sets), workload.fresh
        ours = run_starboard(starboard, lines, "--no-book", *(["--fresh"] if fresh else []))
        print(f"{workload}: {ours.nodes / 1e6:.1f} M nodes", flush=True)
        times[OURS].append(ours.cpu_seconds)
        drivers = ("mtdf", "null_window")
        times["BitBully"].append(min(run_bitbully(lines, it, fresh=fresh) for it in drivers))
        for name, command in peers.items():
            times[name].append(run_peer(command, lines, fresh=fresh))
    return times


def slowdown(times: dict[str, list[float]], name: str) -> float:
    return statistics.geometric_mean(times[name]) / statistics.geometric_mean(times[OURS])


def draw(times: dict[str, list[float]], path: Path) -> None:
    names = sorted(times, key=lambda name: slowdown(times, name))
    colours = ["#d9480f" if name == OURS else "#8d99a6" for name in names]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": OURS, "font.size": 9})
    figure, panels = plt.subplots(
        1, len(WORKLOADS), sharey=True, figsize=(9, 0.9 + 0.3 * len(names)), layout="constrained"
    )
    figure.suptitle("CPU seconds with no book, on one thread. Shorter is better.")
    for index, (panel, workload) in enumerate(zip(panels, WORKLOADS, strict=True)):
        bars = panel.barh(names, [times[name][index] for name in names], color=colours)
        panel.bar_label(bars, fmt="%.2f", padding=3)
        panel.set_title(str(workload), loc="left", fontsize=9, fontweight="bold")
        panel.margins(x=0.3)
        panel.set_xticks([])
        panel.tick_params(left=False)
        panel.spines[["top", "right", "bottom"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.savefig(path, metadata={"Date": None})


def two_threads(starboard: Path, lines: list[str]) -> float:
    """How many times as fast they are as one, by the medians of five wall times."""
    rounds = [
        [run_starboard(starboard, lines, "--no-book", "--fresh", threads=n).seconds for n in (1, 2)]
        for _ in range(5)
    ]
    one, two = (statistics.median(times) for times in zip(*rounds, strict=True))
    return float(one / two)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=run_peer.__doc__, fromfile_prefix_chars="@"
    )
    parser.add_argument("sets", type=Path, help="the folder that holds Test_L1_R1 and the others")
    parser.add_argument("--starboard", type=Path, default=Path("target/release/starboard"))
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--empty-board", metavar="NAME", help="the peer to race on the empty board")
    parser.add_argument("--chart", type=Path, help="an SVG or PNG file to draw")
    arguments = parser.parse_args()
    peers = dict(peer.split("=", 1) for peer in arguments.peer)

    times = measure(arguments.starboard, arguments.sets, peers)
    print("\n| solver |", *(f"{workload} |" for workload in WORKLOADS), "geometric mean |")
    print("|---|" + "--:|" * (len(WORKLOADS) + 1))
    for name, seconds in times.items():
        print(f"| {name} |", *(f"{it:.2f} |" for it in seconds), f"{slowdown(times, name):.1f}× |")
    if arguments.chart:
        draw(times, arguments.chart)
    met = slowdown(times, "BitBully") >= BITBULLY_TARGET
    met &= times[OURS] == [min(column) for column in zip(*times.values(), strict=True)]

    gain = two_threads(arguments.starboard, WORKLOADS[-1].lines(arguments.sets))
    print(f"\nTwo threads on {WORKLOADS[-1]}: {gain:.2f}× (target {TWO_THREADS_TARGET}×)")
    met &= gain >= TWO_THREADS_TARGET
    if name := arguments.empty_board:
        ours = run_starboard(arguments.starboard, ["- 1"], "--no-book")
        theirs = run_peer(peers[name], ["- 1"], fresh=True)
        print(
            f"The empty board: {ours.cpu_seconds:.1f} s and {ours.nodes / 1e6:.0f} M nodes, "
            f"{theirs / ours.cpu_seconds:.1f}× as fast as {name} (target {EMPTY_BOARD_TARGET}×)"
        )
        met &= theirs / ours.cpu_seconds >= EMPTY_BOARD_TARGET
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
