#!/usr/bin/env python3
"""Fills a box with a hand using OR-Tools CP-SAT on one thread: the peer of the dense-box benchmark.

Each line is a table constraint if the box is full, and else the automaton of the words that the hand can spell. Letter
counts are exact. Connectedness is added only when a model has islands, which few holes seldom allow. It prints the
rows, "no" or "unknown", and then the seconds spent in the solver, which leaves out the time that Python takes.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from ortools.sat.python import cp_model

HOLE: str = "."
Cell = tuple[int, int]


def line_automaton(words: set[str], letters: set[str]) -> tuple[int, list[int], list[tuple[int, int, int]]]:
    """The start, the final states and the transitions of a trie in which states with the same future are one."""
    runs = words | letters | {""}
    prefixes = {run[:length] for run in runs for length in range(len(run) + 1)}
    states: dict[tuple[bool, tuple[tuple[str, int], ...]], int] = {}

    def state(prefix: str) -> int:
        onward = tuple((letter, state(prefix + letter)) for letter in sorted(letters) if prefix + letter in prefixes)
        return states.setdefault((prefix in runs, onward), len(states))

    start = state("")
    finals = [number for (is_final, _), number in states.items() if is_final]
    edges = [(number, ord(letter), to) for (_, onward), number in states.items() for letter, to in onward]
    return start, finals, edges + [(final, ord(HOLE), start) for final in finals]


def neighbours(cell: Cell) -> set[Cell]:
    return {(cell[0] + down, cell[1] + across) for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0))}


def island(tiles: set[Cell]) -> set[Cell]:
    reached = {min(tiles)}
    while shore := tiles.intersection(other for cell in reached for other in neighbours(cell)) - reached:
        reached |= shore
    return reached


def fill(tiles: str, rows: int, columns: int, dictionary: Sequence[str], limit: float) -> tuple[str, float]:
    held = Counter(tiles)
    words = {word for word in dictionary if len(word) <= max(rows, columns) and not Counter(word) - held}
    counts = held + Counter({HOLE: rows * columns - len(tiles)})
    model, cells = cp_model.CpModel(), list(product(range(rows), range(columns)))
    labels = cp_model.Domain.from_values([ord(label) for label in counts])
    reads = {cell: model.new_int_var_from_domain(labels, "") for cell in cells}
    shows = {(cell, label): model.new_bool_var("") for cell in cells for label in counts}
    for (cell, label), shown in shows.items():
        model.add(reads[cell] == ord(label)).only_enforce_if(shown)
        model.add(reads[cell] != ord(label)).only_enforce_if(~shown)
    for label, count in counts.items():
        model.add(sum(shows[cell, label] for cell in cells) == count)
    for axis, lines in enumerate((rows, columns)):
        for line in ([reads[cell] for cell in cells if cell[axis] == index] for index in range(lines)):
            if HOLE in counts:
                model.add_automaton(line, *line_automaton({w for w in words if len(w) <= len(line)}, set(held)))
            else:
                model.add_allowed_assignments(line, [list(map(ord, w)) for w in sorted(words) if len(w) == len(line)])
    solver, spent = cp_model.CpSolver(), 0.0
    solver.parameters.num_workers = 1
    while spent < limit:
        solver.parameters.max_time_in_seconds = limit - spent
        status = solver.solve(model)
        spent += solver.wall_time
        if status != cp_model.OPTIMAL:
            return "no" if status == cp_model.INFEASIBLE else "unknown", spent
        grid = {cell: chr(solver.value(reads[cell])) for cell in cells}
        part = island({cell for cell in cells if grid[cell] != HOLE})
        if len(part) == len(tiles):
            return "/".join("".join(grid[row, column] for column in range(columns)) for row in range(rows)), spent
        shore = {other for cell in part for other in neighbours(cell) if grid.get(other) == HOLE}
        model.add_bool_or([shows[cell, HOLE] for cell in part] + [~shows[cell, HOLE] for cell in shore])
    return "unknown", spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path, help="one word a line")
    parser.add_argument("tiles")
    parser.add_argument("rows", type=int)
    parser.add_argument("columns", type=int)
    parser.add_argument("--timeout", type=float, default=10)
    args = parser.parse_args()
    print(*fill(args.tiles, args.rows, args.columns, args.dictionary.read_text().split(), args.timeout))


if __name__ == "__main__":
    main()
