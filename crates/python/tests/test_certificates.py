"""Certificates from Python, and the SAT proofs in them before a checker that is not ours."""

import json

import pytest

import unriddle
from unriddle import nonogram, tiles


def test_only_a_claim_that_is_proved_is_true(tmp_path):
    answer = tiles.solve("8 6 7 2 5 4 3 0 1", certificate=True)
    text = answer.files["certificate.jsonl"]
    (tmp_path / "proof.jsonl").write_text(text)
    for given in (answer, text, tmp_path / "proof.jsonl"):
        assert unriddle.verify(given).claim == "takes 31 moves and no fewer"
    forged = unriddle.verify(text.replace('"shortest":31', '"shortest":29'))
    assert not forged and (forged.status, forged.verified) == ("rejected", False)
    with pytest.raises(ValueError, match="certificate=True"):
        unriddle.verify(tiles.solve("1 2 0 3"))
    with pytest.raises(ValueError, match="no certificate"):
        unriddle.verify("{}")


def test_an_outside_checker_accepts_the_proof_of_dominoes():
    drup = pytest.importorskip("drup", reason="it is built only for Linux on x86-64")
    rows = [[3], [1], *[[3, 1], [1]] * 4, [1]]
    puzzle = (rows, [clue[::-1] for clue in reversed(rows)])
    lines = nonogram.check(puzzle, certificate=True).files["certificate.jsonl"].splitlines()
    given, learnt = (
        [step[key] for step in map(json.loads, lines) if key in step] for key in ("given", "learn")
    )
    dimacs = nonogram.convert(puzzle, output_format="cnf").output.splitlines()
    formula = [list(map(int, line.split()[:-1])) for line in dimacs if line[0] not in "cp"]

    def accepts(clauses):
        return drup.check_proof(clauses, learnt).outcome == drup.Outcome.VALID

    assert len(learnt) > 5 and accepts(given + formula)
    # Without the clause that denies the solution, the formula has a model.
    assert not accepts(given[:-1] + formula)
