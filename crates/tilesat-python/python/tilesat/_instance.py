"""The fields of an instance, for type checkers and editors. The manual's page on formats says what each means."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from ._answer import Answer

_Path = str | os.PathLike[str]
_Tiles = str | Iterable[str]
"""One tile a letter, or a list of symbols. ? is a blank."""
_Words = Iterable[str | Sequence[str]]
"""Each word is a string or a list of symbols."""
_Grid = str | Sequence[str] | Sequence[Sequence[str | None]] | Mapping[str, Any] | Answer
"""Typed text, rows, or an earlier answer."""


class _CommonFields(TypedDict, total=False):
    puzzle: Literal["bananagrams", "2048"]
    version: int
    id: Any
    title: str
    source: Any
    clauses: str | Iterable[str | Iterable[str]]


class HandInstance(_CommonFields, total=False):
    """A Bananagrams question. It needs `tiles`, `interlock`, `shape` or `previous`."""

    tiles: _Tiles
    interlock: str | Iterable[Any]
    dictionary: _Path
    words: _Words
    word_list: str
    dictionary_layout: Literal["entries", "definitions", "words"]
    dictionary_column: str | int
    dictionary_encoding: str
    keep_capitalised: bool
    ignore_accents: bool
    dotless_i: bool
    case_sensitive: bool
    min_word_length: int
    forbid: _Words
    allow: _Words
    box: str | Sequence[int]
    shape: _Grid
    shape_cell: str
    require: _Words
    distinct_words: bool
    fixed: _Grid
    previous: _Grid
    peel: _Tiles
    dump: _Tiles
    vocabulary: Literal["all", "familiar"]
    prefer: _Path | _Words | Literal[False]
    minimize: Literal["area", "words", "moved", "dumped", "none"]
    at_most: int


class GameInstance(_CommonFields, total=False):
    """A 2048 question.

    It needs `board`, and one of `target`, `score`, `merging_moves`, `final_board` and `maximize`.
    """

    board: str | Sequence[Sequence[int | str | None]] | Mapping[str, Any]
    largest_tile: int
    target: int
    score: int
    merging_moves: int
    final_board: str | Sequence[Sequence[int | str | None]] | Mapping[str, Any]
    maximize: Literal["tile", "score", "merging_moves"]
    max_moves: int
    spawns: str | Iterable[Mapping[str, Any]]
    opening_spawns: int
    play_on: bool
