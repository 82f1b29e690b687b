"""Bananagrams: every mode beside the backtracking baseline, the speed targets, peels, and exported formulas."""

import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from .measure import Run, Settings, duration, percentile, table, timed

LIMIT: int = 10
OPEN_LIMIT: int = 20
REPEATS: int = 5
MODES: dict[str, list[str]] = {"default": [], "--pure": ["--pure"], "varisat": ["--backend", "varisat"]}


@dataclass(frozen=True)
class Case:
    """A hand, and its verdict if that is known."""

    group: str
    tiles: str
    verdict: str | None


@dataclass(frozen=True)
class Result:
    """What one program said of one hand."""

    verdict: str
    stage: str
    run: Run
    answer: dict[str, Any]


class Programs:
    """tilesat on one thread, and the baseline, both reading the same word list."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.words: list[object] = ["--dictionary", settings.dictionary] if settings.dictionary else []
        self.has_baseline: bool = settings.backtrack is not None and settings.dictionary is not None

    def command(self, *arguments: object, limit: int = LIMIT) -> list[object]:
        return [self.settings.tilesat, "solve", "--threads", 1, "--timeout", limit, *self.words, *arguments]

    def solve(self, tiles: str, *flags: object, limit: int = LIMIT) -> Result:
        run = timed(self.command("--json", "--stats", "--tiles", tiles, *flags, limit=limit))
        answer = json.loads(run.stdout)
        return Result(answer["verdict"], answer["stats"]["stage"], run, answer)

    def backtrack(self, hands: Sequence[str], limit: int = LIMIT) -> Run:
        return timed([self.settings.backtrack, self.settings.dictionary, "--ms", limit * 1000], "\n".join(hands))

    def baseline(self, tiles: str, limit: int = LIMIT) -> Result:
        run = self.backtrack([tiles], limit)
        return Result(run.stdout.split()[0].replace("timeout", "unknown"), "", run, {})

    def deal(self, size: int, count: int) -> list[str]:
        run = timed([self.settings.tilesat, "generate", "hand", "--tiles", size, "--count", count])
        return [json.loads(line)["tiles"] for line in run.stdout.splitlines()]


def read_cases(programs: Programs) -> list[Case]:
    if programs.settings.hands is None:
        sizes = {7: 30, 11: 30, 15: 30, 21: 30, 40: 10, 72: 10, 100: 10, 144: 1}
        return [Case(f"n{size}", tiles, None) for size, count in sizes.items() for tiles in programs.deal(size, count)]
    lines = map(json.loads, programs.settings.hands.read_text().splitlines())
    return [Case(line["id"].rsplit("-", 1)[0], line["tiles"], "yes" if line["solvable"] else "no") for line in lines]


def summary(cases: Sequence[Case], results: Sequence[Result]) -> list[object]:
    for case, result in zip(cases, results, strict=True):
        if case.verdict is not None and result.verdict not in (case.verdict, "unknown"):
            raise SystemExit(f"wrong verdict {result.verdict} for {case.tiles}")
    verdicts = Counter(result.verdict for result in results)
    seconds = [result.run.seconds for result in results]
    stages = Counter(result.stage for result in results if result.stage and result.verdict != "unknown")
    return [
        " / ".join(str(verdicts[verdict]) for verdict in ("yes", "no", "unknown")),
        *(duration(value) for value in (median(seconds), percentile(seconds, 0.95), max(seconds))),
        f"{max(result.run.peak_mb for result in results):.0f}",
        ", ".join(f"{stage} {count}" for stage, count in stages.most_common()),
    ]


def by_size(programs: Programs, cases: Sequence[Case]) -> Iterator[list[object]]:
    groups: defaultdict[str, list[Case]] = defaultdict(list)
    for case in cases:
        groups[case.group].append(case)
    for group, members in groups.items():
        for mode, flags in MODES.items():
            yield [group, mode, *summary(members, [programs.solve(case.tiles, *flags) for case in members])]
        if programs.has_baseline:
            yield [group, "baseline", *summary(members, [programs.baseline(case.tiles) for case in members])]


def compared(work: str, ours: float, theirs: float, target: float) -> list[object]:
    return [work, duration(ours), duration(theirs), f"{ours / theirs:.2f}", target]


def against_baseline(programs: Programs, cases: Sequence[Case]) -> Iterator[list[object]]:
    for name, low, high, target in [("21 tiles", 21, 21, 0.15), ("72 to 144 tiles", 72, 144, 0.75)]:
        hands = [case.tiles for case in cases if case.group.startswith("n") and low <= len(case.tiles) <= high]
        pairs = [(programs.solve(tiles, "--pure", limit=1), programs.baseline(tiles)) for tiles in hands]
        ours, theirs = (median(result.run.seconds for result in side) for side in zip(*pairs, strict=True))
        yield compared(f"One hand of {name}, `--pure`, median; the baseline's whole process", ours, theirs, target)
    for hands, target in (([case.tiles for case in cases if case.group == "n21"], 15), (programs.deal(12, 500), 5)):
        batch = "".join(json.dumps({"puzzle": "bananagrams", "tiles": tiles}) + "\n" for tiles in hands)
        runs = [(timed(programs.command("--batch", "-"), batch), programs.backtrack(hands)) for _ in range(REPEATS)]
        search = median(sum(float(line.split()[1]) for line in run.stdout.splitlines()) / 1000 for _, run in runs)
        work = f"{len(hands)} hands of {len(hands[0])} tiles in one batch; the baseline's search alone"
        yield compared(work, median(run.seconds for run, _ in runs), search, target)


def bags(programs: Programs) -> Iterator[list[object]]:
    for size in (144, 1440):
        tiles = programs.deal(size, 1)[0]
        results = [programs.solve(tiles, "--seed", seed) for seed in range(REPEATS)]
        yield [size, *summary([Case("", tiles, "yes")] * REPEATS, results)]


def peels(programs: Programs) -> Iterator[list[object]]:
    previous = programs.settings.scratch / "previous.txt"
    for size in (21, 30, 40):
        results = []
        for tiles in programs.deal(size + 1, 20):
            before = programs.solve(tiles[: size // 2] + tiles[size // 2 + 1 :])
            if before.verdict == "yes":
                previous.write_text("\n".join("".join(cell or "." for cell in row) for row in before.answer["grid"]))
                results.append(programs.solve(tiles, "--previous", previous))
        seconds = [result.run.seconds for result in results]
        optimal = sum(result.answer.get("optimal") is True for result in results)
        yield [size, f"{optimal} of {len(results)}", duration(median(seconds)), duration(max(seconds))]


def exported(programs: Programs, cases: Sequence[Case]) -> Iterator[list[object]]:
    formula = programs.settings.scratch / "hand.cnf"
    runs = []
    for case in cases:
        if case.group == "n21" and case.verdict != "no":
            timed([programs.settings.tilesat, "encode", "--tiles", case.tiles, *programs.words, "-o", formula])
            runs.append(timed(["cadical", "-q", formula], limit=LIMIT))
    yield [f"{sum(run.code == 10 for run in runs)} of {len(runs)}", duration(median(run.seconds for run in runs))]


def open_hands(programs: Programs, hands: Sequence[str]) -> Iterator[list[object]]:
    for tiles in hands:
        results = [programs.solve(tiles, limit=OPEN_LIMIT)]
        results += [programs.baseline(tiles, OPEN_LIMIT)] if programs.has_baseline else []
        yield [f"`{tiles}`", *(f"{result.verdict}, {duration(result.run.seconds)}" for result in results)]


def run(settings: Settings) -> None:
    programs = Programs(settings)
    cases = read_cases(programs)
    columns = ["Yes / no / unknown", "Median", "p95", "Worst", "Peak MB", "Stage that answered"]
    table("Hands by size", ["Hands", "Mode", *columns], by_size(programs, cases))
    if programs.has_baseline:
        header = ["Work", "tilesat", "Baseline", "Ratio", "Target"]
        table("Hands against the baseline", header, against_baseline(programs, cases))
    table("One bag and ten", ["Tiles", *columns], bags(programs))
    table("Peeling one tile", ["Tiles on the table", "Proved optimal", "Median", "Worst"], peels(programs))
    if shutil.which("cadical"):
        table("Exported 21-tile formulas", [f"Satisfied by cadical in {LIMIT} s", "Median"], exported(programs, cases))
    if settings.open_hands is not None:
        header = ["Hand", "tilesat", *(["Baseline"] if programs.has_baseline else [])]
        table("Open hands", header, open_hands(programs, settings.open_hands.read_text().split()))
