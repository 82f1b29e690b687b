"""Formulas in other people's tools: PySAT's solvers, the MaxSAT solver RC2, and the counter Ganak."""

import itertools

import pyganak
import pytest
import tilesat
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

WORDS = ["cat", "act", "tot", "to", "at", "taco"]
HAND = {"tiles": "catot", "words": WORDS}
MAX_MOVES = 5
BOARD = {"board": [[2, 2, 4], [0, 0, 8]], "target": 16, "max_moves": MAX_MOVES}
NO_WIN = {**BOARD, "max_moves": 2}


def test_a_round_trip_through_pysat_obeys_added_clauses():
    formula = tilesat.compile(BOARD, faithful=True)
    with Solver(name="cadical153", bootstrap_with=formula.clauses) as solver:
        # A variable of the caller's own, which forbids every move to the left.
        never_left = formula.variables + 1
        solver.add_clause([never_left])
        for number in range(1, MAX_MOVES + 1):
            solver.add_clause([-never_left, formula.literal(f"-move({number},L)")])
        assert solver.solve()
        answer = formula.decode(solver.get_model())

    assert "L" not in answer.moves
    assert tilesat.verify(BOARD, answer)


def test_decoding_no_model_points_to_refuted():
    formula = tilesat.compile(BOARD, faithful=True)
    with Solver(name="cadical153", bootstrap_with=formula.clauses) as solver:
        assert not solver.solve(assumptions=[formula.literal("cell(1,0,0,64)")])
        with pytest.raises(ValueError, match="refuted"):
            formula.decode(solver.get_model())


def test_a_complete_formula_with_no_model_is_a_no():
    formula = tilesat.compile(NO_WIN)
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert not solver.solve()

    assert formula.complete
    assert formula.refuted().verdict == "no"


def test_changed_clauses_cannot_give_a_no():
    formula = tilesat.compile(NO_WIN)
    formula.clauses.append([1])
    with pytest.raises(ValueError, match="changed"):
        formula.refuted()


def test_only_a_faithful_formula_has_names():
    with pytest.raises(ValueError, match="faithful"):
        tilesat.compile(NO_WIN).literal("move(1,L)")


def test_a_false_model_does_not_decode():
    with pytest.raises(ValueError, match="false"):
        tilesat.compile(HAND).decode([])


def count_with_ganak(instance):
    formula = tilesat.compile(instance, faithful=True)
    counter = pyganak.Counter()
    counter.add_clauses(formula.clauses)
    counter.set_sampling_set(formula.projection)
    return counter.count()


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"tiles": "cat?o"},
        {"box": [3, 3]},
        {"require": ["tot"]},
        {"distinct_words": True, "forbid": ["act"]},
        {"minimize": "area", "at_most": 8},
        {"clauses": [["word(act)", "-word(to)"]]},
    ],
)
def test_ganak_counts_each_grid_and_its_transpose(rules):
    hand = {**HAND, **rules}
    grids = set()
    for answer in tilesat.solutions(hand):
        rows = tuple(tuple(row) for row in answer.grid)
        columns = tuple(zip(*rows))
        grids.update([rows, columns])

    assert grids
    assert count_with_ganak(hand) == len(grids)


def test_ganak_counts_the_plays():
    wins = set()
    for length in range(MAX_MOVES + 1):
        for moves in itertools.product("UDLR", repeat=length):
            play = "".join(moves)
            if tilesat.verify(BOARD, {"moves": play}):
                wins.add(play)

    # A play ends with the move that reaches the goal.
    plays = [play for play in wins if play[:-1] not in wins]
    assert len(plays) > 20
    assert count_with_ganak(BOARD) == len(plays)


def optimal_model_by_rc2(formula):
    weighted = WCNF()
    weighted.extend(formula.clauses)
    for weight, clause in formula.soft_clauses:
        weighted.append(clause, weight=weight)
    with RC2(weighted) as solver:
        return solver.compute()


@pytest.mark.parametrize(
    "instance",
    [
        {**HAND, "minimize": "area"},
        {**HAND, "minimize": "words"},
        {**HAND, "tiles": "catotq", "minimize": "dumped"},
        {**HAND, "previous": "tot/a../c..", "minimize": "moved"},
        BOARD,
        {**BOARD, "clauses": [["move(1,D)"]]},
        {**BOARD, "target": None, "maximize": "tile"},
        {**BOARD, "target": None, "maximize": "score"},
        {**BOARD, "target": None, "maximize": "merging_moves"},
    ],
)
def test_rc2_finds_the_optimum(instance):
    formula = tilesat.compile(instance, maxsat=True)
    model = optimal_model_by_rc2(formula)
    found = formula.decode(model, optimal=True)
    best = tilesat.solve(instance)

    assert found.value == best.value
    assert len(found.moves or "") == len(best.moves or "")
    assert found.optimal is True
    assert found.evidence == "solver"

    # Only the caller knows that the model is optimal.
    assert formula.decode(model).optimal is False


@pytest.mark.parametrize("name", ["f.cnf", "f.cnf.gz", "f.cnf.xz"])
def test_pysat_reads_the_files(tmp_path, name):
    formula = tilesat.compile(BOARD, faithful=True)
    formula.write(tmp_path / name)
    assert CNF(from_file=str(tmp_path / name)).clauses == formula.clauses


def test_the_groups_hold_every_clause():
    formula = tilesat.compile(BOARD, faithful=True)
    assert sum(group.clauses for group in formula.groups) == len(formula.clauses)


def test_there_are_three_kinds_of_encoding():
    kinds = {encoding.kind for encoding in tilesat.encodings()}
    assert kinds == {"complete", "narrowed", "only refutes"}
