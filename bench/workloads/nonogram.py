"""Nonograms.

To check, a peer is given one `.nin` file at a time and ends its output with the verdict. To solve,
it is given a tournament file and writes a tournament answer.
"""

import json
import random
import statistics
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from harness.contest import Contest, contest, last_words
from harness.process import BenchError
from harness.workload import Bench, Figure, JsonObject, corpus, cost, published, table, workload
from rules.nonogram import (
    Puzzle,
    counts,
    dominoes,
    is_line_solvable,
    random_puzzle,
    read_non,
    records,
    spelled,
    write_tournament,
)

SLIPS = 20
# A book has 50 puzzles of each of these sides, grades and numbers of colours.
KINDS = ["10 easy 1", "15 medium 1", "20 easy 3", "20 expert 1", "25 hard 1", "30 hard 1"]


def tournament(step: int, bench: Bench) -> Contest:
    if source := corpus("nonogram/tournament/icga2016.txt"):
        clues = [[counts(line) for line in lines] for lines in records(source.read_text())]
        puzzles = [Puzzle(each[25:50], each[:25]) for each in clues][::step]
    else:
        generator = random.Random(1)
        puzzles = [random_puzzle(25, 0.5 - 0.00015 * n, generator) for n in range(0, 1000, step)]
    path = write_tournament(bench.folder / "puzzles.txt", puzzles)

    def answer(index: int, solution: JsonObject) -> str:
        puzzles[index].check(solution["grid"])
        return "solved"

    def read_peer(output: str) -> list[str]:
        grids = [["".join(row.split()) for row in rows if row.strip()] for rows in records(output)]
        return [answer(index, {"grid": grid}) for index, grid in enumerate(grids[: len(puzzles)])]

    return Contest(["nonogram", "solve", path], [path], answer, [None] * len(puzzles), read_peer)


def is_published(row: list[str]) -> bool:
    """Whether a row of `expected.tsv` is of the library, or of the survey but Knotty and Faase."""
    return row[0].startswith(("library/", "survey/")) and row[4] != "unknown"


def is_timed_sketch(row: list[str]) -> bool:
    """Whether it is one of the line drawings that nonogrid finishes in 8 s."""
    return "sketch" in row[0] and not row[6].startswith(">")


def verdicts(is_wanted: Callable[[list[str]], bool], bench: Bench) -> Contest:
    listing, generator = corpus("nonogram/expected.tsv"), random.Random(is_wanted.__name__)
    rows = [row for row in table(listing)[1:] if is_wanted(row)] if listing else []
    puzzles = [read_non(listing.parent / row[0]) for row in rows] if listing else []
    puzzles = puzzles or [random_puzzle(25, 0.5, generator) for _ in range(50)]
    ours, theirs = [], []
    for number, puzzle in enumerate(puzzles):
        width, height = len(puzzle.columns), len(puzzle.rows)
        non = [f"width {width}", f"height {height}", "rows", *spelled(puzzle.rows, ",", "0")]
        non += ["columns", *spelled(puzzle.columns, ",", "0")]
        nin = [f"{width} {height}", *spelled(puzzle.rows + puzzle.columns, " ", "0")]
        ours.append(bench.write(f"{number}.non", non))
        theirs.append(bench.write(f"{number}.nin", nin))

    def answer(index: int, check: JsonObject) -> str:
        if rows and check["line_solvable"] != (rows[index][5] == "yes"):
            raise BenchError(f"line_solvable is wrong for {rows[index][0]}")
        return shown_verdict(puzzles[index], check)

    expected: list[str | None] = [row[4] for row in rows] or [None] * len(puzzles)
    return Contest(
        ["nonogram", "check", *ours], theirs, answer, expected, lambda it: last_words(it)[-1:]
    )


def shown_verdict(puzzle: Puzzle, check: JsonObject) -> str:
    """The verdict, which the answer's grids must bear out."""
    grids = {tuple(check[key]) for key in ("grid", "second_grid") if key in check}
    for grid in grids:
        puzzle.check(grid)
    if check["verdict"] != ("none", "unique", "multiple")[len(grids)]:
        raise BenchError(f"{len(grids)} grids do not show {check['verdict']}")
    return str(check["verdict"])


contest(
    "nonogram-library",
    "Published puzzles, checked and graded",
    partial(verdicts, is_published),
    "nonogrid",
)
contest(
    "nonogram-sketches",
    "33 hard line drawings, checked",
    partial(verdicts, is_timed_sketch),
    "nonogrid",
)
contest("nonogram-tenth", "Every tenth puzzle of ICGA 2016", partial(tournament, 10), "LalaFrogKK")
contest("nonogram-tournament", "All 1,000 puzzles of ICGA 2016", partial(tournament, 1))


@workload("nonogram-check")
def hardest(bench: Bench) -> Iterator[Figure]:
    """`check` on a very large puzzle, a long proof, Knotty and Faase"""
    puzzles = {
        "A 500 x 500 that line logic solves": (
            random_puzzle(500, 0.85, random.Random(1)),
            "unique",
        ),
        "The proof that Wolter's 16 dominoes are unique": (dominoes(16), "unique"),
    }
    for name in ("Knotty", "Faase"):
        if path := corpus(f"nonogram/survey/{name.lower()}.non"):
            puzzles[f"{name}, shown to have two solutions"] = (read_non(path), "multiple")
    for work, (puzzle, verdict) in puzzles.items():
        path = bench.write("puzzle.json", [json.dumps(asdict(puzzle))])
        measurement, [answer] = bench.ask("nonogram", "check", path)
        if shown_verdict(puzzle, answer) != verdict:
            raise BenchError(f"{work} is not {answer['verdict']}")
        yield Figure(work, cost(measurement))


@workload("nonogram-suspects")
def suspects(bench: Bench) -> Iterator[Figure]:
    """How often `check` names the line in which one count of a published puzzle was changed"""
    generator, files, lines = random.Random(1), list[Path](), []
    for path in sorted(published("nonogram/library").glob("**/*.non")):
        for _ in range(SLIPS):
            puzzle = read_non(path)
            clues = [(f"row {n}", clue) for n, clue in enumerate(puzzle.rows, 1)]
            clues += [(f"column {n}", clue) for n, clue in enumerate(puzzle.columns, 1)]
            line, clue = generator.choice([pair for pair in clues if pair[1]])
            place = generator.randrange(len(clue))
            clue[place] += generator.choice([-1, 1]) if clue[place] > 1 else 1
            files.append(bench.write(f"{len(files)}.json", [json.dumps(asdict(puzzle))]))
            lines.append(line)
    _, answers = bench.ask("nonogram", "check", *files)
    named = [[suspect["line"] for suspect in answer.get("suspects", [])] for answer in answers]
    first, three = (
        sum(line in it[:most] for line, it in zip(lines, named, strict=True)) for most in (1, 3)
    )
    work = (
        f"{len(lines)} counts that are off by one, in the puzzles on which the ranking was chosen"
    )
    yield Figure(work, f"The first suspect in {first}, and among three in {three}")


@workload("nonogram-make")
def make(bench: Bench) -> Iterator[Figure]:
    """The cells that `make` changes in the corpus's pictures and sketches"""
    listing = published("nonogram/expected.tsv")
    paths = [listing.parent / row[0] for row in table(listing) if is_timed_sketch(row)]
    grids = [answer["grid"] for answer in bench.ask("nonogram", "solve", *paths)[1]]
    inputs = {
        "line drawings": [bench.write(f"{n}.txt", grid) for n, grid in enumerate(grids)],
        "pictures": sorted(published("nonogram/pictures").iterdir()),
    }
    for kind, paths in inputs.items():
        shares = []
        for index, answer in enumerate(bench.ask("nonogram", "make", *paths)[1]):
            if not is_line_solvable(answer["grid"]):
                raise BenchError(f"line logic does not solve what was made of {paths[index].name}")
            cells = "".join(answer["grid"])
            if kind != "pictures":
                changed = sum(a != b for a, b in zip(cells, "".join(grids[index]), strict=True))
                if changed != answer["changed_cells"]:
                    raise BenchError(f"{paths[index].name} has {changed} changes, not as reported")
            shares.append(answer["changed_cells"] / len(cells))
        changes = f"{statistics.median(shares):.1%}, and {max(shares):.1%} at worst"
        yield Figure(f"The cells that `make` changes in {len(shares)} {kind}", changes)


@workload("nonogram-book")
def book(bench: Bench) -> Iterator[Figure]:
    """`render` on a folder of 300 puzzles, which it checks, grades, sorts and lays out"""
    puzzles, pdf = bench.folder / "book", bench.folder / "book.pdf"
    for seed, (side, grade, colours) in enumerate(map(str.split, KINDS)):
        recipe = f"--width {side} --grade {grade} --colours {colours} --count 50 --seed {seed}"
        bench.ask(
            "nonogram", "generate", *recipe.split(), "--output", f"{puzzles}/{seed}/", threads=2
        )
    turn, answers = bench.ask("nonogram", "render", puzzles, "--title", "Many", "--output", pdf)
    if [answer["verdict"] for answer in answers] != ["unique"] * 300 or not pdf.exists():
        raise BenchError("the book does not have 300 unique puzzles")
    yield Figure("A book of 300 puzzles, checked, graded and laid out", cost(turn))
