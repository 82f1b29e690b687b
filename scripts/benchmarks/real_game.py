"""The real game: exact chances, an opponent, and whole games played by `advise`."""

import json
import random
import subprocess
import time
from collections.abc import Iterator
from statistics import median

from .formats import Json, parse_json_lines
from .measure import Run, percentile, timed
from .report import Row, duration, megabytes, print_table
from .settings import Settings

TOLERANCE: float = 1e-9
GAMES: int = 100
# In seconds.
TIME_LIMIT: int = 300

Board = list[list[int]]


def whole_game(rows: int, columns: int, target: int, spawns: str) -> Json:
    board = [[0] * columns] * rows
    return {"board": board, "opening_spawns": 2, "target": target, "spawns": spawns}


def solve(settings: Settings, instance: Json, *flags: object) -> Run:
    options = ["--json", "--timeout", TIME_LIMIT, *flags]
    return timed([settings.tilesat, "solve", "-", *options], json.dumps(instance))


def baseline(settings: Settings, instance: Json) -> Run | None:
    if settings.expectimax is None:
        return None

    board = instance["board"]
    words = [instance["spawns"], len(board), len(board[0]), instance["target"]]
    words.append(instance.get("max_moves", 0))
    words.extend(tile for row in board for tile in row)
    return timed([settings.expectimax], " ".join(map(str, words)))


def costs(runs: list[Run | None]) -> list[str]:
    """The total time and the most memory, or blanks if the program was not run."""
    finished = [run for run in runs if run is not None]
    if not finished:
        return ["", ""]

    seconds = sum(run.seconds for run in finished)
    return [duration(seconds), megabytes(max(run.peak_mb for run in finished))]


def check_chance(found: float, expected: float, instance: Json) -> None:
    if abs(found - expected) > TOLERANCE:
        raise RuntimeError(f"{found}, and not {expected}, for {instance}")


def chance_rows(settings: Settings) -> Iterator[Row]:
    if settings.chances is not None:
        ours: list[Run | None] = []
        theirs = []
        for case in parse_json_lines(settings.chances.read_text()):
            run = solve(settings, case["instance"], "--threads", 1)
            found = json.loads(run.stdout)["chances"]
            for move in {*found, *case["chances"]}:
                check_chance(found[move], case["chances"][move], case["instance"])
            ours.append(run)
            theirs.append(baseline(settings, case["instance"]))

        name = f"{len(ours)} positions, one thread"
        yield [name, "all right", *costs(ours), *costs(theirs)]

    for target in (512, 1024):
        instance = whole_game(3, 3, target, "random")
        run = solve(settings, instance, "--threads", 2)
        chance = json.loads(run.stdout)["chance"]

        peer = baseline(settings, instance)
        if peer is not None:
            check_chance(chance, float(peer.stdout.split()[0]), instance)
        yield [f"3x3 to {target}", f"{chance:.10f}", *costs([run]), *costs([peer])]


def hostile_row(settings: Settings, rows: int, columns: int) -> Row:
    """Doubles the target until it is not forced, and verifies the last strategy."""
    strategy = settings.scratch / "strategy.json"
    forced = 4
    runs: list[Run | None] = []
    while True:
        instance = whole_game(rows, columns, 2 * forced, "worst")
        run = solve(settings, instance, "--threads", 2, "--strategy", strategy)
        runs.append(run)
        verdict = json.loads(run.stdout)["verdict"]
        if verdict != "yes":
            break
        forced *= 2

    won = json.dumps(whole_game(rows, columns, forced, "worst"))
    if timed([settings.tilesat, "verify", "-", strategy], won).exit_code != 0:
        raise RuntimeError(f"the strategy for {won} does not verify")

    size = megabytes(strategy.stat().st_size / 1e6)
    return [f"{rows}x{columns}", forced, verdict, *costs(runs), size]


def slid_left(row: list[int]) -> list[int]:
    tiles = [tile for tile in row if tile]
    merged = []
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
        merged.append(tile)
    return merged + [0] * (len(row) - len(merged))


def slid(board: Board, move: str) -> Board:
    if move in "UD":
        columns = [list(column) for column in zip(*board, strict=True)]
        columns = slid(columns, "L" if move == "U" else "R")
        return [list(row) for row in zip(*columns, strict=True)]
    if move == "R":
        return [slid_left(row[::-1])[::-1] for row in board]
    return [slid_left(row) for row in board]


def spawn(board: Board, rng: random.Random) -> None:
    empty = [(row, at) for row in board for at, tile in enumerate(row) if not tile]
    row, at = rng.choice(empty)
    row[at] = 2 if rng.random() < 0.9 else 4


def play(adviser: subprocess.Popen[str], seed: int, seconds: list[float]) -> bool:
    """Whether the advice makes 2048. The time of each move is added to `seconds`."""
    assert adviser.stdin is not None
    assert adviser.stdout is not None
    rng = random.Random(seed)
    board = [[0] * 4 for _ in range(4)]
    spawn(board, rng)

    while max(map(max, board)) < 2048:
        spawn(board, rng)
        start = time.perf_counter()
        print(json.dumps({"board": board}), file=adviser.stdin, flush=True)
        move = json.loads(adviser.stdout.readline())["move"]
        seconds.append(time.perf_counter() - start)

        if move is None:
            return False
        if slid(board, move) == board:
            raise RuntimeError(f"{move} is not legal on {board}")
        board = slid(board, move)
    return True


def advice_row(settings: Settings) -> Row:
    command = [str(settings.tilesat), "advise", "--batch", "-"]
    seconds: list[float] = []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as adviser:
        wins = sum(play(adviser, seed, seconds) for seed in range(GAMES))

    spread = [median(seconds), percentile(seconds, 0.95), max(seconds)]
    return [GAMES, wins, *map(duration, spread)]


def run(settings: Settings) -> None:
    header = ["Work", "Chance", "Time", "Memory", "Baseline", "Its memory"]
    print_table("Exact chances", header, chance_rows(settings))

    sizes = [(2, 2), (2, 3), (3, 3), (2, 4), (3, 4)]
    header = ["Board", "Forced", "Twice that", "Time", "Memory", "Strategy"]
    rows = (hostile_row(settings, *size) for size in sizes)
    print_table("Against an opponent", header, rows)


def run_advice(settings: Settings) -> None:
    header = ["Games", "Made 2048", "Median move", "95%", "Worst"]
    print_table("Advice on 4x4", header, [advice_row(settings)])
