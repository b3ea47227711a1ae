"""Connect-4. A peer reads the columns played on each line, and ends a line with the score."""

import json
import random
import shutil
import statistics
import subprocess
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise

from harness.contest import Contest, contest
from harness.process import ROOT, BenchError, Measurement, median
from harness.workload import (
    Bench,
    Figure,
    JsonObject,
    corpus,
    on_two_threads,
    published,
    request,
    rounded,
    table,
    workload,
)
from rules.connect4 import STANDARD, Size, random_position

# Pons's sets: the ending, the middle and the opening, by how many stones have been played.
STONES = {"L3": (29, 36), "L2": (15, 28), "L1": (8, 14)}
# The scores follow from the last moves in Christophe Steininger's table.
EMPTY_SCORES = {(7, 7): 0, (8, 5): 1, (9, 4): -1, (9, 5): 3, (10, 4): -1}
RANDOM_STONES = {(9, 4): 6, (9, 5): 12, (9, 6): 20, (9, 7): 28}
LEVELS = ["random", "easy", "medium", "hard", "perfect"]
GAMES = 50
ENTRIES = 30


def size_options(size: Size) -> list[str]:
    return ["--columns", str(size[0]), "--rows", str(size[1])]


def scores(
    bench: Bench, games: list[str], expected: Sequence[str | None], size: Size = STANDARD
) -> Contest:
    ours = bench.write("ours.txt", [game or "start" for game in games])
    return Contest(
        ["connect4", "solve", ours, "--no-book", *size_options(size), "--table-size", "256M"],
        [bench.write("theirs.txt", games)],
        lambda _, answer: str(answer["score"]),
        expected,
    )


def test_set(name: str, count: int, bench: Bench) -> Contest:
    if path := corpus(f"connect4/Test_{name}"):
        rows = [line.split() for line in path.read_text().splitlines()[:count]]
        return scores(bench, [row[0] for row in rows], [row[1] for row in rows])
    generator = random.Random(name)
    lengths = [generator.randint(*STONES[name[:2]]) for _ in range(count)]
    return scores(bench, [random_position(n, generator) for n in lengths], [None] * count)


def empty_board(size: Size, score: int, bench: Bench) -> Contest:
    return scores(bench, [""], [str(score)], size)


def random_set(size: Size, stones: int, bench: Bench) -> Contest:
    generator = random.Random(str(size))
    games = [random_position(stones, generator, size) for _ in range(30)]
    return scores(bench, games, [None] * 30, size)


for name in ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"):
    short, make = name.lower().replace("_", ""), partial(test_set, name, 1000)
    contest(f"connect4-{short}", f"Pons's `Test_{name}`", make, "c4", "pons", "bitbully")
contest(
    "connect4-l1r2-100",
    "The first 100 of `Test_L1_R2`",
    partial(test_set, "L1_R2", 100),
    "c4",
    "pons",
    "bitbully",
)
contest("connect4-l1r3-20", "The first 20 of `Test_L1_R3`", partial(test_set, "L1_R3", 20), "c4")
contest("connect4-empty", "The empty 7x6", partial(empty_board, STANDARD, 1), "c4")
for size, score in EMPTY_SCORES.items():
    name, make = f"{size[0]}x{size[1]}", partial(empty_board, size, score)
    contest(f"connect4-empty-{name}", f"The empty {name}", make, f"c4-{name}")
for size, stones in RANDOM_STONES.items():
    name, make = f"{size[0]}x{size[1]}", partial(random_set, size, stones)
    contest(f"connect4-{name}", f"30 positions of {stones} stones on {name}", make, f"c4-{name}")


@workload("connect4-threads")
def threads(bench: Bench) -> Iterator[Figure]:
    """The empty board on one thread and on two"""

    def solve(count: int) -> Measurement:
        measurement, [answer] = bench.ask("connect4", "solve", "start", "--no-book", threads=count)
        if answer["score"] != 1:
            raise BenchError(f"the empty board is not {answer['score']}")
        return measurement

    one, two = map(median, bench.in_turns(partial(solve, 1), partial(solve, 2)))
    yield on_two_threads("The empty 7x6", one.wall, two.wall)


@workload("connect4-book")
def book(bench: Bench) -> Iterator[Figure]:
    """A whole `analyze` process, for 400 positions of up to 7 stones"""
    generator, walls = random.Random(1), []
    for number in range(400):
        position = random_position(number % 8, generator) or "start"
        measurement, [answer] = bench.ask("connect4", "analyze", position)
        if answer["status"] != "solved" or measurement.nodes:
            raise BenchError(f"{position} was not answered from the book")
        walls.append(measurement.wall * 1000)
    times = f"{rounded(statistics.median(walls))} ms, and {rounded(max(walls))} at worst"
    yield Figure("`analyze` of up to 7 stones, from the book", times)


@workload("connect4-sizes")
def sizes(bench: Bench) -> Iterator[Figure]:
    """The empty board of each size in the published table, for up to a minute on two threads"""
    too_hard: list[Size] = []
    most_rows: dict[int, int] = {}
    for columns, rows, winner, last_stone, _ in table(published("connect4/sizes.tsv")):
        size = (int(columns), int(rows))
        if any(size[0] >= it[0] and size[1] >= it[1] for it in too_hard):
            continue
        job = ["connect4", "solve", "start", "--no-book", *size_options(size)]
        measurement, [answer] = bench.ask(*job, "--time-limit", "60s", threads=2)
        # Where the table has no last stone, any score of the right sign agrees with it.
        stones = [int(last_stone)] if last_stone != "-" else range(7, size[0] * size[1] + 1)
        sign = {"first": 1, "draw": 0, "second": -1}[winner]
        right = [sign * ((size[0] * size[1] + 2 - it) // 2) for it in stones]
        fields = ["score", "score"] if "score" in answer else ["lower_bound", "upper_bound"]
        least, most = (answer[it] for it in fields)
        if not any(least <= score <= most for score in right):
            raise BenchError(f"{columns}x{rows} scores {right[0]}, not from {least} to {most}")
        print(f"    {columns}x{rows} scores {least} to {most}, in {measurement.wall:.1f} s")
        if least == most:
            most_rows[size[0]] = max(most_rows.get(size[0], 0), size[1])
        else:
            too_hard.append(size)
    largest = ", ".join(f"{columns}x{rows}" for columns, rows in sorted(most_rows.items()))
    yield Figure("The largest empty boards that two threads solve in a minute", largest)


@workload("connect4-levels")
def levels(bench: Bench) -> Iterator[Figure]:
    """50 seeded games at 2 s a move between each two levels, moving first and second"""
    pipe = subprocess.PIPE
    with subprocess.Popen([bench.binary, "batch"], stdin=pipe, stdout=pipe, text=True) as engine:

        def ask(moves: str, level: str, seed: int) -> JsonObject:
            assert engine.stdin and engine.stdout
            asked = request("connect4 move", moves or "start", level=level, seed=seed, time_limit=2)
            print(json.dumps(asked), file=engine.stdin, flush=True)
            answer: JsonObject = json.loads(engine.stdout.readline())
            return answer

        def winner(sides: tuple[str, str], seed: int) -> str | None:
            moves = ""
            while not (answer := ask(moves, sides[len(moves) % 2], seed))["finished"]:
                moves += str(answer["column"])
            return {"first": sides[0], "second": sides[1], None: None}[answer["winner"]]

        lead = {}
        for weak, strong in combinations(LEVELS, 2):
            first = [winner((strong, weak), seed) for seed in range(GAMES)]
            games = first + [winner((weak, strong), seed) for seed in range(GAMES)]
            won, drawn, lost = map(games.count, (strong, None, weak))
            lead[weak, strong] = won - lost
            yield Figure(f"{strong} against {weak}", f"{won} won, {drawn} drawn, {lost} lost")
            if strong == "perfect" and first.count(strong) != GAMES:
                raise BenchError(f"perfect did not win every game against {weak}")
    if any(lead[pair] <= 0 for pair in pairwise(LEVELS)):
        raise BenchError("the levels do not rank in order")


@workload("connect4-tournament")
def tournament(bench: Bench) -> Iterator[Figure]:
    """A double round robin of 30 starter entries, half in Scheme and half in Python"""
    entries, report = bench.folder / "class", bench.folder / "report"
    entries.mkdir()
    for number in range(ENTRIES):
        suffix = ("scm", "py")[number % 2]
        shutil.copy(ROOT / f"examples/starter.{suffix}", entries / f"{number}.{suffix}")
    turn, answers = bench.ask("connect4", "tournament", entries, "--output", report, threads=2)
    games = ENTRIES * (ENTRIES - 1)
    if sum(standing["points"] for standing in answers[-1]["standings"]) != games:
        raise BenchError(f"the points do not add up to {games} games")
    work = f"{games} games among {ENTRIES} quick entries, confined, on two threads"
    yield Figure(work, f"{rounded(turn.wall)} s of wall time")
