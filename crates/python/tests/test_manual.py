"""The examples in the docstrings, the manual and the notebook run, and say what is so."""

import doctest

import nbclient
import nbformat
import pytest

import unriddle

MODULES = ["tiles", "peg", "nonogram", "connect4", "frogs", "graph", "tree", "search"]


@pytest.mark.parametrize("module", [unriddle, *(getattr(unriddle, name) for name in MODULES)])
def test_the_examples_in_docstrings_hold(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


def test_the_examples_in_the_manual_hold(root):
    failed, tried = doctest.testfile(str(root / "docs/python.md"), module_relative=False)
    assert tried > 10 and not failed


def test_the_notebook_runs_and_draws(root):
    notebook = nbformat.read(root / "examples/search.ipynb", as_version=4)
    claims = """
assert search.solve(park).cost == 17 < search.solve(park, algorithm="astar:inflated").cost
runs = tiles.compare(board, algorithms=["astar"], heuristics=heuristics).runs
work = [run.stats.expanded for run in runs]
assert work == sorted(work, reverse=True)
"""
    notebook.cells.append(nbformat.v4.new_code_cell(claims))
    nbclient.NotebookClient(notebook, timeout=120).execute()
    outputs = [it for cell in notebook.cells for it in cell.get("outputs", ())]
    shown = [it.data for it in outputs if it.output_type == "execute_result"]
    assert len(shown) > 8
    assert all(data.keys() & {"image/svg+xml", "text/html"} for data in shown)
