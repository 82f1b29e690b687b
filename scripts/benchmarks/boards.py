"""2048: tilesat by default and under --pure, beside clingo and a native breadth-first search."""

import importlib.util
import json
import random
import statistics
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .measure import Settings, duration, percentile, table, timed

PURE_LIMIT: float = 20
CLINGO_LIMIT: float = 5
SHORT_LIMIT: float = 1
DENSE_LIMIT: float = 150


@dataclass(frozen=True)
class Case:
    """A board, and the length of its shortest win, if it has one."""

    name: str
    instance: dict[str, Any]
    shortest: int | None


@dataclass(frozen=True)
class Result:
    """One run. `shortest` means something only if it is `decided`."""

    decided: bool
    shortest: int | None
    seconds: float
    peak_mb: float
    lookahead: bool = False


TOTALS: dict[str, Callable[[Iterable[float]], float]] = {"median": statistics.median, "total": sum}
Solver = Callable[[dict[str, Any]], Result]


def tilesat(settings: Settings, limit: float, *flags: str, threads: int = 1) -> Solver:
    def solve(instance: dict[str, Any]) -> Result:
        command = [settings.tilesat, "solve", "-", "--json", "--stats", "--threads", threads, "--timeout", limit]
        run = timed([*command, *flags], json.dumps(instance))
        answer = json.loads(run.stdout)
        decided = answer["verdict"] == "no" or answer.get("optimal") is True
        shortest = len(answer["moves"]) if "moves" in answer else None
        return Result(decided, shortest, run.seconds, run.peak_mb, answer["stats"]["lookahead"])

    return solve


def clingo(instance: dict[str, Any]) -> Result:
    """The time leaves out starting Python."""
    run = timed([sys.executable, Path(__file__).with_name("clingo2048.py")], json.dumps(instance), CLINGO_LIMIT)
    if run.code > 0:
        sys.exit("the clingo model failed")
    if run.code < 0:
        return Result(False, None, run.seconds, run.peak_mb)
    moves, seconds = run.stdout.split()
    return Result(True, int(moves), float(seconds), run.peak_mb)


def breadth_first(program: Path, *flags: object) -> Solver:
    def solve(instance: dict[str, Any]) -> Result:
        run = timed([program, *flags], json.dumps(instance))
        answer = run.stdout.strip()
        return Result(run.code == 0, int(answer) if answer.isdigit() else None, run.seconds, run.peak_mb)

    return solve


def checked(name: str, solver: Solver, case: Case) -> Result:
    result = solver(case.instance)
    if result.decided and result.shortest != case.shortest:
        sys.exit(f"{name} gives {result.shortest} on {case.name}, and not {case.shortest}")
    return result


def compare(title: str, cases: Sequence[Case], solvers: dict[str, Solver]) -> dict[str, list[Result]]:
    results = {name: [checked(name, solver, case) for case in cases] for name, solver in solvers.items()}

    def row(name: str, runs: Sequence[Result]) -> list[object]:
        times = [run.seconds for run in runs]
        worst = duration(max(times)) if all(run.decided for run in runs) else "limit"
        return [
            name,
            sum(run.decided for run in runs),
            sum(run.decided and run.seconds <= 1 for run in runs),
            sum(run.lookahead for run in runs),
            duration(percentile(times, 0.5)),
            worst,
            f"{max(run.peak_mb for run in runs):.0f} MB",
        ]

    header = ["Solver, one thread", "Decided", "Within 1 s", "With look-ahead", "Median", "Worst", "Peak memory"]
    table(title, header, (row(name, runs) for name, runs in results.items()))
    return results


def beside_clingo(cases: Sequence[Case], pure: Sequence[Result]) -> None:
    """Only on the boards that --pure decides quickly: on the others, clingo's limit would hide the ratio."""
    quick = [(case, ours) for case, ours in zip(cases, pure) if ours.decided and ours.seconds <= 1]
    pairs = [(ours, checked("clingo", clingo, case)) for case, ours in quick]

    def row(name: str, pairs: Sequence[tuple[Result, Result]]) -> list[object]:
        ratios = [theirs.seconds / ours.seconds for ours, theirs in pairs]
        return [name, len(pairs), f"{statistics.geometric_mean(ratios):.0f}" if ratios else "-"]

    rows = [
        row(f"those that --pure decides within 1 s; clingo is cut off at {CLINGO_LIMIT:.0f} s", pairs),
        row("of these, those that clingo finishes", [pair for pair in pairs if pair[1].decided]),
    ]
    table("2048: clingo's time over that of --pure", ["Boards", "Count", "Geometric mean"], rows)


def read_cases(settings: Settings) -> list[Case]:
    """Without a file the boards are seeded, and the default mode's answers are those that the others must give."""
    if settings.boards:
        records = map(json.loads, settings.boards.read_text().splitlines())
        return [Case(record["id"], record["instance"], record["shortest"]) for record in records]
    drawn = (timed([settings.tilesat, "generate", "board", "--size", side, "--count", 8]) for side in (3, 4, 5, 6, 8))
    boards = [json.loads(line) for run in drawn for line in run.stdout.splitlines()]
    return [Case(f"board {n}", board, tilesat(settings, PURE_LIMIT)(board).shortest) for n, board in enumerate(boards)]


def known_boards(settings: Settings, cases: Sequence[Case]) -> None:
    def solvers(pure_limit: float) -> dict[str, Solver]:
        varisat = ("--backend", "varisat")
        return {
            "default": tilesat(settings, PURE_LIMIT),
            "varisat": tilesat(settings, PURE_LIMIT, *varisat),
            f"--pure, limit {pure_limit:.0f} s": tilesat(settings, pure_limit, "--pure"),
            f"--pure varisat, limit {SHORT_LIMIT:.0f} s": tilesat(settings, SHORT_LIMIT, "--pure", *varisat),
        } | ({"breadth-first baseline": breadth_first(settings.bfs)} if settings.bfs else {})

    if settings.bfs:
        ours, theirs = tilesat(settings, PURE_LIMIT), breadth_first(settings.bfs)
        pairs = [(checked("tilesat", ours, case).seconds, checked("bfs", theirs, case).seconds) for case in cases]
        rows = [
            [
                name,
                *(duration(total(side)) for side in zip(*pairs)),
                f"{total(a for a, _ in pairs) / total(b for _, b in pairs):.2f}",
            ]
            for name, total in TOTALS.items()
        ]
        table("2048: all boards against the baseline", ["Whole process", "tilesat", "Baseline", "Ratio"], rows)
    won = [case for case in cases if case.shortest is not None]
    lost = [case for case in cases if case.shortest is None]
    if won:
        results = compare(f"2048: the shortest win of {len(won)} boards, proved", won, solvers(PURE_LIMIT))
        if importlib.util.find_spec("clingo"):
            beside_clingo(won, results[f"--pure, limit {PURE_LIMIT:.0f} s"])
        else:
            print("\nclingo is left out: `pip install clingo` adds it.")
    if lost:
        compare(f"2048: {len(lost)} boards that can never be won", lost, solvers(SHORT_LIMIT))


def dense(side: int, tiles: Sequence[int], target: int, seed: int = 1) -> dict[str, Any]:
    draw = random.Random(seed)
    board = [[draw.choice(tiles) for _ in range(side)] for _ in range(side)]
    return {"puzzle": "2048", "board": board, "target": target}


def formula_sizes(settings: Settings) -> None:
    def clauses(side: int, moves: int) -> int:
        instance = json.dumps(dense(side, [2, 4, 8, 16, 32], 128))
        formula = timed([settings.tilesat, "encode", "-", "--max-moves", moves, "-o", "-"], instance).stdout
        return next(int(line.split()[3]) for line in formula.splitlines() if line.startswith("p cnf"))

    def row(side: int) -> list[object]:
        ten, twenty, thirty = (clauses(side, moves) for moves in (10, 20, 30))
        return [f"{side}x{side}", *(f"{count // 10:,}" for count in (ten, twenty - ten, thirty - twenty))]

    header = ["Full board", "Moves 1 to 10", "11 to 20", "21 to 30"]
    table("2048: clauses a move, target 128", header, map(row, (4, 6, 8, 12)))


def beyond_breadth_first(settings: Settings) -> None:
    instance = dense(16, [2, 4, 8], 1024)
    solvers = {"default, two threads": tilesat(settings, DENSE_LIMIT, threads=2)}
    if settings.bfs:
        solvers["breadth-first baseline, to 8 million boards"] = breadth_first(settings.bfs, "--max-states", 8_000_000)

    def row(name: str, result: Result) -> list[object]:
        shortest = result.shortest if result.decided else "undecided"
        return [name, shortest, duration(result.seconds), f"{result.peak_mb:.0f} MB"]

    header = ["Solver", "Shortest win", "Time", "Peak memory"]
    rows = (row(name, solver(instance)) for name, solver in solvers.items())
    table("2048: a full 16x16 board of 2, 4 and 8, target 1024", header, rows)


def luckiest_games(settings: Settings) -> Iterator[list[object]]:
    for side, target, published in [
        *((4, 2**power, 2**power // 4 - 4 + power) for power in range(3, 12)),
        (3, 1024, 262),
    ]:
        game = {
            "board": [[0] * side] * side,
            "spawns": "best",
            "opening_spawns": 2,
            "max_moves": 1000,
            "target": target,
        }
        result = checked("tilesat", tilesat(settings, 10), Case(f"{target}", game, published))
        yield [f"{side}x{side}", target, published, "yes" if result.decided else "no", duration(result.seconds)]


def search_rates(settings: Settings, baseline: Path) -> Iterator[list[object]]:
    """Each move includes looking its result up. The baseline tries four in each position; ours counts only legal ones."""
    boards = [dense(4, [2, 4, 8, 16, 32, 64], 2**40, seed) for seed in range(50)]
    games = [{"board": board["board"], "maximize": "merging_moves"} for board in boards]
    command = [settings.tilesat, "solve", "-", "--json", "--stats", "--threads", 1]
    ours = [json.loads(timed(command, json.dumps(game)).stdout)["stats"] for game in games]
    made = sum(stats.get("positions", 0) for stats in ours)
    yield ["tilesat", f"{made / sum(stats['seconds'].get('look-ahead', 0) for stats in ours) / 1e6:.1f}"]
    runs = [timed([baseline, "--stats"], json.dumps(board)) for board in boards]
    theirs = [json.loads(run.stdout.splitlines()[1]) for run in runs]
    yield [
        "baseline",
        f"{4 * sum(stats['states'] for stats in theirs) / sum(stats['cpu'] for stats in theirs) / 1e6:.1f}",
    ]


def generating(settings: Settings) -> Iterator[list[object]]:
    command = [settings.tilesat, "generate", "board", "--shortest", 14, "--unique", "--threads", 1, "--seed"]
    seconds = [timed([*command, seed]).seconds for seed in range(10)]
    yield [duration(statistics.median(seconds)), duration(max(seconds))]


def run(settings: Settings) -> None:
    known_boards(settings, read_cases(settings))
    header = ["Board", "Target", "Published minimum", "Met, and optimal", "Time"]
    table("2048: the luckiest games", header, luckiest_games(settings))
    table("2048: a unique 4x4 puzzle of 14 moves, ten seeds", ["Median", "Worst"], generating(settings))
    if settings.bfs:
        table("2048: searching 4x4 boards", ["Program", "Million moves a second"], search_rates(settings, settings.bfs))
    beyond_breadth_first(settings)
    formula_sizes(settings)
