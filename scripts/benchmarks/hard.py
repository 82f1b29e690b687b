"""The hard hands: dense boxes, proved optima, words to interlock, and counting."""

import importlib.util
import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from .hands import LIMIT, Programs, Result
from .measure import Settings, duration, table, timed

CPSAT: Path = Path(__file__).resolve().parents[1] / "cpsat_box.py"
SMALL_BOX: int = 25
RECORD_LIMIT: int = 60
SCRABBLE: str = "aaaaaaaaabbccddddeeeeeeeeeeeeffggghhiiiiiiiiijkllllmmnnnnnnooooooooppqrrrrrrssssttttttuuuuvvwwxyyz??"
NAMES: str = (
    "emma,oliver,sophie,james,charlotte,henry,amelia,noah,isabella,lucas,grace,ethan,hannah,daniel,victoria,"
    "samuel,eleanor,thomas,natalie,robert,martha,edward,teresa,simon,laura"
)

Case = dict[str, Any]


def read(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def dealt(programs: Programs, sizes: Sequence[int]) -> list[Case]:
    return [{"tiles": tiles} for size in sizes for tiles in programs.deal(size, 4)]


def dealt_boxes(programs: Programs) -> list[Case]:
    boxes = {13: [4, 4], 17: [4, 5], 21: [5, 5], 29: [6, 6]}
    return [case | {"box": boxes[len(case["tiles"])]} for case in dealt(programs, list(boxes))]


def decided(outcomes: Sequence[tuple[bool, float]]) -> list[str]:
    seconds = [seconds for _, seconds in outcomes]
    count = sum(is_decided for is_decided, _ in outcomes)
    return [f"{count} of {len(outcomes)}", duration(median(seconds)), duration(max(seconds))]


def dense_boxes(programs: Programs, cases: Sequence[Case]) -> Iterator[list[object]]:
    settings = programs.settings

    def box(case: Case) -> list[str]:
        return ["--box", "{}x{}".format(*case["box"])]

    def solved(case: Case, *flags: str) -> tuple[bool, float]:
        result = programs.solve(case["tiles"], *box(case), *flags)
        if "grid" in case and result.verdict == "no":
            raise SystemExit(f"wrong verdict for {case['tiles']}")
        return result.verdict != "unknown", result.run.seconds

    def exported(case: Case) -> tuple[bool, float]:
        formula = settings.scratch / "box.cnf"
        timed([settings.tilesat, "encode", "--tiles", case["tiles"], *box(case), *programs.words, "-o", formula])
        run = timed(["cadical", "-q", formula], limit=LIMIT)
        return run.code in (10, 20), run.seconds

    def peer(case: Case) -> tuple[bool, float]:
        grid, seconds = timed([sys.executable, CPSAT, settings.dictionary, case["tiles"], *case["box"]]).stdout.split()
        return grid != "unknown", float(seconds)

    def cells(case: Case) -> int:
        return int(case["box"][0] * case["box"][1])

    groups = {
        f"up to {SMALL_BOX} cells": [case for case in cases if cells(case) <= SMALL_BOX],
        "larger": [case for case in cases if cells(case) > SMALL_BOX],
    }
    for title, group in groups.items():
        ours = {"default": [solved(case) for case in group], "`--pure`": [solved(case, "--pure") for case in group]}
        if shutil.which("cadical"):
            ours["exported to cadical"] = [exported(case) for case in group]
        has_peer = settings.dictionary and importlib.util.find_spec("ortools")
        theirs = [peer(case) for case in group] if has_peer else []
        for solver, outcomes in ours.items():
            losses = [box(case)[1] for case, a, b in zip(group, outcomes, theirs) if b[0] and b[1] < a[1]]
            yield [title, solver, *decided(outcomes), ", ".join(losses)]
        if theirs:
            yield [title, "CP-SAT, its solving time alone", *decided(theirs), ""]


def optima(results: Sequence[Result]) -> list[str]:
    proved = sum(result.answer.get("optimal", result.verdict == "no") for result in results)
    return [f"{proved} of {len(results)}", duration(sum(result.run.seconds for result in results))]


def minimising(programs: Programs, areas: Sequence[Case], words: Sequence[Case]) -> Iterator[list[object]]:
    settings = programs.settings
    for objective, cases, known in (("area", areas, "area"), ("words", words, "best_known")):
        for mode, limit in (("default", LIMIT), ("--pure", 2)):
            flags = ["--minimize", objective, *([] if mode == "default" else [mode])]
            results = [programs.solve(case["tiles"], *flags, limit=limit) for case in cases]
            values = [
                (result.answer, case[known]) for case, result in zip(cases, results, strict=True) if known in case
            ]
            if any(answer.get("optimal") and answer["value"] > best for answer, best in values):
                raise SystemExit(f"a wrong optimum for {objective}")
            worse = sum(answer.get("value", best + 1) > best for answer, best in values)
            yield [objective, f"{mode}, limit {limit} s", *optima(results), worse if values else ""]
        if objective == "area" and settings.least_area and settings.dictionary:
            run = timed([settings.least_area, settings.dictionary, LIMIT], "\n".join(case["tiles"] for case in cases))
            proved = sum("?" not in line for line in run.stdout.splitlines())
            yield [objective, "baseline, in one process", f"{proved} of {len(cases)}", duration(run.seconds), ""]


def described(answer: Case) -> str:
    if "value" not in answer:
        return str(answer["verdict"])
    return f"{answer['value']}, " + ("optimal" if answer["optimal"] else f"with a bound of {answer['bound']}")


def records(programs: Programs) -> Iterator[list[object]]:
    bag, certificate = programs.deal(144, 1)[0], programs.settings.scratch / "bag"
    questions: list[tuple[str, str, list[object]]] = [
        ("The whole bag in the fewest words, with a certificate", bag, ["--minimize", "words", "--proof", certificate]),
        ("The whole bag in the least area", bag, ["--minimize", "area"]),
        ("A to Z in the least area", "abcdefghijklmnopqrstuvwxyz", ["--minimize", "area"]),
        ("Scrabble's 100 tiles in 12x12", SCRABBLE, ["--box", "12x12"]),
        ("The same in 11x11", SCRABBLE, ["--box", "11x11"]),
    ]
    for name, tiles, flags in questions:
        result = programs.solve(tiles, *flags, limit=RECORD_LIMIT)
        yield [name, described(result.answer), duration(result.run.seconds)]
    result = programs.solve("abeilmosu", "--count")
    yield ["The grids of `abeilmosu`", f"{result.answer['count']:,}", duration(result.run.seconds)]


def interlocking(settings: Settings) -> Iterator[list[object]]:
    seconds = 3
    command = [settings.tilesat, "solve", "--json", "--threads", 1, "--timeout", seconds, "--interlock", NAMES]
    for name, flags in (("In 17x17", ["--box", "17x17"]), ("The least area", ["--minimize", "area"])):
        run = timed([*command, *flags])
        yield [name, "tilesat", described(json.loads(run.stdout)), duration(run.seconds)]
    if settings.interlock:
        # The baseline takes one box, so it gets the whole time for each, from the largest down.
        boxes = sorted(((rows, rows + more) for rows in range(13, 18) for more in range(4)), key=lambda b: -b[0] * b[1])
        runs = ((box, timed([settings.interlock, *box, seconds, *NAMES.split(",")])) for box in boxes)
        filled = [rows * columns for (rows, columns), run in runs if not run.stdout.startswith("none")]
        yield ["The least area", "baseline", min(filled, default="none"), f"{seconds} s for each of {len(boxes)} boxes"]


def run(settings: Settings) -> None:
    programs = Programs(settings)
    boxes = read(settings.dense) if settings.dense else dealt_boxes(programs)
    header = ["Boxes", "Solver", f"Decided in {LIMIT} s", "Median", "Worst", "Where CP-SAT is quicker"]
    table("Dense boxes", header, dense_boxes(programs, boxes))
    areas = read(settings.areas) if settings.areas else dealt(programs, [12, 15, 18])
    words = read(settings.fewest_words) if settings.fewest_words else dealt(programs, [21, 30, 40])
    header = ["Least", "Solver", "Proved optimal", "Total time", "Worse than the best known"]
    table("Minimising", header, minimising(programs, areas, words))
    table("Records", ["Question", "Result", "Time"], records(programs))
    table("Interlocking 25 names", ["Question", "Solver", "Result", "Time"], interlocking(settings))
