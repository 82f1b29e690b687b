"""2048: tilesat by default and under --pure, beside clingo and breadth-first search."""

import importlib.util
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean, median

from .formats import clause_count
from .game2048 import (
    CLINGO_LIMIT,
    TIME_LIMIT,
    Board,
    Result,
    Solver,
    breadth_first_solver,
    full_board,
    load_boards,
    solve_and_check,
    solve_with_clingo,
    tilesat_solver,
)
from .measure import percentile, timed
from .report import Row, duration, megabytes, print_table
from .settings import Settings

# Time limits, in seconds.
SHORT_LIMIT: float = 1
LUCKIEST_GAME_LIMIT: float = 10
LARGE_BOARD_LIMIT: float = 150


def pure_mode_name(limit: float) -> str:
    return f"--pure, limit {limit:.0f} s"


def all_solvers(settings: Settings, pure_limit: float) -> dict[str, Solver]:
    varisat = ["--backend", "varisat"]
    pure_varisat_name = f"--pure varisat, limit {SHORT_LIMIT:.0f} s"
    solvers = {
        "default": tilesat_solver(settings, TIME_LIMIT),
        "varisat": tilesat_solver(settings, TIME_LIMIT, *varisat),
        pure_mode_name(pure_limit): tilesat_solver(settings, pure_limit, "--pure"),
        pure_varisat_name: tilesat_solver(settings, SHORT_LIMIT, "--pure", *varisat),
    }
    if settings.bfs:
        solvers["breadth-first baseline"] = breadth_first_solver(settings.bfs)
    return solvers


def is_quick(result: Result) -> bool:
    return result.is_decided and result.seconds <= 1


def solver_row(name: str, results: Sequence[Result]) -> Row:
    seconds = [result.seconds for result in results]
    decided = sum(result.is_decided for result in results)
    return [
        name,
        decided,
        sum(is_quick(result) for result in results),
        sum(result.used_lookahead for result in results),
        duration(percentile(seconds, 0.5)),
        duration(max(seconds)) if decided == len(results) else "limit",
        megabytes(max(result.peak_mb for result in results)),
    ]


def compare_solvers(
    title: str, boards: Sequence[Board], solvers: dict[str, Solver]
) -> dict[str, list[Result]]:
    """Prints a row for each solver, and returns their results by name."""
    results = {}
    rows = []
    for name, solver in solvers.items():
        results[name] = [solve_and_check(name, solver, board) for board in boards]
        rows.append(solver_row(name, results[name]))

    header = [
        "Solver, one thread",
        "Decided",
        "Within 1 s",
        "With look-ahead",
        "Median",
        "Worst",
        "Peak memory",
    ]
    print_table(title, header, rows)
    return results


def mean_ratio_row(description: str, ratios: Sequence[float]) -> Row:
    mean = f"{geometric_mean(ratios):.0f}" if ratios else "-"
    return [description, len(ratios), mean]


def compare_with_clingo(
    boards: Sequence[Board], pure_results: Sequence[Result]
) -> None:
    all_ratios = []
    ratios_where_finished = []
    for board, pure in zip(boards, pure_results, strict=True):
        # On a board that takes --pure long, clingo's time limit would hide the ratio.
        if not is_quick(pure):
            continue

        clingo = solve_and_check("clingo", solve_with_clingo, board)
        ratio = clingo.seconds / pure.seconds
        all_ratios.append(ratio)
        if clingo.is_decided:
            ratios_where_finished.append(ratio)

    cut_off = f"clingo is cut off at {CLINGO_LIMIT:.0f} s"
    rows = [
        mean_ratio_row(f"those that --pure decides within 1 s; {cut_off}", all_ratios),
        mean_ratio_row("of these, those that clingo finishes", ratios_where_finished),
    ]
    header = ["Boards", "Count", "Geometric mean"]
    print_table("2048: clingo's time over that of --pure", header, rows)


def time_ratio_row(name: str, ours: float, baseline: float) -> Row:
    return [name, duration(ours), duration(baseline), f"{ours / baseline:.2f}"]


def compare_with_baseline(
    settings: Settings, program: Path, boards: Sequence[Board]
) -> None:
    tilesat = tilesat_solver(settings, TIME_LIMIT)
    breadth_first = breadth_first_solver(program)
    ours = []
    baseline = []
    for board in boards:
        ours.append(solve_and_check("tilesat", tilesat, board).seconds)
        baseline.append(solve_and_check("bfs", breadth_first, board).seconds)

    rows = [
        time_ratio_row("median", median(ours), median(baseline)),
        time_ratio_row("total", sum(ours), sum(baseline)),
    ]
    header = ["Whole process", "tilesat", "Baseline", "Ratio"]
    print_table("2048: all boards against the baseline", header, rows)


def print_known_boards(settings: Settings) -> None:
    boards = load_boards(settings)
    if settings.bfs:
        compare_with_baseline(settings, settings.bfs, boards)

    winnable = [board for board in boards if board.shortest is not None]
    if winnable:
        title = f"2048: the shortest win of {len(winnable)} boards, proved"
        solvers = all_solvers(settings, pure_limit=TIME_LIMIT)
        results = compare_solvers(title, winnable, solvers)
        if importlib.util.find_spec("clingo"):
            compare_with_clingo(winnable, results[pure_mode_name(TIME_LIMIT)])
        else:
            print("\nclingo is left out: `pip install clingo` adds it.")

    unwinnable = [board for board in boards if board.shortest is None]
    if unwinnable:
        title = f"2048: {len(unwinnable)} boards that can never be won"
        solvers = all_solvers(settings, pure_limit=SHORT_LIMIT)
        compare_solvers(title, unwinnable, solvers)


def luckiest_game_row(
    settings: Settings, side: int, target: int, published: int
) -> Row:
    """A game from an empty board, in which the player chooses every new tile."""
    instance = {
        "board": [[0] * side] * side,
        "spawns": "best",
        "opening_spawns": 2,
        "max_moves": 1000,
        "target": target,
    }
    board = Board(str(target), instance, shortest=published)
    solver = tilesat_solver(settings, LUCKIEST_GAME_LIMIT)
    result = solve_and_check("tilesat", solver, board)

    is_met = "yes" if result.is_decided else "no"
    return [f"{side}x{side}", target, published, is_met, duration(result.seconds)]


def luckiest_game_rows(settings: Settings) -> Iterator[Row]:
    """Each game is compared with the published minimum of its number of moves."""
    for exponent in range(3, 12):
        target = 2**exponent
        published = target // 4 - 4 + exponent
        yield luckiest_game_row(settings, side=4, target=target, published=published)
    yield luckiest_game_row(settings, side=3, target=1024, published=262)


def generating_rows(settings: Settings) -> Iterator[Row]:
    command = [settings.tilesat, "generate", "board", "--shortest", 14, "--unique"]
    seconds = []
    for seed in range(10):
        seconds.append(timed([*command, "--threads", 1, "--seed", seed]).seconds)
    yield [duration(median(seconds)), duration(max(seconds))]


def search_rate_rows(settings: Settings, baseline: Path) -> Iterator[Row]:
    """Moves a second, where a move includes looking its result up."""
    # The target is out of reach, so the baseline visits every position.
    tiles = [2, 4, 8, 16, 32, 64]
    instances = [full_board(4, tiles, target=2**40, seed=seed) for seed in range(50)]

    # tilesat counts only the legal moves.
    moves = 0
    seconds = 0.0
    command = [settings.tilesat, "solve", "-", "--json", "--stats", "--threads", 1]
    for instance in instances:
        game = {"board": instance["board"], "maximize": "merging_moves"}
        stats = json.loads(timed(command, json.dumps(game)).stdout)["stats"]
        moves += stats.get("positions", 0)
        seconds += stats["seconds"].get("look-ahead", 0)
    yield ["tilesat", f"{moves / seconds / 1e6:.1f}"]

    # The baseline tries all four moves in each position.
    moves = 0
    seconds = 0.0
    for instance in instances:
        run = timed([baseline, "--stats"], json.dumps(instance))
        stats = json.loads(run.stdout.splitlines()[1])
        moves += 4 * stats["states"]
        seconds += stats["cpu"]
    yield ["baseline", f"{moves / seconds / 1e6:.1f}"]


def large_board_rows(settings: Settings) -> Iterator[Row]:
    two_threads = tilesat_solver(settings, LARGE_BOARD_LIMIT, threads=2)
    solvers = {"default, two threads": two_threads}
    if settings.bfs:
        baseline = breadth_first_solver(settings.bfs, "--max-states", 8_000_000)
        solvers["breadth-first baseline, to 8 million boards"] = baseline

    instance = full_board(16, tiles=[2, 4, 8], target=1024)
    for name, solver in solvers.items():
        result = solver(instance)
        shortest = result.shortest if result.is_decided else "undecided"
        yield [name, shortest, duration(result.seconds), megabytes(result.peak_mb)]


def formula_size_rows(settings: Settings) -> Iterator[Row]:
    """The clauses that a move adds, on average over each ten moves."""
    for side in (4, 6, 8, 12):
        instance = full_board(side, tiles=[2, 4, 8, 16, 32], target=128)
        row: Row = [f"{side}x{side}"]
        clauses_before = 0
        for moves in (10, 20, 30):
            command = [settings.tilesat, "encode", "-", "--max-moves", moves, "-o", "-"]
            formula = timed(command, json.dumps(instance)).stdout
            clauses = clause_count(formula.splitlines())
            row.append(f"{(clauses - clauses_before) // 10:,}")
            clauses_before = clauses
        yield row


def run(settings: Settings) -> None:
    print_known_boards(settings)

    header = ["Board", "Target", "Published minimum", "Met, and optimal", "Time"]
    print_table("2048: the luckiest games", header, luckiest_game_rows(settings))

    title = "2048: a unique 4x4 puzzle of 14 moves, ten seeds"
    print_table(title, ["Median", "Worst"], generating_rows(settings))

    if settings.bfs:
        header = ["Program", "Million moves a second"]
        rows = search_rate_rows(settings, settings.bfs)
        print_table("2048: searching 4x4 boards", header, rows)

    title = "2048: a full 16x16 board of 2, 4 and 8, target 1024"
    header = ["Solver", "Shortest win", "Time", "Peak memory"]
    print_table(title, header, large_board_rows(settings))

    header = ["Full board", "Moves 1 to 10", "11 to 20", "21 to 30"]
    print_table("2048: clauses a move, target 128", header, formula_size_rows(settings))
