"""Seeded source problems for the two reductions: exact cover by 3-sets, and 3SAT.

A random problem gets its verdict from an exhaustive search that shares nothing with
tilesat. A planted one is built around its solution, and so can be of any size.
"""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

MAX_ATTEMPTS: int = 100_000

# Three elements.
Triple = list[int]
# DIMACS literals.
Clause = list[int]
Assignment = list[int]


@dataclass(frozen=True)
class Problem:
    """A source file for `tilesat reduce`."""

    # "x3c" or "3sat".
    kind: str
    name: str
    text: str
    # "yes" or "no".
    verdict: str
    # A solution, if one is known. As JSON it is what `--witness` reads.
    witness: list[Triple] | Assignment | None = None


def find_cover(uncovered: set[int], sets: Sequence[Triple]) -> list[Triple] | None:
    """Backtracks over the sets that hold the least uncovered element."""
    if not uncovered:
        return []

    element = min(uncovered)
    for triple in sets:
        if element in triple and uncovered.issuperset(triple):
            rest = find_cover(uncovered.difference(triple), sets)
            if rest is not None:
                return [triple, *rest]
    return None


def find_model(
    variables: int, clauses: Sequence[Clause], partial: Assignment
) -> Assignment | None:
    """Extends an assignment of the first variables to a model, by backtracking."""
    for clause in clauses:
        if all(-literal in partial for literal in clause):
            return None
    if len(partial) == variables:
        return partial

    variable = len(partial) + 1
    for literal in (-variable, variable):
        model = find_model(variables, clauses, [*partial, literal])
        if model is not None:
            return model
    return None


def x3c_problem(
    elements: int, sets: Sequence[Triple], cover: list[Triple] | None
) -> Problem:
    return Problem(
        kind="x3c",
        name=f"x3c-{elements:02}e-{len(sets):02}s",
        text=json.dumps({"universe": list(range(elements)), "sets": sets}) + "\n",
        verdict="no" if cover is None else "yes",
        witness=cover,
    )


def sat_problem(
    variables: int, clauses: Sequence[Clause], model: Assignment | None
) -> Problem:
    lines = [f"p cnf {variables} {len(clauses)}\n"]
    for clause in clauses:
        literals = " ".join(str(literal) for literal in clause)
        lines.append(f"{literals} 0\n")

    return Problem(
        kind="3sat",
        name=f"3sat-{variables:02}v-{len(clauses):02}c",
        text="".join(lines),
        verdict="no" if model is None else "yes",
        witness=model,
    )


def draw_until(verdict: str, draw: Callable[[], Problem | None]) -> Problem:
    """The first problem with this verdict. `draw` gives None for a draw to discard."""
    for _ in range(MAX_ATTEMPTS):
        problem = draw()
        if problem is not None and problem.verdict == verdict:
            return problem
    raise SystemExit(
        f'no source of this size had the verdict "{verdict}" in {MAX_ATTEMPTS} draws'
    )


def partition(order: list[int]) -> list[Triple]:
    """Cuts the elements into an exact cover."""
    return [order[start : start + 3] for start in range(0, len(order), 3)]


def overlapping_ring(order: list[int]) -> list[Triple]:
    """Sets that touch every element without planting a cover.

    Each set starts with the element that ends the one before it.
    """
    wrapped = order + order
    return [wrapped[start : start + 3] for start in range(0, len(order), 2)]


def random_x3c(rng: random.Random, elements: int, sets: int, verdict: str) -> Problem:
    """Every element is in some set, so a "no" is never just a letter in no word."""

    def draw() -> Problem | None:
        order = rng.sample(range(elements), elements)
        triples = overlapping_ring(order) if verdict == "no" else partition(order)
        while len(triples) < sets:
            triples.append(rng.sample(range(elements), 3))

        triples = [sorted(triple) for triple in triples]
        rng.shuffle(triples)

        distinct_triples = {tuple(triple) for triple in triples}
        if len(distinct_triples) < len(triples):
            return None
        return x3c_problem(elements, triples, find_cover(set(order), triples))

    return draw_until(verdict, draw)


def random_literal(rng: random.Random, variable: int) -> int:
    return rng.choice((-1, 1)) * variable


def random_clause(rng: random.Random, variables: int) -> Clause:
    chosen = rng.sample(range(1, variables + 1), min(3, variables))
    return [random_literal(rng, variable) for variable in chosen]


def random_sat(
    rng: random.Random, variables: int, clauses: int, verdict: str
) -> Problem:
    def draw() -> Problem:
        formula = [random_clause(rng, variables) for _ in range(clauses)]
        model = find_model(variables, formula, partial=[])
        return sat_problem(variables, formula, model)

    return draw_until(verdict, draw)


def planted_x3c(rng: random.Random, elements: int) -> Problem:
    """A cover, and as many random sets again."""
    order = rng.sample(range(elements), elements)
    cover = partition(order)
    decoys = [rng.sample(order, 3) for _ in cover]
    return x3c_problem(elements, cover + decoys, cover)


def planted_sat(rng: random.Random, variables: int, clauses: int) -> Problem:
    """Random clauses, of which only those are kept that a random model satisfies."""
    model = [random_literal(rng, variable) for variable in range(1, variables + 1)]

    formula: list[Clause] = []
    while len(formula) < clauses:
        clause = random_clause(rng, variables)
        if any(literal in model for literal in clause):
            formula.append(clause)
    return sat_problem(variables, formula, model)
