"""Runs one process to its end, and takes its time and memory from the system."""

import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))

Words = Sequence[str | Path]


class BenchError(Exception):
    """A wrong answer, a broken promise or a program that would not run."""


@dataclass(frozen=True)
class Measurement:
    cpu: float
    wall: float
    megabytes: float
    nodes: int | None = None


def total(parts: Sequence[Measurement]) -> Measurement:
    """Of processes that ran one after another."""
    cpu, wall = sum(it.cpu for it in parts), sum(it.wall for it in parts)
    nodes = sum(it.nodes or 0 for it in parts) or None
    return Measurement(cpu, wall, max(it.megabytes for it in parts), nodes)


def median(turns: Sequence[Measurement]) -> Measurement:
    """Of one job that was run several times."""
    cpu, wall = (
        statistics.median(it.cpu for it in turns),
        statistics.median(it.wall for it in turns),
    )
    return Measurement(cpu, wall, max(it.megabytes for it in turns), turns[0].nodes)


def prepare(command: Words) -> None:
    """Runs a step that builds or installs, which is not timed."""
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        raise BenchError(f"{' '.join(map(str, command))} failed")


def build() -> Path:
    prepare(["cargo", "build", "--release", "--locked", "--quiet"])
    return TARGET / "release" / "unriddle"


def run(
    command: Words, stdin: Path | None = None, accepted: Sequence[int] = (0,)
) -> tuple[Measurement, str]:
    """The measurement and the output. A line `nodes N` on standard error gives the nodes."""
    if not shutil.which("time"):
        raise BenchError("the benchmarks need GNU time")
    with (
        open(stdin or os.devnull, "rb") as source,
        tempfile.TemporaryFile("w+") as output,
        tempfile.TemporaryFile("w+") as errors,
        tempfile.NamedTemporaryFile("w+") as log,
    ):
        # A child of this process inherits its peak memory. A child of `time` starts afresh.
        timed: Words = ["time", "--quiet", "--format=%M", f"--output={log.name}", *command]
        started = time.perf_counter()
        process = subprocess.Popen(timed, stdin=source, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        text, complaints, kilobytes = output.read(), errors.read(), log.read()
    if process.returncode not in accepted:
        raise BenchError(
            f"{command[0]} ended with {process.returncode}: {complaints or text[-500:]}"
        )
    nodes = re.search(r"^nodes (\d+)$", complaints, re.MULTILINE)
    cpu, peak = usage.ru_utime + usage.ru_stime, int(kilobytes) / 1024
    return Measurement(cpu, wall, peak, int(nodes[1]) if nodes else None), text
