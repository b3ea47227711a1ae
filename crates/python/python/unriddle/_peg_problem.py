"""Peg solitaire as a `Problem`."""

from collections.abc import Callable
from string import ascii_lowercase

from ._inputs import Input
from ._problem import Problem

_Hole = tuple[int, int]
_Pegs = frozenset[_Hole]
_Jump = tuple[_Hole, _Hole, _Hole]


def problem(
    board: Input,
    /,
    *,
    goal: Input | None = None,
    heuristic: Callable[[_Pegs], float] | None = None,
) -> Problem[_Pegs]:
    """A board as a problem for `unriddle.search`, on which to try a heuristic of your own.

    A state is the frozenset of the holes that have pegs, each as (row, column), counted from 0. A
    move is three holes: from, over and to. Without a `heuristic`, it has "pegs", the jumps left.

    >>> sorted(problem("O O _ O").start)
    [(0, 0), (0, 1), (0, 3)]
    """
    from .peg import replay

    read = replay(board, moves="", goal=goal)
    rows, holes = read.board.split("/"), _cells(read.board, "O_")
    is_triangle = len(rows[0]) < len(rows[-1])
    ways = [(-1, 0), (0, -1), (0, 1), (1, 0), *[(-1, -1), (1, 1)] * is_triangle]
    lines = (
        ((r, c), (r + dr, c + dc), (r + 2 * dr, c + 2 * dc)) for r, c in holes for dr, dc in ways
    )
    jumps = sorted(line for line in lines if holes.issuperset(line))
    goals = _goals(read.goal, holes)

    def moves(pegs: _Pegs) -> list[_Jump]:
        return [it for it in jumps if it[0] in pegs and it[1] in pegs and it[2] not in pegs]

    def predecessors(pegs: _Pegs) -> list[_Pegs]:
        return [pegs.symmetric_difference(jump) for jump in moves(holes - pegs)]

    def label(pegs: _Pegs) -> str:
        def line(row: int) -> str:
            cells = ((row, column) for column in range(len(rows[row])))
            marks = ("O" if it in pegs else "_" if it in holes else "X" for it in cells)
            return " " * (len(rows[-1]) - len(rows[row])) + " ".join(marks)

        return "\n".join(map(line, range(len(rows))))

    return Problem(
        start=_cells(read.board, "O"),
        moves=moves,
        apply=frozenset.symmetric_difference,
        goals=goals,
        heuristic=heuristic or {"pegs": lambda pegs: max(len(pegs) - len(goals[0]), 0)},
        predecessors=predecessors,
        label=label,
    )


def _cells(board: str, marks: str) -> _Pegs:
    rows = enumerate(board.split("/"))
    return frozenset((r, c) for r, row in rows for c, mark in enumerate(row) if mark in marks)


def _goals(goal: str, holes: _Pegs) -> list[_Pegs]:
    """The positions that an answer's `goal` stands for: `any`, a hole such as `d4`, or a board."""
    if goal == "any":
        return [frozenset([hole]) for hole in sorted(holes)]
    letters = goal.rstrip("0123456789")
    if letters == goal:
        return [_cells(goal, "O")]
    column = 0
    for letter in letters:
        column = 26 * column + ascii_lowercase.index(letter) + 1
    return [frozenset([(int(goal[len(letters) :]) - 1, column - 1)])]
