#!/usr/bin/env python3
"""Writes a graded family of complete DIMACS formulas with known verdicts, for benchmarking SAT solvers.

Each grade has a satisfiable and an unsatisfiable hand, board, reduced 3SAT formula and, from the third, reduced exact
cover. verdicts.csv lists them. docs/family.md says where the verdicts come from.
"""

import argparse
import csv
import hashlib
import json
import lzma
import random
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.measure import timed
from benchmarks.sources import ATTEMPTS, Problem, random_sat, random_x3c

ROOT: Path = Path(__file__).resolve().parent.parent
COLUMNS: list[str] = ["file", "grade", "kind", "verdict", "variables", "clauses", "bytes", "sha256", "source"]
VERDICTS: dict[str, str] = {"yes": "sat", "no": "unsat"}
EXIT_CODES: dict[int, str] = {10: "sat", 20: "unsat"}
# No j, q, v, x or z: one of those can make a large box easy to refute.
BAG: str = "aaaaaaaabbcccdddeeeeeeeeeeffgghhiiiiiiikllllmmmnnnnnoooooopprrrrrrssssssttttttuuuwyy"


@dataclass(frozen=True)
class Grade:
    """The sizes of one grade's puzzles."""

    # Rows, columns and tiles, of the hand that fits its box and of the one that does not.
    hands: tuple[tuple[int, int, int], tuple[int, int, int]]
    # The side of a full board, its target, and the length of its shortest win.
    board: tuple[int, int, int]
    # Variables and clauses.
    sat: tuple[int, int]
    # Elements, sets and the encoding.
    x3c: tuple[int, int, str] | None = None


GRADES: list[Grade] = [
    Grade(((3, 3, 8), (3, 3, 8)), (4, 32, 4), (1, 2)),
    Grade(((3, 4, 11), (3, 4, 11)), (5, 64, 6), (2, 4)),
    Grade(((4, 4, 15), (3, 5, 14)), (6, 128, 8), (2, 8), (6, 3, "links")),
    Grade(((4, 5, 18), (4, 4, 16)), (7, 128, 8), (3, 12), (6, 5, "links")),
    Grade(((4, 5, 19), (4, 4, 15)), (7, 256, 11), (4, 16), (6, 5, "cells")),
    Grade(((5, 5, 22), (4, 5, 20)), (10, 256, 10), (4, 22), (6, 6, "lines")),
    Grade(((5, 5, 23), (4, 6, 24)), (8, 256, 12), (5, 24), (9, 5, "links")),
    Grade(((5, 6, 27), (5, 5, 25)), (10, 256, 11), (6, 28), (9, 6, "links")),
]

Json = dict[str, Any]


@dataclass(frozen=True)
class Member:
    """A puzzle whose verdict is known."""

    kind: str
    verdict: str
    instance: Json
    encoding: str | None = None


class Family:
    """Draws the puzzles. Each kind and grade has a generator of its own, so that none depends on the others."""

    def __init__(self, tilesat: str, seed: int) -> None:
        self.tilesat, self.seed = tilesat, seed

    def call(self, *arguments: object, text: str) -> Json:
        """No time limit is set, so that a seed gives the same puzzles on any machine."""
        done = subprocess.run(
            [self.tilesat, *map(str, arguments)], input=text, stdout=subprocess.PIPE, text=True, check=False
        )
        if done.returncode not in (0, 1):
            raise subprocess.CalledProcessError(done.returncode, done.args)
        return dict(json.loads(done.stdout))

    def solve(self, instance: Json) -> Json:
        return self.call("solve", "-", "--json", "--threads", 1, text=json.dumps(instance))

    def hand(self, rng: random.Random, verdict: str, rows: int, columns: int, tiles: int) -> Member:
        for _ in range(ATTEMPTS):
            hand = {"tiles": "".join(sorted(rng.sample(BAG, tiles))), "box": [rows, columns], "prefer": False}
            answer = self.solve(hand)
            if answer["verdict"] == verdict and answer.get("evidence") != "argument":
                return Member("hand", verdict, hand)
        raise SystemExit(f'no hand of {tiles} tiles had the verdict "{verdict}"')

    def board(self, rng: random.Random, verdict: str, side: int, target: int, moves: int) -> Member:
        for _ in range(ATTEMPTS):
            cells = [[rng.choice((2, 4, 8)) for _ in range(side)] for _ in range(side)]
            game = {"board": cells, "target": target, "max_moves": moves}
            if len(self.solve(game).get("moves", "")) == moves:
                return Member("board", verdict, game | {"max_moves": moves - (verdict == "no")})
        raise SystemExit(f"no board had a shortest win of {moves} moves")

    def reduced(self, problem: Problem) -> Json:
        return self.call("reduce", problem.kind, "-", text=problem.text)

    def cover(self, rng: random.Random, verdict: str, elements: int, sets: int, encoding: str) -> Member:
        hand, steps = self.reduced(random_x3c(rng, elements, sets, verdict)), elements // 3
        # The staircase of any cover fits this box, so it changes no verdict.
        box = {} if encoding == "links" else {"box": [6 * (steps // 2) + 3, 6 * ((steps + 1) // 2) + 3]}
        return Member("x3c", verdict, hand | box, f"bananagrams-{encoding}")

    def members(self, number: int) -> Iterator[Member]:
        grade = GRADES[number - 1]
        for verdict, hand in zip(VERDICTS, grade.hands, strict=True):
            rngs = [random.Random(f"{self.seed} {number} {verdict} {kind}") for kind in range(4)]
            yield self.hand(rngs[0], verdict, *hand)
            yield self.board(rngs[1], verdict, *grade.board)
            yield Member("3sat", verdict, self.reduced(random_sat(rngs[2], *grade.sat, verdict)))
            if grade.x3c:
                yield self.cover(rngs[3], verdict, *grade.x3c)


def size_if_complete(formula: Path) -> list[str]:
    """The counts of the `p` line. Only a complete formula is sure to share its puzzle's verdict."""
    complete = False
    with lzma.open(formula, "rt", encoding="utf-8") as lines:
        for line in lines:
            complete |= line.strip() == "c complete: yes"
            if line.startswith("p ") and complete:
                return line.split()[2:]
    raise SystemExit(f"{formula} is not a complete formula")


def write(member: Member, grade: int, folder: Path, tilesat: str) -> list[object]:
    verdict = VERDICTS[member.verdict]
    name = f"g{grade}-{member.kind}-{verdict}"
    formula, source = folder / f"{name}.cnf.xz", Path("sources", f"{name}.json")
    (folder / source).write_text(json.dumps(member.instance) + "\n")
    choice = ["--encoding", member.encoding] if member.encoding else ["--complete"]
    subprocess.run([tilesat, "encode", folder / source, *choice, "-o", formula], check=True)
    packed = formula.read_bytes()
    facts = [*size_if_complete(formula), len(packed), hashlib.sha256(packed).hexdigest()]
    return [formula.name, grade, member.kind, verdict, *facts, source.as_posix()]


def seconds_of(solver: str, formula: Path, verdict: object, limit: float) -> str:
    run = timed([*shlex.split(solver), formula], limit=limit)
    if run.code >= 0 and EXIT_CODES.get(run.code) != verdict:
        raise SystemExit(f"{solver} exits with {run.code} on {formula}, which is {verdict}")
    return f"{run.seconds:.2f}" if run.code >= 0 else f">{limit:g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write")
    grades = range(1, len(GRADES) + 1)
    parser.add_argument("--grades", type=int, default=grades[-1], metavar="N", help="only the first N grades")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tilesat", help="the program (default: the one on PATH, or else the release build)")
    parser.add_argument("--time", metavar="SOLVER", help="also run this command on each file, and list its seconds")
    parser.add_argument("--timeout", type=float, default=300, help="for each such run (default: 300)")
    args = parser.parse_args()
    tilesat = shutil.which(args.tilesat or shutil.which("tilesat") or ROOT / "target/release/tilesat")
    if tilesat is None:
        parser.error("tilesat was not found: run `cargo build --release`, or give --tilesat")
    try:
        (args.folder / "sources").mkdir(parents=True, exist_ok=True)
        with (args.folder / "verdicts.csv").open("w", newline="") as listing:
            rows, family = csv.writer(listing, lineterminator="\n"), Family(tilesat, args.seed)
            rows.writerow(COLUMNS + ["seconds"] * bool(args.time))
            for grade in grades[: max(args.grades, 0)]:
                for member in family.members(grade):
                    row = write(member, grade, args.folder, tilesat)
                    timing = (
                        [seconds_of(args.time, args.folder / str(row[0]), row[3], args.timeout)] if args.time else []
                    )
                    rows.writerow(row + timing)
                    print(row[0], *timing, flush=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"error: {error}") from error


if __name__ == "__main__":
    main()
