"""Seeded source problems for the two reductions, with verdicts found by exhaustive search."""

import itertools
import json
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

ATTEMPTS: int = 100_000


@dataclass(frozen=True)
class Problem:
    """A source file for `tilesat reduce`. `witness` is a solution as `--witness` reads it, or None if there is none."""

    kind: str
    name: str
    text: str
    witness: str | None

    @property
    def verdict(self) -> str:
        return "no" if self.witness is None else "yes"


def find_cover(uncovered: frozenset[int], sets: Sequence[Sequence[int]]) -> list[Sequence[int]] | None:
    if not uncovered:
        return []
    first = min(uncovered)
    for chosen in (triple for triple in sets if first in triple and uncovered.issuperset(triple)):
        rest = find_cover(uncovered.difference(chosen), sets)
        if rest is not None:
            return [chosen, *rest]
    return None


def find_model(variables: int, clauses: Sequence[Sequence[int]], true: Sequence[int] = ()) -> Sequence[int] | None:
    if any(all(-literal in true for literal in clause) for clause in clauses):
        return None
    if len(true) == variables:
        return true
    models = (find_model(variables, clauses, [*true, sign * (len(true) + 1)]) for sign in (-1, 1))
    return next((model for model in models if model is not None), None)


def x3c_problem(elements: int, sets: Sequence[Sequence[int]], cover: Sequence[Sequence[int]] | None) -> Problem:
    text = json.dumps({"universe": list(range(elements)), "sets": sets}) + "\n"
    return Problem("x3c", f"x3c-{elements:02}e-{len(sets):02}s", text, None if cover is None else json.dumps(cover))


def sat_problem(variables: int, clauses: Sequence[Sequence[int]], model: Sequence[int] | None) -> Problem:
    text = f"p cnf {variables} {len(clauses)}\n" + "".join(f"{' '.join(map(str, clause))} 0\n" for clause in clauses)
    return Problem(
        "3sat", f"3sat-{variables:02}v-{len(clauses):02}c", text, None if model is None else json.dumps(model)
    )


def first_with(verdict: str, draw: Callable[[], Problem | None]) -> Problem:
    for _ in range(ATTEMPTS):
        problem = draw()
        if problem is not None and problem.verdict == verdict:
            return problem
    raise SystemExit(f'no source of this size had the verdict "{verdict}" in {ATTEMPTS} draws')


def random_x3c(rng: random.Random, elements: int, sets: int, verdict: str) -> Problem:
    """Every element is in some set, so that a "no" is never just a letter in no word."""

    def draw() -> Problem | None:
        order = rng.sample(range(elements), elements)
        family = [sorted(order[start : start + 3]) for start in range(0, elements, 3)]
        if verdict == "no":
            # A ring of overlapping sets touches every element without planting a cover.
            family = [sorted((order * 2)[start : start + 3]) for start in range(0, elements, 2)]
        family += [sorted(rng.sample(range(elements), 3)) for _ in range(sets - len(family))]
        rng.shuffle(family)
        distinct = len({tuple(triple) for triple in family}) == len(family)
        return x3c_problem(elements, family, find_cover(frozenset(order), family)) if distinct else None

    return first_with(verdict, draw)


def random_clause(rng: random.Random, variables: int) -> list[int]:
    return [rng.choice((-1, 1)) * variable for variable in rng.sample(range(1, variables + 1), min(3, variables))]


def random_sat(rng: random.Random, variables: int, clauses: int, verdict: str) -> Problem:
    def draw() -> Problem:
        formula = [random_clause(rng, variables) for _ in range(clauses)]
        return sat_problem(variables, formula, find_model(variables, formula))

    return first_with(verdict, draw)


def planted_x3c(rng: random.Random, elements: int) -> Problem:
    """A cover and as many decoys, at any size."""
    order = rng.sample(range(elements), elements)
    cover = [order[start : start + 3] for start in range(0, elements, 3)]
    return x3c_problem(elements, cover + [rng.sample(order, 3) for _ in cover], cover)


def planted_sat(rng: random.Random, variables: int, clauses: int) -> Problem:
    """A formula built around a model, at any size."""
    model = [rng.choice((-1, 1)) * variable for variable in range(1, variables + 1)]
    drawn = (random_clause(rng, variables) for _ in itertools.count())
    return sat_problem(variables, list(itertools.islice((c for c in drawn if set(c) & set(model)), clauses)), model)
