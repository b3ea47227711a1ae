"""Answers as objects. A class's annotations are its JSON fields, and say how each is read."""

import html
import json
import reprlib
from base64 import b64encode
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, TypeVar, get_args, get_origin, get_type_hints

Count = Annotated[int, "a decimal string in JSON"]
Parcel = tuple[str, str, str | None]
"""An answer's JSON object, its words and its picture."""
Reader = Callable[[Any], Any]
R = TypeVar("R", bound="Record")
A = TypeVar("A", bound="Answer")

_brief = reprlib.Repr()
_brief.maxlist, _brief.maxstring, _brief.maxother, _brief.maxlong = 12, 100, 100, 60
_decode = json.JSONDecoder().raw_decode
_UNSHOWN = {"source", "index", "stats", "files"}


def _reader(hint: Any) -> Reader | None:
    """What turns a JSON value into a `hint`, if it is not one as it stands."""
    if hint == Count:
        # `int` refuses a string of thousands of digits.
        return lambda digits: int(Decimal(digits))
    if hint is Decimal:
        return Decimal
    if get_origin(hint) is None:
        return hint._read if isinstance(hint, type) and issubclass(hint, Record) else None
    inner = next(filter(None, map(_reader, get_args(hint))), None)
    if inner and get_origin(hint) is list:
        return lambda items: [inner(item) for item in items]
    return inner


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return value.to_dict()
    return [_plain(item) for item in value] if type(value) is list else value


class Record:
    """A JSON object whose fields are attributes. One that the object lacks is None."""

    _readers: ClassVar[list[tuple[str, Reader]]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        fields = {name: hint for name, hint in hints.items() if not name.startswith("_")}
        cls._readers = [(name, read) for name, hint in fields.items() if (read := _reader(hint))]
        for name in fields:
            setattr(cls, name, None)

    @classmethod
    def _read(cls: type[R], fields: dict[str, Any]) -> R:
        for name, read in cls._readers:
            if (value := fields.get(name)) is not None:
                fields[name] = read(value)
        record = object.__new__(cls)
        record.__dict__ = fields
        return record

    def _fields(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def to_dict(self) -> dict[str, Any]:
        """The fields that it has, as nested dicts and lists."""
        return {name: _plain(value) for name, value in self._fields().items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return NotImplemented
        return self._fields() == other._fields()

    def __repr__(self) -> str:
        fields = (
            f"{name}={_brief.repr(value)}"
            for name, value in self._fields().items()
            if value is not None and name not in _UNSHOWN
        )
        return f"{type(self).__name__}({', '.join(fields)})"


class Stats(Record):
    """The work that an answer took. Only the generic algorithms count `peak_states`."""

    expanded: int
    generated: int
    peak_states: int | None
    seconds: float | None

    def __eq__(self, other: object) -> bool:
        """The same work is equal, however long it took."""
        if not isinstance(other, Stats):
            return NotImplemented
        return {**vars(self), "seconds": 0} == {**vars(other), "seconds": 0}


class Answer(Record):
    """What every verb returns. Its attributes are the fields of the command's `--json` object.

    A field that does not apply, such as the moves of an unsolvable board, is None. An answer is
    true if its status is `solved` or `done`. `str()` gives it in words, and Jupyter draws it.
    """

    status: Literal["solved", "done", "unsolvable", "stopped", "invalid"]
    source: str
    index: int
    title: str | None
    reason: str | None
    explanation: str | None
    error: str | None
    warning: str | None
    files: dict[str, str] | None
    stats: Stats

    _words: str = ""
    _picture: str | None = None
    _recipe: tuple[Any, ...] | None = None
    """How to repeat a quick call, which drew nothing."""

    @classmethod
    def _unpack(cls: type[A], parcel: Parcel) -> A:
        fields: dict[str, Any] = _decode(parcel[0])[0]
        if fields.get("reason") == "internal check":
            raise RuntimeError(fields["error"])
        if "error" in fields:
            # The message has the place, and other answers mean other things by these names.
            fields.pop("line", None)
            fields.pop("column", None)
        fields["_words"], fields["_picture"] = parcel[1:]
        return cls._read(fields)

    def svg(self) -> str | None:
        """Its picture, if it has one: the board, a chart, or the tree that `trace` asked for."""
        if self.files and "trace.svg" in self.files:
            return self.files["trace.svg"]
        if self._recipe:
            from ._calls import redraw

            self._picture, self._recipe = redraw(*self._recipe), None
        return self._picture

    def __bool__(self) -> bool:
        return self.status in ("solved", "done")

    def __str__(self) -> str:
        return self._words or self.status

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def _repr_html_(self) -> str | None:
        picture = self.svg()
        if picture and "\n" not in self._words:
            # The picture's caption says it all.
            return None
        page = f"<pre>{html.escape(str(self))}</pre>"
        if picture:
            source = "data:image/svg+xml;base64," + b64encode(picture.encode()).decode()
            page += f'<img alt="A chart of the table above" src="{source}">'
        return page


class Run(Answer):
    """One algorithm's part in a comparison. `excess` is its length less the shortest."""

    algorithm: str
    length: int | None
    excess: int | None
    n: int | None
    board_number: int | None
    depth: int | None
    column: int | None
    value: int | None
    outcome: str | None
    moves_to_win: int | None


class Comparison(Answer):
    """Several algorithms side by side. `str()` gives their table, and `svg()` their chart."""

    runs: list[Run]
