#!/usr/bin/env python3
"""Counts the models of a DIMACS file on the variables of its `c p show` lines, with Ganak."""

import sys
from pathlib import Path

import pyganak  # type: ignore[import-not-found]

lines: list[list[str]] = [line.split() for line in Path(sys.argv[1]).read_text().splitlines()]
counter = pyganak.Counter()
counter.add_clauses([[int(literal) for literal in line[:-1]] for line in lines if line[0] not in ("c", "p")])
counter.set_sampling_set([int(variable) for line in lines if line[:3] == ["c", "p", "show"] for variable in line[3:-1]])
print(counter.count())
