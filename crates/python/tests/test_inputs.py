"""What users hand over, and what they are told when it is wrong."""

import pickle
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import networkx
import numpy as np
import pytest
from PIL import Image

from unriddle import connect4, each, frogs, graph, nonogram, peg, tiles

BOARD = [[1, 2, 3], [0, 4, 6], [7, 5, 8]]
TEE = ["###", ".#.", ".#."]
CELLS = np.array([[cell == "#" for cell in row] for row in TEE])


@pytest.mark.parametrize(
    "board",
    [
        BOARD,
        tuple(map(tuple, BOARD)),
        [1, 2, 3, 0, 4, 6, 7, 5, 8],
        [[1, 2, 3], [None, 4, 6], [7, 5, 8]],
        bytearray(b"1 2 3 0 4 6 7 5 8"),
        "1 2 3 / _ 4 6 / 7 5 8",
        "1;2;3\r\n;4;6\r\n7;5;8".encode("utf-16"),
        np.array(BOARD, dtype=np.uint8),
        np.array(BOARD, dtype=float),
        np.array(BOARD).T.copy().T,
        list(np.array(BOARD)),
        [[np.int64(tile) for tile in row] for row in BOARD],
    ],
)
def test_a_board_reads_the_same_in_every_form(board):
    assert tiles.solve(board, time_limit=timedelta(seconds=30)).moves == [4, 5, 8]


def test_options_take_lists_and_arrays():
    assert tiles.solve(BOARD, goal=np.array(BOARD)).moves == []
    assert tiles.solve([1, 2, 3, 4, 0, 5], size=(2, 3), node_limit=np.int64(99)).moves == [5]
    assert tiles.solve(BOARD, node_limit=1e6, time_limit=float("inf")).length == 3
    assert tiles.review(BOARD, moves=np.array([4, 4, 4, 5, 8])).lost == 2
    assert tiles.solve(BOARD, subgoals=[(1, 2, 3)]).stages[0].tiles == [1, 2, 3]
    runs = tiles.compare(BOARD, algorithms=("bfs", "astar"), subgoals=[[[1, 2, 3]], "3x3"]).runs
    assert [run.length for run in runs] == [3] * 4
    assert peg.replay("english", moves=peg.solve("english").jumps).finished


def test_a_path_is_a_file_and_a_string_never_is():
    Path("board").write_text("Monday's board\n1 2\n0 3\n")
    answer = tiles.solve(Path("board"))
    assert (answer.moves, answer.title, answer.source) == ([3], "Monday's board", "board")
    with pytest.raises(ValueError, match="found only `board`"):
        tiles.solve("board")
    Path("cross").write_text("O O _")
    assert peg.solve("cross").length == 5


def test_a_missing_file_is_both_kinds_of_error():
    with pytest.raises(ValueError, match=r"^lost: no such file$") as refusal:
        tiles.solve(Path("lost"))
    assert isinstance(refusal.value, FileNotFoundError)


@pytest.mark.parametrize("name", ["secret.txt", "secret.key", "folder/secret", "./secret"])
@pytest.mark.parametrize(
    "call",
    [
        tiles.solve,
        nonogram.make,
        graph.convert,
        frogs.count,
        connect4.solve,
        lambda name: each(peg.solve, name),
        lambda name: tiles.solve(BOARD, goal=name),
        lambda name: tiles.review(BOARD, moves=name),
        lambda name: peg.solve("cross", goal=name),
        lambda name: peg.replay("cross", moves=name),
        lambda name: list(each(peg.replay, ["cross"], moves=name)),
        lambda name: peg.evolve("cross", rules=name),
        lambda name: nonogram.hint(([[1]], [[1]]), grid=name),
    ],
)
def test_a_string_that_looks_like_a_file_tells_nothing_of_it_and_asks_for_a_path(call, name):
    def message():
        with pytest.raises(ValueError, match=r"pass Path\(") as refusal:
            call(name)
        return str(refusal.value)

    without_the_file = message()
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("hunter2")
    assert message() == without_the_file


def test_a_second_input_may_be_a_path():
    Path("moves.txt").write_text("3")
    Path("goal.txt").write_text("1 2\n3 0")
    assert tiles.review("1 2 / 0 3", moves=Path("moves.txt"), goal=Path("goal.txt")).finished


def test_a_range_that_a_limit_cuts_short_is_stopped():
    answer = frogs.count(range(1, 30), node_limit=1000)
    assert (bool(answer), answer.status, answer.reason) == (False, "stopped", "node limit")


def test_each_reads_large_graphs_one_at_a_time_and_can_be_left():
    chain = graph.convert([(it, it + 1) for it in range(5000)], output_format="dot").output
    Path("chains.dot").write_text(chain * 20)
    routes = each(graph.route, [Path("chains.dot")] * 2, from_=0, to=5000, memory_limit="2M")
    assert [route.length for route in routes] == [5000] * 40
    routes = each(graph.route, Path("chains.dot"), from_=0, to=7, memory_limit="2M")
    assert next(routes).length == 7
    routes.close()


def test_peg_boards_have_minus_one_where_there_is_no_hole():
    english = np.ones((7, 7), dtype=int)
    english[:2, :2] = english[:2, 5:] = english[5:, :2] = english[5:, 5:] = -1
    english[3, 3] = 0
    start = peg.solve("english").boards[0]
    for board in (english, start.split("/"), [list(row) for row in start.split("/")]):
        assert peg.solve(board, goal="d4").boards[0] == start
    for line in (np.array([True, True, False, True]), list("OO_O"), [[1, 1, 0, 1]]):
        assert peg.solve(line, goal=[0, 1, 0, 0]).length == 2
    assert peg.count([[0], *([1] * n for n in range(2, 6))]).solutions == 29760


@pytest.mark.parametrize(
    "picture",
    [
        CELLS,
        CELLS.astype(float),
        CELLS.tolist(),
        TEE,
        np.where(CELLS, 10, 240).astype(np.uint8),
        np.where(CELLS, 0.1, 0.9),
        np.where(CELLS[..., None], [0, 0, 90], [255, 255, 255]),
        np.where(CELLS[..., None], [0, 0, 0, 1.0], [0, 0, 0, 0]),
        np.where(CELLS[..., None], [0, 0, 0], [1, 1, 1]),
        Image.fromarray(np.where(CELLS, 10, 240).astype(np.uint8)),
        Image.fromarray(np.where(CELLS, 3000, 60000).astype(np.uint16)),
    ],
)
def test_a_picture_reads_the_same_in_every_form(picture):
    made = nonogram.make(picture)
    assert made.grid == nonogram.check(made.output).grid == TEE


def test_a_picture_whose_white_is_unknown_is_refused():
    with pytest.raises(ValueError, match="numbers up to 3"):
        nonogram.make(CELLS * 3)
    with pytest.raises(ValueError, match="mode F"):
        nonogram.make(Image.fromarray(CELLS.astype(np.float32)))


def test_clues_are_a_pair_or_a_dict():
    rows, columns = [[3], [1], [1]], [[1], [3], [1]]
    assert nonogram.solve({"rows": rows, "columns": columns}).grid == TEE
    assert nonogram.hint((rows, columns), grid=CELLS).finished
    assert nonogram.render((rows, columns), output_format="pdf").pdf().startswith(b"%PDF")


def test_a_position_is_moves_or_a_grid():
    grid = np.zeros((6, 7), dtype=int)
    grid[5, 2:5], grid[4, 3] = [2, 1, 1], 2
    stacks = [[], [], ["B"], ["W", "B"], ["W"], [], []]
    forms = [4453, [4, 4, 5, 3], np.array([4, 4, 5, 3]), grid, np.where(grid == 2, -1, grid)]
    assert [connect4.solve(it).score for it in [*forms, stacks]] == [-2] * 6
    assert connect4.solve([]).score == 1


def test_a_graph_is_a_dict_or_edges():
    edges = [(1, 2, 0.1), (2, 3, 0.2), (1, 3, 0.4), (3, 4, 0)]
    neighbours = {1: {2: 0.1, 3: 0.4}, 2: {3: Decimal("0.2")}}
    network = networkx.DiGraph()
    network.add_weighted_edges_from(edges)
    pairs = {1.0: [(2, 0.1), (3, 0.4)], np.int64(2): [(3.0, 0.2)]}
    for form in (edges, iter(edges[:3]), np.array(edges), neighbours, pairs, network):
        found = graph.route(form, from_=1, to=3)
        assert (found.route, found.cost) == (["1", "2", "3"], Decimal("0.3"))
    for matrix in (np.ones((3, 3)), [[0, 1], [1, 0]]):
        with pytest.raises(ValueError, match="matrix"):
            graph.route(matrix, from_=1, to=1)
    assert graph.route({"A": ["B"]}, from_="A", to="B").route == ["A", "B"]
    assert graph.route([(1, 2, 3), (2, 1, 1)], from_=1, to=2).cost == 3
    assert graph.route(networkx.grid_2d_graph(3, 3), from_=(2, 2), to=(0, 0)).length == 4


def test_no_number_on_an_edge_of_networkx_is_dropped():
    roads = networkx.DiGraph()
    roads.add_edge("A", "B", km=np.float64(4.5), name="A1", oneway=False)
    assert graph.route(roads, from_="A", to="B").cost == Decimal("4.5")
    assert graph.route(roads, from_="B", to="A").status == "unsolvable"
    assert graph.route(roads, from_="B", to="A", undirected=True).length == 1
    roads.add_edge("A", "B", toll=2)
    with pytest.raises(ValueError, match="--weight"):
        graph.route(roads, from_="A", to="B")
    assert graph.route(roads, from_="A", to="B", weight="toll").cost == 2


def test_keywords_settle_a_list_with_two_readings():
    assert peg.solve([2, 2, 1, 2], symbols="210").length == 2
    assert peg.solve("triangle4", vacancy=2, goal=3).goal == "b2"
    assert connect4.solve([3, 3, 4, 2], first_column=0).score == -2
    grid = np.zeros((6, 7))
    grid[5, 3] = 2
    assert connect4.solve(grid, first_player=2).score == -1
    assert tiles.solve({"start": [1, 2, 3, None], "goal": [1, 2, None, 3]}).length == 1


def test_a_large_count_is_an_int():
    assert frogs.solve(40, node_limit=0).states == 81 * 107507208733336176461620


@pytest.mark.parametrize("board", ["1 2 / 2 0", "1 2 3 / 4 0", "[[1,2],[3,-1]]"])
def test_bad_input_raises_the_commands_message(board, command):
    with pytest.raises(ValueError) as refusal:
        tiles.solve(board)
    assert str(refusal.value) == command("tiles", "solve", board)[0]["error"]


def test_bad_options_are_named():
    with pytest.raises(ValueError, match="option `time_limit`: found `soon`"):
        tiles.solve(BOARD, time_limit="soon")
    with pytest.raises(TypeError, match="'timelimit'"):
        tiles.solve(BOARD, timelimit=1)
    with pytest.raises(TypeError, match="found a object"):
        tiles.solve(object())


def test_no_answer_is_false_and_raises_nothing():
    unsolvable, stopped = tiles.solve("2 1 / 3 0"), tiles.solve("8 6 7/2 5 4/3 0 1", node_limit=1)
    assert (unsolvable.status, unsolvable.moves, bool(unsolvable)) == ("unsolvable", None, False)
    assert (stopped.reason, bool(stopped), bool(tiles.solve(BOARD))) == ("node limit", False, True)


def test_a_file_of_many_goes_through_each_and_a_bad_one_stops_nothing():
    Path("many.txt").write_text("1 2 0 3\n1 1 0 3\n0 2 1 3\n")
    answers = list(each(tiles.solve, Path("many.txt"), time_limit=30))
    assert [(it.index, it.moves) for it in answers] == [(1, [3]), (2, None), (3, [1, 3])]
    assert answers[1].status == "invalid" and "many.txt, line 2" in answers[1].error
    assert "2 moves" in pickle.loads(pickle.dumps(answers[2])).svg()
    with pytest.raises(ValueError, match=r"several puzzles.*unriddle\.each\(tiles\.solve"):
        tiles.solve("1 2 0 3\n0 2 1 3")
    lost, odd, found = each(tiles.solve, [Path("lost"), None, BOARD])
    assert (lost.error, odd.status, found.length) == ("lost: no such file", "invalid", 3)
    with pytest.raises(TypeError, match="takes a puzzle"):
        each(tiles.scramble, [])


def test_each_keeps_the_order_of_more_puzzles_than_it_holds_at_once():
    sizes = [n % 7 + 1 for n in range(500)]
    assert [it.length for it in each(frogs.solve, iter(sizes))] == [n * (n + 2) for n in sizes]


def test_a_picture_that_is_drawn_late_is_of_the_same_random_board(command):
    made = tiles.scramble(size=3)
    command("tiles", "scramble", "--size=3x3", "--seed", made.seed, "--svg=twin.svg")
    assert made.svg() == Path("twin.svg").read_text()


def test_an_answer_equals_its_twin_and_is_drawn_after_its_lists_have_changed():
    answer = tiles.solve(BOARD)
    assert answer == tiles.solve(BOARD) != tiles.solve(BOARD, algorithm="bfs")
    answer.moves.clear()
    assert "3 moves" in answer.svg()


def test_a_search_that_ran_out_of_time_keeps_its_picture():
    board = tiles.scramble(size=6, seed=1).board
    # A busy machine may need longer to find any solution.
    answer = next(filter(None, (tiles.solve(board, time_limit=it) for it in (0.15, 2, 20))))
    assert f"{answer.length} moves" in answer.svg()


def test_a_limit_stops_the_reading_of_a_large_graph():
    chain = "".join(f"{number},{number + 1}\n" for number in range(20_000))
    assert graph.reverse(chain).edges == 20_000
    assert graph.reverse(chain, time_limit=0).reason == "time limit"
    assert graph.route(chain, from_="0", to="1", memory_limit="9K").reason == "memory limit"


def test_users_text_stays_text_in_html():
    page = graph.route([("<b>", "&")], from_="&", to="<b>")
    assert "<b>" in str(page) and "<b>" not in page.svg()
    Path("row.txt").write_text("<i>Frogs</i> in a row\n2\n")
    assert "<i>" not in frogs.compare(Path("row.txt"))._repr_html_()


def test_each_call_goes_on_from_the_checkpoint_as_it_is_then():
    def expanded():
        return connect4.solve("4444412", no_book=True, checkpoint="saved").stats.expanded

    assert expanded() > 0 and expanded() == 0
    Path("saved").unlink()
    assert expanded() > 0
