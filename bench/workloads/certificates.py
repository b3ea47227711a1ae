"""What certificates cost to make and to verify. Each fails if one is missing or is rejected."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from measure import BenchError, judge, run_ours
from workload import corpus
from workloads import connect4, tiles

ONE_THREAD = ("--threads", "1")


def certified(
    binary: Path, folder: Path, arguments: Sequence[str | Path]
) -> tuple[float, float, float]:
    """The CPU seconds of solving with certificates and of verifying them, and their megabytes."""
    proofs = folder / "proofs"
    shutil.rmtree(proofs, ignore_errors=True)
    making, answers = run_ours(binary, [*arguments, *ONE_THREAD, "--certificate", f"{proofs}/"])
    if warnings := [it["warning"] for it in answers if "warning" in it]:
        raise BenchError(f"after {making.cpu:.0f} s, {warnings[0]}")
    checking, checks = run_ours(binary, ["verify", proofs, *ONE_THREAD])
    if [it.get("verified") for it in checks] != [True] * len(answers):
        raise BenchError(f"not every certificate of {arguments} is verified")
    return making.cpu, checking.cpu, sum(it.stat().st_size for it in proofs.iterdir()) / 1e6


def told(name: str, figures: tuple[float, float, float]) -> tuple[float, float]:
    making, checking, megabytes = figures
    print(f"  {name}: made in {making:.2f} s, verified in {checking:.2f} s, {megabytes:.3g} MB")
    return making, checking


def certificates(binary: Path, folder: Path) -> None:
    """certificates for the published unique nonograms, Test_L2_R2 and Korf's hundred"""
    root = corpus("nonogram")
    if not root:
        raise BenchError("this benchmark needs UNRIDDLE_CORPUS")
    files = [it for name in ("survey", "library", "hard") for it in sorted((root / name).iterdir())]
    shares = {}
    for file in files:
        solving, [answer] = run_ours(binary, ["nonogram", "check", file, *ONE_THREAD])
        if answer["verdict"] == "unique":
            figures = certified(binary, folder, ["nonogram", "check", file])
            shares[file.name] = (sum(figures[:2]) / (10 * solving.cpu + 1), solving.cpu, figures)
    for name in sorted(shares, key=shares.__getitem__)[-3:]:
        told(f"{name}, solved in {shares[name][1]:.2f} s", shares[name][2])
    positions, boards = connect4.WORKLOADS["connect4-l2r2"](folder), tiles.korf100(folder)
    strategies = told("Test_L2_R2", certified(binary, folder, positions.arguments))
    lengths = told("Korf's hundred", certified(binary, folder, boards.arguments))
    worst = max(share for share, *_ in shares.values())
    judge(
        {
            f"the worst of {len(shares)} nonograms, over 10 solves + 1 s": (worst, 1),
            "Test_L2_R2, made and verified, CPU s": (sum(strategies), 300),
            "Korf's hundred, verified, CPU s": (lengths[1], 120),
        }
    )


def empty_board(binary: Path, folder: Path) -> None:
    """the certificate that the first player wins Connect-4"""
    told("the empty 7x6 board", certified(binary, folder, ["connect4", "solve", "start"]))


PROMISES = {"certificates": certificates, "certificate-empty-board": empty_board}
