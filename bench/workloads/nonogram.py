"""Nonograms.

To check, a peer is given one `.nin` file at a time and ends its output with the verdict. To solve,
it is given a tournament file and writes a tournament answer.
"""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import BenchError, JsonObject
from workload import Workload, corpus, last_words, table, write_lines

Clues = list[list[int]]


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
    return write_lines(path, lines)


def tournament(step: int) -> Callable[[Path], Workload]:
    def make(folder: Path) -> Workload:
        published, generator = corpus("nonogram/tournament/icga2016.txt"), random.Random(1)
        if published:
            clues = [[counts(line) for line in lines] for lines in records(published.read_text())]
            puzzles = [Puzzle(each[25:50], each[:25]) for each in clues][::step]
        else:
            puzzles = [
                random_puzzle(25, 0.5 - 0.00015 * n, generator) for n in range(0, 1000, step)
            ]
        path = write_tournament(folder / "puzzles.txt", puzzles)

        def answer(index: int, solution: JsonObject) -> str:
            puzzles[index].check(solution["grid"])
            return "solved"

        def read_peer(output: str) -> list[str]:
            grids = [
                ["".join(row.split()) for row in rows if row.strip()] for rows in records(output)
            ]
            return [
                answer(index, {"grid": grid}) for index, grid in enumerate(grids[: len(puzzles)])
            ]

        arguments: list[str | Path] = ["nonogram", "solve", path]
        return Workload(
            "nonogram-solve", len(puzzles), arguments, [path], answer, read_peer=read_peer
        )

    make.__doc__ = f"a solution to {1000 // step:,} puzzles spread evenly over ICGA 2016"
    return make


def verdicts(is_wanted: Callable[[list[str]], bool], about: str) -> Callable[[Path], Workload]:
    def make(folder: Path) -> Workload:
        listing, generator = corpus("nonogram/expected.tsv"), random.Random(about)
        rows = [row for row in table(listing)[1:] if is_wanted(row)] if listing else []
        puzzles = [read_non(listing.parent / row[0]) for row in rows] if listing else []
        puzzles = puzzles or [random_puzzle(25, 0.5, generator) for _ in range(50)]
        ours, theirs = [], []
        for number, puzzle in enumerate(puzzles):
            width, height = len(puzzle.columns), len(puzzle.rows)
            non = [f"width {width}", f"height {height}", "rows", *spelled(puzzle.rows, ",", "0")]
            non += ["columns", *spelled(puzzle.columns, ",", "0")]
            nin = [f"{width} {height}", *spelled(puzzle.rows + puzzle.columns, " ", "0")]
            ours.append(write_lines(folder / f"{number}.non", non))
            theirs.append(write_lines(folder / f"{number}.nin", nin))

        def answer(index: int, check: JsonObject) -> str:
            grids = {tuple(check[key]) for key in ("grid", "second_grid") if key in check}
            for grid in grids:
                puzzles[index].check(grid)
            if rows and check["line_solvable"] != (rows[index][5] == "yes"):
                raise BenchError(f"line_solvable is wrong for {rows[index][0]}")
            if check["verdict"] != ("none", "unique", "multiple")[len(grids)]:
                raise BenchError(f"{len(grids)} grids do not show {check['verdict']}")
            return str(check["verdict"])

        return Workload(
            "nonogram-check",
            len(puzzles),
            ["nonogram", "check", *ours],
            theirs,
            answer,
            [row[4] for row in rows] or None,
            read_peer=lambda output: last_words(output)[-1:],
        )

    make.__doc__ = about
    return make


WORKLOADS = {
    "nonogram-library": verdicts(
        lambda row: row[0].startswith(("library/", "survey/")) and row[4] != "unknown",
        "verdicts for published puzzles: the library, and the survey without Knotty and Faase",
    ),
    "nonogram-sketches": verdicts(
        lambda row: "sketch" in row[0] and not row[6].startswith(">"),
        "verdicts for the 33 line drawings that nonogrid finishes in 8 s",
    ),
    "nonogram-tenth": tournament(10),
    "nonogram-tournament": tournament(1),
}
