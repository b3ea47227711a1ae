"""`nonogram check` on the hardest puzzles, on a whole book and on a very large puzzle."""

import random
from pathlib import Path

from measure import BenchError, run_ours
from workload import corpus, table
from workloads.nonogram import random_puzzle, read_non, write_tournament


def nonogram_check(binary: Path, folder: Path) -> None:
    """`check` on the hard puzzles, Knotty, Faase, the published books and a 500 x 500"""
    large = write_tournament(folder / "large.txt", [random_puzzle(500, 0.85, random.Random(1))])
    jobs, verdicts = {"500 x 500": [large]}, {str(large): "unique"}
    if listing := corpus("nonogram/expected.tsv"):
        verdicts |= {str(listing.parent / row[0]): row[4] for row in table(listing)[1:]}
        for name in ("hard/", "survey/knotty", "survey/faase", "library/ xml/"):
            starts = tuple(str(listing.parent / start) for start in name.split())
            jobs[name] = [Path(path) for path in verdicts if path.startswith(starts)]
    for name, paths in jobs.items():
        measurement, answers = run_ours(binary, ["nonogram", "check", *paths, "--threads", "1"])
        for path, answer in zip(paths, answers, strict=True):
            if answer["verdict"] == "multiple" and path.suffix == ".non":
                read_non(path).check(answer["grid"])
                read_non(path).check(answer["second_grid"])
            # Two different grids that fit the clues settle what the table leaves unknown.
            is_shown = answer["verdict"] == "multiple" and answer["grid"] != answer["second_grid"]
            if answer["verdict"] != verdicts[str(path)].replace("unknown", "multiple" * is_shown):
                raise BenchError(f"{path.name} is not {answer['verdict']}")
        slowest = max(answer["stats"]["seconds"] for answer in answers)
        print(
            f"  {name:14} {len(paths):3} in {measurement.cpu:6.3f} s of CPU and"
            f" {measurement.peak_bytes / 2**20:3.0f} MB; the slowest took {slowest:.3f} s"
        )
