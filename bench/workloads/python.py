"""The Python package and its Dask runner, built for release into `target/bench-python`."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from harness.process import ROOT, TARGET, BenchError, prepare, run
from harness.workload import Bench, Figure, request, rounded, workload
from rules.nonogram import records
from workloads import nonogram

HOME = TARGET / "bench-python"
PROBE = ROOT / "bench/adapters/run_package.py"


@cache
def python() -> Path:
    program = HOME / "bin" / "python"
    if not program.exists():
        prepare([sys.executable, "-m", "venv", HOME])
    prepare([program, "-m", "pip", "install", "-qq", "numpy", f"{ROOT}[cluster]"])
    return program


@workload("python-call")
def calls(_bench: Bench) -> Iterator[Figure]:
    """What a Python call costs over the engine's own time, reading the puzzle included"""
    *usual, varied = json.loads(run([python(), PROBE, "calls"])[1])
    work = "A call's time outside the engine, by family"
    yield Figure(work, f"{min(usual):.0f} to {max(usual):.0f} µs")
    yield Figure("The same, with other options at each call", f"{varied:.0f} µs")


@contextmanager
def cluster(workers: int, folder: Path) -> Iterator[str]:
    """The address of a scheduler on loopback, once its workers of one thread each have joined."""
    file = folder / "scheduler.json"
    file.unlink(missing_ok=True)
    shared = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    roles = [["scheduler", "--port=0"], *[["worker", "--nthreads=1", "--no-nanny"]] * workers]
    with ExitStack() as started:
        for role in roles:
            words = [str(python()), "-m", "dask", *role, *shared, f"--scheduler-file={file}"]
            process = started.enter_context(subprocess.Popen(words, stderr=subprocess.DEVNULL))
            started.callback(process.kill)
        yield run([python(), PROBE, "join", file, str(workers)])[1].strip()


def timed_batch(address: str, requests: Path) -> tuple[float, list[dict[str, list[str]]]]:
    """The wall time of a whole runner process, and its answers."""
    output = requests.with_name("answers.jsonl")
    output.unlink(missing_ok=True)
    job: list[str | Path] = ["batch", requests, "--output", output, "--scheduler", address]
    wall = run([python(), "-m", "unriddle.cluster", *job])[0].wall
    return wall, [json.loads(line) for line in output.read_text().splitlines()]


def side_by_side(binary: Path, files: list[Path]) -> float:
    """The wall time of a one-thread `batch` for each file, all at once."""
    started = time.perf_counter()
    jobs = [[str(binary), "batch", str(file), "--threads=1"] for file in files]
    processes = [subprocess.Popen(job, stdout=subprocess.DEVNULL) for job in jobs]
    if any([process.wait() for process in processes]):
        raise BenchError("the command failed on the requests")
    return time.perf_counter() - started


@workload("cluster-workers")
def workers(bench: Bench) -> Iterator[Figure]:
    """The tournament's nonograms on one Dask worker and on two, beside one and two processes"""
    contest = nonogram.tournament(1, bench)
    texts = ["\n".join(["$1", *it, ""]) for it in records(contest.peer_inputs[0].read_text())]
    lines = [json.dumps(request("nonogram solve", text)) for text in texts]
    whole = bench.write("requests.jsonl", lines)
    halves = [bench.write(f"{half}.jsonl", lines[half::2]) for half in (0, 1)]
    walls: list[list[float]] = [[], [], [], []]
    for _ in range(bench.runs):
        for place, files in enumerate([[whole], halves]):
            with cluster(len(files), bench.folder) as address:
                wall, answers = timed_batch(address, whole)
            contest.verify(answers)
            walls[place].append(wall)
            walls[2 + place].append(side_by_side(bench.binary, files))
    # Whatever else runs slows two far more than one, so the best turns are compared.
    one, two, alone, both = map(min, walls)
    yield Figure(
        "ICGA 2016 on two Dask workers",
        f"{one / two:.1f} times as fast as on one, {rounded(two)} s of wall time",
        f"Two plain processes: {alone / both:.1f} times",
    )


@workload("cluster-costs")
def costs(bench: Bench) -> Iterator[Figure]:
    """The CPU time that the runner, the scheduler and a worker spend on a task, and on a request"""
    with cluster(2, bench.folder) as address:
        figures = json.loads(run([python(), PROBE, "costs", address, bench.folder])[1])
    for unit, work in (("task", "A Dask task"), ("request", "A short request within a task")):
        parts = [f"{name} {rounded(ms * 1000)} µs" for name, ms in figures[unit].items()]
        yield Figure(work, ", ".join(parts).capitalize())
