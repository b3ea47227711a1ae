"""The server: how soon a hint comes back, and what a crowd of requests does to it."""

import http.client
import json
import random
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.process import BenchError
from harness.workload import Bench, Figure, JsonObject, request, rounded, workload
from rules import nonogram

PRESETS = [
    *("english", "french", "wiegleb", "diamond41", "asymmetric", "square6"),
    *("cross", "plus", "fireplace", "pyramid", "up-arrow", "diamond"),
    *(f"triangle{rows}" for rows in range(4, 16)),
]
CROWD = 200
MEMORY_MB = 512


class Server:
    def __init__(self, binary: Path, *flags: str) -> None:
        command = [str(binary), "serve", "--port", "0", "--no-open", *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.port = int(self.process.stdout.readline().rsplit(":", 1)[1])
        self.peak_mb = 0.0

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.peak_mb = int(status.split("VmHWM:")[1].split()[0]) / 1024
        self.process.terminate()
        self.process.wait()

    def ask(self, request: JsonObject) -> tuple[JsonObject, float]:
        """The answer, and the milliseconds from connecting to its last byte."""
        body, started = json.dumps(request), time.perf_counter()
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("POST", "/api/v1/run", body)
        content = connection.getresponse().read()
        milliseconds = (time.perf_counter() - started) * 1000
        connection.close()
        return json.loads(content), milliseconds


def noise(side: int, density: float, seed: int) -> JsonObject:
    puzzle = nonogram.random_puzzle(side, density, random.Random(seed))
    return {"rows": puzzle.rows, "columns": puzzle.columns}


def along_a_game(server: Server, preset: str) -> Iterator[JsonObject]:
    """The page's first question at each position of a solution."""
    game, _ = server.ask(request("peg solve", preset))
    for board in game.get("boards", [preset]):
        yield request("peg hint", board, goal=game["goal"], time_limit="80ms")


def along_a_puzzle(server: Server, grade: str, seed: int) -> Iterator[JsonObject]:
    """A hint with none, some and most of the rows filled in."""
    made = request("nonogram generate", width=25, grade=grade, seed=seed, output_format="json")
    puzzle, _ = server.ask(made)
    for rows in (0, 8, 16):
        grid = puzzle["grid"][:rows] + ["?" * 25] * (25 - rows)
        yield request("nonogram hint", puzzle["output"], grid=grid)


@workload("web-hints")
def hints(bench: Bench) -> Iterator[Figure]:
    """A hint over HTTP, on the peg presets and on 25 x 25 nonograms of every grade"""
    with Server(bench.binary) as server:
        grades = ["easy", "medium", "hard", "expert", "extreme"]
        groups = {
            "on the peg presets": [request("peg hint", it, time_limit="80ms") for it in PRESETS],
            "along peg games": [it for name in PRESETS[:12] for it in along_a_game(server, name)],
            "on 25 x 25 nonograms of every grade": [
                it
                for grade in grades
                for seed in range(10)
                for it in along_a_puzzle(server, grade, seed)
            ],
        }
        for name, requests in groups.items():
            server.ask(requests[0])
            answers, times = zip(*map(server.ask, requests), strict=True)
            if any(answer["status"] == "invalid" for answer in answers):
                raise BenchError(f"a hint on {name} was refused")
            spread = f"{rounded(statistics.median(times))} ms, and {rounded(max(times))} at worst"
            if undecided := sum(answer["status"] == "stopped" for answer in answers):
                spread += f"; {undecided} left a jump undecided"
            yield Figure(f"{len(times)} hints {name}", spread)


def crowd() -> list[JsonObject]:
    """Every third request is hard, and asks for more than it may have."""
    greed = {"time_limit": "1h", "memory_limit": "100G", "threads": 1000}
    backwards = list(range(24, -1, -1))
    hard = [
        request("tiles solve", backwards, optimal=True, **greed),
        request("tiles solve", backwards, algorithm="bfs", **greed),
        request("tiles count", size="3x4", **greed),
        request("connect4 solve", "start", columns=9, rows=7, table_size="50G", **greed),
        request("connect4 count", depth=42, **greed),
        request("peg count", "wiegleb", **greed),
        request("peg solve", "wiegleb", fewest_moves=True, **greed),
        request("nonogram check", noise(200, 0.35, 1), **greed),
        request("frogs solve", 40, algorithm="astar", **greed),
    ]
    easy = [
        request("peg hint", "english"),
        request("tiles solve", "8 6 7 / 2 5 4 / 3 0 1"),
        request("connect4 analyze", "4453"),
        request("nonogram check", noise(25, 0.7, 1)),
    ]
    pick = random.Random(1).choice
    return [{**pick(easy if it % 3 else hard), "id": it} for it in range(CROWD)]


@workload("web-load")
def load(bench: Bench) -> Iterator[Figure]:
    """200 requests at once, hard ones among them; then the same until none is told "busy" """
    with Server(bench.binary, "--memory-limit", f"{MEMORY_MB}M", "--time-limit", "2s") as server:
        gate = threading.Barrier(CROWD)

        def insist(asked: JsonObject) -> list[tuple[JsonObject, float]]:
            gate.wait()
            tries = [server.ask(asked)]
            while tries[-1][0]["status"] == "busy":
                tries.append(server.ask(asked))
            if tries[-1][0].get("id") != asked["id"] or "error" in tries[-1][0]:
                raise BenchError(f"request {asked['id']} got {tries[-1][0]}")
            return tries

        with ThreadPoolExecutor(CROWD) as pool:
            clients = list(pool.map(insist, crowd()))
    answered = sum(len(tries) == 1 for tries in clients)
    slowest = max(time for tries in clients for _, time in tries) / 1000
    yield Figure(
        f"{CROWD} requests at once, hard ones among them, with limits of 2 s and {MEMORY_MB} MB",
        f"{answered} answered at first, and the rest when they asked again; each reply within"
        f" {rounded(slowest)} s; {server.peak_mb:.0f} MB",
    )
    if server.peak_mb > MEMORY_MB:
        raise BenchError("the server passed its memory limit")
