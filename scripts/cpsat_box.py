#!/usr/bin/env python3
"""Fills a box with a hand using OR-Tools CP-SAT on one thread: the peer of the
dense-box benchmark.

Each cell holds a letter or a hole, and the count of each is exact. If the box is full,
each row and column is a table constraint. Otherwise it must be accepted by an automaton
of the words that the hand can spell.

Connectedness is added lazily, as a clause against each model that falls apart. With few
holes, that seldom happens.

It prints the rows, "no" or "unknown", and then the seconds spent in the solver, which
leaves out the time that Python takes.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from ortools.sat.python import cp_model

HOLE: str = "."

# A row and a column.
Cell = tuple[int, int]
# A letter or a hole for each cell.
Grid = dict[Cell, str]


@dataclass(frozen=True)
class State:
    """A state of the automaton. Equal states accept the same continuations."""

    is_final: bool
    # Each letter that may follow, with the number of the state that it leads to.
    successors: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Automaton:
    start: int
    final_states: list[int]
    # From a state, by the code of a symbol, to a state.
    transitions: list[tuple[int, int, int]]


@dataclass(frozen=True)
class Result:
    # The rows with slashes between them, "no" or "unknown".
    answer: str
    solver_seconds: float


def line_automaton(words: set[str], letters: set[str]) -> Automaton:
    """Accepts a line in which each run between holes is a word or a lone letter.

    It is the trie of those runs, with equal states merged. A hole leads from any final
    state back to the start.
    """
    runs = words | letters | {""}
    prefixes = set()
    for run in runs:
        for length in range(len(run) + 1):
            prefixes.add(run[:length])

    state_numbers: dict[State, int] = {}

    def state_after(prefix: str) -> int:
        successors = []
        for letter in sorted(letters):
            if prefix + letter in prefixes:
                successors.append((letter, state_after(prefix + letter)))

        state = State(is_final=prefix in runs, successors=tuple(successors))
        if state not in state_numbers:
            state_numbers[state] = len(state_numbers)
        return state_numbers[state]

    start = state_after("")

    final_states = []
    transitions = []
    for state, number in state_numbers.items():
        if state.is_final:
            final_states.append(number)
        for letter, successor in state.successors:
            transitions.append((number, ord(letter), successor))
    for number in final_states:
        transitions.append((number, ord(HOLE), start))
    return Automaton(start, final_states, transitions)


def neighbours(cells: set[Cell]) -> set[Cell]:
    """The cells that are beside any of these."""
    beside: set[Cell] = set()
    for row, column in cells:
        beside.update([(row, column + 1), (row + 1, column)])
        beside.update([(row, column - 1), (row - 1, column)])
    return beside


def first_component(filled: set[Cell]) -> set[Cell]:
    """The filled cells that are connected to the first one."""
    component = {min(filled)}
    while True:
        frontier = (neighbours(component) & filled) - component
        if not frontier:
            return component
        component |= frontier


class BoxModel:
    """The constraints of a hand in a box, but for connectedness."""

    def __init__(
        self, tiles: str, rows: int, columns: int, dictionary: Sequence[str]
    ) -> None:
        self.rows = rows
        self.columns = columns
        self.cells = list(product(range(rows), range(columns)))
        self.letter_counts = Counter(tiles)
        holes = len(self.cells) - len(tiles)
        # Adding counters drops a count of 0, so a full box has no symbol for a hole.
        self.symbol_counts = self.letter_counts + Counter({HOLE: holes})

        self.model = cp_model.CpModel()
        # The character code of the symbol in each cell.
        self.code_at: dict[Cell, cp_model.IntVar] = {}
        # For each cell and symbol, whether the cell holds the symbol.
        self.holds: dict[tuple[Cell, str], cp_model.IntVar] = {}

        self.add_variables()
        self.require_exact_counts()
        self.require_words(self.playable_words(dictionary))

    def playable_words(self, dictionary: Sequence[str]) -> set[str]:
        """The words that fit the box, and that the hand has the letters for."""
        longest_line = max(self.rows, self.columns)
        words = set()
        for word in dictionary:
            if len(word) <= longest_line and Counter(word) <= self.letter_counts:
                words.add(word)
        return words

    def add_variables(self) -> None:
        codes = [ord(symbol) for symbol in self.symbol_counts]
        domain = cp_model.Domain.from_values(codes)
        for cell in self.cells:
            self.code_at[cell] = self.model.new_int_var_from_domain(domain, "")

        for cell, symbol in product(self.cells, self.symbol_counts):
            holds = self.model.new_bool_var("")
            self.holds[cell, symbol] = holds
            self.model.add(self.code_at[cell] == ord(symbol)).only_enforce_if(holds)
            self.model.add(self.code_at[cell] != ord(symbol)).only_enforce_if(~holds)

    def require_exact_counts(self) -> None:
        for symbol, count in self.symbol_counts.items():
            uses = sum(self.holds[cell, symbol] for cell in self.cells)
            self.model.add(uses == count)

    def require_words(self, words: set[str]) -> None:
        for row in range(self.rows):
            cells = [(row, column) for column in range(self.columns)]
            self.require_words_in_line(cells, words)
        for column in range(self.columns):
            cells = [(row, column) for row in range(self.rows)]
            self.require_words_in_line(cells, words)

    def require_words_in_line(self, cells: list[Cell], words: set[str]) -> None:
        line = [self.code_at[cell] for cell in cells]
        if HOLE in self.symbol_counts:
            fitting_words = {word for word in words if len(word) <= len(line)}
            automaton = line_automaton(fitting_words, set(self.letter_counts))
            self.model.add_automaton(
                line, automaton.start, automaton.final_states, automaton.transitions
            )
        else:
            table = []
            for word in sorted(words):
                if len(word) == len(line):
                    table.append([ord(letter) for letter in word])
            self.model.add_allowed_assignments(line, table)

    def forbid_island(self, island: set[Cell], grid: Grid) -> None:
        """Some cell of the island must become a hole, or some hole beside it a tile."""
        literals: list[cp_model.LiteralT] = []
        for cell in island:
            literals.append(self.holds[cell, HOLE])
        for cell in neighbours(island):
            if grid.get(cell) == HOLE:
                literals.append(~self.holds[cell, HOLE])
        self.model.add_bool_or(literals)

    def read_grid(self, solver: cp_model.CpSolver) -> Grid:
        return {cell: chr(solver.value(self.code_at[cell])) for cell in self.cells}

    def format_grid(self, grid: Grid) -> str:
        lines = []
        for row in range(self.rows):
            lines.append("".join(grid[row, column] for column in range(self.columns)))
        return "/".join(lines)


def solve(box: BoxModel, time_limit: float) -> Result:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1

    seconds = 0.0
    while seconds < time_limit:
        solver.parameters.max_time_in_seconds = time_limit - seconds
        status = solver.solve(box.model)
        seconds += solver.wall_time
        if status == cp_model.INFEASIBLE:
            return Result("no", seconds)
        if status != cp_model.OPTIMAL:
            break

        grid = box.read_grid(solver)
        filled = {cell for cell, symbol in grid.items() if symbol != HOLE}
        component = first_component(filled)
        if component == filled:
            return Result(box.format_grid(grid), seconds)
        box.forbid_island(component, grid)

    return Result("unknown", seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path, help="one word a line")
    parser.add_argument("tiles")
    parser.add_argument("rows", type=int)
    parser.add_argument("columns", type=int)
    parser.add_argument("--timeout", type=float, default=10)
    args = parser.parse_args()

    dictionary = args.dictionary.read_text().split()
    box = BoxModel(args.tiles, args.rows, args.columns, dictionary)
    result = solve(box, args.timeout)
    print(result.answer, result.solver_seconds)


if __name__ == "__main__":
    main()
