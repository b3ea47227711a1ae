"""Every verb that can run long, on work that outlasts any limit tried here."""

import random
import signal
import subprocess
import time
from pathlib import Path

from measure import BenchError, run_ours
from workloads import nonogram, tiles

SECONDS = 0.3
LEEWAY = 0.1
MEMORY_MB = 32
# The program itself and its input are outside the limit.
OWN_MB = 20
INTERRUPTED = 130
GRAPH_EDGES = 1_000_000

Job = list[str | Path]


def hard_jobs(folder: Path) -> dict[str, Job]:
    def noise(side: int, density: float) -> Path:
        puzzle = nonogram.random_puzzle(side, density, random.Random(1))
        return nonogram.write_tournament(folder / f"{side}.txt", [puzzle])

    dominoes = nonogram.write_tournament(folder / "dominoes.txt", [nonogram.dominoes(22)])
    dice = random.Random(1)
    picture = folder / "noise.pbm"
    picture.write_text("P1 300 300 " + " ".join(dice.choices("01", [2, 1], k=300 * 300)))
    backwards = " ".join(map(str, [*range(24, 0, -1), 0]))
    wide = ["--columns", "9", "--rows", "7"]
    jobs: list[Job] = [
        ["peg", "solve", "wiegleb", "--vacancy", "e1", "--goal", "e1"],
        ["peg", "solve", "wiegleb", "--fewest-moves"],
        ["peg", "count", "wiegleb"],
        ["peg", "hint", "diamond41"],
        ["peg", "finishes", "diamond41"],
        ["peg", "evolve", "french", "--vacancy", "d4", "--generations", "100000"],
        [
            "peg",
            "compare",
            "wiegleb",
            "--algorithms",
            "bfs,bidirectional",
            "--node-limit",
            "1000000000",
        ],
        ["tiles", "solve", backwards, "--optimal"],
        ["tiles", "solve", "0 11 9 13 12 15 10 14 3 7 6 2 4 8 5 1", "--tables", "large"],
        ["tiles", "solve", backwards, "--subgoals", "[[1-15]]"],
        ["tiles", "solve", backwards, "--algorithm", "bfs"],
        ["tiles", "hint", backwards, "--optimal"],
        ["tiles", "review", backwards, "--optimal", "--moves", "1"],
        ["tiles", "count", "--size", "4x4", "--depth", "60"],
        [
            "tiles",
            "compare",
            backwards,
            "--algorithms",
            "iddfs,idastar",
            "--node-limit",
            "1000000000",
        ],
        ["nonogram", "solve", noise(100, 0.4)],
        ["nonogram", "solve", noise(20, 0.1), "--count", "1000000000000"],
        ["nonogram", "check", dominoes],
        ["nonogram", "hint", noise(200, 0.35)],
        ["nonogram", "explain", noise(200, 0.35)],
        ["nonogram", "render", noise(200, 0.35), "--solution"],
        ["nonogram", "make", picture, "--width", "300"],
        ["nonogram", "generate", "--width", "300", "--grade", "expert", "--seed", "1"],
        ["nonogram", "compare", noise(100, 0.4), "--node-limit", "1000000000"],
        ["connect4", "solve", "start", *wide],
        ["connect4", "analyze", "start", *wide],
        ["connect4", "review", "44", *wide],
        ["connect4", "move", "start", *wide],
        ["connect4", "count", "--depth", "42"],
        ["connect4", "compare", "start", "--depth", "30", "--node-limit", "1000000000"],
        ["connect4", "book", "build", "--depth", "2", *wide, "--output", folder / "wide.book"],
        ["frogs", "solve", "30", "--algorithm", "iddfs"],
        ["frogs", "count", "30"],
        ["frogs", "compare", "1..30", "--node-limit", "1000000000"],
    ]
    words = (
        [it for it in job if isinstance(it, str) and it.strip("-")[:1].isalpha()] for job in jobs
    )
    return {
        f"{number:2} {' '.join(named)[:32]}": job
        for number, (named, job) in enumerate(zip(words, jobs, strict=True), 1)
    }


def interrupt(binary: Path, job: Job) -> float:
    """The seconds from Ctrl-C to the end of a process, which must still give its answer."""
    with subprocess.Popen([binary, *job, "--json"], stdout=subprocess.PIPE) as process:
        time.sleep(SECONDS)
        sent = time.perf_counter()
        process.send_signal(signal.SIGINT)
        answer, _ = process.communicate()
    if process.returncode != INTERRUPTED or not answer:
        raise BenchError(f"{job} ended with {process.returncode} after Ctrl-C, and said {answer!r}")
    return time.perf_counter() - sent


def large_graphs(binary: Path, folder: Path) -> list[Path]:
    """One graph in each syntax, which takes longer to read than any limit here."""
    chain = folder / "chain.csv"
    # A child's peak memory is never below this process's, so the text is not held here.
    with chain.open("w") as file:
        file.writelines(f"v{number},v{number + 1},2\n" for number in range(GRAPH_EDGES))
    others = [chain.with_suffix(suffix) for suffix in (".lisp", ".json", ".dot")]
    for path in others:
        convert: Job = [binary, "graph", "convert", chain, "--output", path]
        subprocess.run(convert, stdout=subprocess.DEVNULL, check=True)
    return [chain, *others]


def limits(binary: Path, folder: Path) -> None:
    """how soon each verb obeys a time limit and Ctrl-C, and its peak under a memory limit"""
    tiles.use_cache(folder)
    failures = []
    for name, job in hard_jobs(folder).items():
        overrun = run_ours(binary, [*job, "--time-limit", str(SECONDS)])[0].wall - SECONDS
        cramped = [*job, "--time-limit", "1.5", "--memory-limit", f"{MEMORY_MB}M"]
        peak, delay = run_ours(binary, cramped)[0].peak_bytes / 2**20, interrupt(binary, job)
        late = f"time {overrun * 1000:+4.0f} ms  Ctrl-C {delay * 1000:3.0f} ms"
        print(f"  {name:36} {late}  peak {peak:3.0f} MB")
        if max(overrun, delay) > LEEWAY or peak > MEMORY_MB + OWN_MB:
            failures.append(name)
    for path in large_graphs(binary, folder):
        job = ["graph", "reverse", path]
        overrun = run_ours(binary, [*job, "--time-limit", str(SECONDS)])[0].wall - SECONDS
        whole = run_ours(binary, [*job, "--memory-limit", f"{MEMORY_MB}M"])[0].peak_bytes
        peak = (whole - path.stat().st_size) / 2**20
        print(f"  {path.name:36} time {overrun * 1000:+4.0f} ms  peak {peak:3.0f} MB and the text")
        if overrun > LEEWAY or peak > MEMORY_MB + OWN_MB:
            failures.append(path.name)
    if failures:
        raise BenchError(f"a limit did not hold for {', '.join(failures)}")
