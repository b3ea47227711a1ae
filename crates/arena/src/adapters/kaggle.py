"""Runs the Kaggle agent in the file that is its argument, for the referee.

`new SEED` loads the file in a new process, and is answered by `ready`. `move MARK SECONDS CELLS` is
answered by `answer COLUMN`, or either by `error WORDS`. `end` ends that process, and however it
ends, that is told by `ended HOW`.
"""

import inspect
import operator
import os
import random
import sys
import traceback
import types
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, TextIO

PATH = sys.argv[1]
Agent = Callable[..., object]


class Struct(dict[str, Any]):
    """Agents write both `observation.board` and `observation["board"]`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def load(seed: int) -> Agent:
    random.seed(seed)
    module = sys.modules["entry"] = types.ModuleType("entry")
    module.__file__ = PATH
    with open(PATH, "rb") as file:
        exec(compile(file.read(), PATH, "exec"), vars(module))
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed % 2**32)
    agents: list[Agent] = [it for it in vars(module).values() if parameters(it)]
    # Kaggle takes the last callable of the file, whatever its name.
    named: list[Agent] = [it for it in agents if it is vars(module).get("agent")]
    observing = [it for it in agents if parameters(it)[0].lower().startswith("obs")]
    if not agents:
        raise LookupError("the file has no function agent(observation, configuration)")
    return (named or observing or agents)[-1]


def parameters(value: Any) -> list[str]:
    """The names under which `value` would take an observation, and perhaps a configuration."""
    for count in (2, 1) if callable(value) and not inspect.isclass(value) else ():
        with suppress(TypeError, ValueError):
            names = list(inspect.signature(value).bind(*range(count)).arguments)
            return (names + names)[:count]
    return []


def move(agent: Agent, arguments: int, mark: str, seconds: str, cells: str) -> str:
    board, time = [int(cell) for cell in cells], float(seconds)
    stones = len(board) - board.count(0)
    observation = Struct(board=board, mark=int(mark), step=stones, remainingOverageTime=0)
    configuration = Struct(columns=7, rows=6, inarow=4, episodeSteps=1000)
    configuration.update(timeout=time, actTimeout=time, agentTimeout=time)
    column: Any = agent(*[observation, configuration][:arguments])
    if not isinstance(column, bool) and hasattr(column, "__index__"):
        column = operator.index(column)
    return "FAIL" if isinstance(column, str) and column.upper() == "FAIL" else repr(column)


def describe(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "it ran out of memory"
    lines = [it.lineno for it in traceback.extract_tb(error.__traceback__) if it.filename == PATH]
    place = f"line {lines[-1]}: " if lines else ""
    with suppress(Exception):
        traceback.print_exc(file=sys.__stderr__)
    return f"{place}{type(error).__name__}: {error}"


def tell(replies: TextIO, reply: str) -> None:
    print(*reply[:1000].split(), file=replies, flush=True)


def play(seed: int, requests: TextIO, replies: TextIO) -> NoReturn:
    try:
        agent = load(seed)
        arguments = len(parameters(agent))
        tell(replies, "ready")
        while (words := requests.readline().split())[:1] == ["move"]:
            tell(replies, f"answer {move(agent, arguments, *words[1:])}")
    except BaseException as error:
        tell(replies, f"error {describe(error)}")
    with suppress(Exception):
        sys.stdout.flush()
    os._exit(0)


def main() -> None:
    # The protocol moves to descriptors of its own, so that the agent may print and read at will.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    os.chdir(os.path.dirname(PATH))
    # The folder comes last, so that a classmate's `numbers.py` hides no module of Python's.
    sys.path[:], sys.argv[:] = [*filter(None, sys.path), os.getcwd()], [PATH]
    while request := requests.readline():
        child = os.fork()
        if child == 0:
            play(int(request.split()[1]), requests, replies)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        tell(replies, f"ended by signal {-code}" if code < 0 else f"ended with exit code {code}")


main()
