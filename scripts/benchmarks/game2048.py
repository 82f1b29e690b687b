"""Draws boards, and runs tilesat, clingo and a breadth-first baseline on them."""

import json
import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .formats import Json, parse_json_lines
from .measure import timed
from .settings import Settings

# Time limits for one board, in seconds.
TIME_LIMIT: float = 20
CLINGO_LIMIT: float = 5

CLINGO_SCRIPT: Path = Path(__file__).with_name("clingo2048.py")


@dataclass(frozen=True)
class Board:
    """A board, and the length of its shortest win if it has one."""

    name: str
    instance: Json
    shortest: int | None


@dataclass(frozen=True)
class Result:
    """What one program said of one board."""

    is_decided: bool
    # The length of the shortest win. It means something only if the board is decided.
    shortest: int | None
    seconds: float
    peak_mb: float
    used_lookahead: bool = False


Solver = Callable[[Json], Result]


def tilesat_solver(
    settings: Settings, limit: float, *flags: str, threads: int = 1
) -> Solver:
    options = ["--json", "--stats", "--threads", threads, "--timeout", limit, *flags]

    def solve(instance: Json) -> Result:
        run = timed([settings.tilesat, "solve", "-", *options], json.dumps(instance))
        answer = json.loads(run.stdout)
        return Result(
            is_decided=answer["verdict"] == "no" or answer.get("optimal") is True,
            shortest=len(answer["moves"]) if "moves" in answer else None,
            seconds=run.seconds,
            peak_mb=run.peak_mb,
            used_lookahead=answer["stats"]["lookahead"],
        )

    return solve


def breadth_first_solver(program: Path, *flags: object) -> Solver:
    def solve(instance: Json) -> Result:
        run = timed([program, *flags], json.dumps(instance))
        answer = run.stdout.strip()
        return Result(
            is_decided=run.exit_code == 0,
            shortest=int(answer) if answer.isdigit() else None,
            seconds=run.seconds,
            peak_mb=run.peak_mb,
        )

    return solve


def solve_with_clingo(instance: Json) -> Result:
    """The time of a decided board leaves out starting Python."""
    run = timed([sys.executable, CLINGO_SCRIPT], json.dumps(instance), CLINGO_LIMIT)
    if run.was_killed:
        return Result(
            is_decided=False, shortest=None, seconds=run.seconds, peak_mb=run.peak_mb
        )
    if run.exit_code != 0:
        raise SystemExit("the clingo model failed")

    moves, seconds = run.stdout.split()
    return Result(
        is_decided=True,
        shortest=int(moves),
        seconds=float(seconds),
        peak_mb=run.peak_mb,
    )


def solve_and_check(solver_name: str, solver: Solver, board: Board) -> Result:
    """A wrong answer ends the benchmark."""
    result = solver(board.instance)
    if result.is_decided and result.shortest != board.shortest:
        claim = f"{solver_name} gives {result.shortest} on {board.name}"
        raise SystemExit(f"{claim}, and not {board.shortest}")
    return result


def load_boards(settings: Settings) -> list[Board]:
    """The boards of the given file, or else seeded ones.

    On seeded boards, the default mode's answers are those that the others must give.
    """
    boards = []
    if settings.boards:
        for record in parse_json_lines(settings.boards.read_text()):
            boards.append(Board(record["id"], record["instance"], record["shortest"]))
        return boards

    instances = []
    for side in (3, 4, 5, 6, 8):
        command = [settings.tilesat, "generate", "board", "--size", side, "--count", 8]
        instances += parse_json_lines(timed(command).stdout)

    solve = tilesat_solver(settings, TIME_LIMIT)
    for number, instance in enumerate(instances):
        boards.append(Board(f"board {number}", instance, solve(instance).shortest))
    return boards


def full_board(side: int, tiles: Sequence[int], target: int, seed: int = 1) -> Json:
    """A square board with one of `tiles`, drawn at random, in every cell."""
    rng = random.Random(seed)
    rows = []
    for _ in range(side):
        rows.append([rng.choice(tiles) for _ in range(side)])
    return {"puzzle": "2048", "board": rows, "target": target}
