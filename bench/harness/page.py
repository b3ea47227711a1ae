"""The figures of docs/performance.md, and its chart.

A workload's rows are the one that begins with its name, and those below whose first cell is empty.
To put a workload on the page, add a row with its name.
"""

import math
import re
from collections.abc import Sequence
from html import escape

from harness.process import ROOT, BenchError
from harness.workload import Figure, rounded

PAGE, CHART = ROOT / "docs/performance.md", ROOT / "docs/performance.svg"
ROWS = re.compile(r"^\| `([a-z0-9-]+)` \|.*\n(?:\| \|.*\n)*", re.MULTILINE)
# The tables from this heading on hold no figures.
METHOD = "\n## Measuring\n"

# The chart's measures, in pixels. Its scale is logarithmic, and a bar starts at a peer's speed.
LABELS, DECADE, LINE, WIDTH = 200, 200, 22, 780


def workloads() -> list[str]:
    return ROWS.findall(PAGE.read_text().partition(METHOD)[0])


def rows(old: re.Match[str], figures: Sequence[Figure]) -> str:
    """A table may lack the last columns."""
    name, columns, lines = old[1], old[0].splitlines()[0].count("|") - 1, []
    for place, it in enumerate(figures):
        speedup = rounded(it.speedup) if it.speedup else ""
        cells = ["" if place else f"`{name}`", it.work, it.ours, it.peer, speedup][:columns]
        lines.append("|" + "".join(f" {cell} |" if cell else " |" for cell in cells) + "\n")
    return "".join(lines)


def write(name: str, figures: Sequence[Figure]) -> None:
    if name not in workloads():
        raise BenchError(f"{PAGE} has no row for {name}")
    text, *method = PAGE.read_text().partition(METHOD)
    text = ROWS.sub(lambda it: rows(it, figures) if it[1] == name else it[0], text)
    PAGE.write_text("".join([text, *method]))
    CHART.write_text(chart(text))


def chart(page: str) -> str:
    """A bar for each workload of one row that ran beside a peer."""
    bars = []
    for found in ROWS.finditer(page):
        cells = [it.strip() for it in found[0].split("|")[1:-1]]
        if len(cells) == 5 and cells[4]:
            bars.append((found[1], cells[3].split(":")[0], cells[4]))
    bottom = LINE * (len(bars) + 2)

    def text(x: float, y: float, words: str, anchor: str = "start") -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 30}"'
        f' width="{WIDTH}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(
            LABELS, LINE, "Times as fast as the fastest peer that we ran, in CPU time on one thread"
        ),
    ]
    for tick in (1, 3, 10, 30, 100):
        x = LABELS + DECADE * math.log10(tick)
        parts += [f'<path d="M{x:.0f} {LINE * 1.5}V{bottom}" stroke="#e2e2e2"/>']
        parts += [text(x, bottom + 16, str(tick), "middle")]
    for place, (name, peer, speedup) in enumerate(bars, 2):
        length, y = DECADE * math.log10(float(speedup.replace(",", ""))), LINE * place
        parts += [f'<path d="M{LABELS} {y + 6}h{length:.0f}" stroke="#2f6fb2" stroke-width="15"/>']
        parts += [text(LABELS - 8, y + 11, name, "end")]
        parts += [text(LABELS + max(length, 0) + 6, y + 11, f"{speedup} ({peer})")]
    return "\n".join([*parts, "</svg>\n"])
