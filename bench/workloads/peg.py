"""Peg solitaire.

For the pairs, a peer reads `BOARD VACANCY FINISH` lines, and ends a line with its verdict. For the
count it reads nothing, and ends its output with the English winning positions, up to symmetry.
"""

import random
import shlex
import statistics
from collections.abc import Iterator, Sequence
from functools import partial

from harness.contest import Contest, contest, last_words
from harness.process import BenchError, Measurement, median
from harness.workload import (
    Bench,
    Figure,
    JsonObject,
    corpus,
    cost,
    on_two_threads,
    published,
    request,
    rounded,
    table,
    workload,
)
from rules.peg import (
    ENGLISH,
    Hole,
    check_pagoda,
    holes_of,
    is_in_class_of_d4,
    name_of,
    replay,
    written,
)

ENGLISH_COUNTS = {
    "positions": "187636299",
    "winning_positions": "13428122",
    "distinct_positions": "23475688",
    "distinct_winning_positions": "1679072",
}
ENGLISH_GAMES = {"solutions": "40861647040079968", "games": "577116156815309849672"}
LINES_THAT_REDUCE = [5, 9, 13, 22, 31, 52, 73, 117, 161, 243, 325, 464, 603, 822]
# OEIS A127500: the fewest moves from any vacancy, by the rows of the triangle.
TRIANGLE_MOVES = {4: 5, 5: 9, 6: 9, 7: 12, 8: 13}


def expect(answer: JsonObject, expected: JsonObject) -> JsonObject:
    if wrong := {name: answer.get(name) for name in expected if answer.get(name) != expected[name]}:
        raise BenchError(f"found {wrong}; expected {expected}")
    return answer


def ask(bench: Bench, line: str, expected: JsonObject) -> Measurement:
    measurement, [answer] = bench.ask("peg", *shlex.split(line))
    expect(answer, expected)
    return measurement


def ask_all(bench: Bench, requests: Sequence[JsonObject]) -> list[JsonObject]:
    return bench.ask("batch", bench.write_requests(requests))[1]


def pairs(bench: Bench) -> Contest:
    path = corpus("peg/pairs.tsv")
    if path:
        rows = [row for row in table(path)[1:] if row[3] != "open"]
    else:
        rows = [["english", it, it, "solvable"] for it in map(name_of, sorted(ENGLISH))]
    requests = [request("peg solve", row[0], vacancy=row[1], goal=row[2]) for row in rows]

    def answer(index: int, solution: JsonObject) -> str:
        if solution["status"] == "unsolvable":
            return "unsolvable"
        holes = holes_of(rows[index][0], path and path.parent / "boards")
        replay(rows[index], holes, solution["jumps"])
        return "solvable"

    theirs = bench.write("pairs.txt", [" ".join(row[:3]) for row in rows])
    return Contest(
        ["batch", bench.write_requests(requests)], [theirs], answer, [it[3] for it in rows]
    )


def positions(bench: Bench) -> Contest:
    field = "distinct_winning_positions"
    return Contest(
        ["peg", "count", "english", "--only", "positions"],
        [bench.write("nothing", [])],
        lambda _, answer: str(expect(answer, ENGLISH_COUNTS)[field]),
        [ENGLISH_COUNTS[field]],
        lambda output: last_words(output)[-1:],
    )


contest("peg-pairs", "Each decided pair of vacancy and finish on nine boards", pairs)
contest(
    "peg-count", "Every position of the English game, and which of them win", positions, "feschber"
)


@workload("peg-count-games")
def games(bench: Bench) -> Iterator[Figure]:
    """The English game's solutions and games, and the French positions"""
    english = ask(bench, "count english", ENGLISH_COUNTS | ENGLISH_GAMES)
    yield Figure("The English solutions and games, counted", cost(english))
    french = ask(bench, "count french --only positions", {"positions": "3049878082"})
    yield Figure("Every position of the French game", cost(french))


@workload("peg-verdicts")
def verdicts(bench: Bench) -> Iterator[Figure]:
    """The slowest of 1,000 English positions that pass the class test"""
    generator, starts = random.Random(1), list[set[Hole]]()
    while len(starts) < 1000:
        pegs = set(generator.sample(sorted(ENGLISH), generator.randint(2, 32)))
        starts += [pegs] if is_in_class_of_d4(pegs) else []
    goals = ["d4", "any"] * 500
    answers = ask_all(
        bench,
        [
            request("peg solve", written(it), goal=goal)
            for it, goal in zip(starts, goals, strict=True)
        ],
    )
    for pegs, answer in zip(starts, answers, strict=True):
        if answer["status"] not in ("solved", "unsolvable"):
            raise BenchError(f"no verdict: {answer}")
        if answer.get("reason") == "pagoda function":
            check_pagoda(pegs, answer)
    slowest = max(answer["stats"]["seconds"] for answer in answers)
    yield Figure("The slowest of 1,000 random English positions", f"{rounded(slowest)} s")


@workload("peg-line")
def line(bench: Bench) -> Iterator[Figure]:
    """Lines of 100,000 holes, and how many lines of 3 to 16 holes reduce to one peg"""
    cases: dict[str, JsonObject] = {
        "OO" + "_O" * 49_999: {"length": 50_000},
        "O" * 50_000 + "_" + "O" * 49_999: {"fewest_pegs_proven": True},
        "".join(random.Random(1).choices("O_", (3, 2), k=100_000)): {"fewest_pegs_proven": True},
    }
    turns = [
        ask(bench, f"solve {shlex.quote(str(bench.write('line.txt', [text])))}", expected)
        for text, expected in cases.items()
    ]
    yield Figure(
        "The slowest of three lines of 100,000 holes", cost(max(turns, key=lambda it: it.cpu))
    )
    for holes, known in enumerate(LINES_THAT_REDUCE, 3):
        numbers = (f"{pegs:0{holes}b}" for pegs in range(2**holes - 1))
        boards = [number.replace("0", "_").replace("1", "O") + "\n" for number in numbers]
        _, answers = bench.ask("peg", "solve", bench.write("lines.txt", boards))
        if (solved := sum(it["status"] == "solved" for it in answers)) != known:
            raise BenchError(f"{solved} lines of {holes} holes reduce; expected {known}")


def prove(
    bench: Bench, board: str, vacancy: str, goal: str, threads: int = 1
) -> tuple[Measurement, int | None]:
    """The fewest moves, or None if there is no solution. The solution is replayed."""
    job = f"peg solve {board} --fewest-moves --vacancy {vacancy} --goal {goal} --memory-limit 4G"
    measurement, [answer] = bench.ask(*job.split(), "--time-limit", "10m", threads=threads)
    if answer["status"] == "unsolvable":
        return measurement, None
    jumps = expect(answer, {"optimal": True})["jumps"]
    replay([board, vacancy, jumps[-1][1] if goal == "any" else goal], holes_of(board), jumps)
    return measurement, 1 + sum(jumps[it - 1][1] != jumps[it][0] for it in range(1, len(jumps)))


def prove_known(bench: Bench, puzzle: str, *expected: int, threads: int = 1) -> Measurement:
    """A proof whose result has to be one of `expected`."""
    board, vacancy, goal = puzzle.split()
    measurement, fewest = prove(bench, board, vacancy, goal, threads)
    if fewest not in expected:
        raise BenchError(f"{puzzle} took {fewest} moves; expected {expected}")
    return measurement


@workload("peg-moves")
def moves(bench: Bench) -> Iterator[Figure]:
    """The proofs of the fewest moves in the English and French games"""
    english = prove_known(bench, "english d4 d4", 18)
    yield Figure("The proof that the English game takes 18 moves", cost(english))
    jobs = [partial(prove_known, bench, "french c1 any", 20, threads=it) for it in (1, 2)]
    one, two = map(median, bench.in_turns(*jobs))
    if one.nodes != two.nodes:
        raise BenchError("the threads changed the search")
    yield Figure("The proof that the French game takes 20", cost(one))
    yield on_two_threads("The same", one.wall, two.wall)


@workload("peg-moves-french")
def moves_french(bench: Bench) -> Iterator[Figure]:
    """The proofs that each solvable French pair takes 20 or 21 moves"""
    rows = [it for it in table(published("peg/pairs.tsv")) if it[0] == "french"]
    turns = [prove_known(bench, " ".join(it[:3]), 20, 21) for it in rows if it[3] == "solvable"]
    slowest = max(turns, key=lambda it: it.cpu)
    yield Figure(f"The slowest such proof of {len(turns)} French pairs", cost(slowest))


@workload("peg-moves-triangles")
def moves_triangles(bench: Bench) -> Iterator[Figure]:
    """The proved fewest moves from every vacancy of the triangles of 4 to 8 rows"""
    turns = []
    for rows, expected in TRIANGLE_MOVES.items():
        board = f"triangle{rows}"
        # One hole of each set that the triangle's symmetries map onto each other.
        sixth = [(r, c) for r, c in sorted(holes_of(board)) if c <= r - c <= rows - 1 - r]
        proofs = [prove(bench, board, name_of(it), "any") for it in sixth]
        turns += [turn for turn, _ in proofs]
        if (fewest := min(it for _, it in proofs if it)) != expected:
            raise BenchError(f"{board} took {fewest} moves; expected {expected}")
    slowest = max(turns, key=lambda it: it.cpu)
    yield Figure("The slowest such proof on triangles of up to 8 rows", cost(slowest))


@workload("peg-evolve")
def evolve(bench: Bench) -> Iterator[Figure]:
    """Games until the first win, with and without evolution"""
    runs: list[tuple[str, JsonObject, int]] = [
        ("triangle5", {}, 100),
        ("english", {}, 20),
        ("english", {"no_evolution": True}, 20),
        ("english", {"genome": "rules"}, 20),
        ("english", {"genome": "rules", "no_evolution": True}, 20),
    ]
    for board, options, seeds in runs:
        jobs = [request("peg evolve", board, goal="any", seed=it, **options) for it in range(seeds)]
        answers = ask_all(bench, jobs)
        won = [it for it in answers if it["pegs_left"] == 1 and it["games_played"] <= 200_000]
        for answer in won:
            vacancy = "d4" if board == "english" else "a1"
            replay([board, vacancy, answer["jumps"][-1][1]], holes_of(board), answer["jumps"])
        first = statistics.median(it.get("first_win", float("inf")) for it in answers)
        last = statistics.mean(it["generations"][-1]["mean"] for it in answers)
        yield Figure(
            f"{board} {options}",
            f"{len(won)} of {seeds} won, at a median of {first:,.0f} games;"
            f" the last generation leaves {last:.1f} pegs",
        )
