"""Work for every verb that takes a limit: more than it can finish, or else a large input."""

import json
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

from rules import nonogram

GRAPH_EDGES = 1_000_000
COMMAS = 28_000_000
NO_NODE_LIMIT = "--node-limit 1000000000"
WIDE = "--columns 9 --rows 7"


@dataclass(frozen=True)
class Job:
    verb: str
    # Split as a shell would, in the folder that has the files.
    arguments: str
    # What a person types, for a verb that holds a dialogue and has no `--json`.
    typed: str | None = None
    # Whether it outlasts every limit that is tried.
    is_endless: bool = True
    exit_codes: tuple[int, ...] = (0, 1, 3)


def write_boards(folder: Path) -> None:
    dice = random.Random(1)
    for name, puzzle in {
        "sparse": nonogram.random_puzzle(20, 0.1, dice),
        "noise": nonogram.random_puzzle(100, 0.4, dice),
        "large-noise": nonogram.random_puzzle(200, 0.35, dice),
        "dominoes": nonogram.dominoes(22),
    }.items():
        nonogram.write_tournament(folder / f"{name}.txt", [puzzle])
    pixels = " ".join(dice.choices("01", [2, 1], k=300 * 300))
    (folder / "noise.pbm").write_text(f"P1 300 300 {pixels}")
    (folder / "backwards.txt").write_text(" ".join(map(str, [*range(24, 0, -1), 0])))
    (folder / "line.txt").write_text("OO" + "_O" * 49_999)
    with (folder / "jumps.txt").open("w") as file:
        file.writelines(f"(0 {hole}) R\n" for hole in range(0, 99_998, 2))
    (folder / "sleeper.py").write_text("import time\ndef agent(o, c):\n    time.sleep(60)\n")
    request = {"family": "frogs", "verb": "count", "input": "1..5000"}
    (folder / "requests.jsonl").write_text(json.dumps(request))


def write_large_inputs(binary: Path, folder: Path) -> None:
    with (folder / "chain.csv").open("w") as file:
        file.writelines(f"v{number},v{number + 1},2\n" for number in range(GRAPH_EDGES))
    with (folder / "commas.csv").open("w") as file:
        file.writelines("," * 1000 for _ in range(COMMAS // 1000))
    lines = [f"graph convert chain.csv --output chain.{it}" for it in ("lisp", "json", "dot")]
    lines += [f"tiles scramble --size {n}x{n} --seed 1 --output tiles{n}.txt" for n in (16, 256)]
    lines += ["tree generate --depth 15 --branching 2 --seed 1 --output tree.txt"]
    lines += ["tiles solve 0,11,9,13,12,15,10,14,3,7,6,2,4,8,5,1 --certificate deepest.jsonl"]
    for line in lines:
        subprocess.run([binary, *line.split()], cwd=folder, stdout=subprocess.DEVNULL, check=True)


JOBS = [
    Job("peg solve", "wiegleb --vacancy e1 --goal e1"),
    Job("peg solve", "wiegleb --fewest-moves"),
    Job("peg count", "wiegleb"),
    Job("peg review", "wiegleb --goal any --moves e3-e5", is_endless=False),
    Job("peg hint", "diamond41"),
    Job("peg finishes", "diamond41"),
    Job("peg evolve", "french --vacancy d4 --generations 100000"),
    Job("peg compare", f"wiegleb --algorithms bfs,bidirectional {NO_NODE_LIMIT}"),
    Job("peg replay", "line.txt --moves jumps.txt", is_endless=False),
    Job("peg generate", "triangle15 --pegs 100", is_endless=False),
    Job("peg play", "diamond41", typed="hint\nquit\n"),
    Job("tiles solve", "backwards.txt --optimal"),
    Job("tiles solve", "'0 11 9 13 12 15 10 14 3 7 6 2 4 8 5 1' --tables large"),
    Job("tiles solve", "backwards.txt --subgoals [[1-15]]"),
    Job("tiles solve", "tiles16.txt --subgoals [[1-100]]"),
    Job("tiles solve", "backwards.txt --algorithm bfs"),
    Job("tiles solve", "tiles16.txt --algorithm dfs"),
    Job("tiles solve", "tiles256.txt"),
    Job("tiles solve", "backwards.txt --optimal --metric multi-tile"),
    Job("tiles solve", "'1 5 9 13 2 6 10 14 3 7 11 15 4 8 12 0' --metric multi-tile"),
    Job("tiles hint", "backwards.txt --optimal"),
    Job("tiles review", "backwards.txt --optimal --moves 1"),
    Job("tiles count", "--size 4x4 --depth 60"),
    Job("tiles count", "--size 256x256"),
    Job("tiles compare", f"backwards.txt --algorithms iddfs,idastar {NO_NODE_LIMIT}"),
    Job("tiles compare", "random --count 100000"),
    Job("tiles compare", "random --count 100000 --size 3x3 --subgoals 3x3 --algorithms snake"),
    Job("tiles scramble", "--size 5x5 --depth 120 --count 50"),
    Job("tiles check-heuristic", f"4x4 {NO_NODE_LIMIT}"),
    Job("tiles explain", "tiles256.txt", is_endless=False),
    Job("tiles scramble", "--size 256x256", is_endless=False),
    Job("nonogram solve", "noise.txt"),
    Job("nonogram solve", "sparse.txt --count 1000000000000"),
    Job("nonogram check", "dominoes.txt"),
    Job("nonogram hint", "large-noise.txt"),
    Job("nonogram explain", "large-noise.txt"),
    Job("nonogram render", "large-noise.txt --solution"),
    Job("nonogram make", "noise.pbm --width 300"),
    Job("nonogram generate", "--width 300 --grade expert --seed 1"),
    Job("nonogram compare", f"noise.txt {NO_NODE_LIMIT}"),
    Job("nonogram fillings", "[1,1,1,1,1,1] --length 1000 --list 10000", is_endless=False),
    Job("nonogram convert", "large-noise.txt --output-format xml", is_endless=False),
    Job("connect4 solve", f"start {WIDE}"),
    Job("connect4 analyze", f"start {WIDE}"),
    Job("connect4 hint", f"start {WIDE}"),
    Job("connect4 review", f"44 {WIDE}"),
    Job("connect4 move", f"start {WIDE}"),
    Job("connect4 count", "--depth 42"),
    Job("connect4 compare", f"start --depth 30 {NO_NODE_LIMIT}"),
    Job("connect4 compare", f"start --depth 30 --trace cuts.svg {NO_NODE_LIMIT}"),
    Job("connect4 book build", f"--depth 2 {WIDE} --output wide.book"),
    Job("connect4 play", f"--second --level perfect {WIDE}", typed="quit\n"),
    Job("connect4 engine", WIDE, typed="ugi\nposition startpos\ngo\n"),
    Job("connect4 qualify", "sleeper.py"),
    Job("connect4 tournament", "sleeper.py builtin:easy"),
    Job("frogs solve", "30 --algorithm iddfs"),
    Job("frogs solve", "200 --algorithm bfs"),
    Job("frogs review", "40 --moves 40,39,40"),
    Job("frogs check-heuristic", f"30 {NO_NODE_LIMIT}"),
    Job("frogs count", "30"),
    Job("frogs count", "1..5000"),
    Job("frogs compare", f"1..30 {NO_NODE_LIMIT}"),
    Job("frogs compare", f"4000..5000 {NO_NODE_LIMIT}"),
    Job("graph convert", "commas.csv", is_endless=False, exit_codes=(2,)),
    Job("graph convert", "chain.dot"),
    Job("graph reverse", "chain.csv"),
    Job("graph reverse", "chain.json"),
    Job("graph reverse", "chain.lisp"),
    Job("graph route", f"chain.csv --from v0 --to v{GRAPH_EDGES}"),
    Job("graph compare", f"chain.csv --from v0 --to v{GRAPH_EDGES}"),
    Job("graph check-heuristic", "chain.csv --to v0 --heuristic v0,0", exit_codes=(2, 3)),
    Job("tree solve", "tree.txt --algorithm minimax --steps", is_endless=False),
    Job("tree generate", "--depth 15 --branching 2", is_endless=False),
    Job("connect4 solve", "start --certificate strategy.jsonl"),
    Job("verify", "deepest.jsonl"),
    Job("batch", "requests.jsonl", typed=""),
]
