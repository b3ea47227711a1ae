"""Other solvers. They live in `target/peers`."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness.process import ROOT, TARGET, Measurement, Words, prepare, run

HOME = TARGET / "peers"


@dataclass(frozen=True)
class Peer:
    """A command that reads standard input, or the file that `{}` stands for."""

    name: str
    command: Words
    translate: Callable[[str], str] = str
    """Turns its output into what the workloads expect of a peer."""

    def run(self, path: Path) -> tuple[Measurement, str]:
        words = [str(word).replace("{}", str(path)) for word in self.command]
        measurement, output = run(words, stdin=path)
        return measurement, self.translate(output)


def bitbully() -> Peer:
    """Starting Python counts towards its time."""
    python = HOME / "bitbully" / "bin" / "python"
    if not python.exists():
        prepare([sys.executable, "-m", "venv", HOME / "bitbully"])
    prepare([python, "-m", "pip", "install", "-qq", "bitbully==0.0.79"])
    return Peer("bitbully", [python, ROOT / "bench/adapters/run_bitbully.py"])


def nonogrid() -> Peer:
    """With its SAT back end. It numbers the solutions only when it had to search for them."""
    program = HOME / "bin" / "nonogrid"
    if not program.exists():
        install = ["cargo", "install", "--quiet", "nonogrid@0.7.3", "--features", "sat,xml"]
        prepare([*install, "--root", HOME])
    command: Words = [program, "--max-solutions=2", "{}"]
    return Peer("nonogrid", command, lambda it: "multiple" if "2-th solution" in it else "unique")


REGISTRY = {"bitbully": bitbully, "nonogrid": nonogrid}


def named(name: str) -> Peer | None:
    """One that is installed from its registry, or else a program that has been put in its place."""
    if name in REGISTRY:
        return REGISTRY[name]()
    program = HOME / "bin" / name
    if not program.exists():
        print(f"  {name} is not run, since there is no {program}")
        return None
    return Peer(name, [program])
