"""Whether a job ten times as large takes at most ten times the work and the memory.

Work is counted in instructions, by Valgrind. CPU time is given too, but it also grows when a job
outgrows the processor's caches, so its bound is looser.
"""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import BenchError, run

# What a job may take beyond its share, as the tables of a larger one are filled differently.
SLACK = 1.1
CACHE_SLACK = 2.0
REPEATS = 3


@dataclass(frozen=True)
class Cost:
    input_bytes: int
    cpu: float
    peak_bytes: int
    instructions: int


def cost(command: Sequence[str | Path], source: Path) -> Cost:
    """What `command` takes to read `source` and answer."""
    if not all(map(shutil.which, ("valgrind", "time"))):
        raise BenchError("this needs Valgrind and GNU time")
    log = source.with_name("log")
    # A child of this process inherits its peak memory. A child of `time` starts afresh.
    timed: list[str | Path] = ["time", "--format=%M", f"--output={log}", *command]
    cpu = min(run(timed)[0].cpu for _ in range(REPEATS))
    peak = int(log.read_text()) * 1024
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={log}"]
    run([*counter, *command])
    instructions = int(re.findall(r"^summary: (\d+)", log.read_text(), re.MULTILINE)[0])
    return Cost(source.stat().st_size, cpu, peak, instructions)


def keeps_pace(name: str, small: Cost, large: Cost) -> bool:
    """Prints how a job grew. Longer names and numbers can make its input more than tenfold."""
    size = large.input_bytes / small.input_bytes
    work, time = large.instructions / small.instructions, large.cpu / small.cpu
    memory, most = large.peak_bytes / small.peak_bytes, max(size, 10)
    print(
        f"  {name:24} input {size:4.1f}x, instructions {work:4.1f}x,"
        f" {small.cpu:5.3f} to {large.cpu:5.3f} s ({time:4.1f}x),"
        f" {small.peak_bytes / 2**20:3.0f} to {large.peak_bytes / 2**20:3.0f} MB ({memory:4.1f}x)",
        flush=True,
    )
    return max(work, memory) <= SLACK * most and time <= CACHE_SLACK * most


def check(broken: Sequence[str]) -> None:
    if broken:
        raise BenchError(f"these grow faster than their input: {'; '.join(broken)}")
