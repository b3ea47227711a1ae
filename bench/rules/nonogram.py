"""Nonograms in black and white, and the files that hold them."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness.process import BenchError

Clues = list[list[int]]
OPEN, EMPTY, FILLED = "?", ".", "#"


@dataclass(frozen=True)
class Puzzle:
    rows: Clues
    columns: Clues

    @staticmethod
    def of(grid: Sequence[str]) -> "Puzzle":
        """The clues of a picture whose filled cells are `#` or `1`."""

        def clues(lines: Sequence[str]) -> Clues:
            return [[len(run) for run in re.findall("[#1]+", line)] for line in lines]

        return Puzzle(clues(grid), clues(["".join(column) for column in zip(*grid, strict=True)]))

    def check(self, grid: Sequence[str]) -> None:
        if Puzzle.of(grid) != self:
            raise BenchError("this grid does not fit its clues:\n" + "\n".join(grid))


def counts(line: str) -> list[int]:
    return [int(word) for word in re.findall(r"\d+", line) if int(word)]


def spelled(clues: Clues, separator: str, empty: str) -> list[str]:
    return [separator.join(map(str, clue)) or empty for clue in clues]


def read_non(path: Path) -> Puzzle:
    lines = [line.strip() for line in path.read_text().splitlines()]

    def section(keyword: str, size: str) -> Clues:
        length = next(counts(line)[0] for line in lines if line.startswith(size))
        return [counts(line) for line in lines[lines.index(keyword) + 1 :][:length]]

    return Puzzle(section("rows", "height"), section("columns", "width"))


def records(text: str) -> list[list[str]]:
    """The lines under each `$n` of a tournament file or answer."""
    return [record.splitlines()[1:] for record in text.split("$")[1:]]


def random_puzzle(side: int, density: float, generator: random.Random) -> Puzzle:
    weights = [density, 1 - density]
    return Puzzle.of(["".join(generator.choices("#.", weights, k=side)) for _ in range(side)])


def dominoes(count: int) -> Puzzle:
    """Wolter's domino logic. Its one solution comes soon, and the proof is work for SAT."""
    stairs = [[3], [1], *[[3, 1], [1]] * (count - 1), [1]]
    return Puzzle(stairs, [clue[::-1] for clue in reversed(stairs)])


def write_tournament(path: Path, puzzles: list[Puzzle]) -> Path:
    lines = []
    for number, puzzle in enumerate(puzzles, 1):
        lines += [f"${number}", *spelled(puzzle.columns + puzzle.rows, "\t", "")]
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def narrowed(clue: list[int], cells: str) -> str:
    """A line with the cells on which all placings of its clue agree."""

    def moves(run: int, start: int) -> list[tuple[str, int]]:
        """What may be laid from `start` on, and the run that comes after it."""
        pieces = [(EMPTY, run)] + [(FILLED * n + EMPTY, run + 1) for n in clue[run : run + 1]]
        return [
            (piece, after)
            for piece, after in pieces
            if start + len(piece) <= len(padded)
            and all(cell in (OPEN, laid) for cell, laid in zip(padded[start:], piece, strict=False))
            and ends(after, start + len(piece))
        ]

    @cache
    def ends(run: int, start: int) -> bool:
        return run == len(clue) if start == len(padded) else bool(moves(run, start))

    padded = cells + EMPTY
    seen: list[set[str]] = [set() for _ in padded]
    reached: list[set[int]] = [{0}] + [set() for _ in padded]
    for start in range(len(padded)):
        for piece, after in (move for run in reached[start] for move in moves(run, start)):
            reached[start + len(piece)].add(after)
            for offset, cell in enumerate(piece):
                seen[start + offset].add(cell)
    return "".join(each.pop() if len(each) == 1 else OPEN for each in seen[:-1])


def is_line_solvable(grid: list[str]) -> bool:
    puzzle, known = Puzzle.of(grid), [OPEN * len(grid[0])] * len(grid)
    before: list[str] = []
    while known != before:
        before = known
        for clues in (puzzle.rows, puzzle.columns):
            pairs = zip(clues, known, strict=True)
            lines = [narrowed(clue, line) if OPEN in line else line for clue, line in pairs]
            known = ["".join(cells) for cells in zip(*lines, strict=True)]
    return known == grid
