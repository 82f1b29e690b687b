"""Certificates and parallel work: checking against solving, and a batch on two threads."""

import json
import shutil
from collections.abc import Iterator, Sequence
from typing import Any

from . import boards, hands
from .measure import Run, Settings, duration, table, timed

CHECK_TARGET: float = 0.5
LONG_PROOF_SECONDS: float = 1
PROOF_TIMEOUT: int = 50
REPEATS: int = 3
BATCH_HANDS: int = 500
HARD_BOARD: dict[str, Any] = {
    "puzzle": "2048",
    "board": [
        [2, 16, 8, 4, 32, 2],
        [4, 8, 2, 16, 2, 8],
        [8, 2, 16, 4, 8, 4],
        [16, 4, 8, 8, 2, 16],
        [2, 32, 4, 2, 16, 8],
        [4, 2, 8, 16, 4, 2],
    ],
    "target": 256,
    "max_moves": 12,
}


def hand(tiles: str, settings: Settings) -> dict[str, Any]:
    return {"tiles": tiles} | ({"dictionary": str(settings.dictionary)} if settings.dictionary else {})


def impossible(settings: Settings) -> Iterator[tuple[str, dict[str, Any]]]:
    programs = hands.Programs(settings)
    for case in hands.read_cases(programs):
        if (case.verdict or programs.solve(case.tiles).verdict) == "no":
            yield f"`{case.tiles}`", hand(case.tiles, settings)
    yield from ((board.name, board.instance) for board in boards.read_cases(settings) if board.shortest is None)
    yield "6x6, 12 moves", HARD_BOARD


def proof_row(name: str, instance: dict[str, Any], settings: Settings) -> list[object]:
    """Solving is the whole process of `solve --proof` less its own check. Checking is that of `certify`."""
    folder = settings.scratch / "certificate"
    flags = ["--json", "--stats", "--threads", 1, "--timeout", PROOF_TIMEOUT, "--proof", folder]
    solved = timed([settings.tilesat, "solve", "-", *flags], json.dumps(instance))
    if solved.code != 1:
        return [name, f"none (exit {solved.code})", "", duration(solved.seconds), "", ""]
    answer = json.loads(solved.stdout)
    solving = solved.seconds - answer["stats"]["seconds"]["certify"]
    checked = timed([settings.tilesat, "certify", folder])
    if checked.code != 0:
        raise RuntimeError(f"{name}: {checked.stdout}")
    size = sum(proof.stat().st_size for proof in folder.glob("*.?rat"))
    shutil.rmtree(folder)
    ratio = checked.seconds / solving
    mark = "" if ratio <= CHECK_TARGET or solving <= LONG_PROOF_SECONDS else " (over)"
    times = [duration(solving), duration(checked.seconds)]
    return [name, answer["evidence"], f"{size / 1000:,.0f} kB", *times, f"{ratio:.2f}{mark}"]


def best_of(command: Sequence[object], stdin: str) -> Run:
    return min((timed(command, stdin) for _ in range(REPEATS)), key=lambda run: run.seconds)


def batch_rows(settings: Settings) -> Iterator[list[object]]:
    batches = {
        "21-tile hands": [hand(tiles, settings) for tiles in hands.Programs(settings).deal(21, BATCH_HANDS)],
        "boards": [case.instance for case in boards.read_cases(settings)],
    }
    for name, instances in batches.items():
        lines = "".join(json.dumps(instance) + "\n" for instance in instances)
        command = [settings.tilesat, "solve", "--batch", "-", "--timeout", 1, "--threads"]
        one, two = (best_of([*command, threads], lines).seconds for threads in (1, 2))
        yield [f"{len(instances)} {name}", duration(one), duration(two), f"{one / two:.2f}"]


def run(settings: Settings) -> None:
    table(
        f"Checking a no (one thread; target: at most {CHECK_TARGET:g} x the solving time, where that is over a second)",
        ["Case", "Evidence", "Proof", "Solving", "Checking", "Ratio"],
        (proof_row(name, instance, settings) for name, instance in impossible(settings)),
    )
    table(
        f"A batch on two threads (best of {REPEATS})",
        ["Batch", "One thread", "Two threads", "Speed-up"],
        batch_rows(settings),
    )
