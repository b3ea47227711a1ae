"""Runs one process to its end, and takes its time and memory from the system."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))

JsonObject = dict[str, Any]


class BenchError(Exception):
    """A wrong answer, a broken promise or a program that would not run."""


@dataclass(frozen=True)
class Measurement:
    cpu: float
    wall: float
    peak_bytes: int
    nodes: int | None = None

    def __add__(self, other: "Measurement") -> "Measurement":
        nodes = None if self.nodes is None or other.nodes is None else self.nodes + other.nodes
        peak = max(self.peak_bytes, other.peak_bytes)
        return Measurement(self.cpu + other.cpu, self.wall + other.wall, peak, nodes)


def judge(figures: dict[str, tuple[float, float]]) -> None:
    """Prints each figure beside the most that it may be."""
    for name, (figure, most) in figures.items():
        print(f"  {name:52} {figure:10.4g}  (at most {most:.4g})")
    if missed := [name for name, (figure, most) in figures.items() if figure > most]:
        raise BenchError(f"missed: {'; '.join(missed)}")


def prepare(command: Sequence[str | Path]) -> None:
    """Runs a step that builds or installs, which is not timed."""
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        raise BenchError(f"{' '.join(map(str, command))} failed")


def build() -> Path:
    prepare(["cargo", "build", "--release", "--locked", "--quiet"])
    return TARGET / "release" / "unriddle"


def run(
    command: Sequence[str | Path], stdin: Path | None = None, accepted: Sequence[int] = (0,)
) -> tuple[Measurement, str]:
    """The measurement and the output. A line `nodes N` on standard error gives the nodes."""
    with (
        open(stdin or os.devnull, "rb") as source,
        tempfile.TemporaryFile("w+") as output,
        tempfile.TemporaryFile("w+") as errors,
    ):
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        text, complaints = output.read(), errors.read()
    if process.returncode not in accepted:
        raise BenchError(
            f"{command[0]} ended with {process.returncode}: {complaints or text[-500:]}"
        )
    nodes = re.search(r"^nodes (\d+)$", complaints, re.MULTILINE)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cpu = usage.ru_utime + usage.ru_stime
    return Measurement(cpu, wall, peak, int(nodes[1]) if nodes else None), text


def run_ours(binary: Path, arguments: Sequence[str | Path]) -> tuple[Measurement, list[JsonObject]]:
    measurement, text = run([binary, *arguments, "--json"], accepted=(0, 1, 3))
    objects = [json.loads(line) for line in text.splitlines()]
    return replace(measurement, nodes=sum(each["stats"]["expanded"] for each in objects)), objects
