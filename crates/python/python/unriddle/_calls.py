"""The road from a family's function to the engine and back."""

import json
import math
import os
import sys
import threading
from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import cache, lru_cache
from typing import Any, SupportsIndex, TypedDict, cast

from . import _native
from ._answers import A, Answer
from ._inputs import Source, Writer, as_json, no_path, source_of

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
else:
    from typing_extensions import Unpack as Unpack

_SLOWEST_REPEATED = 1.0
_SECOND_INPUTS = frozenset({"goal", "grid", "moves", "rules"})
_NEVER_THROWN = _native.Switch()


class Limits(TypedDict, total=False):
    """The keywords that every verb takes. An answer that meets a limit has the status `stopped`.

    time_limit: Seconds, a timedelta, or text such as "500ms".
    node_limit: The most nodes to expand.
    memory_limit: Bytes, or text such as "512M". All calls together keep within half of what the
        process may use.
    threads: The default is all cores.
    seed: Seeds whatever is left to chance. The default is 0, but verbs that make something random
        pick one, and give it in their answer.
    """

    time_limit: float | str | timedelta | None
    node_limit: SupportsIndex | float | None
    memory_limit: SupportsIndex | float | str | None
    threads: SupportsIndex | None
    seed: SupportsIndex | None


_LIMITS = frozenset(Limits.__annotations__)
_engines: dict[None, _native.Engine] = {}


def engine() -> _native.Engine:
    """The tables and the memory budget that the threads of this process share."""
    return _engines.get(None) or _engines.setdefault(None, _native.Engine("{}"))


# A thread that does not survive a fork may have held the engine's locks.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_engines.clear)


def switch() -> _native.Switch | None:
    """None on the main thread, whose searches heed signals."""
    return None if threading.current_thread() is threading.main_thread() else _NEVER_THROWN


def checked(limits: Mapping[str, Any], function: str) -> dict[str, Any]:
    """The limits that are set, if all are limits."""
    for name in limits:
        if name not in _LIMITS:
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
    return {name: _frozen(it) for name, it in limits.items() if it is not None and it != math.inf}


_grammar = cache(_native.Grammar)


@lru_cache(maxsize=64)
def _kept(family: str, verb: str, options: str) -> _native.Call:
    return _grammar(family, verb).call(options)


@lru_cache(maxsize=1)
def _with_book(family: str, verb: str, options: str, _stamp: object) -> _native.Call:
    return _grammar(family, verb).call(options)


def call(family: str, verb: str, options: Mapping[str, Any]) -> _native.Call:
    """Reading options costs more than a small search, so calls are kept."""
    text = as_json(options) if options else "{}"
    if "book" not in options:
        return _kept(family, verb, text)
    # The call holds the book, which is large and may be written again.
    found = os.stat(options["book"]) if os.path.exists(options["book"]) else None
    return _with_book(family, verb, text, found and (found.st_ino, found.st_mtime_ns))


class Order:
    """A verb with its options, which answers tasks as objects of its kind."""

    __slots__ = ("call", "family", "kind", "options", "verb")

    def __init__(
        self, family: "Family", verb: str, kind: type[Answer], options: dict[str, Any]
    ) -> None:
        self.family, self.verb, self.kind, self.options = family, verb, kind, options
        try:
            self.call = call(family.name, verb, options)
        except ValueError as error:
            self.check_options(str(error))
            raise

    def check_options(self, message: str) -> None:
        """Raises a clearer error if `message` is about an option that was meant as a file."""
        for name in _SECOND_INPUTS.intersection(self.options):
            if name in message and _native.looks_like_a_path(self.options[name]):
                raise no_path(self.options[name]) from None

    def source(self, puzzle: Any, write: Writer) -> Source:
        if isinstance(puzzle, str) and self.call.means_a_file(puzzle):
            raise no_path(puzzle)
        return source_of(puzzle, write)

    def tasks(self, source: Source, most: int) -> list[_native.Task]:
        return self.call.tasks(engine(), switch(), *source, most)

    def answer(
        self, source: Source, task: _native.Task, switch: _native.Switch | None, is_among: bool
    ) -> Answer:
        parcel = self.call.answer(engine(), task, switch, is_among, False)
        answer = self.kind._unpack(parcel)
        is_quick = cast(float, answer.stats.seconds) < _SLOWEST_REPEATED
        if parcel[2] is None and is_quick and self.call.has_picture and not task.is_flawed:
            answer._recipe = (parcel[0], self.family.name, self.verb, self.options, source)
        return answer


def redraw(
    answer: str, family: str, verb: str, options: dict[str, Any], source: Source
) -> str | None:
    """The picture of the same call made again, if that gives the JSON object `answer` again."""
    first: dict[str, Any] = {**json.loads(answer), "stats": None}
    if (seed := first.get("seed")) is not None:
        options = {**options, "seed": seed}
    try:
        repeated = call(family, verb, options)
    except ValueError:
        # Its book is no longer there.
        return None
    task = repeated.tasks(engine(), switch(), *source, first["index"])[-1]
    parcel = repeated.answer(engine(), task, switch(), True, True)
    return parcel[2] if first == {**json.loads(parcel[0]), "stats": None} else None


class Several:
    """Stands in for the puzzle when `each` calls a verb, which then returns its `Order`."""


class Family:
    """How a family's puzzles and options are written for the engine."""

    def __init__(self, name: str, write: Writer, /, **writers: Callable[[Any], Any]) -> None:
        self.name, self.write, self.writers = name, write, writers

    def options(self, verb: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        options = checked(arguments["limits"], verb) if arguments["limits"] else {}
        for name, value in arguments.items():
            if value is not None and value is not False and name != "puzzle" and name != "limits":
                writer = self.writers.get(name)
                options[name.rstrip("_")] = writer(value) if writer else _frozen(value)
        return options

    def ask(
        self, verb: str, kind: type[A], arguments: Mapping[str, Any], write: Writer | None = None
    ) -> A:
        """Answers a function whose `locals()` are `arguments`: `puzzle`, options and `limits`."""
        order = Order(self, verb, kind, self.options(verb, arguments))
        puzzle, write = arguments.get("puzzle", Several), write or self.write
        if isinstance(puzzle, Several):
            return cast(A, (order, write))
        source = (verb, "", None) if puzzle is Several else order.source(puzzle, write)
        tasks = order.tasks(source, 2)
        if len(tasks) > 1 and not any(task.is_flawed for task in tasks):
            raise ValueError(
                f"{source[0]}: found several puzzles; expected one, or use"
                f" unriddle.each({self.name}.{verb}, ...)"
            )
        task = tasks[0] if tasks[0].is_flawed else tasks[-1]
        answer = order.answer(source, task, switch(), False)
        # An illegal jump is what `peg.replay` is there to find.
        if answer.status == "invalid" and not getattr(answer, "illegal", None):
            order.check_options(str(answer.error))
            raise ValueError(answer.error)
        return cast(A, answer)


def _frozen(value: Any) -> Any:
    """`value` as JSON has it, so that it can be pickled, and its owner cannot change it."""
    if isinstance(value, float):
        # Such as 1e6.
        return int(value) if value.is_integer() else value
    return value if isinstance(value, (str, int)) else json.loads(as_json(value))
