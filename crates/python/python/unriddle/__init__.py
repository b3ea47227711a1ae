"""Solves puzzles, proves what cannot be solved, and shows how.

Each of `tiles`, `peg`, `nonogram`, `connect4`, `frogs` and `graph` has a function for each verb of
the command. `search` runs the textbook algorithms on a problem of your own, and `unriddle.cluster`
spreads work over many machines.

>>> import unriddle
>>> unriddle.tiles.solve([[1, 2], [0, 3]], time_limit=2).moves
[3]
"""

from . import _native, connect4, frogs, graph, nonogram, peg, search, tiles
from ._answers import Answer, Comparison, Run, Stats
from ._calls import Limits
from ._each import each

__version__: str = _native.VERSION
__all__ = [
    "Answer",
    "Comparison",
    "Limits",
    "Run",
    "Stats",
    "connect4",
    "each",
    "frogs",
    "graph",
    "nonogram",
    "peg",
    "search",
    "tiles",
]

# Pickles name a class by its module, and the private ones may be renamed.
for _exported in (Answer, Comparison, Limits, Run, Stats, each):
    _exported.__module__ = __name__
