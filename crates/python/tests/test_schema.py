"""The server against its OpenAPI document, with requests that schemathesis makes up.

For a longer search, set UNRIDDLE_SCHEMA_SEED and multiply the requests by UNRIDDLE_SCHEMA_EFFORT.
"""

import copy
import itertools
import json
import os
import shlex
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import hypothesis
import jsonschema_rs
import openapi_spec_validator
import pytest
import schemathesis
from conftest import COMMAND
from hypothesis import strategies
from schemathesis import Case, GenerationMode, checks

Json = dict[str, Any]

SEED = int(os.environ.get("UNRIDDLE_SCHEMA_SEED", 0))
EFFORT = int(os.environ.get("UNRIDDLE_SCHEMA_EFFORT", 1))
ROUTES = RUN, STREAM = "/api/v1/run", "/api/v1/stream"
SCHEMAS = "#/components/schemas/"
CERTIFICATE = Path(__file__).parents[3] / "promised/stored/certificates/tiles-shortest.jsonl"
# The node limit ends most searches, and does so alike on every machine. The server's time limit
# ends the rest, and an answer that it stops must fit the document too.
MOST_NODES = 2000
SERVER_LIMITS = ["--time-limit", "500ms", "--memory-limit", "128M", "--threads", "2"]


def named(reference: Json) -> str:
    return reference["$ref"].removeprefix(SCHEMAS)


class Contract:
    """The document, and the checks of a response against it."""

    def __init__(self, document: Json, url: str) -> None:
        self.document, self.url = document, url
        self.schemas = document["components"]["schemas"]
        self.api = schemathesis.openapi.from_dict(document)
        self.requests = {
            (it["properties"]["family"]["const"], it["properties"]["verb"]["const"]): it
            for it in self.schemas.values()
            if "x-answer" in it
        }
        # The document lets an answer gain fields, but the server must send none that it lacks.
        # `Answer` is only ever a part of another schema.
        self.closed = {
            name: it if name == "Answer" else {**it, "unevaluatedProperties": False}
            for name, it in self.schemas.items()
        }
        self.validators: dict[str, Any] = {}

    def flaws(self, name: str, line: Json) -> list[str]:
        if name not in self.validators:
            schema = {"$ref": SCHEMAS + name, "components": {"schemas": self.closed}}
            self.validators[name] = jsonschema_rs.Draft202012Validator(schema)
        errors = self.validators[name].iter_errors(line)
        return [f"{name} at {it.instance_path}: {it.message[:300]}" for it in errors]

    def assert_one_of(self, names: list[str], line: Json) -> None:
        flaws = [self.flaws(name, line) for name in names]
        assert not all(flaws), flaws

    def send(self, route: str, body: Any) -> int:
        """Posts `body`, checks the response, and gives its status code."""
        return self.check(self.api[route]["POST"].Case(body=body, media_type="application/json"))

    def check(self, case: Case) -> int:
        response = case.call(base_url=self.url, timeout=600)
        code = response.status_code
        try:
            assert code < 500 or code == 503
            conformance = [
                checks.status_code_conformance,
                checks.content_type_conformance,
                checks.response_schema_conformance,
            ]
            case.validate_response(response, checks=conformance)
            self.check_lines(case, code, [json.loads(it) for it in response.content.splitlines()])
        except BaseException:
            print(f"{case.path} {case.body!a} got {code} {response.text[-2000:]}")
            raise
        return code

    def check_lines(self, case: Case, code: int, lines: list[Json]) -> None:
        *progress, last = lines
        is_stream = code == 200 and case.path == STREAM
        assert is_stream or not progress
        for line in progress:
            self.assert_one_of(["Progress"], line)
        # A stream that has begun cannot change its code.
        if code != 200 or (progress and last["status"] == "invalid"):
            assert last["status"] == ("busy" if code == 503 else "invalid")
            assert last["error"]
            self.assert_one_of(["Invalid", "Refusal"], last)
        else:
            request = self.requests[case.body["family"], case.body["verb"]]
            assert last["status"] != "invalid"
            assert not last.get("error"), "an internal check failed"
            self.assert_one_of([named(request["x-answer"]), "Unfinished"], last)

    def options(self, request: Json) -> Json:
        return self.schemas[named(request["properties"]["options"])]


@pytest.fixture(scope="module")
def contract(
    command: Callable[..., list[Json]], tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Contract]:
    """A server of its own. Asking for `command` builds the program if it is missing."""
    document = json.loads(subprocess.check_output([COMMAND, "schema"]))
    folder = tmp_path_factory.mktemp("server")
    hypothesis.configuration.set_hypothesis_home_dir(tmp_path_factory.mktemp("hypothesis"))
    with subprocess.Popen(
        [COMMAND, "serve", "--no-open", "--port", "0", *SERVER_LIMITS],
        cwd=folder,
        env={**os.environ, "UNRIDDLE_CACHE_DIR": str(folder)},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield Contract(document, server.stdout.readline().split()[-1])
        finally:
            server.kill()


def for_some(count: int, values: strategies.SearchStrategy, check: Callable[[Any], Any]) -> None:
    """Checks `count` seeded values. Nothing here depends on the machine's speed."""

    @hypothesis.seed(SEED)
    @hypothesis.settings(
        max_examples=count * EFFORT,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(values)
    def run(value: Any) -> None:
        check(value)

    run()


def example_requests(request: Json, options: Json) -> Iterator[Json]:
    """The requests that a verb's command lines stand for, without the files that they write."""
    for line in request["x-examples"]:
        words = shlex.split(line)
        puzzle = list(itertools.takewhile(lambda word: not word.startswith("--"), words))
        given = {"node_limit": MOST_NODES}
        for flag, value in itertools.pairwise([*words, ""]):
            name = flag.removeprefix("--").replace("-", "_")
            if flag.startswith("--") and name in options["properties"]:
                kind = options["properties"][name].get("type", "")
                is_number = "integer" in kind and "string" not in kind
                given[name] = "boolean" in kind or (int(value) if is_number else value)
        body = {name: request["properties"][name]["const"] for name in ("family", "verb")}
        if body["verb"] == "verify":
            puzzle = [CERTIFICATE.read_text()]
        yield {**body, **({"input": " ".join(puzzle)} if puzzle else {}), "options": given}


def likely(option: Json) -> Json:
    """The schema of an option, with more weight on the values that a verb may accept."""
    option = copy.deepcopy(option)
    if "examples" in option:
        return {"anyOf": [{"enum": option["examples"]}, option]}
    if "examples" in option.get("items", {}):
        return {
            "anyOf": [{"type": "array", "items": {"enum": option["items"]["examples"]}}, option]
        }
    if "integer" in option.get("type", ""):
        return {"anyOf": [{"type": "integer", "minimum": 1, "maximum": 9}, option]}
    return option


def variations(options: Json) -> strategies.SearchStrategy:
    """One to three of a verb's options. With more, nearly every request has a bad one."""
    properties = {name: likely(option) for name, option in options["properties"].items()}
    schema = {**options, "properties": properties, "required": []}
    schema |= {"minProperties": 1, "maxProperties": 3}
    body = {"required": True, "content": {"application/json": {"schema": schema}}}
    document = {
        "openapi": "3.1.0",
        "info": {"title": "options", "version": "1"},
        "paths": {"/": {"post": {"requestBody": body, "responses": {}}}},
    }
    operation = schemathesis.openapi.from_dict(document)["/"]["POST"]
    return operation.as_strategy().map(lambda case: case.body)


def check_verb(contract: Contract, request: Json) -> None:
    options = contract.options(request)
    # The server refuses the examples that name a folder or make several puzzles.
    examples = [it for it in example_requests(request, options) if contract.send(RUN, it) == 200]
    assert examples, "no example got a 200"

    def check(drawn: tuple[str, Json, Json]) -> None:
        route, example, varied = drawn
        contract.send(route, {**example, "options": example["options"] | varied})

    choices = strategies.sampled_from(ROUTES), strategies.sampled_from(examples)
    for_some(12, strategies.tuples(*choices, variations(options)), check)


def test_the_document_is_valid_openapi_3_1(contract: Contract) -> None:
    openapi_spec_validator.validate(
        contract.document, cls=openapi_spec_validator.OpenAPIV31SpecValidator
    )


def test_the_server_has_the_document_that_the_command_prints(contract: Contract) -> None:
    case = contract.api["/api/v1/openapi.json"]["GET"].Case()
    assert case.call_and_validate(base_url=contract.url, timeout=600).json() == contract.document


def test_every_verb_answers_as_its_schema_says(
    contract: Contract, subtests: pytest.Subtests
) -> None:
    for (family, verb), request in contract.requests.items():
        with subtests.test(f"{family} {verb}"):
            check_verb(contract, request)


@pytest.mark.parametrize("mode", GenerationMode)
@pytest.mark.parametrize("route", ROUTES)
def test_any_request_gets_a_documented_response(
    contract: Contract, route: str, mode: GenerationMode
) -> None:
    for_some(20, contract.api[route]["POST"].as_strategy(mode), contract.check)
