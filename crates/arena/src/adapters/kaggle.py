"""Runs the Kaggle agent in the file that is its argument, for the referee.

`new SEED` loads the file afresh and is answered by `ready`. `move MARK SECONDS CELLS` is answered by
`answer COLUMN`. Either may be answered by `error WORDS`.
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
from typing import Any

PATH = sys.argv[1]
Agent = Callable[..., object]


class Struct(dict[str, Any]):
    """Agents write both `observation.board` and `observation["board"]`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def load(seed: int) -> Agent:
    random.seed(seed)
    module = sys.modules["entry"] = types.ModuleType("entry")
    module.__file__ = PATH
    with open(PATH, "rb") as file:
        exec(compile(file.read(), PATH, "exec"), vars(module))
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed % 2**32)
    # Kaggle takes the last function of the file, whatever its name.
    own = [
        it for it in vars(module).values() if inspect.isfunction(it) and it.__module__ == "entry"
    ]
    agent: Agent | None = getattr(module, "agent", own[-1] if own else None)
    if not callable(agent):
        raise LookupError("the file has no function agent(observation, configuration)")
    return agent


def move(agent: Agent, mark: str, seconds: str, cells: str) -> str:
    board, time = [int(cell) for cell in cells], float(seconds)
    stones = len(board) - board.count(0)
    observation = Struct(board=board, mark=int(mark), step=stones, remainingOverageTime=0)
    configuration = Struct(columns=7, rows=6, inarow=4, episodeSteps=1000)
    configuration.update(timeout=time, actTimeout=time, agentTimeout=time)
    takes_one = inspect.isfunction(agent) and agent.__code__.co_argcount == 1
    column: Any = agent(observation) if takes_one else agent(observation, configuration)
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


def main() -> None:
    # The protocol moves to descriptors of its own, so that the agent may print and read at will.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.path[0], sys.argv[:] = os.path.dirname(PATH), [PATH]
    os.chdir(sys.path[0])
    agent: Agent = print
    for request in requests:
        verb, *words = request.split()
        try:
            if verb == "new":
                agent, reply = load(int(words[0])), "ready"
            else:
                reply = f"answer {move(agent, *words)}"
        except BaseException as error:
            reply = f"error {describe(error)}"
        replies.write(" ".join(reply[:1000].split()) + "\n")
        replies.flush()


main()
