"""Connect-4. A position is the columns that were played, counted from 1."""

import random

Size = tuple[int, int]
STANDARD = (7, 6)


def has_four(stones: int, rows: int) -> bool:
    """Whether a bitboard with `rows + 1` bits for each column holds four in a row."""
    steps = (1, rows, rows + 1, rows + 2)
    return any(stones & stones >> it & stones >> 2 * it & stones >> 3 * it for it in steps)


def random_position(stones: int, generator: random.Random, size: Size = STANDARD) -> str:
    """A game that blocks each threat and makes no four, in which the mover cannot win at once."""
    columns, rows = size
    while True:
        sides, heights, moves = [0, 0], [0] * columns, ""
        for ply in range(stones + 1):
            cells = {c: 1 << (rows + 1) * c + it for c, it in enumerate(heights) if it < rows}
            wins, blocks = (
                [c for c, cell in cells.items() if has_four(sides[side % 2] | cell, rows)]
                for side in (ply, ply + 1)
            )
            if wins or len(blocks) > 1:
                break
            if ply == stones:
                return moves
            column = generator.choice(blocks or list(cells))
            sides[ply % 2] |= cells[column]
            heights[column] += 1
            moves += str(column + 1)
