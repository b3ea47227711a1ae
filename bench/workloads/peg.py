"""Peg solitaire. A peer reads `BOARD VACANCY FINISH` lines, and ends a line with its verdict."""

import json
from pathlib import Path

from measure import BenchError, JsonObject
from workload import Workload, corpus, table, write_lines

Hole = tuple[int, int]

ENGLISH = {(row, column) for row in range(7) for column in range(7) if {row, column} & {2, 3, 4}}
STEPS = {(0, 2), (0, -2), (2, 0), (-2, 0)}


def hole(name: str) -> Hole:
    return int(name[1:]) - 1, ord(name[0]) - ord("a")


def holes_of(board: str, folder: Path | None) -> set[Hole]:
    if board.startswith("triangle"):
        return {(row, column) for row in range(int(board[8:])) for column in range(row + 1)}
    if not folder:
        return ENGLISH
    rows = [line.split() for line in (folder / f"{board}.txt").read_text().splitlines()]
    return {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "X"}


def replay(pair: list[str], holes: set[Hole], jumps: list[list[str]]) -> None:
    board, vacancy, finish = pair[:3]
    steps = STEPS | ({(2, 2), (-2, -2)} if board.startswith("triangle") else set())
    pegs = holes - {hole(vacancy)}
    for names in jumps:
        start, end = hole(names[0]), hole(names[1])
        over = ((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
        is_straight = (end[0] - start[0], end[1] - start[1]) in steps
        if not (is_straight and {start, over} <= pegs and end in holes - pegs):
            raise BenchError(f"{names} is illegal in the solution of {pair}")
        pegs ^= {start, over, end}
    if pegs != {hole(finish)}:
        raise BenchError(f"the solution of {pair} leaves {pegs}")


def pairs(folder: Path) -> Workload:
    """every decided pair of vacancy and finish on nine boards"""
    published = corpus("peg/pairs.tsv")
    if published:
        rows = [row for row in table(published)[1:] if row[3] != "open"]
    else:
        names = [f"{chr(ord('a') + column)}{row + 1}" for row, column in sorted(ENGLISH)]
        rows = [["english", name, name] for name in names]
    requests = [
        {
            "family": "peg",
            "verb": "solve",
            "input": r[0],
            "options": {"vacancy": r[1], "goal": r[2]},
        }
        for r in rows
    ]

    def answer(index: int, solution: JsonObject) -> str:
        if solution["status"] == "unsolvable":
            return "unsolvable"
        holes = holes_of(rows[index][0], published and published.parent / "boards")
        replay(rows[index], holes, solution["jumps"])
        return "solvable"

    return Workload(
        "peg",
        len(rows),
        ["batch", write_lines(folder / "requests.jsonl", [json.dumps(each) for each in requests])],
        [write_lines(folder / "pairs.txt", [" ".join(row[:3]) for row in rows])],
        answer,
        [row[3] for row in rows] if published else None,
    )


WORKLOADS = {"peg-pairs": pairs}
