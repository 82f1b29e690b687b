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
BOARD = {"board": [[2, 2, 4], [0, 0, 8]], "target": 16, "max_moves": 5}


def count_with_ganak(formula):
    counter = pyganak.Counter()
    counter.add_clauses(formula.clauses)
    counter.set_sampling_set(formula.projection)
    return counter.count()


def test_a_round_trip_through_pysat_obeys_added_clauses():
    formula = tilesat.compile(BOARD, faithful=True)
    with Solver(name="cadical153", bootstrap_with=formula.clauses) as solver:
        # A variable of our own forbids every move to the left.
        never_left = formula.variables + 1
        solver.add_clause([never_left])
        for move in range(1, BOARD["max_moves"] + 1):
            solver.add_clause([-never_left, formula.literal(f"-move({move},L)")])

        assert solver.solve()
        answer = formula.decode(solver.get_model())
        assert "L" not in answer.moves
        assert tilesat.verify(BOARD, answer)
        assert not solver.solve(assumptions=[formula.literal("cell(1,0,0,64)")])
        with pytest.raises(ValueError, match="refuted"):
            formula.decode(solver.get_model())


def test_only_the_clauses_as_compiled_can_give_a_no():
    formula = tilesat.compile({**BOARD, "max_moves": 2})
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert not solver.solve()
    assert formula.complete
    assert formula.refuted().verdict == "no"
    formula.clauses.append([1])
    with pytest.raises(ValueError, match="changed"):
        formula.refuted()
    with pytest.raises(ValueError, match="faithful"):
        formula.literal("move(1,L)")
    with pytest.raises(ValueError, match="false"):
        tilesat.compile(HAND).decode([])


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
    grids = {tuple(map(tuple, answer.grid)) for answer in tilesat.solutions(hand)}
    transposes = {tuple(zip(*grid)) for grid in grids}

    assert grids
    assert count_with_ganak(tilesat.compile(hand, faithful=True)) == len(grids | transposes)


def test_ganak_counts_the_plays():
    plays = ("".join(moves) for length in range(6) for moves in itertools.product("UDLR", repeat=length))
    wins = {play for play in plays if tilesat.verify(BOARD, {"moves": play})}
    # A play ends as soon as it has won.
    first_wins = [play for play in wins if play[:-1] not in wins]

    assert len(first_wins) > 20
    assert count_with_ganak(tilesat.compile(BOARD, faithful=True)) == len(first_wins)


@pytest.mark.parametrize(
    "instance",
    [
        {**HAND, "minimize": "area"},
        {**HAND, "minimize": "words"},
        {**HAND, "tiles": "catotq", "minimize": "dumped"},
        {**HAND, "previous": "tot/a../c..", "minimize": "moved"},
        BOARD,
        {**BOARD, "clauses": [["move(1,D)"]]},
        *({**BOARD, "target": None, "maximize": measure} for measure in ("tile", "score", "merging_moves")),
    ],
)
def test_rc2_finds_the_optimum(instance):
    formula = tilesat.compile(instance, maxsat=True)
    weighted = WCNF()
    weighted.extend(formula.clauses)
    for weight, clause in formula.soft_clauses:
        weighted.append(clause, weight=weight)
    with RC2(weighted) as solver:
        model = solver.compute()

    found = formula.decode(model, optimal=True)
    best = tilesat.solve(instance)
    assert found.value == best.value
    assert len(found.moves or "") == len(best.moves or "")
    assert found.optimal is True
    assert found.evidence == "solver"
    assert formula.decode(model).optimal is False


def test_pysat_reads_the_files(tmp_path):
    formula = tilesat.compile(BOARD, faithful=True)
    for name in ("f.cnf", "f.cnf.gz", "f.cnf.xz"):
        formula.write(tmp_path / name)
        assert CNF(from_file=str(tmp_path / name)).clauses == formula.clauses
    assert sum(group.clauses for group in formula.groups) == len(formula.clauses)
    assert {"complete", "narrowed", "only refutes"} == {encoding.kind for encoding in tilesat.encodings()}
