"""Other solvers. Those from registries are installed in `target/peers`."""

import sys
from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from pathlib import Path

from measure import ROOT, TARGET, BenchError, Measurement, prepare, run
from workload import Workload

HOME = TARGET / "peers"


class Peer:
    """A command that reads standard input, or the file that `{}` stands for."""

    def __init__(self, name: str, command: Sequence[str | Path], family: str | None) -> None:
        self.name, self.command, self.family = name, command, family

    def read(self, workload: Workload, output: str) -> list[str]:
        return workload.read_peer(output)

    def run(self, workload: Workload) -> tuple[Measurement, list[str]]:
        if self.family not in (None, workload.family):
            raise BenchError(f"{self.name} is a peer for {self.family} only")
        results = [
            run([str(word).replace("{}", str(path)) for word in self.command], stdin=path)
            for path in workload.peer_inputs
        ]
        answers = [word for _, output in results for word in self.read(workload, output)]
        return reduce(add, (measurement for measurement, _ in results)), answers


class CommandPeer(Peer):
    def __init__(self, command: list[str]) -> None:
        super().__init__(Path(command[0]).name, command, None)


class BitBully(Peer):
    """The `bitbully` package. Starting Python counts towards its time."""

    def __init__(self) -> None:
        python = HOME / "bitbully" / "bin" / "python"
        if not python.exists():
            prepare([sys.executable, "-m", "venv", HOME / "bitbully"])
        prepare([python, "-m", "pip", "install", "-qq", "bitbully==0.0.79"])
        super().__init__("bitbully", [python, ROOT / "bench/adapters/run_bitbully.py"], "connect4")


class Nonogrid(Peer):
    """The `nonogrid` crate with its SAT back end, started once for each puzzle."""

    def __init__(self) -> None:
        program = HOME / "bin" / "nonogrid"
        if not program.exists():
            install = ["cargo", "install", "--quiet", "nonogrid@0.7.3", "--features", "sat,xml"]
            prepare([*install, "--root", HOME])
        super().__init__("nonogrid", [program, "--max-solutions=2", "{}"], "nonogram-check")

    def read(self, workload: Workload, output: str) -> list[str]:
        # It numbers the solutions only when it had to search for them.
        return ["multiple" if "2-th solution" in output else "unique"]


REGISTRY: dict[str, Callable[[], Peer]] = {"bitbully": BitBully, "nonogrid": Nonogrid}
