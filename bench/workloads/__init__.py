"""The side-by-side workloads. Each family checks answers by rules of its own, apart from ours."""

from collections.abc import Callable
from pathlib import Path

from workload import Workload

from . import connect4, nonogram, peg, tiles

WORKLOADS: dict[str, Callable[[Path], Workload]] = {
    **tiles.WORKLOADS,
    **nonogram.WORKLOADS,
    **connect4.WORKLOADS,
    **peg.WORKLOADS,
}
