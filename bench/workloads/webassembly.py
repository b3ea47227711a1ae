"""The engine as WebAssembly in Node, beside the native one without its vector instructions."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import count

from harness.contest import Contest
from harness.process import ROOT, TARGET, BenchError, Measurement, Words, median, prepare, run
from harness.workload import Bench, Figure, JsonObject, request, rounded, workload
from workloads import connect4, nonogram, tiles

UNPROVED = {"stats", "source", "index"}
NATIVE: Words = [TARGET / "portable/release/unriddle", "batch", "--threads", "1"]
NODE: Words = ["node", ROOT / "bench/adapters/run_npm.mjs", ROOT / "target/npm"]


def requests_of(contest: Contest, **options: object) -> list[JsonObject]:
    """A request for each puzzle of a contest's one file, where a tournament's begin with `$`."""
    family, verb = contest.arguments[:2]
    text = contest.peer_inputs[0].read_text()
    puzzles = re.split(r"(?m)^(?=\$)", text)[1:] if text.startswith("$") else text.splitlines()
    return [request(f"{family} {verb}", it, **options) for it in puzzles]


def proved(output: str) -> list[JsonObject]:
    answers = map(json.loads, output.splitlines())
    return [{name: it[name] for name in it.keys() - UNPROVED} for it in answers]


@workload("webassembly")
def webassembly(bench: Bench) -> Iterator[Figure]:
    """The npm package in Node beside the portable build, on one workload of each large family"""
    prepare([ROOT / "scripts/site"])
    build = ["cargo", "build", "--release", "--locked", "--quiet", "--target-dir"]
    prepare(["env", "RUSTFLAGS=--cfg portable", *build, TARGET / "portable"])
    positions = connect4.test_set("L2_R2", 1000, bench)
    jobs = {
        "Korf's 100, tables included": requests_of(tiles.korf100(bench)),
        "`Test_L2_R2`": requests_of(positions, no_book=True, table_size="256M"),
        "Every tenth puzzle of ICGA 2016": requests_of(nonogram.tournament(10, bench)),
        "`peg count english`": [request("peg count", "english")],
    }
    caches, answers = map(str, count()), dict[str, list[JsonObject]]()

    def turn(engine: Words, work: str) -> Measurement:
        bench.use_cache(next(caches))
        measurement, output = run([*engine, bench.write_requests(jobs[work])])
        if answers.setdefault(work, proved(output)) != proved(output):
            raise BenchError(f"the two builds differ on {work}")
        return measurement

    for work in jobs:
        turns = bench.in_turns(partial(turn, NODE, work), partial(turn, NATIVE, work))
        ours, native = (median(it).cpu for it in turns)
        yield Figure(
            work, f"{rounded(ours)} s", f"The portable build: {rounded(native)} s", native / ours
        )
