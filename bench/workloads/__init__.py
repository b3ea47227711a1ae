"""A module for each family or concern. Importing one registers its workloads."""

from workloads import (  # noqa: F401
    certificates,
    connect4,
    library,
    limits,
    nonogram,
    peg,
    python,
    refusals,
    scaling,
    server,
    tiles,
    webassembly,
)
