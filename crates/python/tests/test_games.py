"""A game of one's own, against published counts and the trees that `tree.solve` searches."""

import itertools
import math
import pickle
import signal
from xml.etree import ElementTree

import numpy
import pytest

from unriddle import tree
from unriddle._games import Game, solve_game

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


class TicTacToe(Game):
    start = "." * 9

    def moves(self, board):
        return [cell for cell in range(9) if board[cell] == "."]

    def maximises(self, board):
        return board.count("X") == board.count("O")

    def apply(self, board, cell):
        return board[:cell] + ("X" if self.maximises(board) else "O") + board[cell + 1 :]

    def utility(self, board):
        rows = {board[a] + board[b] + board[c] for a, b, c in LINES}
        return ("XXX" in rows) - ("OOO" in rows)

    is_over = utility


def of_lists(lists, **changes):
    parts = {"moves": lambda it: it if isinstance(it, list) else [], "utility": lambda it: it}
    return Game(start=lists, **parts | changes)


ENDLESS = Game(start=0, moves=lambda n: [n + 1, n + 2], utility=abs, evaluate=lambda n: n % 7)


def test_tic_tac_toe_is_a_draw_at_the_published_cost():
    decision = solve_game(TicTacToe())
    assert (decision.value, decision.generated + 1) == (0, 18_297)
    # Of the 255,168 games, 25,872 begin in the centre. Only a corner then holds the draw.
    reply = solve_game(TicTacToe(start="....X...."), algorithm="minimax")
    assert (reply.value, reply.best_move, reply.leaves_seen) == (0, 0, 25_872)
    assert "only the first" in reply.svg()
    assert float(ElementTree.fromstring(reply.svg()).get("width")) < 2100


@pytest.mark.parametrize("root", ["max", "min"])
@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_a_game_is_searched_as_its_tree_is(algorithm, root):
    leaves = numpy.random.default_rng(1).integers(-5, 5, (3, 2, 3, 2))
    ours = solve_game(of_lists(leaves.tolist()), algorithm=algorithm, root=root)
    theirs = tree.solve(leaves, algorithm=algorithm, root=root)
    assert (ours.value, ours.leaves_seen) == (theirs.value, theirs.leaves_seen)
    assert ours.best_move == leaves[theirs.best_move - 1].tolist()
    assert ours.principal_variation[-1] == ours.value


def test_a_depth_evaluates_only_what_is_unfinished():
    game = of_lists([4, [1, 9], [2, 3]], evaluate=sum)
    assert [solve_game(game, depth=depth).value for depth in (1, 2, 3)] == [10, 4, 4]


def test_a_side_may_move_twice_and_values_may_be_infinite():
    assert solve_game(of_lists(TEXTBOOK, maximises=lambda _: True)).value == 14
    lost = solve_game(of_lists([[-math.inf, 1], [2, -math.inf]]))
    assert (lost.value, lost.best_move) == (-math.inf, [-math.inf, 1])
    assert pickle.loads(pickle.dumps(lost)) == lost
    over = solve_game(of_lists(2.5))
    assert (over.value, over.best_move, over.principal_variation) == (2.5, None, [])
    assert "the game is over" in over.svg()


@pytest.mark.parametrize("name", ["moves", "apply", "is_over", "utility", "maximises", "label"])
def test_an_exception_comes_back_as_itself(name):
    error = KeyError("mine")

    def fail(*_):
        raise error

    with pytest.raises(KeyError) as raised:
        solve_game(of_lists(TEXTBOOK, **{name: fail}))
    assert raised.value is error


def test_ctrl_c_ends_a_search_that_runs_no_python_code():
    game = Game(start=0, moves=itertools.repeat, utility=abs, is_over=bool)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            solve_game(game, time_limit=10)
    finally:
        signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"node_limit": 50, "depth": 90}, "node limit"),
        ({"time_limit": 0.02, "depth": 90}, "time limit"),
        ({"memory_limit": "1M"}, "memory limit"),
    ],
)
def test_a_limit_leaves_no_value(options, reason):
    decision = solve_game(ENDLESS, **options)
    assert (decision.status, decision.reason, decision.value) == ("stopped", reason, None)
    assert not decision and reason in decision._repr_html_()


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (ENDLESS, {}, "needs a `depth`"),
        (ENDLESS, {"depth": 0}, "expected 1 or more"),
        (of_lists(TEXTBOOK), {"depth": 1}, "`evaluate`"),
        (of_lists(TEXTBOOK), {"algorithm": "astar"}, "expected alphabeta or minimax"),
        (of_lists([None]), {}, "`utility` gave None"),
        (of_lists([math.nan]), {}, "`utility` gave nan"),
        (of_lists([2**63 - 1]), {}, "math.inf"),
        (TicTacToe(), {"root": "min"}, "leave out `root`"),
    ],
)
def test_a_mistake_in_a_game_is_named(game, options, message):
    with pytest.raises(ValueError, match=message):
        solve_game(game, **options)


def test_labels_are_drawn_as_text():
    picture = solve_game(of_lists(TEXTBOOK, label=lambda _: "<b>&")).svg()
    assert "<b>&" in ElementTree.fromstring(picture).itertext()
