"""What the manual says of Connect-4. Each fails on a wrong answer."""

import json
import random
import statistics
import subprocess
from collections.abc import Callable
from itertools import combinations, pairwise
from pathlib import Path

from measure import BenchError, JsonObject, run_ours
from workload import corpus, table
from workloads import connect4

LEVELS = ["random", "easy", "medium", "hard", "perfect"]
GAMES = 50


def threads(binary: Path, _folder: Path) -> None:
    """the wall time of the empty board on one thread and on two"""
    walls: dict[str, list[float]] = {"1": [], "2": []}
    for _ in range(5):
        for count, times in walls.items():
            job = ["connect4", "solve", "start", "--no-book", "--threads", count]
            measurement, [answer] = run_ours(binary, job)
            if answer["score"] != 1:
                raise BenchError(f"the empty board is not {answer['score']}")
            times.append(measurement.wall)
    one, two = map(statistics.median, walls.values())
    print(f"  one thread {one:.2f} s, two {two:.2f} s: {one / two:.2f} times as fast")


def book(binary: Path, _folder: Path) -> None:
    """the wall time of a whole `analyze` process, for 400 positions of up to 7 stones"""
    generator, walls = random.Random(1), []
    for number in range(400):
        position = connect4.random_position(number % 8, generator) or "start"
        measurement, [answer] = run_ours(binary, ["connect4", "analyze", position])
        if answer["status"] != "solved" or measurement.nodes:
            raise BenchError(f"{position} was not answered from the book")
        walls.append(measurement.wall * 1000)
    print(f"  median {statistics.median(walls):.1f} ms, worst {max(walls):.1f} ms")


def sizes(binary: Path, _folder: Path) -> None:
    """the empty board of each size in the published table, for up to a minute on all threads"""
    published = corpus("connect4/sizes.tsv")
    if not published:
        raise BenchError("this workload needs the published table")
    too_hard: list[connect4.Size] = []
    for columns, rows, winner, last_stone, _ in table(published):
        size = (int(columns), int(rows))
        if any(size[0] >= it[0] and size[1] >= it[1] for it in too_hard):
            continue
        job = ["connect4", "solve", "start", "--no-book", *connect4.size_options(size)]
        measurement, [answer] = run_ours(binary, [*job, "--time-limit", "60s"])
        # Where the table has no last stone, any score of the right sign agrees with it.
        stones = [int(last_stone)] if last_stone != "-" else range(7, size[0] * size[1] + 1)
        sign = {"first": 1, "draw": 0, "second": -1}[winner]
        right = [sign * ((size[0] * size[1] + 2 - it) // 2) for it in stones]
        fields = ["score", "score"] if "score" in answer else ["lower_bound", "upper_bound"]
        least, most = (answer[it] for it in fields)
        if not any(least <= score <= most for score in right):
            raise BenchError(f"{columns}x{rows} scores {right[0]}, not from {least} to {most}")
        if least != most:
            too_hard.append(size)
        result = f"{winner}, stone {last_stone}" if least == most else f"score {least} to {most}"
        work = f"{measurement.wall:6.2f} s {measurement.nodes:>14,} nodes"
        print(f"  {columns:>2}x{rows:<2} {result:18} {work}", flush=True)


def levels(binary: Path, _folder: Path) -> None:
    """50 seeded games at 2 s a move between each two levels, moving first and second"""
    pipe = subprocess.PIPE
    with subprocess.Popen([binary, "batch"], stdin=pipe, stdout=pipe, text=True) as engine:
        slowest, unproven = 0.0, 0

        def ask(moves: str, level: str, seed: int) -> JsonObject:
            assert engine.stdin and engine.stdout
            options = {"level": level, "seed": seed, "time_limit": "2s"}
            request = {"family": "connect4", "verb": "move", "input": moves or "start"}
            print(json.dumps({**request, "options": options}), file=engine.stdin, flush=True)
            answer: JsonObject = json.loads(engine.stdout.readline())
            return answer

        def winner(sides: tuple[str, str], seed: int) -> str | None:
            nonlocal slowest, unproven
            moves = ""
            while not (answer := ask(moves, sides[len(moves) % 2], seed))["finished"]:
                slowest = max(slowest, answer["stats"]["seconds"])
                unproven += sides[len(moves) % 2] == "perfect" and not answer["proven"]
                moves += str(answer["column"])
            return {"first": sides[0], "second": sides[1], None: None}[answer["winner"]]

        lead = {}
        for weak, strong in combinations(LEVELS, 2):
            first = [winner((strong, weak), seed) for seed in range(GAMES)]
            second = [winner((weak, strong), seed) for seed in range(GAMES)]
            lead[weak, strong] = (first + second).count(strong) - (first + second).count(weak)
            as_first, as_second = (
                "-".join(str(games.count(who)) for who in (strong, None, weak))
                for games in (first, second)
            )
            print(f"  {strong} against {weak}, won-drawn-lost: {as_first} and {as_second}")
            if strong == "perfect" and first.count(strong) != GAMES:
                raise BenchError(f"perfect did not win every game against {weak}")
    if any(lead[pair] <= 0 for pair in pairwise(LEVELS)):
        raise BenchError("the levels do not rank in order")
    print(f"  slowest move {slowest:.2f} s; {unproven} of perfect's moves were not proven")


PROMISES: dict[str, Callable[[Path, Path], None]] = {
    "connect4-threads": threads,
    "connect4-book": book,
    "connect4-sizes": sizes,
    "connect4-levels": levels,
}
