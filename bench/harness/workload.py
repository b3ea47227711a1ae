"""A workload is a function that takes a `Bench` and yields `Figure`s. A wrong answer fails it."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from harness.peers import Peer
from harness.process import BenchError, Measurement, Words, run

JsonObject = dict[str, Any]

# A job gets no further turn once it has had so many seconds.
PATIENCE = 10
# A process starts with the size of the Python that started it, so a smaller peak means nothing.
LEAST_MEGABYTES = 50


@dataclass(frozen=True)
class Figure:
    """A row of the performance page."""

    work: str
    ours: str
    peer: str = ""
    speedup: float | None = None
    """The peer's time over ours, if it ran beside us."""

    def __str__(self) -> str:
        speedup = f"; {rounded(self.speedup)} times as fast" if self.speedup else ""
        return f"{self.work}: {self.ours}" + (f" ({self.peer}{speedup})" if self.peer else "")


def rounded(number: float) -> str:
    """To two significant digits, or to a whole number."""
    return f"{number:,.0f}" if number >= 9.95 else f"{number:#.2g}"


def cost(measurement: Measurement) -> str:
    peak = measurement.megabytes
    return f"{rounded(measurement.cpu)} s" + f", {peak:,.0f} MB" * (peak >= LEAST_MEGABYTES)


def beside(work: str, ours: Measurement, peer: str, theirs: Measurement) -> Figure:
    return Figure(work, cost(ours), f"{peer}: {cost(theirs)}", theirs.cpu / ours.cpu)


def on_two_threads(work: str, one: float, two: float) -> Figure:
    speed = f"{one / two:.1f} times as fast as on one, {rounded(two)} s of wall time"
    return Figure(f"{work}, on two threads", speed)


@dataclass(frozen=True)
class Bench:
    binary: Path
    folder: Path
    """It is the workload's own, and is deleted afterwards."""
    runs: int
    peers: Sequence[Peer]

    def ask(self, *words: str | Path, threads: int = 1) -> tuple[Measurement, list[JsonObject]]:
        """Runs `unriddle WORDS`, and gives its answers."""
        command: Words = [self.binary, *words, "--threads", str(threads), "--json"]
        measurement, text = run(command, accepted=(0, 1, 3))
        answers = [json.loads(line) for line in text.splitlines()]
        return replace(measurement, nodes=sum(it["stats"]["expanded"] for it in answers)), answers

    def wants_more(self, turns: Sequence[Measurement]) -> bool:
        return not turns or (len(turns) < self.runs and sum(it.wall for it in turns) < PATIENCE)

    def in_turns(self, *jobs: Callable[[], Measurement]) -> list[list[Measurement]]:
        """Runs the jobs in turn, so that they meet the same noise. It gives each one's turns."""
        results: list[list[Measurement]] = [[] for _ in jobs]
        while any(map(self.wants_more, results)):
            for job, turns in zip(jobs, results, strict=True):
                turns += [job()] if self.wants_more(turns) else []
        return results

    def write(self, name: str, lines: Sequence[str]) -> Path:
        path = self.folder / name
        path.write_text("".join(f"{line}\n" for line in lines))
        return path

    def write_requests(self, requests: Sequence[JsonObject]) -> Path:
        return self.write("requests.jsonl", [json.dumps(it) for it in requests])

    def use_cache(self, name: str) -> Path:
        """Has the processes that start from now on keep their tables in this subfolder."""
        os.environ["UNRIDDLE_CACHE_DIR"] = str(self.folder / name)
        return self.folder / name


def request(name: str, puzzle: object = None, **options: object) -> JsonObject:
    family, verb = name.split()
    return {"family": family, "verb": verb, "input": puzzle, "options": options}


Run = Callable[[Bench], Iterator[Figure]]


@dataclass(frozen=True)
class Workload:
    run: Run
    about: str
    peers: tuple[str, ...] = ()
    """Those that the performance page has it run beside."""


WORKLOADS: dict[str, Workload] = {}


def workload(name: str) -> Callable[[Run], Run]:
    """Registers a function, whose docstring describes it in the help."""

    def register(function: Run) -> Run:
        WORKLOADS[name] = Workload(function, function.__doc__ or "")
        return function

    return register


def corpus(name: str) -> Path | None:
    """A file of the public corpus. Without one, workloads make seeded inputs of the same kind."""
    root = os.environ.get("UNRIDDLE_CORPUS")
    if not root:
        print("  UNRIDDLE_CORPUS is not set, so the input is generated")
    return Path(root) / name if root else None


def published(name: str) -> Path:
    """A file of the corpus for which there is no substitute."""
    if root := os.environ.get("UNRIDDLE_CORPUS"):
        return Path(root) / name
    raise BenchError("this workload needs UNRIDDLE_CORPUS")


def table(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text().splitlines()]
