"""The hard hands: dense boxes, proved optima, words to interlock, and counting."""

import json
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .bananagrams import TIME_LIMIT, deal, solve
from .dense_boxes import print_dense_boxes
from .formats import Json, parse_json_lines
from .measure import timed
from .report import Row, duration, print_table
from .settings import Settings

# Time limits, in seconds.
PURE_LIMIT: int = 2
RECORD_LIMIT: int = 60
INTERLOCK_LIMIT: int = 3

SCRABBLE_TILES: str = (
    "aaaaaaaaabbccddddeeeeeeeeeeeeffggghhiiiiiiiiijkllllmm"
    "nnnnnnooooooooppqrrrrrrssssttttttuuuuvvwwxyyz??"
)
NAMES: str = (
    "emma,oliver,sophie,james,charlotte,henry,amelia,noah,isabella,lucas,grace,ethan,"
    "hannah,daniel,victoria,samuel,eleanor,thomas,natalie,robert,martha,edward,teresa,"
    "simon,laura"
)


@dataclass(frozen=True)
class HandToMinimise:
    tiles: str
    # The least value of the objective that anyone has reached, if that is known.
    best_known: int | None


def read_hands(path: Path, value_key: str) -> list[HandToMinimise]:
    records = parse_json_lines(path.read_text())
    return [
        HandToMinimise(record["tiles"], record.get(value_key)) for record in records
    ]


def deal_hands(settings: Settings, sizes: Sequence[int]) -> list[HandToMinimise]:
    hands = []
    for size in sizes:
        for tiles in deal(settings, size, count=4):
            hands.append(HandToMinimise(tiles, best_known=None))
    return hands


def minimising_row(
    settings: Settings,
    objective: str,
    hands: Sequence[HandToMinimise],
    *mode_flags: str,
    limit: int,
) -> Row:
    proved = 0
    worse = 0
    seconds = 0.0
    for hand in hands:
        flags = ["--minimize", objective, *mode_flags]
        result = solve(settings, hand.tiles, *flags, limit=limit)
        seconds += result.run.seconds

        is_optimal = result.answer.get("optimal", False)
        if is_optimal or result.verdict == "no":
            proved += 1

        value = result.answer.get("value")
        if hand.best_known is not None and (value is None or value > hand.best_known):
            if is_optimal:
                raise SystemExit(f"a wrong optimum for {objective}")
            worse += 1

    mode = " ".join(mode_flags) or "default"
    has_known_values = any(hand.best_known is not None for hand in hands)
    return [
        objective,
        f"{mode}, limit {limit} s",
        f"{proved} of {len(hands)}",
        duration(seconds),
        worse if has_known_values else "",
    ]


def least_area_baseline_row(settings: Settings, hands: Sequence[HandToMinimise]) -> Row:
    command = [settings.least_area, settings.dictionary, TIME_LIMIT]
    run = timed(command, "\n".join(hand.tiles for hand in hands))

    # The baseline prints a line for each hand, with a "?" where it proved no optimum.
    proved = sum("?" not in line for line in run.stdout.splitlines())
    return [
        "area",
        "baseline, in one process",
        f"{proved} of {len(hands)}",
        duration(run.seconds),
        "",
    ]


def minimising_rows(settings: Settings) -> Iterator[Row]:
    if settings.areas:
        hands = read_hands(settings.areas, value_key="area")
    else:
        hands = deal_hands(settings, sizes=[12, 15, 18])
    yield minimising_row(settings, "area", hands, limit=TIME_LIMIT)
    yield minimising_row(settings, "area", hands, "--pure", limit=PURE_LIMIT)
    if settings.least_area and settings.dictionary:
        yield least_area_baseline_row(settings, hands)

    if settings.fewest_words:
        hands = read_hands(settings.fewest_words, value_key="best_known")
    else:
        hands = deal_hands(settings, sizes=[21, 30, 40])
    yield minimising_row(settings, "words", hands, limit=TIME_LIMIT)
    yield minimising_row(settings, "words", hands, "--pure", limit=PURE_LIMIT)


def describe(answer: Json) -> str:
    """The value and what is proved of it, or with no value the verdict."""
    if "value" not in answer:
        return str(answer["verdict"])
    if answer["optimal"]:
        return f"{answer['value']}, optimal"
    return f"{answer['value']}, with a bound of {answer['bound']}"


def record_rows(settings: Settings) -> Iterator[Row]:
    def row(question: str, tiles: str, *flags: object) -> Row:
        result = solve(settings, tiles, *flags, limit=RECORD_LIMIT)
        return [question, describe(result.answer), duration(result.run.seconds)]

    [whole_bag] = deal(settings, size=144, count=1)
    certificate = settings.scratch / "bag"
    question = "The whole bag in the fewest words, with a certificate"
    yield row(question, whole_bag, "--minimize", "words", "--proof", certificate)
    yield row("The whole bag in the least area", whole_bag, "--minimize", "area")
    yield row("A to Z in the least area", string.ascii_lowercase, "--minimize", "area")
    yield row("Scrabble's 100 tiles in 12x12", SCRABBLE_TILES, "--box", "12x12")
    yield row("The same in 11x11", SCRABBLE_TILES, "--box", "11x11")

    result = solve(settings, "abeilmosu", "--count")
    count = result.answer["count"]
    yield ["The grids of `abeilmosu`", f"{count:,}", duration(result.run.seconds)]


def interlock_row(settings: Settings, question: str, *flags: str) -> Row:
    options = ["--json", "--threads", 1, "--timeout", INTERLOCK_LIMIT]
    run = timed([settings.tilesat, "solve", *options, "--interlock", NAMES, *flags])
    answer = json.loads(run.stdout)
    return [question, "tilesat", describe(answer), duration(run.seconds)]


def interlock_baseline_row(baseline: Path) -> Row:
    """The baseline takes one box, so it gets the whole time for each of several."""
    boxes = []
    for rows in range(13, 18):
        for columns in range(rows, rows + 4):
            boxes.append((rows, columns))

    filled_areas = []
    for rows, columns in boxes:
        run = timed([baseline, rows, columns, INTERLOCK_LIMIT, *NAMES.split(",")])
        if not run.stdout.startswith("none"):
            filled_areas.append(rows * columns)

    least_area = min(filled_areas, default="none")
    time_given = f"{INTERLOCK_LIMIT} s for each of {len(boxes)} boxes"
    return ["The least area", "baseline", least_area, time_given]


def interlock_rows(settings: Settings) -> Iterator[Row]:
    yield interlock_row(settings, "In 17x17", "--box", "17x17")
    yield interlock_row(settings, "The least area", "--minimize", "area")
    if settings.interlock:
        yield interlock_baseline_row(settings.interlock)


def run(settings: Settings) -> None:
    print_dense_boxes(settings)

    header = [
        "Least",
        "Solver",
        "Proved optimal",
        "Total time",
        "Worse than the best known",
    ]
    print_table("Minimising", header, minimising_rows(settings))

    print_table("Records", ["Question", "Result", "Time"], record_rows(settings))

    header = ["Question", "Solver", "Result", "Time"]
    print_table("Interlocking 25 names", header, interlock_rows(settings))
