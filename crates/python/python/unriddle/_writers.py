"""Each family's lists and arrays, as the text that its reader takes.

A function named after a family writes its puzzles, and its docstring opens the family's module.
`FAMILY_VERB` writes those of one verb, and `FAMILY_OPTION` a second input. Whatever has no function
here is written as JSON.
"""

from typing import Any

from ._graphs import graph_text, vertex_name
from ._inputs import as_json, drawn, rows_of
from ._pictures import grid_text, picture_file


def peg(board: Any) -> str:
    """A board is a preset such as "english" or "triangle5", text such as "O O _ O", a Path, or
    lists or an array with 1 for a peg, 0 for a hole, and -1 or None where there is no hole.
    Rows of 1, 2, 3... cells are a triangle. A hole is named by its column and row, "d4", or on
    a triangle by its number from 1. `replay` does not raise for an illegal jump, but names it
    in `illegal`.

    >>> solve([1, 1, 0, 1]).jumps
    [['a1', 'c1'], ['d1', 'b1']]
    """
    if isinstance(board, int):
        return str(board)
    rows = rows_of(board)
    is_line = not any(hasattr(it, "__len__") and (len(it) > 1 or it != str(it)) for it in rows)
    return drawn([rows] if is_line else rows, {1: "1", 0: "0", -1: "-1", None: "-1"})


peg_goal = peg


def tiles(board: Any) -> str:
    """A board is nested lists or an array with 0 or None for the blank, a flat list, text such
    as "1 2 / 0 3", or a Path. A `size` may be (rows, columns).

    >>> solve([[1, 2, 3], [0, 4, 6], [7, 5, 8]]).moves
    [4, 5, 8]
    """
    return as_json(board)


def nonogram(clues: Any) -> str:
    """A puzzle is a pair (rows, columns) of lists of clues, a dict with those two keys, or a
    text or Path in any format that the command reads. A grid in an answer has a string for each
    row, with `.` for an empty cell and `#` for a black one. A player's `grid` may also be rows
    of 1, 0 and -1 or None for undecided.

    >>> solve(([[3], [1], [1]], [[1], [3], [1]])).grid
    ['###', '.#.', '.#.']
    """
    return as_json(clues)


def nonogram_make(picture: Any) -> str | bytes:
    """The picture is a Path, a Pillow image, rows such as "#.#/.#.", an ambiguous puzzle, or an
    array. In an array of only 0 and 1, or of booleans, 1 is a filled cell. Any other is an image,
    in which 0 is black: grey, RGB or RGBA, with levels up to 255, or floats up to 1.
    """
    return picture_file(picture)


def nonogram_render(clues: Any) -> str:
    """A folder's Path, a list of puzzles, or an input that holds several gives one book, whose
    file is the answer's `pdf()`. A flawed puzzle raises ValueError, unless `allow_flawed` is set.
    """
    return as_json(clues)


nonogram_grid = grid_text


def connect4(position: Any) -> str:
    """A position is the columns played, counted from 1, as a list or as text such as "4453";
    "start"; a Path; or a grid, top row first, with 0 for an empty cell, 1 for the first player,
    and 2 or -1 for the second.

    >>> solve([4, 4, 5, 3]).outcome
    'loss'
    """
    if isinstance(position, int):
        return str(position)
    items = rows_of(position)
    is_drawn = any(isinstance(it, str) and len(it) > 1 and not it.isdigit() for it in items)
    return drawn(items, {}) if is_drawn else as_json(items)


def frogs(sizes: Any) -> str:
    """A puzzle is the number of each kind, or any row, such as "T T _ T F F F". `count` and
    `compare` also take a range, or text such as "1..7". `review` does not raise for an illegal
    move, but names it in `illegal`.

    >>> solve(3).length
    15
    """
    is_run = isinstance(sizes, range) and sizes.step == 1 and sizes
    return f"{sizes.start}..{sizes.stop - 1}" if is_run else as_json(sizes)


def graph(edges: Any) -> str:
    """A graph is a dict from each vertex to its neighbours, or to a dict of neighbours and
    weights; a list or an array of edges, (start, end) or (start, end, weight); a NetworkX
    graph; or a text or Path. Answers name the vertices by strings. For a graph that is given by
    functions, see `unriddle.search`.

    >>> route([("A", "B", 0.1), ("B", "C", 0.2), ("A", "C", 0.4)], from_="A", to="C").cost
    Decimal('0.3')
    """
    return graph_text(edges)


def graph_heuristic(estimates: Any) -> str:
    pairs = estimates.items() if hasattr(estimates, "items") else rows_of(estimates)
    return as_json({vertex_name(vertex): str(estimate) for vertex, estimate in pairs})


def tree(lists: Any) -> str:
    """A game tree is nested lists or an array of its leaves' values, or a text or Path. A node is
    named by the moves that lead to it, each counted from 1. For a game that is given by functions,
    see `unriddle.search`.

    >>> solve([[3, 12, 8], [2, 4, 6], [14, 5, 2]]).pruned
    [[2, 2], [2, 3]]
    """
    return as_json(lists)


def certificate(answer: Any) -> str:
    """A verb that is given `certificate=True` puts one in `files["certificate.jsonl"]`. `verify`
    takes that answer, that text, or a Path. Its own answer is true only if the claim is proved.

    >>> from unriddle import tiles
    >>> verify(tiles.solve([[1, 2], [0, 3]], certificate=True)).claim
    'takes 1 move and no fewer'
    """
    text = (getattr(answer, "files", None) or {}).get("certificate.jsonl")
    if not isinstance(text, str):
        cause = getattr(answer, "warning", None) or "it was not asked for with certificate=True"
        raise ValueError(f"expected a certificate, or an answer that has one; {cause}")
    return text
