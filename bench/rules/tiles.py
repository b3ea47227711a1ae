"""Sliding tiles. A board is its tiles row by row, with 0 for the blank."""

import random
from collections.abc import Sequence
from itertools import groupby
from math import isqrt

from harness.process import BenchError
from harness.workload import JsonObject

Board = list[int]


def blank_last(cells: int) -> Board:
    return [*range(1, cells), 0]


def after(start: Board, moves: Sequence[int], columns: int) -> Board:
    board, cells = list(start), {tile: cell for cell, tile in enumerate(start)}
    for tile in moves:
        blank, cell = cells[0], cells[tile]
        if abs(blank // columns - cell // columns) + abs(blank % columns - cell % columns) != 1:
            raise BenchError(f"tile {tile} cannot slide in the solution of {start[:25]}")
        board[blank], board[cell], cells[0], cells[tile] = tile, 0, cell, blank
    return board


def length(start: Board, answer: JsonObject, goal: Board | None = None, columns: int = 0) -> int:
    """The length of an answer whose moves solve `start`, which is square unless `columns` says."""
    if answer["status"] != "solved":
        raise BenchError(f"{start[:25]} was not solved: {answer}")
    if after(start, answer["moves"], columns or isqrt(len(start))) != (
        goal or blank_last(len(start))
    ):
        raise BenchError(f"the solution of {start[:25]} does not end at the goal")
    return len(answer["moves"])


def multi_tile_length(board: Board, moves: Sequence[int]) -> int:
    steps = []
    for tile in moves:
        steps.append(board.index(tile) - board.index(0))
        board = after(board, [tile], isqrt(len(board)))
    return len(list(groupby(steps)))


def is_solvable(board: Board, columns: int) -> bool:
    """Whether the swaps to the goal and the blank's steps are both even or both odd."""
    homes, swaps = [(tile - 1) % len(board) for tile in board], 0
    for cell in range(len(homes)):
        while (home := homes[cell]) != cell:
            homes[cell], homes[home], swaps = homes[home], home, swaps + 1
    steps = sum(divmod(len(board) - 1 - board.index(0), columns))
    return (swaps + steps) % 2 == 0


def scrambled(side: int, generator: random.Random) -> Board:
    while not is_solvable(board := generator.sample(range(side**2), side**2), side):
        pass
    return board


def plain_stage(board: Board, wanted: list[int], locked: set[int]) -> int:
    """The fewest moves that bring `wanted` home on a 4x4, by breadth-first search."""
    walls = {board.index(tile) for tile in locked}
    near = [
        [
            to
            for to in range(16)
            if abs(to // 4 - at // 4) + abs(to % 4 - at % 4) == 1 and to not in walls
        ]
        for at in range(16)
    ]
    homes, layer = tuple(tile - 1 for tile in wanted), {tuple(map(board.index, [0, *wanted]))}
    earlier: set[tuple[int, ...]] = set()
    depth = 0
    while not any(state[1:] == homes for state in layer):
        reached = {
            (to, *(state[0] if cell == to else cell for cell in state[1:]))
            for state in layer
            for to in near[state[0]]
        }
        earlier, layer, depth = layer, reached - earlier, depth + 1
    return depth
