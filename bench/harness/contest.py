"""Workloads that run side by side with peers, on the same puzzles."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from harness.peers import Peer
from harness.process import BenchError, Measurement, Words, median, total
from harness.workload import WORKLOADS, Bench, Figure, JsonObject, Workload, beside, cost


def last_words(output: str) -> list[str]:
    return [line.split()[-1] for line in output.splitlines() if line.strip()]


@dataclass
class Contest:
    arguments: Words
    """What follows `unriddle`."""
    peer_inputs: Sequence[Path]
    """A peer is run once for each of these."""
    answer: Callable[[int, JsonObject], str]
    """Checks one of our objects by the rules, and gives its answer as one word."""
    expected: Sequence[str | None]
    """Each puzzle's published answer, or else the one that was given first."""
    read_peer: Callable[[str], list[str]] = field(default=last_words)
    is_cold: bool = True
    """Whether each turn starts from an empty cache."""

    def verify(self, objects: list[JsonObject]) -> None:
        if unanswered := [it for it in objects if it["status"] in ("stopped", "invalid")]:
            raise BenchError(f"unriddle gave no answer: {unanswered[0]}")
        self.compare("unriddle", [self.answer(*it) for it in enumerate(objects)])

    def compare(self, who: str, given: list[str]) -> None:
        if len(given) != len(self.expected):
            raise BenchError(f"{who} gave {len(given)} answers to {len(self.expected)} puzzles")
        for number, (word, wanted) in enumerate(zip(given, self.expected, strict=True), 1):
            if wanted not in (None, word):
                raise BenchError(f"for puzzle {number}, {who} gave {word}; expected {wanted}")
        self.expected = given

    def hold(self, bench: Bench, work: str) -> Figure:
        """Prints everyone's figures, and gives ours beside the fastest peer's."""
        caches = map(str, range(bench.runs + 1))

        def our_turn() -> Measurement:
            if self.is_cold:
                bench.use_cache(next(caches))
            measurement, objects = bench.ask(*self.arguments)
            self.verify(objects)
            return measurement

        def turn_of(peer: Peer) -> Measurement:
            parts, outputs = zip(*map(peer.run, self.peer_inputs), strict=True)
            self.compare(peer.name, [word for it in outputs for word in self.read_peer(it)])
            return total(parts)

        names = ["unriddle", *(peer.name for peer in bench.peers)]
        results = bench.in_turns(our_turn, *(partial(turn_of, it) for it in bench.peers))
        for name, turns in zip(names, results, strict=True):
            times = ", ".join(f"{turn.cpu:.3f}" for turn in turns)
            nodes = f", {turns[0].nodes:,} nodes" if turns[0].nodes else ""
            print(f"    {name:12} {times} s{nodes}")
        (_, ours), *others = zip(names, map(median, results), strict=True)
        if not others:
            return Figure(work, cost(ours))
        return beside(work, ours, *min(others, key=lambda it: it[1].cpu))


def contest(
    name: str, work: str, make: Callable[[Bench], Contest], *peers: str, quoted: str = ""
) -> None:
    """Registers a workload. `quoted` is the time of a peer that is not run here."""

    def run(bench: Bench) -> Iterator[Figure]:
        figure = make(bench).hold(bench, work)
        yield replace(figure, peer=figure.peer or quoted)

    WORKLOADS[name] = Workload(run, work, peers)
