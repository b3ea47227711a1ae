"""The generic algorithms beside the `pathfinding` crate's, by the program in `pathfinding/`."""

from collections.abc import Iterator
from functools import partial

from harness.process import ROOT, TARGET, BenchError, Measurement, median, prepare, run
from harness.workload import Bench, Figure, beside, workload

# Korf's second board and its published length. Both libraries expand nearly the same nodes on it.
FIFTEEN = [("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", "55")]
JOBS = {
    "idastar": ("IDA*", FIFTEEN),
    "idastar-memo": ("IDA* that updates the distance move by move", FIFTEEN),
    "astar": ("A*", FIFTEEN),
    "bfs": ("Breadth-first search", [("0 1 2 3 4 5 6 7 8", "181440")] * 30),
}
STATE_BYTES = {"packed": 8, "array": 17}
HOME = TARGET / "peers/pathfinding"


def search(bench: Bench, library: str, algorithm: str, layout: str) -> Measurement:
    boards, answers = zip(*JOBS[algorithm][1], strict=True)
    command = [str(HOME / "release/versus-pathfinding"), library, algorithm, layout]
    measurement, output = run(command, stdin=bench.write("boards.txt", boards))
    if tuple(output.split()) != answers:
        raise BenchError(f"{library}'s {algorithm} gave {output.split()}")
    return measurement


@workload("pathfinding")
def pathfinding(bench: Bench) -> Iterator[Figure]:
    """IDA*, A* and breadth-first search beside the pathfinding crate's"""
    build = ["cargo", "build", "--release", "--quiet", "--manifest-path"]
    prepare([*build, ROOT / "bench/pathfinding/Cargo.toml", "--target-dir", HOME])
    for algorithm, (name, _) in JOBS.items():
        for layout, size in STATE_BYTES.items():
            jobs = [
                partial(search, bench, it, algorithm, layout) for it in ("unriddle", "pathfinding")
            ]
            ours, theirs = map(median, bench.in_turns(*jobs))
            yield beside(f"{name}, with states of {size} bytes", ours, "pathfinding", theirs)
