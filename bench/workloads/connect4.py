"""Connect-4. A peer reads the columns played on each line, and ends a line with the score."""

import random
from collections.abc import Callable
from pathlib import Path

from workload import Workload, corpus, write_lines

COLUMNS, ROWS = 7, 6
# Pons's sets: the ending, the middle and the opening, by how many stones have been played.
STONES = {"L3": (29, 36), "L2": (15, 28), "L1": (8, 14)}


def has_four(stones: int) -> bool:
    """Whether a bitboard with a byte for each column holds four in a row."""
    return any(
        stones & stones >> step & stones >> 2 * step & stones >> 3 * step for step in (1, 7, 8, 9)
    )


def random_position(stones: int, generator: random.Random) -> str:
    """An unfinished game in which the side to move cannot win at once."""
    while True:
        sides, heights, moves = [0, 0], [0] * COLUMNS, ""
        for ply in range(stones + 1):
            cells = {c: 1 << 8 * c + height for c, height in enumerate(heights) if height < ROWS}
            quiet = [c for c, cell in cells.items() if not has_four(sides[ply % 2] | cell)]
            if ply == stones and len(quiet) == len(cells):
                return moves
            if not quiet:
                break
            column = generator.choice(quiet)
            sides[ply % 2] |= cells[column]
            heights[column] += 1
            moves += str(column + 1)


def scores(folder: Path, games: list[str], expected: list[str] | None) -> Workload:
    ours = write_lines(folder / "ours.txt", [game or "start" for game in games])
    return Workload(
        "connect4",
        len(games),
        ["connect4", "solve", ours, "--no-book"],
        [write_lines(folder / "theirs.txt", games)],
        lambda _, answer: str(answer["score"]),
        expected,
        is_replayed=False,
    )


def test_set(name: str, count: int) -> Callable[[Path], Workload]:
    def make(folder: Path) -> Workload:
        published = corpus(f"connect4/Test_{name}")
        if not published:
            generator = random.Random(name)
            lengths = [generator.randint(*STONES[name[:2]]) for _ in range(count)]
            return scores(folder, [random_position(n, generator) for n in lengths], None)
        rows = [line.split() for line in published.read_text().splitlines()[:count]]
        return scores(folder, [row[0] for row in rows], [row[1] for row in rows])

    make.__doc__ = f"exact scores of the first {count:,} of Pons's Test_{name}, with no book"
    return make


def empty_board(folder: Path) -> Workload:
    """the exact score of the empty board, with no book"""
    return scores(folder, [""], ["1"])


WORKLOADS = {
    **{
        f"connect4-{name.lower().replace('_', '')}": test_set(name, 1000)
        for name in ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3")
    },
    "connect4-l1r2-100": test_set("L1_R2", 100),
    "connect4-l1r3-20": test_set("L1_R3", 20),
    "connect4-empty": empty_board,
}
