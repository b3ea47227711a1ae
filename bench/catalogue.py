"""Every workload, by the name that the command line takes."""

from collections.abc import Callable
from pathlib import Path

from workload import Workload
from workloads import (
    certificates,
    connect4,
    connect4_figures,
    connect4_tournament,
    graph_scaling,
    limits,
    nonogram,
    nonogram_book,
    nonogram_check,
    nonogram_make,
    pathfinding,
    peg,
    peg_figures,
    peg_moves,
    python_package,
    reader_scaling,
    stated_limits,
    tiles,
    tiles_figures,
    web,
    webassembly,
)

# These run side by side with peers.
WORKLOADS: dict[str, Callable[[Path], Workload]] = {
    **tiles.WORKLOADS,
    **nonogram.WORKLOADS,
    **connect4.WORKLOADS,
    **peg.WORKLOADS,
}

# These take no peer. Each measures something that the manual says, and fails on a wrong answer.
PROMISES: dict[str, Callable[[Path, Path], None]] = {
    "pathfinding": pathfinding.pathfinding,
    "limits": limits.limits,
    "stated-limits": stated_limits.stated_limits,
    "reader-scaling": reader_scaling.reader_scaling,
    "web-hints": web.hints,
    "web-load": web.load,
    "webassembly": webassembly.webassembly,
    **certificates.PROMISES,
    **connect4_figures.PROMISES,
    "connect4-tournament": connect4_tournament.tournament,
    **tiles_figures.PROMISES,
    "graph-scaling": graph_scaling.graph_scaling,
    "nonogram-book": nonogram_book.nonogram_book,
    "nonogram-check": nonogram_check.nonogram_check,
    "nonogram-suspects": nonogram_check.nonogram_suspects,
    "nonogram-make": nonogram_make.nonogram_make,
    **peg_figures.PROMISES,
    **peg_moves.PROMISES,
    **python_package.PROMISES,
}
