"""Whether a job ten times as large takes at most ten times the work and the memory.

Work is counted in instructions, by Valgrind. CPU time is given too, but it also grows when a job
outgrows the processor's caches, so its bound is looser. The puzzles need next to no search, so that
reading and answering are what is measured.
"""

import json
import math
import random
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.process import BenchError, Words, run
from harness.workload import Bench, Figure, workload
from rules import nonogram

# What a job may take beyond its share, as the tables of a larger one are filled differently.
SLACK = 1.1
CACHE_SLACK = 2.0
REPEATS = 3
SIZES = (100_000, 1_000_000)
EDGES_PER_VERTEX = 5
FORMATS = ["lisp-adjacency", "lisp-edges", "json-adjacency", "json-edges", "csv", "dot"]
NONOGRAM_FORMATS = ["non", "xml", "g", "nin", "mk", "cwd", "csv", "json", "prolog", "tournament"]
REQUEST = {"family": "tiles", "verb": "solve", "input": "1 2 3 / 4 5 6 / 7 8 0"}


@dataclass(frozen=True)
class Cost:
    input_bytes: int
    cpu: float
    megabytes: float
    instructions: int


def cost(command: Words, source: Path) -> Cost:
    """What `command` takes to read `source` and answer."""
    if not shutil.which("valgrind"):
        raise BenchError("this needs Valgrind")
    turns = [run(command)[0] for _ in range(REPEATS)]
    log = source.with_name("log")
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={log}"]
    run([*counter, *command])
    instructions = int(re.findall(r"^summary: (\d+)", log.read_text(), re.MULTILINE)[0])
    cpu = min(it.cpu for it in turns)
    return Cost(source.stat().st_size, cpu, turns[-1].megabytes, instructions)


def growth(jobs: Iterable[tuple[str, Cost, Cost]]) -> Iterator[Figure]:
    """How each job grew. Longer names and numbers can make its input more than tenfold."""
    broken = []
    for name, small, large in jobs:
        size = large.input_bytes / small.input_bytes
        work, time = large.instructions / small.instructions, large.cpu / small.cpu
        memory, most = large.megabytes / small.megabytes, max(size, 10)
        yield Figure(
            f"{name}, with {size:.1f} times the input",
            f"{work:.1f} times the instructions, {time:.1f} times the time ({large.cpu:.3f} s),"
            f" {memory:.1f} times the memory ({large.megabytes:.0f} MB)",
        )
        if max(work, memory) > SLACK * most or time > CACHE_SLACK * most:
            broken.append(name)
    if broken:
        raise BenchError(f"these grow faster than their input: {'; '.join(broken)}")


def write_edges(path: Path, count: int) -> None:
    """A seeded graph whose last edge, to `end`, is so dear that a search sees all the rest."""
    generator, vertices = random.Random(count), count // EDGES_PER_VERTEX
    with path.open("w") as file:
        for edge in range(count - 1):
            start = edge % vertices
            end = (start + 1) % vertices if edge < vertices else generator.randrange(vertices)
            print(f"v{start},v{end},{generator.randrange(1, 10_000) / 100}", file=file)
        print("v0,end,1000000.25", file=file)


def graph_costs(bench: Bench, count: int, form: str) -> dict[str, Cost]:
    """Reversing reads and writes the graph. A search is the same in every format."""
    edges, path, mirrored = (bench.folder / it for it in ("edges.csv", "graph", "mirrored"))
    write_edges(edges, count)
    run([bench.binary, "graph", "convert", edges, "--output-format", form, "--output", path])
    found = {"reverse": cost([bench.binary, "graph", "reverse", path, "--output", mirrored], path)}
    for graph, start, end in [(mirrored, "end", "v0"), (path, "v0", "end")]:
        job: Words = ["graph", "route", graph, "--from", start, "--to", end]
        measurement, [answer] = bench.ask(*job)
        if answer.get("route") != [start, end] or answer["cost"] != "1000000.25":
            raise BenchError(f"a wrong route in {graph.name}: {answer}")
    if measurement.nodes != count // EDGES_PER_VERTEX:
        raise BenchError(f"the search did not see all of {path.name}")
    return found | ({"route": cost([bench.binary, *job], path)} if form == FORMATS[0] else {})


@workload("graph-scaling")
def graphs(bench: Bench) -> Iterator[Figure]:
    """The instructions, time and memory of graphs of 100,000 and 1,000,000 weighted edges"""

    def costs() -> Iterator[tuple[str, Cost, Cost]]:
        for form in FORMATS:
            small, large = (graph_costs(bench, count, form) for count in SIZES)
            yield from ((f"{form}, {verb}", small[verb], large[verb]) for verb in small)

    return growth(costs())


def side(cells: int) -> int:
    return round(math.sqrt(cells))


def solved_tiles(cells: int) -> list[list[int]]:
    width = side(cells)
    return [[(row * width + it + 1) % width**2 for it in range(width)] for row in range(width)]


def drawn(rows: list[list[int]], gap: str) -> str:
    return "".join(gap.join(map(str, row)) + "\n" for row in rows)


def noise(cells: int) -> list[list[int]]:
    generator = random.Random(1)
    return [[generator.randrange(2) for _ in range(side(cells))] for _ in range(side(cells))]


# A job, in which {} is the file, and the file's text at 1 or 10 times the usual size.
TEXTS: dict[str, tuple[str, Callable[[int], str]]] = {
    "tiles, grid": ("tiles solve {}", lambda n: drawn(solved_tiles(6500 * n), ",")),
    "tiles, lists": ("tiles solve {}", lambda n: str(solved_tiles(6500 * n))),
    "tiles, many": ("tiles solve {}", lambda n: "1 2 3 4 5 6 7 8 0\n" * 1000 * n),
    "peg, line": ("peg solve {}", lambda n: "OO" + "_" * (10_000 * n - 2)),
    "peg, many": ("peg solve {}", lambda n: "A board\nO O _\nX X _\n\n" * 200 * n),
    "peg, lists": ("peg solve {}", lambda n: "'(O O _ O) " * 500 * n),
    "connect4, moves": ("connect4 solve {}", lambda n: "4453\n" * 1000 * n),
    "connect4, lists": ("connect4 solve {}", lambda n: "(() () () (W B) () () ())\n" * 1000 * n),
    "connect4, grids": ("connect4 solve {}", lambda n: (".......\n" * 5 + "...X...\n\n") * 500 * n),
    "nonogram, many": ("nonogram solve {}", lambda n: "% rows\n[[2],[1]]\n[[2],[1]]\n" * 500 * n),
    "picture, typed": ("nonogram make {} --width 5", lambda n: drawn(noise(30_000 * n), ",")),
    "picture, PBM": (
        "nonogram make {} --width 5",
        lambda n: f"P1 {side(30_000 * n)} {side(30_000 * n)}\n{drawn(noise(30_000 * n), ' ')}",
    ),
    "tiles, on one line": ("tiles solve {}", lambda n: "[[1,2],[3,0]] " * 1000 * n),
    "peg, on one line": ("peg solve {}", lambda n: "((O O _) (X X _)) " * 1000 * n),
    "connect4, on one line": ("connect4 solve {}", lambda n: "(() () () (W) () () ()) " * 1000 * n),
    "tree": ("tree solve {}", lambda n: str([[leaf, 1] for leaf in range(2000 * n)])),
    "frogs": ("frogs solve {}", lambda n: "1\n" * 500 * n),
    "batch": ("batch {}", lambda n: f"{json.dumps(REQUEST)}\n" * 500 * n),
}


def jobs(binary: Path, path: Path, times: int) -> Iterator[tuple[str, str]]:
    """Writes each input to `path` in turn, and gives its name and its job."""
    for name, (job, text) in TEXTS.items():
        path.write_text(text(times))
        yield name, job
    other = path.with_name("other")
    pairs = 1000 * times
    other.write_text("OO_" * pairs)
    path.write_text("".join(f"(0 {3 * pair}) R\n" for pair in range(pairs)))
    yield "peg, --moves", f"peg replay {other} --moves {{}} --goal {'__O' * pairs}"
    path.write_text("3 3 " * 500 * times)
    yield "tiles, --moves", "tiles review 1,2/3,0 --moves {}"
    width = side(10_000 * times)
    other.write_text(json.dumps({"rows": [[width]] * width, "columns": [[width]] * width}))
    path.write_text(drawn([[1] * width] * width, ","))
    yield "nonogram, --grid", f"nonogram hint {other} --grid {{}}"
    nonogram.write_tournament(other, [nonogram.random_puzzle(width, 0.5, random.Random(1))])
    for name in NONOGRAM_FORMATS:
        run([binary, "nonogram", "convert", other, "--output-format", name, "--output", path])
        yield f"nonogram, {name}", "nonogram convert {} --output-format nin"
    write_edges(other, 5000 * times)
    for name in FORMATS:
        run([binary, "graph", "convert", other, "--output-format", name, "--output", path])
        yield f"graph, {name}", "graph reverse {}"


@workload("reader-scaling")
def readers(bench: Bench) -> Iterator[Figure]:
    """The instructions, time and memory of each reader and of batch, at a usual size and tenfold"""

    def costs(times: int) -> Iterator[tuple[str, Cost]]:
        path = bench.folder / str(times) / "input"
        path.parent.mkdir()
        for name, job in jobs(bench.binary, path, times):
            words = [path if word == "{}" else word for word in job.split()]
            yield name, cost([bench.binary, *words, "--json", "--threads", "1"], path)

    both = zip(costs(1), costs(10), strict=True)
    return growth((name, small, large) for (name, small), (_, large) in both)
