"""The textbook algorithms on a problem or a game of your own, written as functions.

>>> doubling = Problem(start=1, moves=lambda n: [n + 1, 2 * n], goals=[10])
>>> solve(doubling, algorithm="bfs").states
[1, 2, 4, 5, 10]

An exception in one of the functions ends the search, and comes back as itself.
"""

import html
import json
from collections.abc import Iterable
from typing import Any

from . import _native
from ._calls import Unpack, checked, engine
from ._games import Decision, Game, solve_game
from ._inputs import as_json, listed
from ._problem import Problem, functions_of
from ._protocol import Answer, HeuristicCheck, Limits, Node, Step
from ._records import Parcel

__all__ = [
    "Census",
    "Comparison",
    "Decision",
    "Game",
    "HeuristicCheck",
    "Node",
    "Problem",
    "Solution",
    "Step",
    "check_heuristic",
    "compare",
    "count",
    "solve",
    "solve_game",
]

# Pickles name a class by its module, and the private ones may be renamed.
for _exported in (Decision, Game, Problem, solve_game):
    _exported.__module__ = __name__

_UNINFORMED = ["dfs", "bfs", "iddfs", "dijkstra", "bidirectional"]
_INFORMED = ["greedy", "astar", "weighted-astar", "idastar", "beam"]
_USUAL_NODES = 100_000
_USUAL_STATES = 200_000
_MOST_SHOWN = 100


class Solution(Answer):
    """The `states` from the start to a goal, the `moves` between them, and their `cost`.

    The `steps` hold the problem's own states, and `order` says how ties are broken. In a
    comparison, `excess` is its cost less the least that any run found, which need not be the least
    possible: to test a heuristic, use `check_heuristic`.
    """

    algorithm: str
    states: list[Any] | None
    moves: list[Any] | None
    length: int | None
    cost: float | None
    steps: list[Step] | None
    order: str | None
    excess: float | None
    effective_branching_factor: float | None

    def _repr_html_(self) -> str | None:
        if self.svg() or self.steps:
            return super()._repr_html_()
        style = "display:inline-block;margin:2px;padding:4px;border:1px solid;vertical-align:middle"
        boxes = [f'<pre style="{style}">{html.escape(label)}</pre>' for label in self._labels]
        boxes += ["..."] * (len(self.states or ()) > len(boxes))
        return f"<p>{html.escape(self.algorithm)}: {html.escape(str(self))}</p>" + " → ".join(boxes)


class Comparison(Answer):
    """Several algorithms side by side. `str()` gives their table, and `svg()` their chart."""

    runs: list[Solution]


class Census(Answer):
    """How many states are each number of moves from the start, in `by_depth`, and their sum.

    If it is not `complete`, it has only the depths that were counted in full.
    """

    by_depth: list[int]
    positions: int
    complete: bool


def solve(
    problem: Problem[Any],
    /,
    *,
    algorithm: str = "astar",
    trace: bool = False,
    steps: bool | int = False,
    **limits: Unpack[Limits],
) -> Solution:
    """Looks for a path from the start to a goal.

    algorithm: dfs, bfs, iddfs, dijkstra, bidirectional, greedy, astar, weighted-astar, idastar or
        beam. Settings follow colons: "dfs:no-memory", "weighted-astar:1.5", "beam:10". Where the
        problem has no heuristic, the estimate is 0.
    trace: Draw the first 150 nodes that it generates, as a tree.
    steps: Give each expansion with the frontier after it: the first 200, or so many.
    """
    given, shown = as_json(checked(limits, "solve")), (as_json(steps or 0), bool(trace))
    [run], _ = _native.search(engine(), functions_of(problem), [algorithm], given, shown)
    return _solution(problem, *run)


def compare(
    problem: Problem[Any], /, *, algorithms: Iterable[str] | None = None, **limits: Unpack[Limits]
) -> Comparison:
    """Runs several algorithms in turn, each under the whole of the limits.

    algorithms: Any that `solve` takes. The default is all that suit the problem, with each of its
        heuristics. If neither time nor nodes are limited, a run stops after 100,000 nodes.
    """
    given, functions = _bounded(limits, "compare", _USUAL_NODES), functions_of(problem)
    if algorithms is None:
        is_two_ended = functions.goals and functions.predecessors
        settings = [f":{name}" if name else "" for name, _ in functions.heuristics]
        algorithms = [name for name in _UNINFORMED if name != "bidirectional" or is_two_ended]
        algorithms += [name + setting for name in _INFORMED for setting in settings]
    names = algorithms.split(",") if isinstance(algorithms, str) else list(algorithms)
    found, whole = _native.search(engine(), functions, names, given, None)
    if whole is None:
        raise ValueError("found no algorithm; expected one or more")
    comparison = Comparison._unpack(whole)
    comparison.runs = [_solution(problem, *run) for run in found]
    for run, row in zip(comparison.runs, json.loads(whole[0])["runs"], strict=True):
        run.excess, run.effective_branching_factor = (
            row["excess"],
            row["effective_branching_factor"],
        )
    return comparison


def check_heuristic(
    problem: Problem[Any], /, *, heuristic: str | None = None, **limits: Unpack[Limits]
) -> HeuristicCheck:
    """Checks that a heuristic is admissible and consistent on the states that moves can reach.

    A reversible problem with `goals` is explored from those, so that even a part of a vast space
    has true distances. If neither time nor nodes are limited, it stops after 200,000 states.

    heuristic: The name of one of the problem's heuristics. Default: the first.
    """
    functions = functions_of(problem)
    if not functions.heuristics:
        raise ValueError("found a problem without a `heuristic`; expected one to check")
    algorithm = "astar" if heuristic is None else f"astar:{heuristic}"
    given = _bounded(limits, "check_heuristic", _USUAL_STATES)
    return HeuristicCheck._unpack(_native.check_heuristic(engine(), functions, algorithm, given))


def count(problem: Problem[Any], /, **limits: Unpack[Limits]) -> Census:
    """Counts the states that moves can reach, by the fewest moves from the start to each.

    It goes on past the goals. If neither time nor nodes are limited, it stops after 200,000 states.
    """
    given = _bounded(limits, "count", _USUAL_STATES)
    return Census._unpack(_native.count(engine(), functions_of(problem), given))


def _bounded(limits: Limits, function: str, usual_nodes: int) -> str:
    """The limits as JSON, with one on nodes if there is none on time."""
    given = checked(limits, function)
    return as_json(given if "time_limit" in given else {"node_limit": usual_nodes, **given})


def _solution(
    problem: Problem[Any],
    parcel: Parcel,
    route: tuple[list[Any], list[Any]] | None,
    stepped: list[list[Any]],
) -> Solution:
    solution = Solution._unpack(parcel)
    for step, states in zip(solution.steps or (), stepped, strict=False):
        for node, state in zip([step, *step.frontier], states, strict=True):
            vars(node)["state"] = state
    if route:
        solution.states, solution.moves = states, moves = route
        costs = map(problem.cost, states, moves) if problem.cost else [len(moves)]
        # NumPy's integers would wrap round.
        solution.cost = sum(map(listed, costs))
        solution._labels = tuple(str(problem.label(state)) for state in states[:_MOST_SHOWN])
    return solution
