"""Whether time limits, memory limits and Ctrl-C hold, in every verb that takes a limit."""

import json
import os
import shlex
import signal
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from harness.process import BenchError, Measurement, run
from harness.workload import Bench, Figure, request, workload
from workloads.hard_jobs import JOBS, Job, write_boards, write_large_inputs
from workloads.server import Server

TIME_LIMITS = (0.01, 0.3)
LEEWAY_SECONDS = 0.1
MEMORY_LIMITS_MB = (64, 256)
# The time that a job has to reach a memory limit.
FILLING_SECONDS = 2
INTERRUPTED = 130


def most_mb(limit: int) -> float:
    return limit * 1.1 + 16


def check_coverage(binary: Path) -> None:
    schemas = json.loads(subprocess.check_output([binary, "schema"]))["components"]["schemas"]
    requests = [it["properties"] for it in schemas.values() if "x-answer" in it]
    verbs = {f"{it['family']['const']} {it['verb']['const']}" for it in requests}
    if lacking := {it.removeprefix("certificate ") for it in verbs} - {job.verb for job in JOBS}:
        raise BenchError(f"no job is listed for {', '.join(sorted(lacking))}")


def command(binary: Path, job: Job) -> list[str | Path]:
    """Also writes what the job types into the file `typed`."""
    Path("typed").write_text(job.typed or "")
    form = ["--json"] if job.typed is None else []
    return [binary, *job.verb.split(), *shlex.split(job.arguments), *form]


def run_within(binary: Path, job: Job, limits: str) -> Measurement:
    # The output can be very large, and is not needed.
    silent = ["sh", "-c", 'exec "$@" > /dev/null', "sh", *command(binary, job), *limits.split()]
    return run(silent, Path("typed"), job.exit_codes)[0]


def overrun(binary: Path, job: Job) -> float:
    """The most seconds by which the process outlives a time limit."""
    return max(run_within(binary, job, f"--time-limit {it}").wall - it for it in TIME_LIMITS)


def peak_mb(binary: Path, job: Job, limit: int) -> float:
    """Without the text of the input, which the limit does not count."""
    limits = f"--time-limit {FILLING_SECONDS} --memory-limit {limit}M"
    text = sum(os.path.getsize(it) for it in shlex.split(job.arguments) if os.path.isfile(it))
    return run_within(binary, job, limits).megabytes - text / 2**20


def delay(binary: Path, job: Job) -> float:
    """The seconds from Ctrl-C to the end of the process."""
    line = command(binary, job)
    with (
        open("typed") as typed,
        subprocess.Popen(line, stdin=typed, stdout=subprocess.DEVNULL) as process,
    ):
        time.sleep(max(TIME_LIMITS))
        sent = time.perf_counter()
        process.send_signal(signal.SIGINT)
    if process.returncode != INTERRUPTED:
        raise BenchError(f"{job} ended with {process.returncode} after Ctrl-C")
    return time.perf_counter() - sent


def served(binary: Path) -> tuple[float, list[float]]:
    """The overrun of the server's own time limit, and its peak under each memory limit."""
    late, peaks = [], []
    for seconds in TIME_LIMITS:
        with Server(binary, "--time-limit", str(seconds)) as server:
            late.append(server.ask(request("frogs count", "1..5000"))[1] / 1000 - seconds)
    for limit in MEMORY_LIMITS_MB:
        with Server(binary, "--memory-limit", f"{limit}M") as server:
            server.ask(request("tiles count", size="256x256"))
        peaks.append(server.peak_mb)
    return max(late), peaks


def trials(bench: Bench) -> Iterator[tuple[str, float, list[float]]]:
    """Each job, its worst delay after a time limit or Ctrl-C, and its peaks."""
    home = Path.cwd()
    os.chdir(bench.folder)
    for job in JOBS:
        late = max(overrun(bench.binary, job), delay(bench.binary, job) if job.is_endless else 0)
        peaks = [peak_mb(bench.binary, job, limit) for limit in MEMORY_LIMITS_MB]
        yield f"{job.verb} {job.arguments}", late, peaks
    os.chdir(home)
    yield "serve", *served(bench.binary)


@workload("limits")
def limits(bench: Bench) -> Iterator[Figure]:
    """How soon each verb obeys a time limit and Ctrl-C, and its peaks under 64M and 256M"""
    check_coverage(bench.binary)
    write_boards(bench.folder)
    write_large_inputs(bench.binary, bench.folder)
    bench.use_cache("empty")
    failures = []
    for name, late, peaks in trials(bench):
        yield Figure(name, f"{late * 1000:.0f} ms late; {peaks[0]:.0f} and {peaks[1]:.0f} MB")
        pairs = zip(peaks, MEMORY_LIMITS_MB, strict=True)
        if late > LEEWAY_SECONDS or any(peak > most_mb(limit) for peak, limit in pairs):
            failures.append(name)
    if failures:
        raise BenchError(f"a limit did not hold for: {'; '.join(failures)}")
