"""A compiler from Bananagrams and 2048 to SAT, with verified answers.

An instance is a dict with the keys of tilesat's JSON. Bad input raises ValueError, and a solver's
failure RuntimeError. Long calls release the GIL, and end on Ctrl-C.

>>> solve({"board": [[2, 2, 4]], "target": 8}).moves
'LL'
"""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from . import _native
from ._answer import Answer, Check
from ._arguments import AnswerLike as AnswerLike
from ._arguments import Instance as Instance
from ._arguments import answer_text, native_instance, native_options, problem_text
from ._formula import Formula, Group
from ._instance import GameInstance, HandInstance

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Answer",
    "Check",
    "Encoding",
    "Formula",
    "GameInstance",
    "Group",
    "HandInstance",
    "Options",
    "advise",
    "certify",
    "compile",
    "count",
    "encodings",
    "lift",
    "reduce",
    "render",
    "solutions",
    "solve",
    "verify",
]


class Options(TypedDict, total=False):
    """The keywords that say how to solve. None of them changes a yes into a no or back."""

    timeout: float | None
    """Seconds, after which the verdict is unknown."""
    memory_limit: int | None
    """Bytes that the whole process may hold."""
    seed: int
    threads: int
    pure: bool
    """Forbids native look-ahead, so that all search is the SAT solver's."""
    backend: Literal["cadical", "varisat"] | None
    solver: str | Sequence[str] | None
    """An external solver and its arguments, run with no shell."""


class Encoding(NamedTuple):
    """One way of turning a puzzle into clauses. `kind` is "complete", "narrowed" or "only refutes"."""

    name: str
    kind: str
    summary: str


def solve(
    instance: Instance,
    *,
    proof: str | os.PathLike[str] | None = None,
    encoding: str | None = None,
    stats: bool = False,
    **options: "Unpack[Options]",
) -> Answer:
    """Decides an instance.

    With `proof`, a certificate of a no or of an optimum is written into that folder. With
    `encoding`, the solver keeps to that one, and no look-ahead joins.
    """
    answer = native_instance(instance).solve(native_options(options), proof, encoding, stats)
    return Answer(answer)


def advise(board: str | Sequence[Sequence[int | str | None]] | Mapping[str, Any]) -> str | None:
    """A good next move in a real game, as its letter. It is a guess, and None if no move is left."""
    # Advice has no goal and no limit, but an instance needs them.
    return native_instance({"board": board, "target": 2048, "max_moves": 1}).advise()


def count(
    instance: Instance,
    *,
    at_most: int | None = None,
    proof: str | os.PathLike[str] | None = None,
    **options: "Unpack[Options]",
) -> Answer:
    """An answer with `count` and `exact`.

    It counts the grids up to translation and transposition, or the shortest wins. With `proof`, a
    certificate of an exact count is written into that folder.
    """
    answer = native_instance(instance).count(native_options(options), at_most, proof)
    return Answer(answer)


def solutions(instance: Instance, *, at_most: int | None = None, **options: "Unpack[Options]") -> list[Answer]:
    """The solutions that `count` counts. Raises TimeoutError if a limit leaves the list short."""
    found, is_whole = native_instance(instance).solutions(native_options(options), at_most)
    if not is_whole:
        raise TimeoutError(f"stopped at a limit after {len(found)} solutions")
    return [Answer(answer) for answer in found]


def compile(
    instance: Instance,
    faithful: bool = False,
    *,
    complete: bool = False,
    maxsat: bool = False,
    encoding: str | None = None,
    **options: "Unpack[Options]",
) -> Formula:
    """The formula of an instance, as `tilesat encode` writes it.

    Only a `faithful` one has names and a projection.
    """
    formula = _native.Formula(
        native_instance(instance),
        native_options(options),
        {"faithful": faithful, "complete": complete, "maxsat": maxsat, "encoding": encoding},
    )
    return Formula(formula)


def encodings() -> list[Encoding]:
    """The encodings that `compile` takes."""
    return [Encoding(name, kind, summary) for name, kind, summary in _native.encodings()]


def verify(instance: Instance, answer: AnswerLike) -> Check:
    """Checks an answer by the rules alone. The reason names the first broken rule."""
    valid, reason = native_instance(instance).verify(answer_text(answer))
    return Check(valid, reason)


def certify(folder: str | os.PathLike[str], instance: Instance | None = None, **options: "Unpack[Options]") -> Check:
    """Checks a certificate with no solver, and that it is about `instance` if that is given."""
    question = None if instance is None else native_instance(instance)
    valid, reason = _native.certify(folder, question, native_options(options))
    return Check(valid, reason)


def reduce(kind: Literal["x3c", "3sat"], problem: Mapping[str, Any] | Iterable[Iterable[int]] | str) -> dict[str, Any]:
    """The instance for X3C or for a formula.

    X3C is a dict with `universe` and `sets`. A formula is DIMACS text, or its clauses.
    """
    if kind not in ("x3c", "3sat"):
        raise ValueError(f'expected "x3c" or "3sat", found {kind!r}')

    is_formula = kind == "3sat"
    instance: dict[str, Any] = json.loads(_native.reduce(is_formula, problem_text(problem)))
    return instance


def lift(instance: Instance, answer: AnswerLike) -> dict[str, Any]:
    """The checked `cover` or `assignment` in a solution of an instance that `reduce` made."""
    witness: dict[str, Any] = json.loads(native_instance(instance).lift(answer_text(answer)))
    return witness


def render(instance: Instance, answer: AnswerLike | None = None, *, format: Literal["svg", "html"] = "svg") -> str:
    """A picture of an instance, alone or with its answer. "html" is one self-contained page."""
    if format not in ("svg", "html"):
        raise ValueError(f'expected "svg" or "html", found {format!r}')

    puzzle = native_instance(instance)
    text = None if answer is None else answer_text(answer)
    return puzzle.render(text, is_page=format == "html")
