"""Whether each stated limit is refused at once, and in little memory."""

import json
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.process import BenchError, run
from harness.workload import Bench, Figure, workload

MOST_SECONDS = 1
MEMORY_CAP_KB = 2**20
LARGEST_INPUT = 256 * 2**20


@dataclass(frozen=True)
class Excess:
    """`head`, `unit` so many `times`, and `tail`, which `job` must refuse with `words`."""

    job: str
    words: str
    times: int
    unit: str
    head: str = ""
    tail: str = ""

    def write(self, path: Path, times: int) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.write(self.head)
            for done in range(0, times, 2**16):
                file.write(self.unit * min(2**16, times - done))
            file.write(self.tail)

    def most_times(self) -> int:
        return (LARGEST_INPUT - len((self.head + self.tail).encode())) // len(self.unit)


NONOGRAM = "nonogram solve"
XML = "<puzzle><clues type='columns'><line/></clues><clues type='rows'>"
INKS = "".join(f"color {chr(0x410 + ink)} #0000{ink:02x}\n" for ink in range(65))
REQUEST = '{"family": "peg", "verb": "solve", "input": "'
EXCESSES = {
    "depth, tiles": Excess("tiles solve", "256 deep", 257, "["),
    "depth, peg": Excess("peg solve", "256 deep", 257, "("),
    "depth, connect4": Excess("connect4 solve", "256 deep", 257, "("),
    "depth, Prolog": Excess(NONOGRAM, "256 deep", 257, "["),
    "depth, JSON": Excess(NONOGRAM, "256 deep", 257, "[", '{"notes": '),
    "depth, XML": Excess(NONOGRAM, "256 deep", 257, "<a>", "<puzzle>"),
    "depth, graph": Excess("graph convert", "256 deep", 257, "(", "", ")" * 257),
    "rows, .non": Excess(NONOGRAM, "1,000", 1001, "1\n", "width 1\nheight 1001\nrows\n"),
    "rows, .nin": Excess(NONOGRAM, "1,000", 1002, "1\n", "1 1001\n"),
    "rows, .g": Excess(NONOGRAM, "1,000", 1001, "1\n", ": rows\n", ": columns\n1\n"),
    "rows, tournament": Excess(NONOGRAM, "1,000", 2002, "1\n", "$1\n"),
    "rows, CSV": Excess(NONOGRAM, "1,000", 1001, "1,\n", ",1\n"),
    "rows, XML": Excess(NONOGRAM, "1,000", 1001, "<line/>", XML, "</clues></puzzle>"),
    "rows, JSON": Excess(NONOGRAM, "1,000", 1000, "[1],", '{"columns":[[1]],"rows":[', "[1]]}"),
    "rows, Prolog": Excess(NONOGRAM, "limit of", 1000, "[1],", "[", "[1]] [[1]]"),
    "columns, CSV": Excess(f"{NONOGRAM} --format csv", "1,000", 1001, ",1", "", "\n1,\n"),
    "empty cells": Excess("graph convert", "64 KB", 2**16 + 1, ",", "A,B"),
    "a row, graph CSV": Excess("graph convert", "256 KB", 2**18, "a", "A,B\nB,", "\n"),
    "rows, typed picture": Excess("nonogram make", "1,000", 1001, "#.\n"),
    "colours": Excess(NONOGRAM, "64", 1, "1\n", f"{INKS}width 1\nheight 1\ncolumns\n1\nrows\n"),
    "tiles, rows": Excess("tiles solve", "256", 257, "1 2\n"),
    "tiles, one list": Excess("tiles solve", "256", 257**2, "1 "),
    "peg, grid": Excess("peg solve", "128 holes", 42, "OOO\n", "OO_\n"),
    "peg, line": Excess("peg solve", "100,000", 100_000, "O", "_"),
    "connect4": Excess("connect4 solve --columns 12 --rows 10", "128 bits", 1, "start\n"),
    "picture, PBM": Excess("nonogram make", "100 megapixels", 1, "0 ", "P1 10001 10000\n"),
    "request": Excess("batch", "16 MB", 2**24, "O", REQUEST, '"}\n'),
}


def write_png(path: Path, width: int, height: int) -> None:
    """A black picture, which is small on disk."""
    packer, row = zlib.compressobj(1), bytes(1 + (width + 7) // 8)
    pixels = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    with path.open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        for chunk in (b"IHDR" + header, b"IDAT" + pixels, b"IEND"):
            file.write(struct.pack(">I", len(chunk) - 4) + chunk)
            file.write(struct.pack(">I", zlib.crc32(chunk)))


@workload("stated-limits")
def stated_limits(bench: Bench) -> Iterator[Figure]:
    """Each stated limit, passed by one and by as much as an input holds, under a 1 GB cap"""
    path, broken = bench.folder / "input", []

    def refuse(name: str, job: str, words: str, source: str | Path = path) -> str:
        capped = ["sh", "-c", f'ulimit -v {MEMORY_CAP_KB}; exec "$@" 2>&1', "sh", str(bench.binary)]
        command = [*capped, *job.split(), str(source), "--json", "--threads", "1"]
        try:
            measurement, text = run(command, path if source == "-" else None, accepted=(2,))
        except BenchError as error:
            broken.append(name)
            return f"not refused: {str(error)[:80]!r}"
        message = json.loads(text)["error"] if text.startswith("{") else text
        if measurement.wall >= MOST_SECONDS or words not in message:
            broken.append(name)
        figures = f"{measurement.wall:.2f} s and {measurement.megabytes:.0f} MB"
        return figures if words in message else f"{figures}, but says {message!r}"

    for name, excess in EXCESSES.items():
        figures = []
        for times in (excess.times, excess.most_times()):
            excess.write(path, times)
            figures.append(refuse(name, excess.job, excess.words))
        yield Figure(name, f"just past, {figures[0]}; in 256 MB, {figures[1]}")
    write_png(path, 10_001, 10_000)
    yield Figure("picture, PNG", refuse("PNG", "nonogram make", "100 megapixels"))
    Excess("", "", 0, "1").write(path, LARGEST_INPUT + 1)
    for name, source in (("input, file", str(path)), ("input, piped", "-")):
        yield Figure(name, refuse(name, "tiles solve", "256 MB", source))
    if broken:
        raise BenchError(f"not refused by name within a second: {'; '.join(dict.fromkeys(broken))}")
