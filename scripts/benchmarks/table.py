"""A game at the table, with the built-in list: familiar words, peels, and puzzles."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from .bananagrams import TIME_LIMIT, deal
from .measure import Run, timed
from .report import Row, duration, print_table
from .settings import Settings

HANDS: int = 1000
GAMES: int = 10
PEELS_PER_GAME: int = 30
FAMILIAR: list[str] = ["--vocabulary", "familiar"]
SHAPES: dict[str, str] = {
    "A heart of 27 blanks": ".xx.xx./xxxxxxx/xxxxxxx/.xxxxx./..xxx../...x...",
    "A 7x7 lattice of blanks": "xxxxxxx/x.x.x.x/" * 3 + "xxxxxxx",
}

Grid = Sequence[Sequence[str | None]]


def solve(settings: Settings, *flags: object, stdin: str = "") -> Run:
    """Uses the built-in word list, even if the benchmark was given another."""
    options = ["--json", "--threads", 1, "--timeout", TIME_LIMIT, *flags]
    return timed([settings.tilesat, "solve", *options], stdin)


def words_of(grid: Grid) -> set[str]:
    columns = list(zip(*grid, strict=True))
    words = set()
    for line in [*grid, *columns]:
        text = "".join(cell or " " for cell in line)
        for run in text.split():
            if len(run) > 1:
                words.add(run)
    return words


def median_and_worst(seconds: Sequence[float]) -> str:
    return f"median {duration(median(seconds))}, worst {duration(max(seconds))}"


def opening_hand_rows(settings: Settings) -> Iterator[Row]:
    hands = deal(settings, size=21, count=HANDS)
    runs = [solve(settings, "--tiles", tiles) for tiles in hands]
    seconds = median(run.seconds for run in runs)
    yield [f"{HANDS} hands of 21 tiles, median", duration(seconds)]

    if settings.dictionary:
        known_words = set(settings.dictionary.read_text().split())
        answers = [json.loads(run.stdout) for run in runs]
        grids = [answer["grid"] for answer in answers if "grid" in answer]
        with_unknown_word = [grid for grid in grids if words_of(grid) - known_words]
        share = len(with_unknown_word) / len(grids)
        yield ["Their grids with a word outside the dictionary", f"{share:.1%}"]


def game_rows(settings: Settings) -> Iterator[Row]:
    """Games in which tile after tile is drawn, and added to the grid on the table."""
    hands = deal(settings, 21, GAMES, "--solvable", *FAMILIAR)
    [whole_bag] = deal(settings, size=144, count=1)

    seconds = []
    verdicts: Counter[str] = Counter()
    longest_side = 0
    for seed, hand in enumerate(hands):
        last_solved = solve(settings, "--tiles", hand, *FAMILIAR).stdout

        for tile in random.Random(seed).sample(whole_bag, PEELS_PER_GAME):
            flags = ["--previous", "-", "--peel", tile, *FAMILIAR]
            run = solve(settings, *flags, stdin=last_solved)
            answer = json.loads(run.stdout)
            seconds.append(run.seconds)
            verdicts[answer["verdict"]] += 1
            if "grid" in answer:
                last_solved = run.stdout

        grid = json.loads(last_solved)["grid"]
        longest_side = max(longest_side, len(grid), len(grid[0]))

    work = f"{GAMES} games of {PEELS_PER_GAME} peels in familiar words"
    counts = ", ".join(f"{verdicts[name]} {name}" for name in ("yes", "no", "unknown"))
    yield [work, f"{counts}; {median_and_worst(seconds)}"]
    yield ["The longest side of their grids", longest_side]


def puzzle_making_rows(settings: Settings) -> Iterator[Row]:
    for name, shape in SHAPES.items():
        run = solve(settings, "--shape", shape, *FAMILIAR)
        verdict = json.loads(run.stdout)["verdict"]
        yield [f"{name}, in familiar words", f"{verdict}, {duration(run.seconds)}"]

    options = ["--unique", *FAMILIAR, "--tiles", 12, "--threads", 1]
    command = [settings.tilesat, "generate", "hand", *options]
    seconds = [timed([*command, "--seed", seed]).seconds for seed in range(10)]
    yield ["A unique hand of 12 tiles, ten seeds", median_and_worst(seconds)]


def all_rows(settings: Settings) -> Iterator[Row]:
    yield from opening_hand_rows(settings)
    yield from game_rows(settings)
    yield from puzzle_making_rows(settings)


def run(settings: Settings) -> None:
    print_table("At the table", ["Work", "Result"], all_rows(settings))
