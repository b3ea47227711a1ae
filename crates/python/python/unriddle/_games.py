"""Minimax and alpha-beta on a game of your own. `unriddle.search` exports these."""

import operator
import sys
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Any, Literal

from . import _native
from ._calls import Unpack, checked, engine
from ._inputs import as_json
from ._protocol import Answer, Limits

_FUNCTIONS = ("moves", "apply", "is_over", "utility", "evaluate", "maximises", "label")


class Game:
    """A game of two sides, MAX and MIN, where one's gain is the other's loss.

    Give its parts as keywords, or define them in a subclass. It needs `start`, `moves` and
    `utility`. Every value is seen by MAX, whoever is to move, and may be infinite.

    start: Any value. No function may change a state.
    moves: `moves(state)` returns or yields the legal moves, in the order in which to try them.
    apply: `apply(state, move)` returns the next state. Without it, a move is the next state itself.
    is_over: `is_over(state)` says whether the game has ended. It also has where there is no move.
    utility: `utility(state)` is the value of a game that has ended.
    evaluate: `evaluate(state)` guesses the value of one that has not, where `depth` stops a search.
    maximises: `maximises(state)` says whether MAX is to move. Without it, the sides take turns.
    label: `label(state)` is a state's text in pictures, which otherwise show the moves.

    >>> nim = Game(
    ...     start=(5, +1),  # The matches left, and whose turn it is. Taking the last one wins.
    ...     moves=lambda state: range(1, min(state[0], 3) + 1),
    ...     apply=lambda state, taken: (state[0] - taken, -state[1]),
    ...     utility=lambda state: -state[1],
    ... )
    >>> decision = solve_game(nim)
    >>> decision.value, decision.best_move
    (1, 1)
    """

    start: Any
    moves: Callable[..., Iterable[Any]]
    apply: Callable[..., Any]
    is_over: Callable[..., object]
    utility: Callable[..., float]
    evaluate: Callable[..., float]
    maximises: Callable[..., object]
    label: Callable[..., str]

    def __init__(self, **parts: Any) -> None:
        for name, part in parts.items():
            if name not in ("start", *_FUNCTIONS):
                raise TypeError(f"Game() got an unexpected keyword argument {name!r}")
            setattr(self, name, part)


class Decision(Answer):
    """A game's `value` for MAX, and the `best_move` of the side to move: the first, of equals.

    `principal_variation` goes on from that with the best replies. `leaves_seen` counts the calls of
    `utility` and `evaluate`. The picture is the search's tree, down to the last level that fits.
    """

    algorithm: str
    value: float | None
    best_move: Any
    principal_variation: list[Any] | None
    leaves_seen: int | None


def solve_game(
    game: Game,
    /,
    *,
    algorithm: Literal["alphabeta", "minimax"] = "alphabeta",
    depth: int | None = None,
    root: Literal["max", "min"] | None = None,
    **limits: Unpack[Limits],
) -> Decision:
    """Searches a game from its start. Alpha-beta cuts as soon as alpha >= beta.

    depth: Look this many moves ahead, and `evaluate` what is unfinished there. Default: to the end.
    root: Who moves first, in a game without `maximises`. Default: "max".
    """
    given = as_json(checked(limits, "solve_game"))
    parcel, found = _native.solve_game(engine(), _rules(game, depth, root), algorithm, given)
    decision = Decision._unpack(parcel)
    if found:
        value, line = found
        decision.value = int(value) if value.is_integer() else value
        decision.best_move, decision.principal_variation = line[0] if line else None, line
    return decision


def _rules(game: Game, depth: int | None, root: str | None) -> SimpleNamespace:
    """The game as the engine takes it."""
    if not isinstance(game, Game):
        raise TypeError(f"found a {type(game).__name__}; expected a Game")
    rules = SimpleNamespace(**{name: getattr(game, name, None) for name in _FUNCTIONS})
    if not (hasattr(game, "start") and rules.moves and rules.utility):
        raise TypeError("a game needs `start`, `moves` and `utility`")
    if depth is not None and operator.index(depth) < 1:
        raise ValueError(f"found the depth {depth}; expected 1 or more")
    if depth and not rules.evaluate:
        raise ValueError("`depth` needs a game with an `evaluate` function")
    if root not in (None, "max", "min"):
        raise ValueError(f'found the root {root!r}; expected "max" or "min"')
    if root and rules.maximises:
        raise ValueError("this game's `maximises` says who moves first; leave out `root`")
    rules.apply = rules.apply or (lambda _state, move: move)
    rules.is_over = rules.is_over or (lambda _state: False)
    rules.start, rules.depth, rules.is_max_first = game.start, depth, root != "min"
    parts = game.start if isinstance(game.start, tuple | list) else ()
    rules.state_bytes = sum(map(sys.getsizeof, (game.start, *parts)))
    return rules
