"""A search problem as functions over hashable states, and the form in which the engine takes it."""

import sys
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

_State = TypeVar("_State", bound=Hashable)


@dataclass(frozen=True, kw_only=True)
class Problem(Generic[_State]):
    """A start, the moves between states, and a goal. Give either `goals` or `is_goal`.

    start: Any hashable value, such as a tuple, a string or a frozenset.
    moves: `moves(state)` returns or yields the legal moves.
    apply: `apply(state, move)` returns the next state. Without it, a move is the next state itself.
    goals: The states that end the search.
    is_goal: `is_goal(state)` says whether a state does.
    cost: `cost(state, move)`; 1 unless given. Costs and estimates count to a millionth.
    heuristic: `heuristic(state)` estimates the cost still to pay, and `math.inf` marks a dead end.
        A dict names several, the default first, for algorithms such as "astar:manhattan".
    reversible: Every move can be taken back. "bidirectional" needs `goals`, and this or the next.
    predecessors: `predecessors(state)` gives the states that have a move to this one.
    canonical: `canonical(state)` picks one of the states that mirror each other, for ":symmetry".
    label: `label(state)` is a state's text in pictures.
    """

    start: _State
    moves: Callable[[_State], Iterable[Any]]
    apply: Callable[[_State, Any], _State] | None = None
    goals: Collection[_State] | None = None
    is_goal: Callable[[_State], object] | None = None
    cost: Callable[[_State, Any], float] | None = None
    heuristic: Callable[[_State], float] | Mapping[str, Callable[[_State], float]] | None = None
    reversible: bool = False
    predecessors: Callable[[_State], Iterable[_State]] | None = None
    canonical: Callable[[_State], _State] | None = None
    label: Callable[[_State], str] = str

    def __post_init__(self) -> None:
        if (self.goals is None) == (self.is_goal is None):
            raise ValueError("a problem needs either `goals` or `is_goal`")
        # One state that is a tuple or a string would pass for a collection of its parts.
        is_like_a_state = isinstance(self.goals, str) or type(self.goals) is type(self.start)
        if self.goals is not None and (is_like_a_state or not isinstance(self.goals, Collection)):
            raise TypeError(
                f"found {self.goals!r} for `goals`; expected a list of states: [goal] for one, or"
                " list(goals) for several"
            )
        hash(self.start)


def functions_of(problem: Problem[Any]) -> SimpleNamespace:
    """The problem as the engine takes it."""
    if not isinstance(problem, Problem):
        raise TypeError(f"found a {type(problem).__name__}; expected a Problem")
    heuristics: Any = problem.heuristic or {}
    if isinstance(heuristics, Mapping):
        for name in heuristics:
            if not name[:1].isalpha() or ":" in name or name.lower() in ("path", "symmetry"):
                raise ValueError(
                    f"found the heuristic {name!r}; expected a word that is no setting"
                )
        if len({name.lower() for name in heuristics}) < len(heuristics):
            raise ValueError("found heuristics whose names differ only in case; rename one")
    else:
        heuristics = {"": heuristics}
    start, goals = problem.start, list(problem.goals or ())
    parts = start if isinstance(start, tuple) else ()
    return SimpleNamespace(
        start=start,
        moves=problem.moves,
        apply=problem.apply,
        is_goal=problem.is_goal or frozenset(goals).__contains__,
        goals=goals,
        cost=problem.cost,
        heuristics=[(name.lower(), function) for name, function in heuristics.items()],
        predecessors=_predecessors(problem),
        is_reversible=bool(problem.reversible),
        canonical=problem.canonical,
        label=problem.label,
        # Small numbers are shared among the states, and the rows of a grid seldom are.
        state_bytes=sum(sys.getsizeof(it) for it in (start, *parts) if not isinstance(it, int))
        + 32,
    )


def _predecessors(problem: Problem[Any]) -> Callable[[Any], Iterator[tuple[Any, Any]]] | None:
    """Gives the states before a state, each with the cost of its cheapest move there."""
    apply = problem.apply or (lambda _state, move: move)

    def neighbours(state: Any) -> list[Any]:
        return [apply(state, move) for move in problem.moves(state)]

    def pairs(state: Any) -> Iterator[tuple[Any, Any]]:
        for before in (problem.predecessors or neighbours)(state):
            moves = [move for move in problem.moves(before) if apply(before, move) == state]
            if not moves:
                promise = "predecessors" if problem.predecessors else "reversible"
                raise ValueError(f"no move leads from {before!r} to {state!r}, as `{promise}` says")
            yield before, problem.cost and min(problem.cost(before, move) for move in moves)

    return pairs if problem.predecessors or problem.reversible else None
