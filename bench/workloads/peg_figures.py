"""Peg solitaire's slow published figures and its timed promises, each on one thread."""

import json
import os
import random
import shlex
import statistics
from collections.abc import Callable, Sequence
from pathlib import Path

from measure import BenchError, JsonObject, Measurement, run, run_ours
from workload import corpus, table, write_lines
from workloads.peg import ENGLISH, STEPS, Hole, hole, holes_of, replay

ENGLISH_COUNTS = {
    "positions": "187636299",
    "winning_positions": "13428122",
    "distinct_positions": "23475688",
    "distinct_winning_positions": "1679072",
}
SOLUTIONS = {"solutions": "40861647040079968"}
GAMES = {"games": "577116156815309849672"}
LINES_THAT_REDUCE = [5, 9, 13, 22, 31, 52, 73, 117, 161, 243, 325, 464, 603, 822]
TURNS = 5


def ask(binary: Path, line: str, expected: JsonObject) -> tuple[Measurement, JsonObject]:
    measurement, [answer] = run_ours(binary, ["peg", *shlex.split(line), "--threads", "1"])
    if wrong := {
        field: answer.get(field) for field in expected if answer.get(field) != expected[field]
    }:
        raise BenchError(f"{line} gave {wrong}; expected {expected}")
    return measurement, answer


def ask_all(
    binary: Path, folder: Path, verb: str, jobs: Sequence[tuple[str, JsonObject]]
) -> list[JsonObject]:
    requests = [{"family": "peg", "verb": verb, "input": text, "options": it} for text, it in jobs]
    path = write_lines(folder / "requests.jsonl", [json.dumps(each) for each in requests])
    return run_ours(binary, ["batch", path, "--threads", "1"])[1]


def seconds(answers: Sequence[JsonObject]) -> list[float]:
    return [answer["stats"]["seconds"] for answer in answers]


def show(name: str, turns: Sequence[Measurement]) -> float:
    cpu = statistics.median(turn.cpu for turn in turns)
    print(f"  {name:44} {cpu:7.3f} s {max(turn.peak_bytes for turn in turns) / 2**20:6.0f} MB")
    return cpu


def name_of(place: Hole) -> str:
    return f"{chr(ord('a') + place[1])}{place[0] + 1}"


def count(binary: Path, _folder: Path) -> None:
    """the English counts, beside the command in UNRIDDLE_PEG_PEER, and the French positions"""
    peer = shlex.split(os.environ.get("UNRIDDLE_PEG_PEER", ""))
    ours, theirs = [], []
    for _ in range(TURNS):
        ours.append(ask(binary, "count english --only positions", ENGLISH_COUNTS)[0])
        theirs += [run(peer)[0]] if peer else []
    time = show("english --only positions", ours)
    if peer:
        print(f"  ours/theirs: {time / show(Path(peer[0]).name, theirs):.2f}")
    for options, expected in (("--only solutions", SOLUTIONS), ("", SOLUTIONS | GAMES)):
        turns = [
            ask(binary, f"count english {options}", ENGLISH_COUNTS | expected) for _ in range(3)
        ]
        if f"{turns[0][1]['random_win_probability']:.9e}" != "1.348881958e-08":
            raise BenchError(f"random play does not win {turns[0][1]['random_win_probability']}")
        show(f"english {options}", [measurement for measurement, _ in turns])
    line = "count french --only positions"
    show(line[6:], [ask(binary, line, {"positions": "3049878082"})[0]])


def check_pagoda(pegs: set[Hole], answer: JsonObject) -> None:
    weight = {hole(name): value for name, value in answer["proof"]["weights"].items()}
    jumps = [
        ((r, c), (r + d // 2, c + e // 2), (r + d, c + e)) for r, c in ENGLISH for d, e in STEPS
    ]
    finishes = answer["proof"]["finishes"] or [answer["goal"]]
    if any(weight[a] + weight[b] < weight[c] for a, b, c in jumps if {b, c} <= ENGLISH) or any(
        weight[hole(finish)] <= sum(weight[peg] for peg in pegs) for finish in finishes
    ):
        raise BenchError(f"this is no proof: {answer}")


def is_in_class_of_d4(pegs: set[Hole]) -> bool:
    def parities(holes: set[Hole]) -> list[int]:
        diagonals = [(slope, gap) for slope in (1, 2) for gap in (0, 1)]
        return [sum((r + slope * c) % 3 != gap for r, c in holes) % 2 for slope, gap in diagonals]

    return parities(pegs) == parities({(3, 3)})


def written(pegs: set[Hole]) -> str:
    cells = {place: "O" if place in pegs else "_" for place in ENGLISH}
    return "/".join("".join(cells.get((r, c), "X") for c in range(7)) for r in range(7))


def verdicts(binary: Path, folder: Path) -> None:
    """the slowest of the solvable pairs, and of 1,000 English positions that pass the class test"""
    if published := corpus("peg/pairs.tsv"):
        rows = [row for row in table(published) if row[3] == "solvable"]
        jobs: list[tuple[str, JsonObject]] = [(r[0], {"vacancy": r[1], "goal": r[2]}) for r in rows]
        answers = ask_all(binary, folder, "solve", jobs)
        if any(answer["status"] != "solved" for answer in answers):
            raise BenchError("a solvable pair was not solved")
        times = seconds(answers)
        classic = [
            it for it, row in zip(times, rows, strict=True) if row[0] in ("english", "french")
        ]
        print(f"  pairs: {sum(times):.3f} s; slowest English or French {max(classic):.4f} s")
    generator = random.Random(1)
    starts: list[set[Hole]] = []
    while len(starts) < 1000:
        pegs = set(generator.sample(sorted(ENGLISH), generator.randint(2, 32)))
        starts += [pegs] if is_in_class_of_d4(pegs) else []
    jobs = [(written(pegs), {"goal": ("d4", "any")[n % 2]}) for n, pegs in enumerate(starts)]
    by_kind: dict[str, list[JsonObject]] = {}
    for pegs, answer in zip(starts, ask_all(binary, folder, "solve", jobs), strict=True):
        if answer["status"] not in ("solved", "unsolvable"):
            raise BenchError(f"no verdict: {answer}")
        if answer.get("reason") == "pagoda function":
            check_pagoda(pegs, answer)
        by_kind.setdefault(answer.get("reason", "solved"), []).append(answer)
    for kind, each in by_kind.items():
        print(f"  {kind:16} {len(each):4} positions, the slowest in {max(seconds(each)):.3f} s")


def hints(binary: Path, folder: Path) -> None:
    """the time of a hint for each preset, up to 2 s, and along five won English games"""
    names = (
        "english french wiegleb diamond41 asymmetric square6 triangle5 triangle8 pyramid diamond"
    )
    answers = ask_all(
        binary, folder, "hint", [(name, {"time_limit": "2s"}) for name in names.split()]
    )
    times = zip(names.split(), seconds(answers), strict=True)
    print("  " + ", ".join(f"{name} {time * 1000:.0f} ms" for name, time in times))
    generator, walls = random.Random(1), []
    for _ in range(5):
        played = ""
        while (answer := ask(binary, f"hint english --moves '{played}'", {})[1])["winning_jumps"]:
            walls += seconds([answer])
            played += " " + "-".join(generator.choice(answer["winning_jumps"]))
        if len(played.split()) != 31:
            raise BenchError(f"winning jumps led to a loss: {played}")
    quick = sum(wall <= 0.1 for wall in walls)
    print(
        f"  {quick} of {len(walls)} in 100 ms; median {statistics.median(walls) * 1000:.0f} ms,"
        f" worst {max(walls) * 1000:.0f} ms"
    )


def line(binary: Path, folder: Path) -> None:
    """whole processes on lines of 100,000 holes: one peg, and the fewest pegs"""
    generator = random.Random(1)
    scattered = "".join(generator.choices("O_", (3, 2), k=100_000))
    cases: list[tuple[str, str, JsonObject]] = [
        ("solvable", "OO" + "_O" * 49_999, {"length": 50_000}),
        ("full but for one hole", "O" * 50_000 + "_" + "O" * 49_999, {"fewest_pegs_proven": True}),
        ("random", scattered, {"fewest_pegs_proven": True}),
    ]
    for name, text, expected in cases:
        path = shlex.quote(str(write_lines(folder / "line.txt", [text])))
        show(name, [ask(binary, f"solve {path}", expected)[0] for _ in range(TURNS)])


def short_lines(binary: Path, folder: Path) -> None:
    """how many lines of 3 to 16 holes reduce to one peg"""
    for holes, published in enumerate(LINES_THAT_REDUCE, 3):
        numbers = (f"{pegs:0{holes}b}" for pegs in range(2**holes - 1))
        boards = [number.replace("0", "_").replace("1", "O") + "\n" for number in numbers]
        _, answers = run_ours(binary, ["peg", "solve", write_lines(folder / "lines.txt", boards)])
        if (solved := sum(it["status"] == "solved" for it in answers)) != published:
            raise BenchError(f"{solved} lines of {holes} holes reduce; expected {published}")
    print("  all as published")


def evolve(binary: Path, folder: Path) -> None:
    """games until the first win, with and without evolution"""
    runs: list[tuple[str, JsonObject, int, int]] = [
        ("triangle5", {}, 100, 100),
        ("english", {}, 20, 18),
        ("english", {"no_evolution": True}, 20, 0),
        ("english", {"genome": "rules"}, 20, 18),
        ("english", {"genome": "rules", "no_evolution": True}, 20, 0),
    ]
    for board, options, seeds, least in runs:
        jobs = [(board, options | {"goal": "any", "seed": seed}) for seed in range(seeds)]
        answers = ask_all(binary, folder, "evolve", jobs)
        won = [it for it in answers if it["pegs_left"] == 1 and it["games_played"] <= 200_000]
        for answer in won:
            vacancy = "d4" if board == "english" else "a1"
            replay([board, vacancy, answer["jumps"][-1][1]], holes_of(board, None), answer["jumps"])
        if len(won) < least:
            raise BenchError(f"{board} {options} won for only {len(won)} of {seeds} seeds")
        first = statistics.median(it.get("first_win", float("inf")) for it in answers)
        last = statistics.mean(it["generations"][-1]["mean"] for it in answers)
        print(
            f"  {board} {' '.join(options):20} won {len(won)} of {seeds}; median first win"
            f" {first:,.0f}; the last generation leaves {last:.1f} pegs"
        )


PROMISES: dict[str, Callable[[Path, Path], None]] = {
    f"peg-{job.__name__.replace('_', '-')}": job
    for job in (count, verdicts, hints, line, short_lines, evolve)
}
