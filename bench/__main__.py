"""Runs workloads for unriddle and for its peers in turn, and checks every answer."""

import argparse
import os
import shlex
import sys
import tempfile
from pathlib import Path

import workloads  # noqa: F401 (They register themselves.)
from harness import page, peers
from harness.process import BenchError, build
from harness.workload import WORKLOADS, Bench


def arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:26} {it.about}" for name, it in WORKLOADS.items())
    parser = argparse.ArgumentParser(
        prog="python3 bench",
        description=__doc__,
        epilog=f"workloads:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD")
    parser.add_argument(
        "--page",
        action="store_true",
        help="write the figures into docs/performance.md; with no workload, all that it has",
    )
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="NAME",
        help=f"a program in target/peers/bin, or {' or '.join(peers.REGISTRY)} to install it",
    )
    parser.add_argument(
        "--peer-command",
        action="append",
        default=[],
        metavar="COMMAND",
        help="any other peer; docs/performance.md gives what it reads and writes",
    )
    parser.add_argument("--runs", type=int, default=3, help="the most turns for each (default 3)")
    parser.add_argument("--binary", type=Path, help="time this build, and build none")
    given = parser.parse_args()
    given.workloads = given.workloads or (page.workloads() if given.page else [])
    if unknown := [name for name in given.workloads if name not in WORKLOADS]:
        parser.error(f"there is no workload {unknown[0]}; --help lists them")
    if not given.workloads:
        parser.error("name a workload, or give --page")
    if given.page and not os.environ.get("UNRIDDLE_CORPUS"):
        parser.error("the page's figures are for the public test sets; set UNRIDDLE_CORPUS")
    return given


def main() -> None:
    given = arguments()
    binary = (given.binary or build()).resolve()
    for name in given.workloads:
        print(name, flush=True)
        workload, figures = WORKLOADS[name], []
        rivals = [*filter(None, map(peers.named, given.peer or workload.peers * given.page))]
        rivals += [peers.Peer(Path(it[0]).name, it) for it in map(shlex.split, given.peer_command)]
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(binary, Path(folder), given.runs, rivals)
            bench.use_cache("cache")
            for figure in workload.run(bench):
                print(f"  {figure}", flush=True)
                figures.append(figure)
        if given.page:
            page.write(name, figures)


if __name__ == "__main__":
    try:
        main()
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")
