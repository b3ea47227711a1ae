"""The proofs that peg solitaire games have the fewest moves, with their published values."""

from collections.abc import Callable
from pathlib import Path

from measure import BenchError, Measurement, judge, run_ours
from workload import corpus, table
from workloads.peg import holes_of, replay
from workloads.peg_figures import name_of, show

FRENCH = {(r, c) for r in range(7) for c in range(7) if abs(r - 3) + abs(c - 3) <= 4}
# OEIS A127500: the fewest moves from any vacancy, by the rows of the triangle.
TRIANGLE_MOVES = {4: 5, 5: 9, 6: 9, 7: 12, 8: 13}
LIMITS = ["--memory-limit", "4G", "--time-limit", "10m"]
TURNS = 3


def prove(
    binary: Path, board: str, vacancy: str, goal: str, threads: int = 1
) -> tuple[Measurement, int | None]:
    """The fewest moves, or None if there is no solution. The solution is replayed."""
    options = ["--vacancy", vacancy, "--goal", goal, "--threads", str(threads), *LIMITS]
    measurement, [answer] = run_ours(binary, ["peg", "solve", board, "--fewest-moves", *options])
    if answer["status"] == "unsolvable":
        return measurement, None
    if not answer.get("optimal"):
        raise BenchError(f"{board} from {vacancy} to {goal} has no proved minimum")
    jumps = answer["jumps"]
    holes = FRENCH if board == "french" else holes_of(board, None)
    replay([board, vacancy, jumps[-1][1] if goal == "any" else goal], holes, jumps)
    return measurement, 1 + sum(jumps[it - 1][1] != jumps[it][0] for it in range(1, len(jumps)))


def published(binary: Path, board: str, vacancy: str, goal: str, *expected: int) -> float:
    """The CPU time of a proof whose result has to be one of `expected`."""
    measurement, fewest = prove(binary, board, vacancy, goal)
    if fewest not in expected:
        raise BenchError(f"{board} from {vacancy} to {goal} took {fewest}; expected {expected}")
    return show(f"{board} {vacancy} to {goal}: {fewest} moves", [measurement])


def moves(binary: Path, _folder: Path) -> None:
    """the proofs that the English game takes 18 moves, and 17 to end at d1"""
    published(binary, "english", "d4", "d4", 18)
    published(binary, "english", "d4", "d1", 17)


def moves_french(binary: Path, _folder: Path) -> None:
    """the proofs that the French game takes 20 moves, and each solvable pair 20 or 21"""
    figures = {"french from c1, s": (published(binary, "french", "c1", "any", 20), 60.0)}
    if path := corpus("peg/pairs.tsv"):
        pairs = [row for row in table(path) if row[0] == "french" and row[3] == "solvable"]
        times = [published(binary, "french", row[1], row[2], 20, 21) for row in pairs]
        figures["the slowest pair, s"] = (max(times), 120)
    judge(figures)


def moves_triangles(binary: Path, _folder: Path) -> None:
    """the proved fewest moves from every vacancy of the triangles of 4 to 8 rows"""
    for rows, expected in TRIANGLE_MOVES.items():
        board, minima = f"triangle{rows}", []
        # One hole of each set that the triangle's symmetries map onto each other.
        sixth = [(r, c) for r, c in sorted(holes_of(board, None)) if c <= r - c <= rows - 1 - r]
        for vacancy in map(name_of, sixth):
            measurement, fewest = prove(binary, board, vacancy, "any")
            if fewest is not None:
                minima.append(fewest)
                show(f"{board} {vacancy} to any: {fewest} moves", [measurement])
        if min(minima) != expected:
            raise BenchError(f"{board} took {min(minima)} moves; expected {expected}")


def moves_threads(binary: Path, _folder: Path) -> None:
    """the wall time of three proofs of the fewest moves, on one thread and on two"""
    figures = {}
    for puzzle in (("french", "c1", "any"), ("french", "d3", "a5"), ("triangle8", "b4", "any")):
        turns = [prove(binary, *puzzle, threads) for _ in range(TURNS) for threads in (1, 2)]
        if len({(turn.nodes, fewest) for turn, fewest in turns}) > 1:
            raise BenchError(f"the threads changed the search of {puzzle}")
        one, two = (min(turn.wall for turn, _ in turns[first::2]) for first in (0, 1))
        name = " ".join(puzzle)
        print(f"  {name}: {one:.2f} s and {two:.2f} s, {one / two:.2f} times as fast")
        figures[f"{name}: two threads' share of the time"] = (two / one, 1 / 1.6)
    judge(figures)


PROMISES: dict[str, Callable[[Path, Path], None]] = {
    f"peg-{job.__name__.replace('_', '-')}": job
    for job in (moves, moves_french, moves_triangles, moves_threads)
}
