"""The time to check a certificate against that to solve, and a batch on two threads."""

import json
import shutil
from collections.abc import Iterator, Sequence

from .bananagrams import deal, load_hands, solve
from .formats import Json, to_json_lines
from .game2048 import load_boards
from .measure import NO, timed
from .report import Row, duration, print_table
from .settings import Settings

# Checking should take at most this share of the solving time,
TARGET_RATIO: float = 0.5
# wherever solving takes longer than this many seconds.
LONG_PROOF_SECONDS: float = 1
# In seconds.
TIME_LIMIT: int = 50
REPEATS: int = 3
BATCH_HANDS: int = 500
HARD_BOARD: Json = {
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


def hand_instance(settings: Settings, tiles: str) -> Json:
    instance = {"tiles": tiles}
    if settings.dictionary:
        instance["dictionary"] = str(settings.dictionary)
    return instance


def proof_row(settings: Settings, name: str, instance: Json) -> Row:
    """Compares the whole process of `certify` with that of `solve --proof`.

    The latter checks its own certificate too, and that time is taken off.
    """
    folder = settings.scratch / "certificate"
    options = ["--json", "--stats", "--threads", 1, "--timeout", TIME_LIMIT]
    command = [settings.tilesat, "solve", "-", *options, "--proof", folder]
    solving = timed(command, json.dumps(instance))
    if solving.exit_code != NO:
        evidence = f"none (exit {solving.exit_code})"
        return [name, evidence, "", duration(solving.seconds), "", ""]

    answer = json.loads(solving.stdout)
    solving_seconds = solving.seconds - answer["stats"]["seconds"]["certify"]

    checking = timed([settings.tilesat, "certify", folder])
    if checking.exit_code != 0:
        raise RuntimeError(f"{name}: {checking.stdout}")

    proofs = [*folder.glob("*.?rat*"), *folder.glob("*.tree*")]
    proof_bytes = sum(proof.stat().st_size for proof in proofs)
    shutil.rmtree(folder)

    ratio = checking.seconds / solving_seconds
    ratio_text = f"{ratio:.2f}"
    if ratio > TARGET_RATIO and solving_seconds > LONG_PROOF_SECONDS:
        ratio_text += " (over)"
    return [
        name,
        answer["evidence"],
        f"{proof_bytes / 1000:,.0f} kB",
        duration(solving_seconds),
        duration(checking.seconds),
        ratio_text,
    ]


def proof_rows(settings: Settings) -> Iterator[Row]:
    """A row for each hand and board that has no solution."""
    for hand in load_hands(settings):
        verdict = hand.verdict or solve(settings, hand.tiles).verdict
        if verdict == "no":
            instance = hand_instance(settings, hand.tiles)
            yield proof_row(settings, f"`{hand.tiles}`", instance)

    for board in load_boards(settings):
        if board.shortest is None:
            yield proof_row(settings, board.name, board.instance)

    yield proof_row(settings, "6x6, 12 moves", HARD_BOARD)


def best_batch_seconds(settings: Settings, batch: str, threads: int) -> float:
    options = ["--timeout", 1, "--threads", threads]
    command = [settings.tilesat, "solve", "--batch", "-", *options]
    return min(timed(command, batch).seconds for _ in range(REPEATS))


def batch_row(settings: Settings, kind: str, instances: Sequence[Json]) -> Row:
    batch = to_json_lines(instances)
    one_thread = best_batch_seconds(settings, batch, threads=1)
    two_threads = best_batch_seconds(settings, batch, threads=2)
    return [
        f"{len(instances)} {kind}",
        duration(one_thread),
        duration(two_threads),
        f"{one_thread / two_threads:.2f}",
    ]


def batch_rows(settings: Settings) -> Iterator[Row]:
    hands = deal(settings, size=21, count=BATCH_HANDS)
    instances = [hand_instance(settings, tiles) for tiles in hands]
    yield batch_row(settings, "21-tile hands", instances)

    instances = [board.instance for board in load_boards(settings)]
    yield batch_row(settings, "boards", instances)


def run(settings: Settings) -> None:
    target = f"at most {TARGET_RATIO:g} x the solving time, where that is over a second"
    title = f"Checking a no (one thread; target: {target})"
    header = ["Case", "Evidence", "Proof", "Solving", "Checking", "Ratio"]
    print_table(title, header, proof_rows(settings))

    title = f"A batch on two threads (best of {REPEATS})"
    header = ["Batch", "One thread", "Two threads", "Speed-up"]
    print_table(title, header, batch_rows(settings))
