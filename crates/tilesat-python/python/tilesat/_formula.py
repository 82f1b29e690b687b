"""Compiled puzzles."""

import operator
from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from typing import NamedTuple

from . import _native
from ._answer import Answer


class Group(NamedTuple):
    """The part of a formula that states one kind of constraint."""

    name: str
    variables: int
    clauses: int


class Formula:
    """Clauses, and what their models mean. Literals are DIMACS numbers, as PySAT takes them."""

    def __init__(self, native: _native.Formula) -> None:
        self._native = native
        self.encoding: str = native.encoding()
        self.variables: int = native.variables()
        self.groups: list[Group] = [Group(*group) for group in native.groups()]
        self.soft_clauses: list[tuple[int, list[int]]] = native.soft_clauses()
        """For MaxSAT, each soft clause after its weight."""
        self.projection: list[int] | None = native.projection()
        """If it is faithful, the variables on which the models are the solutions, one to one."""

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The clauses; in MaxSAT, the hard ones."""
        return self._native.clauses()

    @cached_property
    def complete(self) -> bool:
        """Whether UNSAT, with no clause added, means no."""
        return self._native.is_complete()

    @cached_property
    def names(self) -> dict[int, str]:
        """The name of each variable that has one. Only a faithful formula has any."""
        return dict(self._native.names())

    def literal(self, name: str) -> int:
        """The literal of a name such as "move(1,L)" or "-word(cat)". A wrong name raises ValueError."""
        return self._native.literal(name)

    def decode(self, model: Iterable[int], *, optimal: bool = False) -> Answer:
        """The verified answer in a model, which may have variables of your own.

        A false model raises ValueError. With `optimal`, a MaxSAT solver has said that no model is
        better, and the answer says so on its word.
        """
        if model is None:
            raise ValueError("there is no model; if these clauses alone are unsatisfiable, call refuted()")
        if optimal:
            self._require_unchanged()

        # `operator.index` also takes NumPy's integers.
        literals = [operator.index(literal) for literal in model]
        known_literals = [literal for literal in literals if 0 < abs(literal) <= self.variables]
        return Answer(self._native.decode(known_literals, is_optimal=optimal))

    def refuted(self) -> Answer:
        """The answer if a solver has refuted these clauses and no others, which is taken on trust."""
        self._require_unchanged()
        return Answer(self._native.refuted())

    def write(self, path: str | PathLike[str]) -> None:
        """Writes DIMACS or WCNF that `tilesat decode` reads, packed if the name ends in .gz or .xz."""
        self._require_unchanged()
        self._native.write(path)

    def _require_unchanged(self) -> None:
        # The hard clauses can have changed only if they were fetched, and so are cached.
        hard_changed = "clauses" in vars(self) and self.clauses != self._native.clauses()
        soft_changed = self.soft_clauses != self._native.soft_clauses()
        if hard_changed or soft_changed:
            raise ValueError("the clauses were changed, so they no longer stand for the puzzle; use its field clauses")

    def __repr__(self) -> str:
        clauses = sum(group.clauses for group in self.groups)
        return f"<Formula {self.encoding}: {self.variables} variables, {clauses} clauses>"
