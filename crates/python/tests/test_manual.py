"""The examples in the docstrings, the manual and the notebook run, and say what is so."""

import doctest

import nbclient
import nbformat
import pytest

import unriddle

MODULES = ["tiles", "peg", "nonogram", "connect4", "frogs", "graph", "tree", "search"]
MODULES += ["certificate"]


@pytest.mark.parametrize("module", [unriddle, *(getattr(unriddle, name) for name in MODULES)])
def test_the_examples_in_docstrings_hold(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


@pytest.mark.parametrize("page", ["python", "teaching", "game-trees"])
def test_the_examples_in_the_manual_hold(root, page):
    failed, tried = doctest.testfile(str(root / f"docs/{page}.md"), module_relative=False)
    assert tried > 5 and not failed


def test_the_notebook_runs_and_draws(root):
    notebook = nbformat.read(root / "examples/search.ipynb", as_version=4)
    claims = """
assert search.solve(park).cost == 17 < search.solve(park, algorithm="astar:inflated").cost
runs = tiles.compare(board, algorithms=["astar"], heuristics=heuristics).runs
work = [run.stats.expanded for run in runs]
assert work == sorted(work, reverse=True)
assert search.solve(misled).cost == 20 and search.check_heuristic(misled).admissible is False
assert search.check_heuristic(mine).consistent and not search.check_heuristic(doubled).admissible
held = search.solve_game(TicTacToe(start="OXO.X.X.."))
assert (held.value, held.best_move) == (0, 7)
"""
    notebook.cells.append(nbformat.v4.new_code_cell(claims))
    nbclient.NotebookClient(notebook, timeout=120).execute()
    outputs = [it for cell in notebook.cells for it in cell.get("outputs", ())]
    shown = [it.data for it in outputs if it.output_type == "execute_result"]
    assert len(shown) > 8
    assert all(data.keys() & {"image/svg+xml", "text/html"} for data in shown)
