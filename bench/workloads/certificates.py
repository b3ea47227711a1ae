"""What certificates cost to make and to verify. Each fails if one is missing or is rejected."""

import shutil
from collections.abc import Iterator

from harness.process import BenchError, Words
from harness.workload import Bench, Figure, published, rounded, workload
from workloads import connect4, tiles


def certified(bench: Bench, work: str, job: Words) -> tuple[float, Figure]:
    """The CPU seconds of making the certificates and verifying them, and their row."""
    proofs = bench.folder / "proofs"
    shutil.rmtree(proofs, ignore_errors=True)
    making, answers = bench.ask(*job, "--certificate", f"{proofs}/")
    if warnings := [it["warning"] for it in answers if "warning" in it]:
        raise BenchError(f"after {making.cpu:.0f} s, {warnings[0]}")
    checking, checks = bench.ask("verify", proofs)
    if [it.get("verified") for it in checks] != [True] * len(answers):
        raise BenchError(f"not every certificate of {job} is verified")
    size = sum(it.stat().st_size for it in proofs.iterdir()) / 1e6
    times = f"Made in {rounded(making.cpu)} s, verified in {rounded(checking.cpu)} s"
    return making.cpu + checking.cpu, Figure(work, f"{times}; {rounded(size)} MB")


@workload("certificates")
def certificates(bench: Bench) -> Iterator[Figure]:
    """Certificates for the published unique nonograms, Test_L2_R2 and Korf's hundred"""
    folders = [published(f"nonogram/{name}") for name in ("survey", "library", "hard")]
    results = []
    for file in sorted(it for folder in folders for it in folder.iterdir()):
        solving, [answer] = bench.ask("nonogram", "check", file)
        if answer["verdict"] == "unique":
            work = f"`{file.stem}`, which is solved in {rounded(solving.cpu)} s"
            results.append(certified(bench, work, ["nonogram", "check", file]))
    _, slowest = max(results, key=lambda it: it[0])
    yield Figure(f"The slowest of {len(results)} unique nonograms: {slowest.work}", slowest.ours)
    yield certified(bench, "`Test_L2_R2`", connect4.test_set("L2_R2", 1000, bench).arguments)[1]
    yield certified(bench, "Korf's 100", tiles.korf100(bench).arguments)[1]


@workload("certificate-empty-board")
def empty_board(bench: Bench) -> Iterator[Figure]:
    """The certificate that the first player wins Connect-4"""
    yield certified(bench, "The first player wins Connect-4", ["connect4", "solve", "start"])[1]
