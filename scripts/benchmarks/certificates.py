"""Certificates for what native search finds: their time, check included, and size."""

import json
import random
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from .bananagrams import deal, load_hands
from .formats import Json, parse_json_lines
from .measure import timed
from .proofs import hand_instance
from .report import Row, duration, print_table
from .settings import Settings

# In seconds.
TIME_LIMIT: int = 60
# A box or a shape is measured only if it is refuted within so many seconds.
SEARCH_LIMIT: int = 1
# Its proof should take at most so many times as long, and a second.
TARGET_FACTOR: int = 50
# Counts are measured up to this.
MOST_SOLUTIONS: int = 1000
CASES_A_ROW: int = 8

BOXES: list[tuple[int, int, int]] = [
    (15, 4, 4),
    (18, 4, 5),
    (18, 3, 7),
    (20, 4, 5),
    (22, 2, 12),
    (24, 5, 5),
]
SHAPES: list[str] = [
    "xxxxx/x.x.x/xxxxx/x.x.x/xxxxx",
    ".xxx./xxxxx/xxxxx/.xxx.",
    "xxxx../x..x../xxxxxx/..x..x/..xxxx",
]
# Names that share few letters, so that many small sets of them have no grid.
NAMES: str = "liz bob max kim joe fay gus ned ivy pip tom zoe hugh jill anna kurt"


@dataclass(frozen=True)
class Proved:
    """One run of `solve --proof`, beside the same run without."""

    is_certified: bool
    seconds: float
    search_seconds: float
    size_bytes: int
    peak_mb: float


def solve(
    settings: Settings, instance: Json, limit: int, *flags: object
) -> tuple[Json, float, float]:
    """The answer, its seconds and its megabytes."""
    options = ["--json", "--threads", 1, "--timeout", limit, *flags]
    run = timed([settings.tilesat, "solve", "-", *options], json.dumps(instance))
    if not run.stdout:
        raise RuntimeError(f"exit code {run.exit_code} on {instance} {flags}")
    return json.loads(run.stdout), run.seconds, run.peak_mb


def prove(settings: Settings, instance: Json, *flags: str) -> Proved:
    folder = settings.scratch / "certificate"
    _, search_seconds, _ = solve(settings, instance, TIME_LIMIT, *flags)
    _, seconds, peak_mb = solve(
        settings, instance, TIME_LIMIT, *flags, "--proof", folder
    )

    is_certified = folder.is_dir()
    size_bytes = sum(file.stat().st_size for file in folder.glob("*"))
    shutil.rmtree(folder, ignore_errors=True)
    return Proved(is_certified, seconds, search_seconds, size_bytes, peak_mb)


def summary_row(name: str, runs: Sequence[Proved]) -> Row:
    certified = [run for run in runs if run.is_certified]
    sizes = [run.size_bytes / 1e6 for run in certified] or [0]
    over_target = [
        run for run in runs if run.seconds > TARGET_FACTOR * run.search_seconds + 1
    ]
    return [
        name,
        f"{len(certified)} of {len(runs)}",
        duration(max(run.search_seconds for run in runs)),
        duration(median(run.seconds for run in runs)),
        duration(max(run.seconds for run in runs)),
        len(over_target),
        f"{median(sizes):.1f} MB",
        f"{max(sizes):.1f} MB",
        f"{max(run.peak_mb for run in runs):.0f} MB",
    ]


def optima(settings: Settings, objective: str, sizes: Sequence[int]) -> list[Json]:
    given = settings.areas if objective == "area" else settings.fewest_words
    if given:
        hands = [hand["tiles"] for hand in parse_json_lines(given.read_text())]
    else:
        hands = [tiles for size in sizes for tiles in deal(settings, size, 3)]
    return [hand_instance(settings, tiles) | {"minimize": objective} for tiles in hands]


def refuted_by_search(settings: Settings, instances: Sequence[Json]) -> list[Json]:
    """Those that search, and not the solver or an argument, refutes in time."""
    return [
        instance
        for instance in instances
        if solve(settings, instance, SEARCH_LIMIT)[0].get("evidence") == "search"
    ]


def unfillable_boxes(settings: Settings) -> list[Json]:
    instances = []
    for size, rows, columns in BOXES:
        for tiles in deal(settings, size, 4):
            instances.append(hand_instance(settings, tiles) | {"box": [rows, columns]})
    return refuted_by_search(settings, instances)


def unfillable_shapes(settings: Settings) -> list[Json]:
    instances = []
    for shape in SHAPES:
        for tiles in deal(settings, shape.count("x"), 6):
            instances.append(hand_instance(settings, tiles) | {"shape": shape})
    return refuted_by_search(settings, instances)


def impossible_hands(settings: Settings) -> list[Json]:
    hands = [hand for hand in load_hands(settings) if hand.verdict == "no"]
    instances = [hand_instance(settings, hand.tiles) for hand in hands]
    return [
        instance
        for instance in instances
        if solve(settings, instance, TIME_LIMIT)[0].get("evidence") == "search"
    ]


def lists_with_no_grid(settings: Settings) -> list[Json]:
    rng = random.Random(0)
    instances: list[Json] = []
    for size in [6, 8, 10, 12] * 10:
        instances.append({"interlock": rng.sample(NAMES.split(), size)})
    return refuted_by_search(settings, instances)


def with_few_solutions(settings: Settings, instances: Sequence[Json]) -> list[Json]:
    """The first of them whose count is exact, and not too large."""
    few = []
    for instance in instances:
        answer, _, _ = solve(settings, instance, SEARCH_LIMIT, "--count")
        if answer.get("exact") and 0 < answer["count"] <= MOST_SOLUTIONS:
            few.append(instance)
        if len(few) == CASES_A_ROW:
            break
    return few


def hands_to_count(settings: Settings) -> list[Json]:
    hands = [hand_instance(settings, tiles) for tiles in deal(settings, 9, 60)]
    return with_few_solutions(settings, hands)


def boards_to_count(settings: Settings) -> list[Json]:
    options = ["--size", "4x4", "--shortest", 10, "--count", CASES_A_ROW]
    run = timed([settings.tilesat, "generate", "board", *options])
    return with_few_solutions(settings, parse_json_lines(run.stdout))


def rows(settings: Settings) -> Iterator[Row]:
    def row(name: str, instances: Sequence[Json], *flags: str) -> Row:
        if not instances:
            return [name, "no cases"]
        runs = [prove(settings, instance, *flags) for instance in instances]
        return summary_row(name, runs)

    yield row("The least area", optima(settings, "area", [12, 15, 18]))
    yield row("A box that cannot be filled", unfillable_boxes(settings))
    yield row("A shape that cannot be filled", unfillable_shapes(settings))
    yield row("The fewest words", optima(settings, "words", [21, 30, 40]))
    yield row("The count of 9 tiles", hands_to_count(settings), "--count")
    yield row("The count of a 4x4 board", boards_to_count(settings), "--count")
    yield row("An impossible hand", impossible_hands(settings))
    yield row("Words that do not interlock", lists_with_no_grid(settings))


def run(settings: Settings) -> None:
    header = [
        "Claim",
        "Certified",
        "Without a proof, worst",
        "With it, median",
        "Worst",
        f"Over {TARGET_FACTOR} times and 1 s",
        "Size, median",
        "Largest",
        "Peak memory",
    ]
    print_table("Certificates for what search finds", header, rows(settings))
