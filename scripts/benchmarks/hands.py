"""Bananagrams: each mode beside the baseline, speed targets, peels, and exports."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from .bananagrams import (
    TIME_LIMIT,
    Hand,
    Result,
    deal,
    has_baseline,
    load_hands,
    run_baseline,
    solve,
    solve_command,
    solve_with_baseline,
    solve_with_cadical,
)
from .formats import to_json_lines
from .measure import SATISFIABLE, Run, percentile, timed
from .report import Row, duration, print_table
from .settings import Settings

# The time limit for a hand that has no known answer, in seconds.
OPEN_HAND_LIMIT: int = 20
REPEATS: int = 5
FLAGS_BY_MODE: dict[str, list[str]] = {
    "default": [],
    "--pure": ["--pure"],
    "varisat": ["--backend", "varisat"],
}
SUMMARY_HEADER: list[str] = [
    "Yes / no / unknown",
    "Median",
    "p95",
    "Worst",
    "Peak MB",
    "Stage that answered",
]


def check_verdicts(hands: Sequence[Hand], results: Sequence[Result]) -> None:
    for hand, result in zip(hands, results, strict=True):
        if hand.verdict is not None and result.verdict not in (hand.verdict, "unknown"):
            raise SystemExit(f"wrong verdict {result.verdict} for {hand.tiles}")


def summary(hands: Sequence[Hand], results: Sequence[Result]) -> Row:
    """The columns of SUMMARY_HEADER. A wrong verdict ends the benchmark."""
    check_verdicts(hands, results)

    verdicts = Counter(result.verdict for result in results)
    seconds = [result.run.seconds for result in results]
    peak_mb = max(result.run.peak_mb for result in results)

    stages: Counter[str] = Counter()
    for result in results:
        if result.stage and result.verdict != "unknown":
            stages[result.stage] += 1

    return [
        f"{verdicts['yes']} / {verdicts['no']} / {verdicts['unknown']}",
        duration(median(seconds)),
        duration(percentile(seconds, 0.95)),
        duration(max(seconds)),
        f"{peak_mb:.0f}",
        ", ".join(f"{stage} {count}" for stage, count in stages.most_common()),
    ]


def rows_by_size(settings: Settings, hands: Sequence[Hand]) -> Iterator[Row]:
    groups: defaultdict[str, list[Hand]] = defaultdict(list)
    for hand in hands:
        groups[hand.group].append(hand)

    for name, group in groups.items():
        for mode, flags in FLAGS_BY_MODE.items():
            results = [solve(settings, hand.tiles, *flags) for hand in group]
            yield [name, mode, *summary(group, results)]

        if has_baseline(settings):
            results = [solve_with_baseline(settings, hand.tiles) for hand in group]
            yield [name, "baseline", *summary(group, results)]


def ratio_row(
    work: str, ours: Sequence[float], baseline: Sequence[float], target: float
) -> Row:
    """Both median times, their ratio, and the target for that ratio."""
    ratio = median(ours) / median(baseline)
    times = [duration(median(ours)), duration(median(baseline))]
    return [work, *times, f"{ratio:.2f}", target]


def single_hand_row(
    settings: Settings, size: str, hands: Sequence[str], target: float
) -> Row:
    ours = []
    baseline = []
    for tiles in hands:
        ours.append(solve(settings, tiles, "--pure", limit=1).run.seconds)
        baseline.append(solve_with_baseline(settings, tiles).run.seconds)

    work = f"One hand of {size}, `--pure`, median; the baseline's whole process"
    return ratio_row(work, ours, baseline, target)


def search_seconds(baseline_run: Run) -> float:
    """The baseline's own account of its time, which leaves out reading the list."""
    lines = baseline_run.stdout.splitlines()
    milliseconds = sum(float(line.split()[1]) for line in lines)
    return milliseconds / 1000


def batch_row(settings: Settings, hands: Sequence[str], target: float) -> Row:
    batch = to_json_lines({"puzzle": "bananagrams", "tiles": tiles} for tiles in hands)
    ours = []
    baseline = []
    for _ in range(REPEATS):
        ours.append(timed([*solve_command(settings), "--batch", "-"], batch).seconds)
        baseline.append(search_seconds(run_baseline(settings, hands)))

    size = f"{len(hands)} hands of {len(hands[0])} tiles"
    work = f"{size} in one batch; the baseline's search alone"
    return ratio_row(work, ours, baseline, target)


def baseline_rows(settings: Settings, hands: Sequence[Hand]) -> Iterator[Row]:
    random_hands = [hand.tiles for hand in hands if hand.group.startswith("n")]
    usual = [tiles for tiles in random_hands if len(tiles) == 21]
    large = [tiles for tiles in random_hands if 72 <= len(tiles) <= 144]
    yield single_hand_row(settings, "21 tiles", usual, target=0.15)
    yield single_hand_row(settings, "72 to 144 tiles", large, target=0.75)

    batch = [hand.tiles for hand in hands if hand.group == "n21"]
    yield batch_row(settings, batch, target=15)
    yield batch_row(settings, deal(settings, size=12, count=500), target=5)


def whole_bag_rows(settings: Settings) -> Iterator[Row]:
    for size in (144, 1440):
        [tiles] = deal(settings, size, count=1)
        hand = Hand(group="", tiles=tiles, verdict="yes")
        results = [solve(settings, tiles, "--seed", seed) for seed in range(REPEATS)]
        yield [size, *summary([hand] * REPEATS, results)]


def peel(settings: Settings, tiles: str) -> Result | None:
    """Solves a hand from the grid of all but its middle tile, if those have one."""
    middle = (len(tiles) - 1) // 2
    before = solve(settings, tiles[:middle] + tiles[middle + 1 :])
    if before.verdict != "yes":
        return None

    rows = []
    for row in before.answer["grid"]:
        rows.append("".join(cell or "." for cell in row))
    previous = settings.scratch / "previous.txt"
    previous.write_text("\n".join(rows))
    return solve(settings, tiles, "--previous", previous)


def peel_rows(settings: Settings) -> Iterator[Row]:
    for tiles_on_table in (21, 30, 40):
        results = []
        for tiles in deal(settings, tiles_on_table + 1, count=20):
            result = peel(settings, tiles)
            if result is not None:
                results.append(result)

        seconds = [result.run.seconds for result in results]
        optimal = sum(result.answer.get("optimal") is True for result in results)
        yield [
            tiles_on_table,
            f"{optimal} of {len(results)}",
            duration(median(seconds)),
            duration(max(seconds)),
        ]


def exported_rows(settings: Settings, hands: Sequence[Hand]) -> Iterator[Row]:
    runs = []
    for hand in hands:
        if hand.group == "n21" and hand.verdict != "no":
            runs.append(solve_with_cadical(settings, hand.tiles))

    satisfied = sum(run.exit_code == SATISFIABLE for run in runs)
    yield [f"{satisfied} of {len(runs)}", duration(median(run.seconds for run in runs))]


def open_hand_rows(settings: Settings, hands: Sequence[str]) -> Iterator[Row]:
    for tiles in hands:
        results = [solve(settings, tiles, limit=OPEN_HAND_LIMIT)]
        if has_baseline(settings):
            results.append(solve_with_baseline(settings, tiles, OPEN_HAND_LIMIT))

        row: Row = [f"`{tiles}`"]
        for result in results:
            row.append(f"{result.verdict}, {duration(result.run.seconds)}")
        yield row


def run(settings: Settings) -> None:
    hands = load_hands(settings)

    header = ["Hands", "Mode", *SUMMARY_HEADER]
    print_table("Hands by size", header, rows_by_size(settings, hands))

    if has_baseline(settings):
        header = ["Work", "tilesat", "Baseline", "Ratio", "Target"]
        print_table(
            "Hands against the baseline", header, baseline_rows(settings, hands)
        )

    print_table("One bag and ten", ["Tiles", *SUMMARY_HEADER], whole_bag_rows(settings))

    header = ["Tiles on the table", "Proved optimal", "Median", "Worst"]
    print_table("Peeling one tile", header, peel_rows(settings))

    if shutil.which("cadical"):
        header = [f"Satisfied by cadical in {TIME_LIMIT} s", "Median"]
        print_table("Exported 21-tile formulas", header, exported_rows(settings, hands))

    if settings.open_hands is not None:
        header = ["Hand", "tilesat"]
        if has_baseline(settings):
            header.append("Baseline")
        open_hands = settings.open_hands.read_text().split()
        print_table("Open hands", header, open_hand_rows(settings, open_hands))
