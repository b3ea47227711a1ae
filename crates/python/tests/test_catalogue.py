"""The package has all that the command has, and gives the command's answers."""

import inspect
import json
import pickle
import re
import shlex
import subprocess
import types
import typing
from decimal import Decimal
from xml.etree import ElementTree

import pandas
import pytest
from conftest import COMMAND

import unriddle
from unriddle._records import Record

SCHEMAS = json.loads(subprocess.check_output([COMMAND, "schema"]))["components"]["schemas"]
# Cases whose answers have fields that the catalogue's examples lack.
RARER = [
    "tiles solve '2 1 3/4 5 6/7 8 0' --algorithm snake",
    "tiles solve '8 6 7/2 5 4/3 0 1' --subgoals '[[1,2],[3]]' --notation blank-directions",
    "tiles solve '8 6 7/2 5 4/3 0 1' --algorithm bfs --node-limit 3",
    "peg solve '1/11/011'",
    "peg solve 'OO_O' --output-format triangle",
    "peg hint french --vacancy d4",
    "peg replay triangle5 --moves 'a3-a1 a3-a1'",
    "nonogram check '[[2],[1]] [[1],[1]]'",
    "nonogram hint '[[2],[1]] [[2],[1]]' --grid '##/..'",
    "nonogram explain '[[2],[1]] [[1],[1]]'",
    "nonogram make '#./.#'",
    "nonogram render '[[1],[1]] [[1],[1]]' --output-format pdf",
    "nonogram render '[[1],[1]] [[1],[1]]' --output-format pdf --allow-flawed",
    "connect4 solve 4455443 --no-book --node-limit 1",
    "connect4 analyze 1 --no-book --node-limit 1",
    "connect4 move 4455667",
    "frogs count 2",
    "graph route 'A,B,2 / B,C,1' --from A --to C",
]
EXAMPLES = [
    f"{it['properties']['family']['const']} {it['properties']['verb']['const']} {example}"
    for it in SCHEMAS.values()
    for example in it.get("x-examples", ())
    # These name files that are not here.
    if not re.search("puzzles/|^proof", example)
]


def function(family, verb):
    return getattr(getattr(unriddle, family), verb.replace("-", "_"))


def test_runs_and_answers_make_data_frames_with_a_column_for_each_field():
    runs = unriddle.frogs.compare("1..2", algorithms=["bfs", "astar"]).runs
    frame = pandas.DataFrame(runs)
    assert set(runs[0].to_dict()) <= set(frame.columns)
    assert frame[["n", "algorithm", "length"]].values.tolist() == [
        [1, "bfs", 3],
        [1, "astar", 3],
        [2, "bfs", 8],
        [2, "astar", 8],
    ]
    assert list(frame.expanded) == [run.stats.expanded for run in runs]

    frame = pandas.DataFrame(unriddle.each(unriddle.tiles.solve, ["1 1", "2 1/3 0", "1 2/0 3"]))
    assert list(frame.status) == ["invalid", "unsolvable", "solved"]
    assert (frame.reason[1], frame.moves[2], frame.length[2]) == ("parity", [3], 1)
    assert not [name for name in frame.columns if name.startswith("_")]

    chain = unriddle.search.Problem(start=0, moves=lambda n: [n + 1], goals=[3])
    frame = pandas.DataFrame(unriddle.search.compare(chain, algorithms=["bfs"]).runs)
    assert (frame.algorithm[0], frame.cost[0], frame.states[0]) == ("bfs", 3, [0, 1, 2, 3])


def fits(value, hint):
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return any(fits(value, it) for it in arguments)
    if origin is typing.Literal:
        return value in arguments
    if origin in (list, dict):
        items = value.values() if isinstance(value, dict) else value
        return isinstance(value, origin) and all(fits(it, arguments[-1]) for it in items)
    if isinstance(value, Record):
        hints = typing.get_type_hints(type(value))
        assert set(value.to_dict()) <= set(hints)
        fields = [name for name in hints if not name.startswith("_")]
        assert [name for name in fields if not fits(getattr(value, name), hints[name])] == []
    return type(value) is hint or (hint is float and type(value) is int)


def comparable(value):
    """With numbers as the strings that some are in JSON, and without what changes between runs."""
    if isinstance(value, dict):
        skipped = ("stats", "seconds", "files")
        return {k.rstrip("_"): comparable(it) for k, it in value.items() if k not in skipped}
    if isinstance(value, list):
        return [comparable(it) for it in value]
    return str(value) if type(value) in (int, Decimal) else value


@pytest.mark.parametrize("example", EXAMPLES + RARER)
def test_an_example_gets_the_commands_answer_typed_pickled_and_drawn(example, command):
    family, verb, *words = shlex.split(example)
    first = next((place for place, word in enumerate(words) if word[:2] == "--"), len(words))
    puzzle = [" ".join(words[:first])] if first else []
    given = dict(re.findall(r"--([\w-]+)\0?((?:(?!--)[^\0])*)", "\0".join(words[first:])))
    options = {name.replace("-", "_"): value or True for name, value in given.items()}
    accepted = {*inspect.signature(function(family, verb)).parameters, "from", "seed", "node_limit"}
    options = {name: value for name, value in options.items() if name in accepted}
    options |= {name: True for name in options.keys() & {"trace", "csv", "plot"}}
    # Enough to see every kind of field, and soon over.
    options = {"seed": 1, "threads": 1, "node_limit": 300_000, **options}
    options |= {"population": 20, "generations": 2} if verb == "evolve" else {}

    flags = []
    for name, value in options.items():
        value = f"{name}.out" if name in ("trace", "csv", "plot") else value
        flags.append(f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}"))
    expected = command(family, verb, *puzzle, *flags)
    options = {"from_" if name == "from" else name: value for name, value in options.items()}
    answer = function(family, verb)(*puzzle, **options)

    assert fits(answer, typing.get_type_hints(function(family, verb))["return"])
    ours = [it.to_dict() for it in getattr(answer, "runs", None) or [answer]]
    assert comparable(ours) == comparable(expected)
    copy = pickle.loads(pickle.dumps(answer))
    assert copy == answer and repr(copy).startswith(f"{type(answer).__name__}(status=")
    if picture := copy._repr_svg_():
        assert ElementTree.fromstring(picture).tag.endswith("svg")
    else:
        assert "<pre>" in copy._repr_html_()
        assert verb == "count" or not answer
