"""Peg solitaire. A hole is its row and column, or a name such as `d4`."""

from pathlib import Path

from harness.process import BenchError
from harness.workload import JsonObject

Hole = tuple[int, int]

ENGLISH = {(row, column) for row in range(7) for column in range(7) if {row, column} & {2, 3, 4}}
FRENCH = {(r, c) for r in range(7) for c in range(7) if abs(r - 3) + abs(c - 3) <= 4}
STEPS = {(0, 2), (0, -2), (2, 0), (-2, 0)}


def hole(name: str) -> Hole:
    return int(name[1:]) - 1, ord(name[0]) - ord("a")


def name_of(place: Hole) -> str:
    return f"{chr(ord('a') + place[1])}{place[0] + 1}"


def holes_of(board: str, folder: Path | None = None) -> set[Hole]:
    """Other boards than these three kinds are read from `folder`."""
    if board.startswith("triangle"):
        return {(row, column) for row in range(int(board[8:])) for column in range(row + 1)}
    if not folder:
        return {"english": ENGLISH, "french": FRENCH}[board]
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
