"""The user's own rules at the speed of search, and boards with unknown cells."""

import itertools
import json
import random
import shutil
from collections.abc import Iterator, Sequence
from statistics import median

from .bananagrams import deal
from .certificates import solve
from .formats import Json, parse_json_lines
from .measure import percentile, timed
from .reductions import reduce
from .report import Row, duration, print_table
from .settings import Settings
from .sources import planted_sat

# In seconds.
TIME_LIMIT: int = 10
HEADER: list[str] = ["Work", "Yes", "No", "Unknown", "Median", "95%", "Worst"]
CASES_A_ROW: int = 11
HANDS: int = 100
# A board is long if it needs so many moves.
LONG_WIN: int = 9
SPARE_MOVES: int = 2
CORNERS: list[int] = [0, 3, 12, 15]
UNKNOWN_BOARD: list[list[str]] = [["?"] * 4] * 4


def row(
    settings: Settings, name: str, instances: Sequence[Json], *flags: object
) -> Row:
    verdicts = []
    times = []
    for instance in instances:
        answer, seconds, _ = solve(settings, instance, TIME_LIMIT, *flags)
        is_settled = answer.get("optimal", True) and (
            answer.get("exact", True) or answer["count"] > 1
        )
        verdicts.append(answer["verdict"] if is_settled else "unknown")
        times.append(seconds)
        shutil.rmtree(settings.scratch / "certificate", ignore_errors=True)

    counts = [verdicts.count(verdict) for verdict in ("yes", "no", "unknown")]
    spread = [median(times), percentile(times, 0.95), max(times)]
    return [name, *counts, *map(duration, spread)]


def long_boards(settings: Settings) -> list[Json]:
    """Boards with a few moves to spare."""
    if settings.boards is None:
        options = ["--size", "4x4", "--shortest", LONG_WIN, "--count", CASES_A_ROW]
        run = timed([settings.tilesat, "generate", "board", *options])
        cases: list[Json] = [
            {"instance": instance, "shortest": LONG_WIN}
            for instance in parse_json_lines(run.stdout)
        ]
    else:
        cases = parse_json_lines(settings.boards.read_text())

    return [
        {**case["instance"], "max_moves": case["shortest"] + SPARE_MOVES}
        for case in cases
        if (case["shortest"] or 0) >= LONG_WIN
    ]


def reduced_boards(settings: Settings, rng: random.Random) -> Iterator[Json]:
    """Boards of 4 variables, with the first variable forced either way."""
    for _ in range(3):
        reduction = reduce(settings, planted_sat(rng, 4, 12))
        instance = json.loads(reduction.instance.read_text())
        for direction in "LR":
            yield {**instance, "clauses": [f"move(1,{direction})"]}


def half_turn_clauses(side: int) -> list[str]:
    """A cell is empty only if the one opposite is."""
    cells = itertools.product(range(side), repeat=2)
    return [
        f"-empty({row},{column}) empty({side - 1 - row},{side - 1 - column})"
        for row, column in cells
    ]


def hands(settings: Settings, count: int, **rules: object) -> list[Json]:
    return [{"tiles": tiles, **rules} for tiles in deal(settings, 21, count)]


def given_moves(rng: random.Random) -> Json:
    """16 moves, of which no two in a row are the same."""
    moves = [rng.choice("LRUD")]
    while len(moves) < 16:
        moves.append(rng.choice("LRUD".replace(moves[-1], "")))

    clauses = [f"move({number},{move})" for number, move in enumerate(moves, 1)]
    return {"board": UNKNOWN_BOARD, "target": 2048, "max_moves": 16, "clauses": clauses}


def folding(cell: int) -> Json:
    """A full start that 10 moves fold into one 2048 on this cell."""
    end = [[0] * 4 for _ in range(4)]
    end[cell // 4][cell % 4] = 2048
    return {
        "board": UNKNOWN_BOARD,
        "final_board": end,
        "max_moves": 10,
        "clauses": ["-cell(0,*,*,0)", "move(10,*)"],
    }


def one_move_before(rng: random.Random) -> Json:
    """A random board, which half the time has been packed to the left."""
    tiles = [0, 0, 0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024]
    end = [rng.choices(tiles, k=4) for _ in range(4)]
    if rng.random() < 0.5:
        end = [sorted(cells, key=lambda tile: tile == 0) for cells in end]

    clauses = ["move(1,*)"]
    return {
        "board": UNKNOWN_BOARD,
        "final_board": end,
        "max_moves": 1,
        "clauses": clauses,
    }


def clause_rows(settings: Settings, rng: random.Random) -> Iterator[Row]:
    boards = long_boards(settings)
    for clause in ["-move(1,L)", "-move(*,L)"]:
        instances = [{**board, "clauses": [clause]} for board in boards]
        yield row(settings, f"Long boards, `{clause}`", instances)

    reduced = list(reduced_boards(settings, rng))
    yield row(settings, "Reduced 3SAT, the first move forced", reduced)

    few_short = hands(settings, HANDS, clauses=["at_most(1,word(??))"])
    symmetric = hands(settings, CASES_A_ROW, box=[7, 7], clauses=half_turn_clauses(7))
    for name, instances in [
        ("21 tiles, `at_most(1,word(??))`", few_short),
        ("21 tiles in 7x7, symmetric", symmetric),
    ]:
        yield row(settings, name, instances, *settings.dictionary_flags)
        yield row(
            settings,
            "The same, `--pure`",
            instances[:CASES_A_ROW],
            "--pure",
            *settings.dictionary_flags,
        )


def unknown_cell_rows(settings: Settings, rng: random.Random) -> Iterator[Row]:
    starts = [given_moves(rng) for _ in range(CASES_A_ROW)]
    yield row(settings, "A start for 16 given moves", starts)

    folds = [folding(cell) for cell in CORNERS]
    yield row(settings, "A full start that 10 moves fold", folds)

    ends = [one_move_before(rng) for _ in range(2 * CASES_A_ROW)]
    proof = ["--proof", settings.scratch / "certificate"]
    yield row(settings, "One move before, with a certificate", ends, *proof)


def run(settings: Settings) -> None:
    print_table("Rules of your own", HEADER, clause_rows(settings, random.Random(1)))
    print_table("Unknown cells", HEADER, unknown_cell_rows(settings, random.Random(2)))
