"""Draws the puzzles of the graded family that `dimacs_family.py` writes."""

import json
import random
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from .formats import Json
from .measure import NO, YES
from .sources import MAX_ATTEMPTS, Problem, random_sat, random_x3c

# No j, q, v, x or z: one of those can make a large box easy to refute.
BAG: str = (
    "aaaaaaaabbcccdddeeeeeeeeeeffgghhiiiiiiikllllmmmnnnnnoooooopprrrrrrssssss"
    "ttttttuuuwyy"
)


@dataclass(frozen=True)
class HandSize:
    rows: int
    columns: int
    tiles: int


@dataclass(frozen=True)
class BoardSize:
    """A full square board."""

    side: int
    target: int
    shortest_win: int


@dataclass(frozen=True)
class FormulaSize:
    variables: int
    clauses: int


@dataclass(frozen=True)
class CoverSize:
    elements: int
    sets: int
    encoding: str


@dataclass(frozen=True)
class Grade:
    """The sizes of one grade's puzzles."""

    # The hand that fits its box, and the one that does not.
    sat_hand: HandSize
    unsat_hand: HandSize
    board: BoardSize
    formula: FormulaSize
    cover: CoverSize | None = None


GRADES: list[Grade] = [
    Grade(
        sat_hand=HandSize(rows=3, columns=3, tiles=8),
        unsat_hand=HandSize(rows=3, columns=3, tiles=8),
        board=BoardSize(side=4, target=32, shortest_win=4),
        formula=FormulaSize(variables=1, clauses=2),
    ),
    Grade(
        sat_hand=HandSize(rows=3, columns=4, tiles=11),
        unsat_hand=HandSize(rows=3, columns=4, tiles=11),
        board=BoardSize(side=5, target=64, shortest_win=6),
        formula=FormulaSize(variables=2, clauses=4),
    ),
    Grade(
        sat_hand=HandSize(rows=4, columns=4, tiles=15),
        unsat_hand=HandSize(rows=3, columns=5, tiles=14),
        board=BoardSize(side=6, target=128, shortest_win=8),
        formula=FormulaSize(variables=2, clauses=8),
        cover=CoverSize(elements=6, sets=3, encoding="links"),
    ),
    Grade(
        sat_hand=HandSize(rows=4, columns=5, tiles=18),
        unsat_hand=HandSize(rows=4, columns=4, tiles=16),
        board=BoardSize(side=7, target=128, shortest_win=8),
        formula=FormulaSize(variables=3, clauses=12),
        cover=CoverSize(elements=6, sets=5, encoding="links"),
    ),
    Grade(
        sat_hand=HandSize(rows=4, columns=5, tiles=19),
        unsat_hand=HandSize(rows=4, columns=4, tiles=15),
        board=BoardSize(side=7, target=256, shortest_win=11),
        formula=FormulaSize(variables=4, clauses=16),
        cover=CoverSize(elements=6, sets=5, encoding="cells"),
    ),
    Grade(
        sat_hand=HandSize(rows=5, columns=5, tiles=22),
        unsat_hand=HandSize(rows=4, columns=5, tiles=20),
        board=BoardSize(side=10, target=256, shortest_win=10),
        formula=FormulaSize(variables=4, clauses=22),
        cover=CoverSize(elements=6, sets=6, encoding="lines"),
    ),
    Grade(
        sat_hand=HandSize(rows=5, columns=5, tiles=23),
        unsat_hand=HandSize(rows=4, columns=6, tiles=24),
        board=BoardSize(side=8, target=256, shortest_win=12),
        formula=FormulaSize(variables=5, clauses=24),
        cover=CoverSize(elements=9, sets=5, encoding="links"),
    ),
    Grade(
        sat_hand=HandSize(rows=5, columns=6, tiles=27),
        unsat_hand=HandSize(rows=5, columns=5, tiles=25),
        board=BoardSize(side=10, target=256, shortest_win=11),
        formula=FormulaSize(variables=6, clauses=28),
        cover=CoverSize(elements=9, sets=6, encoding="links"),
    ),
]


@dataclass(frozen=True)
class DuelSize:
    """A board against an opponent, and the fewest moves that force its target."""

    rows: int
    columns: int
    forcing_moves: int


# One for each grade.
DUELS: list[DuelSize] = [
    DuelSize(rows=2, columns=2, forcing_moves=2),
    DuelSize(rows=2, columns=3, forcing_moves=3),
    DuelSize(rows=3, columns=3, forcing_moves=3),
    DuelSize(rows=3, columns=3, forcing_moves=4),
    DuelSize(rows=4, columns=4, forcing_moves=4),
    DuelSize(rows=3, columns=3, forcing_moves=5),
    DuelSize(rows=4, columns=4, forcing_moves=5),
    DuelSize(rows=4, columns=4, forcing_moves=6),
]


@dataclass(frozen=True)
class Member:
    """A puzzle whose verdict is known."""

    kind: str
    verdict: str
    instance: Json
    # With None, tilesat chooses a complete encoding.
    encoding: str | None = None

    @property
    def is_quantified(self) -> bool:
        return self.kind == "duel"


@dataclass(frozen=True)
class Family:
    """The puzzles that one seed gives."""

    tilesat: str
    seed: int

    def members(self, grade_number: int) -> Iterator[Member]:
        """The puzzles of one grade. Grades are numbered from 1."""
        grade = GRADES[grade_number - 1]
        for verdict, hand_size in (("yes", grade.sat_hand), ("no", grade.unsat_hand)):
            # Each puzzle has its own generator, so that none depends on the others.
            seed = f"{self.seed} {grade_number} {verdict}"
            yield self.hand(random.Random(f"{seed} 0"), verdict, hand_size)
            yield self.board(random.Random(f"{seed} 1"), verdict, grade.board)
            yield self.formula(random.Random(f"{seed} 2"), verdict, grade.formula)
            if grade.cover:
                yield self.cover(random.Random(f"{seed} 3"), verdict, grade.cover)
            yield self.duel(
                random.Random(f"{seed} 4"), verdict, DUELS[grade_number - 1]
            )

    def hand(self, rng: random.Random, verdict: str, size: HandSize) -> Member:
        """A hand in a box, which no one-line argument settles."""
        for _ in range(MAX_ATTEMPTS):
            tiles = "".join(sorted(rng.sample(BAG, size.tiles)))
            hand = {"tiles": tiles, "box": [size.rows, size.columns], "prefer": False}
            answer = self.solve(hand)
            if answer["verdict"] == verdict and answer.get("evidence") != "argument":
                return Member("hand", verdict, hand)
        raise SystemExit(f'no hand of {size.tiles} tiles had the verdict "{verdict}"')

    def board(self, rng: random.Random, verdict: str, size: BoardSize) -> Member:
        """A board that allows just its shortest win, or for a "no" one move less."""
        for _ in range(MAX_ATTEMPTS):
            rows = []
            for _ in range(size.side):
                rows.append([rng.choice((2, 4, 8)) for _ in range(size.side)])
            game = {
                "board": rows,
                "target": size.target,
                "max_moves": size.shortest_win,
            }

            moves = self.solve(game).get("moves", "")
            if len(moves) == size.shortest_win:
                if verdict == "no":
                    game["max_moves"] = size.shortest_win - 1
                return Member("board", verdict, game)
        raise SystemExit(f"no board had a shortest win of {size.shortest_win} moves")

    def duel(self, rng: random.Random, verdict: str, size: DuelSize) -> Member:
        """A forced win with no move to spare, or for a "no" a win that needs luck."""
        for _ in range(MAX_ATTEMPTS):
            # In a few moves, luck counts for most where a new tile can reach the target.
            target = rng.choice([8, 16, 32, 64])
            tiles = [tile for tile in (0, 2, 4, 8, 16) if tile < target]
            rows = [rng.choices(tiles, k=size.columns) for _ in range(size.rows)]
            game = {"board": rows, "target": target, "spawns": "worst"}

            sooner = {**game, "max_moves": size.forcing_moves - 1}
            in_time = {**game, "max_moves": size.forcing_moves}
            if verdict == "yes":
                must_win, must_lose = in_time, sooner
            else:
                must_win, must_lose = {**in_time, "spawns": "random"}, in_time

            answers = [self.solve(must_win), self.solve(must_lose)]
            if [answer["verdict"] for answer in answers] == ["yes", "no"]:
                return Member("duel", verdict, in_time)
        raise SystemExit(f'no duel of {size.forcing_moves} moves was a "{verdict}"')

    def formula(self, rng: random.Random, verdict: str, size: FormulaSize) -> Member:
        """The board that a random 3SAT formula reduces to."""
        problem = random_sat(rng, size.variables, size.clauses, verdict)
        return Member("3sat", verdict, self.reduce(problem))

    def cover(self, rng: random.Random, verdict: str, size: CoverSize) -> Member:
        """The hand that a random exact cover problem reduces to."""
        hand = self.reduce(random_x3c(rng, size.elements, size.sets, verdict))

        if size.encoding != "links":
            # The sets of a cover form a staircase, across and down in turn. Any such
            # staircase fits this box, so the box changes no verdict.
            sets_in_cover = size.elements // 3
            steps_down = sets_in_cover // 2
            steps_across = sets_in_cover - steps_down
            hand["box"] = [6 * steps_down + 3, 6 * steps_across + 3]
        return Member("x3c", verdict, hand, f"bananagrams-{size.encoding}")

    def solve(self, instance: Json) -> Json:
        arguments = ["solve", "-", "--json", "--threads", "1"]
        return self.run_tilesat(arguments, stdin=json.dumps(instance))

    def reduce(self, problem: Problem) -> Json:
        return self.run_tilesat(["reduce", problem.kind, "-"], stdin=problem.text)

    def run_tilesat(self, arguments: list[str], stdin: str) -> Json:
        """Sets no time limit, so that a seed gives the same puzzles on any machine."""
        process = subprocess.run(
            [self.tilesat, *arguments],
            input=stdin,
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        )
        if process.returncode not in (YES, NO):
            raise subprocess.CalledProcessError(process.returncode, process.args)

        output: Json = json.loads(process.stdout)
        return output
