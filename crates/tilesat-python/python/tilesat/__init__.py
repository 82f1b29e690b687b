"""A compiler from Bananagrams and 2048 to SAT, with verified answers.

An instance is a dict with the keys of tilesat's JSON. Bad input raises ValueError, and a solver's failure
RuntimeError. Long calls release the GIL, and end on Ctrl-C.

>>> solve({"board": [[2, 2, 4]], "target": 8}).moves
'LL'
"""

import json
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from . import _native
from ._answer import Answer, Check
from ._formula import Formula, Group

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Answer",
    "Check",
    "Encoding",
    "Formula",
    "Group",
    "Options",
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

Instance = Mapping[str, Any]
AnswerLike = Answer | Mapping[str, Any] | Sequence[Any] | str
"""An Answer, its dict, rows of a grid, or a grid or moves as people type them."""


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
    stats: bool = False,
    **options: "Unpack[Options]",
) -> Answer:
    """Decides an instance. With `proof`, a certificate of a no or of an optimum is written into that folder."""
    return Answer(_read(instance).solve(_options(options), proof, stats))


def count(instance: Instance, *, at_most: int | None = None, **options: "Unpack[Options]") -> Answer:
    """An answer with `count` and `exact`: the grids up to translation and transposition, or the shortest wins."""
    return Answer(_read(instance).count(_options(options), at_most))


def solutions(instance: Instance, *, at_most: int | None = None, **options: "Unpack[Options]") -> list[Answer]:
    """The solutions that `count` counts. Raises TimeoutError if a limit leaves the list short."""
    found, is_whole = _read(instance).solutions(_options(options), at_most)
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
    """The formula of an instance, as `tilesat encode` writes it. Only a `faithful` one has names and a projection."""
    return Formula(_native.Formula(_read(instance), _options(options), faithful, complete, maxsat, encoding))


def encodings() -> list[Encoding]:
    """The encodings that `compile` takes."""
    return [Encoding(*encoding) for encoding in _native.encodings()]


def verify(instance: Instance, answer: AnswerLike) -> Check:
    """Checks an answer by the rules alone. The reason names the first broken rule."""
    return Check(*_read(instance).verify(_text(answer)))


def certify(folder: str | os.PathLike[str], instance: Instance | None = None, **options: "Unpack[Options]") -> Check:
    """Checks a certificate with no solver, and that it is about `instance` if that is given."""
    return Check(*_native.certify(folder, None if instance is None else _read(instance), _options(options)))


def reduce(kind: Literal["x3c", "3sat"], problem: Mapping[str, Any] | Iterable[Iterable[int]] | str) -> dict[str, Any]:
    """The instance for X3C (a dict with `universe` and `sets`) or for a formula (DIMACS text, or its clauses)."""
    if kind not in ("x3c", "3sat"):
        raise ValueError(f'expected "x3c" or "3sat", found {kind!r}')
    if isinstance(problem, str):
        text = problem
    else:
        text = _json(problem) if isinstance(problem, Mapping) else _dimacs([list(clause) for clause in problem])
    instance: dict[str, Any] = json.loads(_native.reduce(kind == "3sat", text))
    return instance


def lift(instance: Instance, answer: AnswerLike) -> dict[str, Any]:
    """The checked `cover` or `assignment` in a solution of an instance that `reduce` made."""
    witness: dict[str, Any] = json.loads(_read(instance).lift(_text(answer)))
    return witness


def render(instance: Instance, answer: AnswerLike | None = None, *, format: Literal["svg", "html"] = "svg") -> str:
    """A picture of an instance, alone or with its answer. "html" is one self-contained page."""
    if format not in ("svg", "html"):
        raise ValueError(f'expected "svg" or "html", found {format!r}')
    return _read(instance).render(None if answer is None else _text(answer), format == "html")


def _plain(value: object) -> object:
    """What JSON has no form for: paths, sets and other iterables, NumPy's arrays and numbers, and answers."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Answer):
        return value.to_dict()
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"an instance cannot hold a {type(value).__name__}")


def _json(value: object) -> str:
    return json.dumps(value, default=_plain)


def _read(instance: Instance) -> _native.Instance:
    if not isinstance(instance, Mapping):
        raise TypeError(f"an instance is a dict, such as {{'tiles': 'cat'}}, and not a {type(instance).__name__}")
    return _native.Instance(_json(instance))


def _text(answer: AnswerLike) -> str:
    return answer if isinstance(answer, str) else _json(answer)


def _dimacs(clauses: list[list[int]]) -> str:
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    lines = (" ".join(map(str, [*clause, 0])) for clause in clauses)
    return "\n".join([f"p cnf {variables} {len(clauses)}", *lines, ""])


def _options(options: Options) -> _native.Options:
    given: dict[str, Any] = dict(options)
    if isinstance(given.get("solver"), str):
        given["solver"] = shlex.split(given["solver"])
    return _native.Options(**given)
