"""The engine as WebAssembly in Node, beside the native one without its vector instructions."""

import json
import re
import statistics
from pathlib import Path

from measure import ROOT, TARGET, BenchError, JsonObject, judge, prepare, run
from workload import Workload, write_lines
from workloads import connect4, nonogram, tiles

TURNS = 3
MOST_RATIO = 2
UNPROVED = {"stats", "source", "index"}


def requests_of(workload: Workload, **options: object) -> list[JsonObject]:
    """A request for each puzzle of a workload's one file, where a tournament's begin with `$`."""
    family, verb = workload.arguments[:2]
    text = workload.peer_inputs[0].read_text()
    puzzles = re.split(r"(?m)^(?=\$)", text)[1:] if text.startswith("$") else text.splitlines()
    return [{"family": family, "verb": verb, "input": it, "options": options} for it in puzzles]


def proved(output: str) -> list[JsonObject]:
    answers = map(json.loads, output.splitlines())
    return [{name: it[name] for name in it.keys() - UNPROVED} for it in answers]


def webassembly(_binary: Path, folder: Path) -> None:
    """the npm package in Node beside the portable build, on one workload of each large family"""
    prepare([ROOT / "scripts/site"])
    build = ["cargo", "build", "--release", "--locked", "--quiet", "--target-dir"]
    prepare(["env", "RUSTFLAGS=--cfg portable", *build, TARGET / "portable"])
    positions = connect4.WORKLOADS["connect4-l2r2"](folder)
    jobs = {
        "Korf's 100": requests_of(tiles.korf100(folder)),
        "Test_L2_R2": requests_of(positions, no_book=True, table_size="256M"),
        "the nonogram tenth": requests_of(nonogram.WORKLOADS["nonogram-tenth"](folder)),
        "the peg count": [{"family": "peg", "verb": "count", "input": "english"}],
    }
    ratios: dict[str, tuple[float, float]] = {}
    for number, (name, requests) in enumerate(jobs.items()):
        path = write_lines(folder / "requests.jsonl", [json.dumps(it) for it in requests])
        native: list[str | Path] = [TARGET / "portable/release/unriddle", "batch", path]
        node: list[str | Path] = ["node", ROOT / "bench/adapters/run_npm.mjs", ROOT / "target/npm"]
        turns = []
        for turn in range(TURNS):
            tiles.use_cache(folder / f"{number}-{turn}")
            (theirs, right), (ours, given) = run([*native, "--threads", "1"]), run([*node, path])
            if proved(given) != proved(right):
                raise BenchError(f"the two builds differ on {name}")
            turns.append((ours.cpu, theirs.cpu))
        in_node, natively = map(statistics.median, zip(*turns, strict=True))
        ratios[f"{name}: {in_node:.2f} s in Node over {natively:.2f} s"] = (
            in_node / natively,
            MOST_RATIO,
        )
    judge(ratios)
