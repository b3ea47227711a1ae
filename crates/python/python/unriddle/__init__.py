"""Solves puzzles, proves what cannot be solved, and shows how.

Each of `tiles`, `peg`, `nonogram`, `connect4`, `frogs`, `graph` and `tree` has a function for each
verb of the command. `search` runs the textbook algorithms on a problem or a game of your own,
`cluster` spreads work over many machines, and `verify` checks a certificate.

>>> import unriddle
>>> unriddle.tiles.solve([[1, 2], [0, 3]], time_limit=2).moves
[3]
"""

import importlib as _importlib
import typing as _typing

from . import _native, certificate, connect4, frogs, graph, nonogram, peg, search, tiles, tree
from ._each import each
from ._protocol import Answer, Comparison, Limits, Run, Stats
from .certificate import verify

__version__: str = _native.VERSION
__all__ = [
    "Answer",
    "Comparison",
    "Limits",
    "Run",
    "Stats",
    "certificate",
    "cluster",
    "connect4",
    "each",
    "frogs",
    "graph",
    "nonogram",
    "peg",
    "search",
    "tiles",
    "tree",
    "verify",
]

if _typing.TYPE_CHECKING:
    from . import cluster
else:

    def __getattr__(name: str) -> object:
        # The cluster's imports are slow, and few programs need them.
        if name == "cluster":
            return _importlib.import_module(".cluster", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


# Pickles name a class by its module, and the private ones may be renamed.
for _exported in (Answer, Comparison, Limits, Run, Stats, each):
    _exported.__module__ = __name__
