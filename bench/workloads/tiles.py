"""Sliding tiles. A peer reads a board on each line, and ends a line with its length."""

import json
import random
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations
from pathlib import Path

from harness.contest import Contest, contest
from harness.process import BenchError, Measurement, Words, total
from harness.workload import (
    Bench,
    Figure,
    JsonObject,
    corpus,
    cost,
    on_two_threads,
    published,
    rounded,
    table,
    workload,
)
from rules.tiles import Board, after, is_solvable, length, multi_tile_length, plain_stage, scrambled

KORF_2, KORF_2_LENGTH = [10, 5, 1, 0, 15, 9, 13, 14, 2, 8, 4, 7, 6, 12, 11, 3], 55
LARGE = ["--tables", "large"]
OPTIMAL_24 = ["--goal", "blank-first", "--optimal", "--memory-limit", "4G"]
TWENTY = "38 40 44 25 1 32 37 30 28 5 36 22 29 16 13 4 26 46 27 47"
# The rows of DeepCubeA's sets that are measured. No setting was chosen on them.
MEASURED_ROWS = slice(20, 70)
# The seconds a board that `stile/15puzzle.py` of ryanbhayward/games-puzzles-algorithms takes.
COURSE_SECONDS = {"X": 5.2, "Z": 0.42}

Row = tuple[Board, int]


def read_rows(path: Path | None, column: int = 2) -> dict[str, Row]:
    """Each board of a table in the corpus, and its length, by its id."""
    rows = table(path) if path else []
    return {row[0]: ([int(tile) for tile in row[1].split()], int(row[column])) for row in rows}


def write_boards(bench: Bench, boards: Sequence[Board]) -> Path:
    return bench.write("boards.txt", [" ".join(map(str, board)) for board in boards])


def solve(
    bench: Bench, boards: Sequence[Board], options: Sequence[str], threads: int = 1
) -> tuple[Measurement, list[JsonObject]]:
    return bench.ask("tiles", "solve", write_boards(bench, boards), *options, threads=threads)


def shortest(bench: Bench, row: Row, options: Sequence[str], threads: int = 1) -> Measurement:
    """Solves a board whose fewest moves are known."""
    board, fewest = row
    measurement, [answer] = solve(bench, [board], options, threads)
    goal = sorted(board) if "blank-first" in options else None
    if length(board, answer, goal) != fewest or not answer["optimal"]:
        raise BenchError(f"{board} takes {fewest} moves, not {answer['length']}")
    return measurement


def build_large_tables(bench: Bench) -> Measurement:
    return shortest(bench, (KORF_2, KORF_2_LENGTH), LARGE)


def optimal(name: str, bench: Bench) -> Contest:
    rows, generator = read_rows(corpus(f"tiles/{name}.tsv")).values(), random.Random(1)
    boards = [row[0] for row in rows] or [scrambled(4, generator) for _ in range(100)]
    expected: list[str | None] = [str(row[1]) for row in rows] or [None] * len(boards)
    path = write_boards(bench, boards)
    return Contest(
        ["tiles", "solve", path], [path], lambda n, it: str(length(boards[n], it)), expected
    )


def on_large_tables(name: str, bench: Bench) -> Contest:
    build_large_tables(bench)
    return replace(optimal(name, bench), is_cold=False)


def multi_tile(bench: Bench) -> Contest:
    generator = random.Random(1)
    boards = [scrambled(4, generator) for _ in range(100)]
    path = write_boards(bench, boards)

    def answer(index: int, solution: JsonObject) -> str:
        length(boards[index], solution)
        return str(multi_tile_length(boards[index], solution["moves"]))

    return Contest(["tiles", "solve", path, "--metric", "multi-tile"], [path], answer, [None] * 100)


korf100 = partial(optimal, "korf100_blank_last")
contest("tiles-korf100", "Korf's 100 15-puzzles, tables included", korf100, "slidy")
contest(
    "tiles-korf100-large",
    "The same, with the large tables cached",
    partial(on_large_tables, "korf100_blank_last"),
    quoted="hkociemba/FifteenPuzzle, quoted: 0.34 s",
)
contest(
    "tiles-depth80",
    "The seventeen 80-move boards, with the large tables cached",
    partial(on_large_tables, "depth80"),
    quoted="hkociemba/FifteenPuzzle, quoted: 2.8 s a board",
)
contest(
    "tiles-multi-tile",
    "100 random 4x4s in multi-tile moves, tables included",
    multi_tile,
    "slidy-mtm",
)


@workload("tiles-fifteen")
def fifteen(bench: Bench) -> Iterator[Figure]:
    """Building the large tables of the 15-puzzle"""
    cache, building = bench.use_cache("cache"), build_large_tables(bench)
    megabytes = sum(file.stat().st_size for file in cache.iterdir()) / 1e6
    yield Figure(
        f"Building the large tables, which take {megabytes:.0f} MB on disk", cost(building)
    )


@workload("tiles-threads")
def threads(bench: Bench) -> Iterator[Figure]:
    """Each 80-move board on one thread and on two, with the large tables cached"""
    build_large_tables(bench)
    one = two = 0.0
    for row in read_rows(published("tiles/depth80.tsv")).values():
        turns = bench.in_turns(*(partial(shortest, bench, row, [], count) for count in (1, 2)))
        one, two = one + min(it.wall for it in turns[0]), two + min(it.wall for it in turns[1])
    yield on_two_threads("The 80-move boards, a process for each", one, two)


def twenty(bench: Bench, threads: int) -> Measurement:
    """Twenty of Korf and Felner's boards, a process for each, once the cache has been filled."""
    shortest(bench, ([1, 0, *range(2, 25)], 1), [*OPTIMAL_24, *LARGE], threads=2)
    rows, turns = read_rows(published("tiles/korf_felner_24.tsv")), []
    for name in TWENTY.split():
        turns.append(shortest(bench, rows[name], OPTIMAL_24, threads))
        print(f"    number {name:2} {turns[-1].nodes:14,} nodes {turns[-1].cpu:6.1f} s", flush=True)
    return total(turns)


@workload("tiles-twenty-four")
def twenty_four(bench: Bench) -> Iterator[Figure]:
    """Twenty of Korf and Felner's 24-puzzles, optimally, with the tables cached"""
    spent = twenty(bench, 1)
    ours = f"{cost(spent)}, {(spent.nodes or 0) / 1e9:.1f} billion nodes"
    yield Figure("Twenty of Korf and Felner's 24-puzzles, with the tables cached", ours)


@workload("tiles-twenty-four-threads")
def twenty_four_threads(bench: Bench) -> Iterator[Figure]:
    """The same on one thread and on two"""
    yield on_two_threads("Those 24-puzzles", twenty(bench, 1).wall, twenty(bench, 2).wall)


@workload("tiles-twenty-four-cold")
def twenty_four_cold(bench: Bench) -> Iterator[Figure]:
    """Three of the easiest of them, each from an empty cache"""
    rows = read_rows(published("tiles/korf_felner_24.tsv"))
    for name in ("38", "40", "25"):
        bench.use_cache(name)
        yield Figure(
            f"Number {name}, tables included", cost(shortest(bench, rows[name], OPTIMAL_24))
        )


@workload("tiles-large-boards")
def large_boards(bench: Bench) -> Iterator[Figure]:
    """Fifty of DeepCubeA's boards of each size at 5 s, and a random 100 x 100 by default"""
    # The tables' last column has these lengths.
    for side, source in ((5, "The optimum"), (6, "DeepCubeA"), (7, "DeepCubeA")):
        path = published(f"tiles/deepcubea_{side**2 - 1}.tsv")
        boards, lengths = zip(*list(read_rows(path, -1).values())[MEASURED_ROWS], strict=True)
        _, answers = solve(bench, boards, ["--time-limit", "5s"])
        ours = statistics.mean(length(*pair) for pair in zip(boards, answers, strict=True))
        theirs = f"{source}, quoted: {statistics.mean(lengths):.1f}"
        yield Figure(f"Fifty {side}x{side}s at 5 s each", f"{ours:.1f} moves on average", theirs)
    board = scrambled(100, random.Random(1))
    turn, [answer] = solve(bench, [board], [])
    yield Figure("A random 100 x 100", f"{cost(turn)}, {length(board, answer):,} moves")


@workload("tiles-schedules")
def schedules(bench: Bench) -> Iterator[Figure]:
    """X, Y and Z on Korf's first ten, each stage against a plain breadth-first search"""
    boards = [row[0] for row in read_rows(published("tiles/korf100_blank_last.tsv")).values()][:10]
    for name in "XYZ":
        turn, answers = solve(bench, boards, ["--subgoals", name])
        for start, answer in zip(boards, answers, strict=True):
            board, locked = start, set[int]()
            length(start, answer)
            for stage in answer["stages"]:
                if stage["length"] != plain_stage(board, stage["tiles"], locked):
                    raise BenchError(f"{name} on {start}: {stage} is not the shortest")
                board, locked = after(board, stage["moves"], 4), locked | set(stage["tiles"])
        if name in COURSE_SECONDS:
            theirs = f"The course's Python, quoted: {COURSE_SECONDS[name]} s"
            yield Figure(f"A 15-puzzle by schedule {name}", f"{rounded(turn.cpu / 10)} s", theirs)


@workload("tiles-counts")
def counts(bench: Bench) -> Iterator[Figure]:
    """`count` against the published table, up to the 3x4"""
    rows, turns = table(published("tiles/states_by_depth.tsv")), {}
    for size in dict.fromkeys(row[0] for row in rows):
        turns[size], [answer] = bench.ask("tiles", "count", "--size", size)
        if answer["by_depth"] != [int(row[2]) for row in rows if row[0] == size]:
            raise BenchError(f"the {size} is miscounted: {answer['by_depth']}")
    yield Figure("Every 3x4 board, counted by depth", cost(turns["3x4"]))


@workload("tiles-methods")
def methods(bench: Bench) -> Iterator[Figure]:
    """Every solvable 2x3 and 2x4 board, by every method"""
    names = "snake dfs bfs dijkstra bidirectional greedy astar weighted-astar idastar beam:1000"
    ways = [[], LARGE, ["--subgoals", "top-row"], ["--subgoals", "left-column"]]
    ways += [["--algorithm", name] for name in names.split()]
    for columns in (3, 4):
        every = map(list, permutations(range(2 * columns)))
        boards = [board for board in every if is_solvable(board, columns)]
        # Iterative deepening without a heuristic would take hours on the 2x4.
        for way in ways + ([["--algorithm", "iddfs"]] if columns == 3 else []):
            turn, answers = solve(bench, boards, ["--size", f"2x{columns}", *way])
            pairs = zip(boards, answers, strict=True)
            mean = statistics.mean(length(*pair, columns=columns) for pair in pairs)
            yield Figure(f"2x{columns} {' '.join(way)}", f"{mean:.1f} moves, {cost(turn)}")


@workload("tiles-cache")
def cache(bench: Bench) -> Iterator[Figure]:
    """The large tables under two builders, a kill in mid-write, a flipped bit and a full disk"""
    store = bench.use_cache("cache")
    job: Words = [bench.binary, "tiles", "solve", *map(str, KORF_2), *LARGE, "--json"]

    def start(before: Callable[[], None] | None = None) -> subprocess.Popen[bytes]:
        return subprocess.Popen(job, stdout=subprocess.PIPE, preexec_fn=before)

    def finish(trial: str, processes: list[subprocess.Popen[bytes]], whole: int) -> Figure:
        for process in processes:
            if length(KORF_2, json.loads(process.communicate()[0])) != KORF_2_LENGTH:
                raise BenchError(f"a wrong length after {trial}")
        if any(store.glob("*.partial")) or len(list(store.glob("*.table"))) != whole:
            raise BenchError(f"after {trial}, the cache holds {list(store.iterdir())}")
        return Figure(f"After {trial}", "right")

    fill_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (2**20, 2**20))
    yield finish("a full disk", [start(fill_disk)], 0)
    with start() as victim:
        while not any(store.glob("*.partial")):
            if victim.poll() is not None:
                raise BenchError("the tables were written before the kill")
            time.sleep(0.002)
        victim.kill()
    yield finish("a kill in mid-write, and then two builders at once", [start(), start()], 2)
    smaller = min(store.glob("*.table"), key=lambda file: file.stat().st_size)
    sound = smaller.read_bytes()
    smaller.write_bytes(sound[:-9] + bytes([sound[-9] ^ 1]) + sound[-8:])
    yield finish("a flipped bit", [start()], 2)
    if smaller.read_bytes() != sound:
        raise BenchError("the damaged table was not built again")
