"""All that the package exports at commit 493b261. It must pass, unchanged, for ever."""

import dataclasses
import inspect
from importlib.resources import files

import pytest
import tilesat

HAND = {"tiles": "pigo", "words": ["pig", "go", "pi"]}
BOARD = {"board": [[4, 4], [0, 8]], "target": 16, "max_moves": 3}
NO_WIN = {**BOARD, "max_moves": 1}
REQUIRED = inspect.Parameter.empty

# For each call: the parameters that may be given by position, and those that need a keyword, each with its default.
SIGNATURES = {
    tilesat.solve: ({"instance": REQUIRED}, {"proof": None, "stats": False}),
    tilesat.count: ({"instance": REQUIRED}, {"at_most": None}),
    tilesat.solutions: ({"instance": REQUIRED}, {"at_most": None}),
    tilesat.compile: (
        {"instance": REQUIRED, "faithful": False},
        {"complete": False, "maxsat": False, "encoding": None},
    ),
    tilesat.encodings: ({}, {}),
    tilesat.verify: ({"instance": REQUIRED, "answer": REQUIRED}, {}),
    tilesat.certify: ({"folder": REQUIRED, "instance": None}, {}),
    tilesat.reduce: ({"kind": REQUIRED, "problem": REQUIRED}, {}),
    tilesat.lift: ({"instance": REQUIRED, "answer": REQUIRED}, {}),
    tilesat.render: ({"instance": REQUIRED, "answer": None}, {"format": "svg"}),
    tilesat.Answer.to_dict: ({"self": REQUIRED}, {}),
    tilesat.Formula.literal: ({"self": REQUIRED, "name": REQUIRED}, {}),
    tilesat.Formula.decode: ({"self": REQUIRED, "model": REQUIRED}, {"optimal": False}),
    tilesat.Formula.refuted: ({"self": REQUIRED}, {}),
    tilesat.Formula.write: ({"self": REQUIRED, "path": REQUIRED}, {}),
}
OPTIONS = {
    "timeout": 600.0,
    "memory_limit": 1 << 40,
    "seed": 3,
    "threads": 2,
    "pure": True,
    "backend": "cadical",
    "solver": None,
}
ANSWER_FIELDS = """
    id grid cells blanks origin opening moves spawns value optimal bound tiles dumped moved new_tiles new_words
    evidence reason count exact lookahead word_list stats
"""


def test_every_name_is_exported():
    classes = {"Answer", "Check", "Encoding", "Formula", "Group", "Options"}
    functions = {call.__name__ for call in SIGNATURES if "." not in call.__qualname__}
    assert classes | functions <= set(tilesat.__all__)
    for name in [*tilesat.__all__, "Instance", "AnswerLike"]:
        assert hasattr(tilesat, name)
    assert files("tilesat").joinpath("py.typed").is_file()


@pytest.mark.parametrize("call", SIGNATURES, ids=lambda call: call.__qualname__)
def test_calls_keep_their_parameters(call):
    positional, keywords = SIGNATURES[call]
    parameters = inspect.signature(call).parameters
    assert list(parameters)[: len(positional)] == list(positional)
    for name in positional:
        assert parameters[name].kind is inspect.Parameter.POSITIONAL_OR_KEYWORD

    released = positional | keywords
    assert {name: parameters[name].default for name in released} == released
    for name, parameter in parameters.items():
        assert name in released or parameter.default is not REQUIRED or parameter.kind is parameter.VAR_KEYWORD


def test_every_option_is_taken(tmp_path):
    assert set(OPTIONS) <= tilesat.Options.__optional_keys__
    assert tilesat.solve(NO_WIN, proof=tmp_path / "why", **OPTIONS).verdict == "no"
    assert tilesat.certify(str(tmp_path / "why"), NO_WIN, **OPTIONS).valid is True
    assert tilesat.count(HAND, at_most=5, **OPTIONS).count == 1
    assert len(tilesat.solutions(HAND, **OPTIONS)) == 1
    assert tilesat.compile(HAND, complete=True, encoding="cells", **OPTIONS).encoding == "bananagrams-cells"
    for solver in ("false --flag", ["false", "--flag"]):
        with pytest.raises(RuntimeError):
            tilesat.solve(BOARD, solver=solver, pure=True)


def test_answers_keep_their_fields():
    answer = tilesat.solve({**HAND, "id": "a", "tiles": "pigoq", "minimize": "dumped"}, stats=True)
    fields = answer.to_dict()
    for name in ANSWER_FIELDS.split():
        assert getattr(answer, name) == fields.get(name)
    assert (answer.verdict, answer.id, answer.dumped, answer.value, answer.optimal) == ("yes", "a", ["q"], 1, True)
    assert answer.grid in ([["p", "i", "g"], [None, None, "o"]], [["p", None], ["i", None], ["g", "o"]])
    assert {"stage", "backend", "variables", "clauses", "lookahead", "seconds"} <= set(answer.stats)
    assert str(answer).startswith("yes") and repr(answer).startswith("Answer({")
    assert answer._repr_svg_().startswith("<svg")


def test_an_answer_may_be_given_in_every_form():
    answer = tilesat.solve(HAND)
    for form in (answer, answer.to_dict(), answer.grid, "pig/..o"):
        assert tilesat.verify(HAND, form).valid is True
        assert tilesat.render(HAND, form).startswith("<svg")


def test_records_keep_their_shape():
    assert tilesat.Encoding._fields == ("name", "kind", "summary")
    assert tilesat.Group._fields == ("name", "variables", "clauses")
    assert ("2048-bounded", "complete") in [(name, kind) for name, kind, _ in tilesat.encodings()]

    check = tilesat.Check(True, "why")
    assert check == tilesat.Check(valid=True, reason="why") and check in {check}
    assert [bool(tilesat.Check(valid, "")) for valid in (True, False, None)] == [True, False, False]
    with pytest.raises(dataclasses.FrozenInstanceError):
        check.valid = False


def test_formulas_keep_their_fields(tmp_path):
    formula = tilesat.compile(NO_WIN, True)
    assert (formula.encoding, formula.complete, formula.soft_clauses) == ("2048-named", True, [])
    assert formula.variables == sum(group.variables for group in formula.groups)
    assert isinstance(formula.clauses, list) and all(isinstance(clause, list) for clause in formula.clauses)
    assert formula.names[formula.literal("move(1,L)")] == "move(1,L)"
    assert sorted(formula.projection) == sorted(-formula.literal(f"-move(1,{move})") for move in "LRUD")
    assert formula.refuted().verdict == "no"
    assert repr(formula).startswith("<Formula 2048-named")

    formula.write(str(tmp_path / "f.cnf"))
    assert "\np cnf " in (tmp_path / "f.cnf").read_text()
    assert tilesat.compile(BOARD).projection is None
    weight, clause = tilesat.compile(BOARD, maxsat=True).soft_clauses[0]
    assert weight == 1 and isinstance(clause, list)


def test_reductions_take_every_form():
    board = tilesat.reduce("3sat", "p cnf 1 1\n-1 0\n")
    assert board == tilesat.reduce("3sat", [(-1,)])
    assert tilesat.lift(board, tilesat.solve(board).moves) == {"assignment": [-1]}
    hand = tilesat.reduce("x3c", {"universe": ["p", "q", "r"], "sets": [["p", "q", "r"]]})
    assert tilesat.lift(hand, tilesat.solve(hand)) == {"cover": [["p", "q", "r"]]}
