"""Toads and frogs as a `Problem`."""

from collections.abc import Callable

from ._inputs import Input
from ._problem import Problem


def problem(
    puzzle: Input,
    /,
    *,
    forward_only: bool = False,
    heuristic: Callable[[str], float] | None = None,
) -> Problem[str]:
    """A number of each kind, or a row, as a problem for `unriddle.search`.

    A state is a string such as "TT_FF". A move is the hole that a piece leaves, counted from 1.

    >>> problem(2).goals
    ['FF_TT']
    """
    from .frogs import solve

    start = "".join(solve(puzzle, forward_only=forward_only, node_limit=0).start.split())

    def is_allowed(row: str, hole: int, gap: int) -> bool:
        is_forward = (hole < gap) == (row[hole] == "T")
        is_over_its_kind = abs(hole - gap) == 2 and row[(hole + gap) // 2] == row[hole]
        return not forward_only or (is_forward and not is_over_its_kind)

    def moves(row: str) -> list[int]:
        gap = row.index("_")
        near = (hole for hole in (gap - 2, gap - 1, gap + 1, gap + 2) if 0 <= hole < len(row))
        return [hole + 1 for hole in near if is_allowed(row, hole, gap)]

    def apply(row: str, hole: int) -> str:
        filled = row.replace("_", row[hole - 1])
        return f"{filled[: hole - 1]}_{filled[hole:]}"

    return Problem(
        start=start,
        moves=moves,
        apply=apply,
        goals=["F" * start.count("F") + "_" + "T" * start.count("T")],
        heuristic=heuristic,
        reversible=not forward_only,
    )
