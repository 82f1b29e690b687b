"""Reads and writes the little of JSON lines and DIMACS that the benchmarks need."""

import json
from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]


def parse_json_lines(text: str) -> list[Json]:
    return [json.loads(line) for line in text.splitlines()]


def to_json_lines(records: Iterable[Json]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def clause_count(dimacs_lines: Iterable[str]) -> int:
    """The number of clauses that the `p` line of a formula declares."""
    for line in dimacs_lines:
        if line.startswith("p cnf"):
            _p, _cnf, _variables, clauses = line.split()
            return int(clauses)
    raise RuntimeError("the formula has no p line")
