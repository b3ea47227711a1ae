"""Whether the verbs of graphs take time and memory in proportion to their input."""

import random
from pathlib import Path

from measure import BenchError, Measurement, run, run_ours

SIZES = (100_000, 1_000_000)
EDGES_PER_VERTEX = 5
FORMATS = ["lisp-adjacency", "lisp-edges", "json-adjacency", "json-edges", "csv", "dot"]
# Ten times the edges outgrow the processor's caches, so each look-up of a name costs more.
# A quadratic step would show as a hundredfold. One job is noisier than the sum of them all.
MOST_TIME_RATIO = 35
MOST_TOTAL_TIME_RATIO = 18
# A peak is never below this process's own, about 17 MB, which flatters the smallest jobs' ratios.
MOST_MEMORY_RATIO = 12
REPEATS = {100_000: 3, 1_000_000: 2}


def write_edges(path: Path, count: int) -> None:
    """A seeded graph whose last edge, to `end`, is so dear that a search sees all the rest."""
    generator, vertices = random.Random(count), count // EDGES_PER_VERTEX
    with path.open("w") as file:
        for edge in range(count - 1):
            start = edge % vertices
            end = (start + 1) % vertices if edge < vertices else generator.randrange(vertices)
            print(f"v{start},v{end},{generator.randrange(1, 10_000) / 100}", file=file)
        print("v0,end,1000000.25", file=file)


def measure_verbs(binary: Path, path: Path, count: int) -> dict[str, Measurement]:
    """Each verb on the graph in `path`. Graphs stay in files, since a child inherits this process's
    peak memory."""
    output = path.with_name("output")
    found = {}
    for verb in ("convert", "reverse"):
        job: list[str | Path] = [binary, "graph", verb, path, "--output", output]
        found[verb] = min((run(job)[0] for _ in range(REPEATS[count])), key=lambda it: it.cpu)
    routes = []
    for graph, start, end in [(path, "v0", "end")] * REPEATS[count] + [(output, "end", "v0")]:
        measurement, [answer] = run_ours(
            binary, ["graph", "route", graph, "--from", start, "--to", end]
        )
        if answer.get("route") != [start, end] or answer["cost"] != "1000000.25":
            raise BenchError(f"a wrong route in {graph.name}: {answer}")
        routes.append(measurement)
    found["route"] = min(routes[:-1], key=lambda it: it.cpu)
    if found["route"].nodes != count // EDGES_PER_VERTEX:
        raise BenchError(f"the search did not see all of {path.name}")
    return found


def graph_scaling(binary: Path, folder: Path) -> None:
    """the CPU time and peak memory of each graph verb, for 100,000 and 1,000,000 weighted edges"""
    for count in SIZES:
        write_edges(folder / f"{count}.csv", count)
    broken, small_total, large_total = [], 0.0, 0.0
    for name in FORMATS:
        path, sizes = folder / "graph", []
        for count in SIZES:
            convert: list[str | Path] = [binary, "graph", "convert", folder / f"{count}.csv"]
            run([*convert, "--output-format", name, "--output", path])
            sizes.append(measure_verbs(binary, path, count))
        for verb, small in sizes[0].items():
            large = sizes[1][verb]
            time, memory = large.cpu / small.cpu, large.peak_bytes / small.peak_bytes
            small_total, large_total = small_total + small.cpu, large_total + large.cpu
            print(
                f"  {name:14} {verb:7} {small.cpu:5.2f} s to {large.cpu:5.2f} s ({time:4.1f}x),"
                f" {small.peak_bytes / 2**20:3.0f} MB to {large.peak_bytes / 2**20:3.0f} MB"
                f" ({memory:4.1f}x)"
            )
            if time > MOST_TIME_RATIO or memory > MOST_MEMORY_RATIO:
                broken.append(f"{name} {verb}")
    print(f"  in all, {large_total / small_total:.1f} times the time for 10 times the edges")
    if large_total > MOST_TOTAL_TIME_RATIO * small_total:
        broken.append("all jobs together")
    if broken:
        raise BenchError(f"these grow faster than their input: {', '.join(broken)}")
