"""Nonograms, in black and white or in colour.

A puzzle is a pair (rows, columns) of lists of clues, a dict with those two keys, or a text or Path
in any format that the command reads. A grid in an answer has a string for each row, with `.` for an
empty cell and `#` for a black one. These options are shared:

format: Read the input as "non", "xml", "g", "nin", "mk", "cwd", "csv", "tournament", "json" or
    "prolog". Without it the format is told from the name and the content.
output_format: For a verb that makes a puzzle, the format of its `output`; "non" unless told.
"""

from base64 import b64decode
from collections.abc import Iterable
from typing import Any, Literal

from ._answers import Answer, Comparison, Count, Record
from ._calls import Family, Limits, Unpack
from ._inputs import Input, as_json, second_input, size_text
from ._pictures import Image, grid_text, picture_file

__all__ = [
    "Cell",
    "Change",
    "Check",
    "Conversion",
    "Design",
    "Explanation",
    "Hint",
    "Page",
    "Place",
    "Solution",
    "Step",
    "Suspect",
    "check",
    "compare",
    "convert",
    "explain",
    "generate",
    "hint",
    "make",
    "render",
    "solve",
]

_Format = Literal["non", "xml", "g", "nin", "mk", "cwd", "csv", "tournament", "json", "prolog"]
_Grade = Literal["easy", "medium", "hard", "expert", "extreme"]
_Verdict = Literal["unique", "multiple", "none", "unknown"]

_family = Family("nonogram", as_json, grid=second_input(grid_text), size=size_text)


class Suspect(Record):
    """A line whose clue may be the mistake, and a clue that would `mend` the puzzle."""

    line: str
    clue: str
    mend: str | None


class _Searched(Answer):
    partial_grid: list[str] | None
    suspect: str | None
    mend: str | None
    suspects: list[Suspect] | None


class _Sized(Answer):
    width: int | None
    height: int | None
    colours: int | None


class _Graded(_Searched, _Sized):
    verdict: _Verdict | None
    line_solvable: bool | None
    grid: list[str] | None
    grade: _Grade | None
    technique: str | None
    rounds: int | None
    narrow_rounds: int | None


class Solution(_Searched):
    """One `grid` that fits the clues. If they were counted, `count` and `grids` too."""

    grid: list[str] | None
    count: int | None
    complete: bool | None
    grids: list[list[str]] | None
    algorithm: str | None
    output: str | None


class Place(Record):
    """A cell, counted from 1."""

    row: int
    column: int


class Check(_Graded):
    """The `verdict`. Where it is "multiple", `second_grid` is another solution."""

    second_grid: list[str] | None
    differences: list[Place] | None
    ambiguous_cells: list[Place] | None
    undecided_cells: list[Place] | None


class Cell(Record):
    """A cell's symbol. Rows and columns count from 1."""

    row: int
    column: int
    value: str


class Step(Record):
    """One deduction, and in `text` its reason."""

    technique: str
    line: str | None
    cells: list[Cell]
    excluded: list[Cell] | None
    explanation: str


class Hint(_Searched):
    """A player's `mistakes`, or else the `steps` to the next cell."""

    finished: bool | None
    mistakes: list[Cell] | None
    steps: list[Step] | None


class Explanation(_Searched):
    """The `steps` that lead to `grid`, and the hardest `technique` among them."""

    verdict: _Verdict | None
    technique: str | None
    grid: list[str] | None
    steps: list[Step]


class Conversion(_Sized):
    """A puzzle's text in `output`, and what its format has `dropped`."""

    format: str | None
    dropped: list[str] | None
    puzzles: int | None
    output: str | None


class Change(Record):
    """A cell of the picture that was changed. Rows and columns count from 1."""

    row: int
    column: int
    from_: str
    to: str

    @classmethod
    def _read(cls, fields: dict[str, Any]) -> "Change":
        return super()._read({"from_" if name == "from" else name: fields[name] for name in fields})


class Design(_Graded, Conversion):
    """A new puzzle, whose text `output` the other verbs take, and its solution `grid`."""

    changed_cells: int | None
    changes: list[Change] | None
    optimal: bool | None
    seed: Count | None


class Page(_Searched, _Sized):
    """A puzzle laid out for printing."""

    format: Literal["svg", "pdf"]
    verdict: _Verdict | None

    def pdf(self) -> bytes | None:
        """The PDF file, if that was the `output_format`."""
        encoded = (self.files or {}).get("answer.pdf")
        return b64decode(encoded) if encoded else None


def solve(
    puzzle: Input,
    /,
    *,
    format: _Format | None = None,
    output_format: Literal["tournament", "prolog"] | None = None,
    algorithm: Literal["generate-and-test", "line", "probe"] | None = None,
    count: int | None = None,
    list: int | None = None,
    **limits: Unpack[Limits],
) -> Solution:
    """Finds a picture that fits the clues, or proves that there is none.

    output_format: Also give the grid in this form, as `output`.
    algorithm: Solve in a classroom's way.
    count, list: Count up to this many solutions, and list this many of them (100 unless told).

    >>> solve(([[3], [1], [1]], [[1], [3], [1]])).grid
    ['###', '.#.', '.#.']
    """
    return _family.ask("solve", Solution, locals())


def check(
    puzzle: Input,
    /,
    *,
    format: _Format | None = None,
    ambiguous_cells: bool = False,
    **limits: Unpack[Limits],
) -> Check:
    """Proves that a puzzle has one solution and grades it, or shows a second, or why it has none.

    `line_solvable` says whether it can be solved without guessing.

    ambiguous_cells: If there are several solutions, find every cell in which any two differ.
    """
    return _family.ask("check", Check, locals())


def hint(
    puzzle: Input,
    /,
    *,
    grid: Input | None = None,
    format: _Format | None = None,
    **limits: Unpack[Limits],
) -> Hint:
    """Points out a player's mistakes, or else gives the next deduction in words.

    grid: Rows of "#" (filled), "." (empty) and "?" (undecided), or of 1, 0 and -1 or None.
    """
    return _family.ask("hint", Hint, locals())


def explain(
    puzzle: Input, /, *, format: _Format | None = None, **limits: Unpack[Limits]
) -> Explanation:
    """Solves a puzzle as a person would, and gives every deduction in words."""
    return _family.ask("explain", Explanation, locals())


def make(
    puzzle: Input | Image,
    /,
    *,
    width: int | None = None,
    height: int | None = None,
    colours: int | None = None,
    threshold: int | None = None,
    invert: bool = False,
    no_mending: bool = False,
    format: _Format | None = None,
    title: str | None = None,
    author: str | None = None,
    licence: str | None = None,
    output_format: _Format | None = None,
    **limits: Unpack[Limits],
) -> Design:
    """Turns a picture into a puzzle that needs no guessing, changing as few cells as it can.

    The picture is a Path, a Pillow image, rows such as "#.#/.#.", an ambiguous puzzle, or an array.
    In an array of only 0 and 1, or of booleans, 1 is a filled cell. Any other is an image, in which
    0 is black: grey, RGB or RGBA, with levels up to 255, or floats up to 1.

    width, height: Scale to this many cells. Given one, the other keeps the shape.
    colours: Keep up to this many besides the background. Without it an image is black and white.
    threshold, invert: Fill the cells that are darker than this level, or else the lighter ones.
    no_mending: Change no cell, though the clues may then have other solutions too.
    title, author, licence: What the puzzle's text is to say of it.
    """
    return _family.ask("make", Design, locals(), picture_file)


def generate(
    *,
    width: int | None = None,
    height: int | None = None,
    grade: _Grade | None = None,
    colours: int | None = None,
    title: str | None = None,
    author: str | None = None,
    licence: str | None = None,
    output_format: _Format | None = None,
    **limits: Unpack[Limits],
) -> Design:
    """Makes a random puzzle with one solution: 15 by 15, easy and black unless told.

    width, height: Given one, the puzzle is square.
    grade: Up to "hard" it needs no guessing.
    colours: Use up to this many besides the background.
    title, author, licence: What the puzzle's text is to say of it.
    """
    return _family.ask("generate", Design, locals())


def convert(
    puzzle: Input,
    /,
    *,
    format: _Format | None = None,
    output_format: _Format | None = None,
    pick: int | None = None,
    **limits: Unpack[Limits],
) -> Conversion:
    """Writes a puzzle in another format, with its credits where there is a place for them.

    pick: Take puzzle number N of an input that has several. `puzzles` then says how many.
    """
    return _family.ask("convert", Conversion, locals())


def render(
    puzzle: Input,
    /,
    *,
    format: _Format | None = None,
    output_format: Literal["svg", "pdf"] | None = None,
    solution: bool = False,
    no_answers: bool = False,
    paper: Literal["a3", "a4", "a5", "letter"] | None = None,
    **limits: Unpack[Limits],
) -> Page:
    """Lays a puzzle out for printing. The answer has `svg()` and `pdf()`.

    solution: Fill the grid in.
    paper: The size of the page; A4 unless told.
    no_answers: Leave the page with the answer out of a PDF.
    """
    return _family.ask("render", Page, locals())


def compare(
    puzzle: Input,
    /,
    *,
    format: _Format | None = None,
    algorithms: Iterable[str] | None = None,
    csv: bool = False,
    **limits: Unpack[Limits],
) -> Comparison:
    """Solves a puzzle in the classroom's ways, and counts the images tested or the lines solved.

    algorithms: Any that `solve` takes; all three unless told.
    csv: Put the table in `files["comparison.csv"]`.
    """
    return _family.ask("compare", Comparison, locals())
