"""What a side-by-side benchmark is made of, and where its data comes from."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from measure import BenchError, JsonObject


def corpus(name: str) -> Path | None:
    """A file of the public corpus. Without one, workloads make seeded inputs of the same kind."""
    root = os.environ.get("UNRIDDLE_CORPUS")
    if not root:
        print("  UNRIDDLE_CORPUS is not set, so the input is generated")
    return Path(root) / name if root else None


def table(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text().splitlines()]


def write_lines(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def last_words(output: str) -> list[str]:
    return [line.split()[-1] for line in output.splitlines() if line.strip()]


@dataclass
class Workload:
    family: str
    count: int
    arguments: list[str | Path]
    """What follows `unriddle`."""
    peer_inputs: list[Path]
    """A peer is run once for each of these."""
    answer: Callable[[int, JsonObject], str]
    """Checks one of our objects by the rules, and gives its answer as one word."""
    expected: Sequence[str | None] | None = None
    """The published answers, where there are any."""
    is_replayed: bool = True
    read_peer: Callable[[str], list[str]] = field(default=last_words)

    @property
    def checks(self) -> list[str]:
        kinds = {"the rules": self.is_replayed, "the published answers": self.expected is not None}
        return [kind for kind, is_made in kinds.items() if is_made]

    def verify(self, objects: list[JsonObject]) -> list[str]:
        for each in objects:
            if each["status"] not in ("solved", "unsolvable"):
                raise BenchError(f"unriddle gave no answer: {each}")
        answers = [self.answer(index, each) for index, each in enumerate(objects[: self.count])]
        self.compare("unriddle", answers, self.expected or [None] * self.count)
        return answers

    def compare(self, who: str, given: list[str], right: Sequence[str | None]) -> None:
        if len(given) != self.count:
            raise BenchError(f"{who} gave {len(given)} answers to {self.count} puzzles")
        for number, (word, wanted) in enumerate(zip(given, right, strict=True), 1):
            if wanted is not None and word != wanted:
                raise BenchError(f"for puzzle {number}, {who} gave {word}; expected {wanted}")
