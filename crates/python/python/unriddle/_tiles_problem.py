"""Sliding tiles as a `Problem`."""

from collections.abc import Callable

from ._inputs import Input
from ._problem import Problem

_Cells = tuple[int, ...]


def problem(
    board: Input,
    /,
    *,
    goal: Input | None = None,
    size: tuple[int, int] | int | str | None = None,
    heuristic: Callable[[_Cells], float] | None = None,
) -> Problem[_Cells]:
    """A board as a problem for `unriddle.search`, on which to try a heuristic of your own.

    A state is a flat tuple of the tiles, row by row, with 0 for the blank. A move is the number of
    the tile that slides. Without a `heuristic`, it has "manhattan" and "misplaced".

    >>> problem([[1, 2], [0, 3]]).start
    (1, 2, 0, 3)
    """
    from .tiles import explain

    read = explain(board, goal=goal, size=size)
    width, start, end = len(read.board[0]), _flat(read.board), _flat(read.goal)
    homes, digits = {tile: cell for cell, tile in enumerate(end)}, len(str(len(end) - 1))

    def steps(one: int, other: int) -> int:
        return abs(one // width - other // width) + abs(one % width - other % width)

    def moves(cells: _Cells) -> list[int]:
        blank = cells.index(0)
        # Above, left, right and below: the order of `tiles.solve`.
        around = dict.fromkeys([blank - width, blank - 1, blank + 1, blank + width])
        return [cells[it] for it in around if 0 <= it < len(cells) and steps(it, blank) == 1]

    def apply(cells: _Cells, tile: int) -> _Cells:
        after = list(cells)
        after[cells.index(0)], after[cells.index(tile)] = tile, 0
        return tuple(after)

    def manhattan(cells: _Cells) -> int:
        return sum(steps(cell, homes[tile]) for cell, tile in enumerate(cells) if tile)

    def misplaced(cells: _Cells) -> int:
        return sum(cell != homes[tile] for cell, tile in enumerate(cells) if tile)

    def label(cells: _Cells) -> str:
        texts = [str(tile or "·").rjust(digits) for tile in cells]
        return "\n".join(" ".join(texts[at : at + width]) for at in range(0, len(cells), width))

    return Problem(
        start=start,
        moves=moves,
        apply=apply,
        goals=[end],
        heuristic=heuristic or {"manhattan": manhattan, "misplaced": misplaced},
        reversible=True,
        label=label,
    )


def _flat(rows: list[list[int]]) -> _Cells:
    return tuple(tile for row in rows for tile in row)
