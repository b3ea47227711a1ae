"""The measurements that are made inside the Python package's environment."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import unriddle
from unriddle import cluster, connect4, frogs, graph, nonogram, peg, tiles
from unriddle.cluster import _pool

CALLS = 5000


def calls() -> list[float]:
    """The median microseconds of each call outside the engine. The last one varies its options."""
    import numpy

    array = numpy.array([[1, 2, 3], [0, 4, 6], [7, 5, 8]])
    clues = ([[3], [1], [1]], [[1], [3], [1]])
    cases: dict[str, Callable[[int], unriddle.Answer]] = {
        "tiles, as lists with a time limit": lambda _: tiles.solve([[1, 2], [0, 3]], time_limit=2),
        "tiles, as an array": lambda _: tiles.solve(array),
        "peg": lambda _: peg.solve("O O _ O"),
        "nonogram": lambda _: nonogram.solve(clues),
        "connect4": lambda _: connect4.solve([4, 4, 5, 3]),
        "frogs": lambda _: frogs.solve(2),
        "graph": lambda _: graph.route({"A": ["B"], "B": []}, from_="A", to="B"),
        "tiles, with other options at each call": lambda n: tiles.solve("1 2 / 0 3", seed=n),
    }
    figures = []
    for name, call in cases.items():
        overs = []
        for number in range(CALLS):
            started = time.perf_counter()
            answer = call(number)
            overs.append(time.perf_counter() - started - (answer.stats.seconds or 0))
            if answer.status != "solved":
                sys.exit(f"{name} is not {answer.status}")
        figures.append(statistics.median(overs) * 1e6)
    return figures


def costs(client: Any, folder: Path) -> dict[str, dict[str, float]]:
    """Milliseconds for requests that take no search: one in each task, and then many."""

    def clocks() -> dict[str, float]:
        return {
            "runner": time.process_time(),
            "scheduler": client.run_on_scheduler(time.process_time),
            "worker": sum(client.run(time.process_time).values()),
        }

    figures, usual = {}, _pool._MOST_ITEMS
    for unit, count, most in [("task", 2000, 1), ("request", 200_000, usual)]:
        requests, _pool._MOST_ITEMS = folder / f"{unit}.jsonl", most
        requests.write_text('{"family": "tiles", "verb": "solve", "input": "1 2 0 3"}\n' * count)
        before = clocks()
        if cluster.batch(requests, folder / unit, scheduler=client) != {"solved": count}:
            sys.exit("a request was not solved")
        figures[unit] = {
            name: (now - before[name]) * 1000 / count for name, now in clocks().items()
        }
    return figures


def main(job: str, *words: str) -> None:
    if job == "calls":
        return print(json.dumps(calls()))
    import distributed

    dask: Any = distributed
    with dask.Client(**{"scheduler_file" if job == "join" else "address": words[0]}) as client:
        if job == "join":
            client.wait_for_workers(int(words[1]), timeout=60)
            return print(client.scheduler.address)
        return print(json.dumps(costs(client, Path(words[1]))))


if __name__ == "__main__":
    main(*sys.argv[1:])
