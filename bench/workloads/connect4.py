"""Connect-4. A peer reads the columns played on each line, and ends a line with the score."""

import random
from collections.abc import Callable
from pathlib import Path

from workload import Workload, corpus, write_lines

Size = tuple[int, int]
STANDARD = (7, 6)
# Pons's sets: the ending, the middle and the opening, by how many stones have been played.
STONES = {"L3": (29, 36), "L2": (15, 28), "L1": (8, 14)}


def has_four(stones: int, rows: int) -> bool:
    """Whether a bitboard with `rows + 1` bits for each column holds four in a row."""
    steps = (1, rows, rows + 1, rows + 2)
    return any(stones & stones >> it & stones >> 2 * it & stones >> 3 * it for it in steps)


def random_position(stones: int, generator: random.Random, size: Size = STANDARD) -> str:
    """A game that blocks each threat and makes no four, in which the mover cannot win at once."""
    columns, rows = size
    while True:
        sides, heights, moves = [0, 0], [0] * columns, ""
        for ply in range(stones + 1):
            cells = {c: 1 << (rows + 1) * c + it for c, it in enumerate(heights) if it < rows}
            wins, blocks = (
                [c for c, cell in cells.items() if has_four(sides[side % 2] | cell, rows)]
                for side in (ply, ply + 1)
            )
            if wins or len(blocks) > 1:
                break
            if ply == stones:
                return moves
            column = generator.choice(blocks or list(cells))
            sides[ply % 2] |= cells[column]
            heights[column] += 1
            moves += str(column + 1)


def size_options(size: Size) -> list[str]:
    return ["--columns", str(size[0]), "--rows", str(size[1])]


def scores(
    folder: Path, games: list[str], expected: list[str] | None, size: Size = STANDARD
) -> Workload:
    ours = write_lines(folder / "ours.txt", [game or "start" for game in games])
    return Workload(
        "connect4",
        len(games),
        ["connect4", "solve", ours, "--no-book", *size_options(size), "--table-size", "256M"],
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


def empty_board(size: Size, score: int) -> Callable[[Path], Workload]:
    def make(folder: Path) -> Workload:
        return scores(folder, [""], [str(score)], size)

    make.__doc__ = f"the exact score of the empty {size[0]}x{size[1]}, with no book"
    return make


def random_set(size: Size, stones: int) -> Callable[[Path], Workload]:
    def make(folder: Path) -> Workload:
        generator = random.Random(str(size))
        games = [random_position(stones, generator, size) for _ in range(30)]
        return scores(folder, games, None, size)

    make.__doc__ = f"exact scores of 30 seeded positions of {stones} stones on {size[0]}x{size[1]}"
    return make


# The scores follow from the last moves in Christophe Steininger's table.
EMPTY_SCORES = {(7, 7): 0, (8, 5): 1, (9, 4): -1, (9, 5): 3, (10, 4): -1}
RANDOM_STONES = {(9, 4): 6, (9, 5): 12, (9, 6): 20, (9, 7): 28}

WORKLOADS = {
    **{
        f"connect4-{name.lower().replace('_', '')}": test_set(name, 1000)
        for name in ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3")
    },
    "connect4-l1r2-100": test_set("L1_R2", 100),
    "connect4-l1r3-20": test_set("L1_R3", 20),
    "connect4-empty": empty_board(STANDARD, 1),
    **{f"connect4-empty-{c}x{r}": empty_board((c, r), it) for (c, r), it in EMPTY_SCORES.items()},
    **{f"connect4-{c}x{r}": random_set((c, r), it) for (c, r), it in RANDOM_STONES.items()},
}
