"""Turns the arguments of the package's functions into what its native half takes."""

import json
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from . import _native
from ._answer import Answer

Instance = Mapping[str, Any]
"""Any mapping with the keys of a HandInstance or of a GameInstance."""
AnswerLike = Answer | Mapping[str, Any] | Sequence[Any] | str
"""An Answer, its dict, rows of a grid, or a grid or moves as people type them."""


def native_instance(instance: Instance) -> _native.Instance:
    if not isinstance(instance, Mapping):
        raise TypeError(f"an instance is a dict, such as {{'tiles': 'cat'}}, and not a {type(instance).__name__}")
    return _native.Instance(_to_json(instance))


def native_options(options: Mapping[str, Any]) -> _native.Options:
    keywords = dict(options)
    if isinstance(keywords.get("solver"), str):
        keywords["solver"] = shlex.split(keywords["solver"])
    return _native.Options(**keywords)


def answer_text(answer: AnswerLike) -> str:
    """An answer as it would stand in a file."""
    if isinstance(answer, str):
        return answer
    if isinstance(answer, Answer):
        return answer.to_json()
    return _to_json(answer)


def problem_text(problem: Mapping[str, Any] | Iterable[Iterable[int]] | str) -> str:
    """A problem to reduce, as it would stand in a file."""
    if isinstance(problem, str):
        return problem
    if isinstance(problem, Mapping):
        return _to_json(problem)
    return _to_dimacs([list(clause) for clause in problem])


def _to_dimacs(clauses: list[list[int]]) -> str:
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)

    lines = [f"p cnf {variables} {len(clauses)}"]
    for clause in clauses:
        lines.append(" ".join(str(literal) for literal in [*clause, 0]))
    return "\n".join(lines) + "\n"


def _to_json(value: object) -> str:
    return json.dumps(value, default=_to_json_type)


def _to_json_type(value: object) -> object:
    """Converts what JSON has no form for: paths, answers, NumPy's values, and any iterable."""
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
