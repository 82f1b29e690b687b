"""Answers, and the results of checks."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from . import _native


class Answer:
    """An answer, with the keys of its JSON as attributes. Those that it lacks are None.

    Every yes has been verified.
    """

    verdict: Literal["yes", "no", "unknown"]
    id: Any = None
    grid: list[list[str | None]] | None = None
    cells: list[list[Any]] | None = None
    blanks: list[list[int]] | None = None
    origin: list[int] | None = None
    start: list[list[int | str]] | None = None
    opening: list[dict[str, Any]] | None = None
    moves: str | None = None
    spawns: list[dict[str, Any]] | None = None
    chance: float | None = None
    chances: dict[str, float] | None = None
    move: str | None = None
    chance_bounds: list[float] | None = None
    value: int | None = None
    optimal: bool | None = None
    bound: int | None = None
    tiles: dict[str, int] | None = None
    entries: list[dict[str, Any]] | None = None
    left_out: list[str] | None = None
    dumped: list[str] | None = None
    moved: list[list[int]] | None = None
    new_tiles: list[list[int]] | None = None
    new_words: list[str] | None = None
    evidence: Literal["argument", "search", "solver", "proof"] | None = None
    reason: str | None = None
    count: int | None = None
    exact: bool | None = None
    lookahead: bool | None = None
    word_list: str | None = None
    stats: dict[str, Any] | None = None

    def __init__(self, native: _native.Answer) -> None:
        self._native = native
        vars(self).update(self.to_dict())

    def to_dict(self) -> dict[str, Any]:
        """The answer as `tilesat solve --json` prints it."""
        fields: dict[str, Any] = json.loads(self._native.json)
        return fields

    def to_json(self) -> str:
        """The answer with any strategy, as `tilesat solve --strategy` writes it."""
        return self._native.whole_json()

    def __str__(self) -> str:
        return self._native.describe()

    def __repr__(self) -> str:
        return f"Answer({self._native.json})"

    def _repr_svg_(self) -> str | None:
        """A notebook draws this. For a puzzle that is too large to draw, it shows the text."""
        try:
            return self._native.instance.render(self._native.json, is_page=False)
        except ValueError:
            return None


@dataclass(frozen=True)
class Check:
    """The result of a check, which is true only if it is valid.

    `valid` is None if not all could be checked.
    """

    valid: bool | None
    reason: str

    def __bool__(self) -> bool:
        return self.valid is True
