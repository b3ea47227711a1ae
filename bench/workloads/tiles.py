"""Sliding tiles. A peer reads a board on each line, and ends a line with its length."""

import random
from pathlib import Path

from measure import BenchError, JsonObject
from workload import Workload, corpus, table, write_lines

SIDE = 4
GOAL = [*range(1, SIDE * SIDE), 0]


def are_neighbours(one: int, other: int) -> bool:
    return abs(one // SIDE - other // SIDE) + abs(one % SIDE - other % SIDE) == 1


def scrambled(generator: random.Random) -> list[int]:
    board = list(GOAL)
    for _ in range(2000 + generator.randrange(2)):
        blank = board.index(0)
        cell = generator.choice([cell for cell in range(len(board)) if are_neighbours(cell, blank)])
        board[blank], board[cell] = board[cell], 0
    return board


def replay(start: list[int], moves: list[int]) -> None:
    board = list(start)
    for tile in moves:
        blank, cell = board.index(0), board.index(tile)
        if not are_neighbours(blank, cell):
            raise BenchError(f"tile {tile} cannot slide in the solution of {start}")
        board[blank], board[cell] = tile, 0
    if board != GOAL:
        raise BenchError(f"the solution of {start} ends at {board}")


def korf100(folder: Path) -> Workload:
    """Korf's hundred 15-puzzles, optimally, tables included"""
    published = corpus("tiles/korf100_blank_last.tsv")
    if published:
        rows = table(published)
        boards = [[int(tile) for tile in row[1].split()] for row in rows]
    else:
        generator = random.Random(1)
        boards = [scrambled(generator) for _ in range(100)]
    path = write_lines(folder / "boards.txt", [" ".join(map(str, board)) for board in boards])

    def answer(index: int, solution: JsonObject) -> str:
        replay(boards[index], solution["moves"])
        return str(len(solution["moves"]))

    expected = [row[2] for row in rows] if published else None
    return Workload("tiles", len(boards), ["tiles", "solve", path], [path], answer, expected)


WORKLOADS = {"tiles-korf100": korf100}
