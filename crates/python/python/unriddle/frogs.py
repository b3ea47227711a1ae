"""Toads and frogs, the classroom's first search problem.

A puzzle is the number of each kind. `count` and `compare` also take a range, or text such as
"1..7". This option is shared:

forward_only: Let toads move only right and frogs only left, and each jump only the other kind.
"""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from ._answers import Answer, Comparison, Count
from ._calls import Family, Limits, Unpack
from ._inputs import FilePath, as_json

__all__ = ["Census", "Size", "Solution", "compare", "count", "solve"]


def _sizes(sizes: Any) -> str:
    is_run = isinstance(sizes, range) and sizes.step == 1 and sizes
    return f"{sizes.start}..{sizes.stop - 1}" if is_run else as_json(sizes)


_family = Family("frogs", _sizes)


class Solution(Answer):
    """The holes to move from in `moves`, counted from 1. `states` is the size of the space."""

    n: int
    states: Count
    moves: list[int] | None
    length: int | None
    optimal: bool | None
    algorithm: str | None


class Size(Answer):
    """The `states` of one `n`, and how many `positions` can be reached."""

    n: int | None
    states: Count | None
    length: int | None
    positions: Count | None
    by_depth: list[int] | None


class Census(Size):
    """The counts for one `n`, or for several in `runs`."""

    runs: list[Size] | None


def solve(
    puzzle: SupportsIndex | FilePath,
    /,
    *,
    forward_only: bool = False,
    algorithm: str | None = None,
    heuristic: str | None = None,
    no_precheck: bool = False,
    trace: bool = False,
    **limits: Unpack[Limits],
) -> Solution:
    """Makes n toads and n frogs change sides.

    algorithm: A generic one, such as "astar", "bfs:symmetry" or "beam:100".
    heuristic: "distance", "crossings" or "misplaced".
    no_precheck: Skip the proofs that need no search.
    trace: Draw the algorithm's first 150 nodes as a tree.

    >>> solve(3).length
    15
    """
    return _family.ask("solve", Solution, locals())


def count(
    puzzle: SupportsIndex | range | FilePath,
    /,
    *,
    forward_only: bool = False,
    **limits: Unpack[Limits],
) -> Census:
    """Counts the rows that there are, and visits those that moves can reach."""
    return _family.ask("count", Census, locals())


def compare(
    puzzle: SupportsIndex | range | FilePath,
    /,
    *,
    forward_only: bool = False,
    algorithms: Iterable[str] | None = None,
    heuristics: Iterable[str] | None = None,
    no_precheck: bool = False,
    csv: bool = False,
    **limits: Unpack[Limits],
) -> Comparison:
    """Runs several algorithms on each n, to see how their work grows.

    algorithms: Any that `solve` takes.
    heuristics: Run each algorithm that takes a heuristic, and names none, with each of these.
    no_precheck: Skip the proofs that need no search.
    csv: Put the table in `files["comparison.csv"]`.
    """
    return _family.ask("compare", Comparison, locals())
