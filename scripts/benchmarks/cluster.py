"""What `split` would gain on many machines, projected from each job's time on one."""

import heapq
import json
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from .formats import Json
from .game2048 import full_board
from .measure import NO, UNSATISFIABLE, timed
from .report import Row, duration, print_table
from .settings import Settings

JOBS: int = 64
WORKER_COUNTS: list[int] = [1, 16, 64]
# It cannot be won in so few moves.
HARD_BOARD: Json = full_board(11, tiles=[2, 4, 8], target=512) | {"max_moves": 13}


def makespan(job_seconds: Sequence[float], workers: int) -> float:
    """When the last job ends if each, in order, goes to the first free worker."""
    # A heap of the times at which the workers become free.
    free_at = [0.0] * workers
    for seconds in job_seconds:
        start = heapq.heappop(free_at)
        heapq.heappush(free_at, start + seconds)
    return max(free_at)


def refute(formula: Path) -> float:
    """Runs cadical, saves its output where `join` looks for it, and gives its time."""
    run = timed(["cadical", "-q", formula])
    if run.exit_code != UNSATISFIABLE:
        raise RuntimeError(f"cadical exits with {run.exit_code} on {formula}")
    formula.with_suffix(".out").write_text(run.stdout)
    return run.seconds


def projection_rows(settings: Settings) -> Iterator[Row]:
    instance = json.dumps(HARD_BOARD)
    whole_formula = settings.scratch / "whole.cnf"
    timed([settings.tilesat, "encode", "-", "-o", whole_formula], instance)
    whole_seconds = refute(whole_formula)

    folder = settings.scratch / "jobs"
    command = [settings.tilesat, "split", "-", "-o", folder, "--jobs", JOBS]
    splitting = timed(command, instance)
    job_seconds = [refute(job) for job in sorted(folder.glob("*.cnf"))]
    joining = timed([settings.tilesat, "join", folder])
    if joining.exit_code != NO:
        raise RuntimeError(f"join does not say no: {joining.stdout}")
    shutil.rmtree(folder)

    name = "one cadical on the whole formula (measured)"
    yield [name, duration(whole_seconds), "1.0", "1.0"]

    overhead = splitting.seconds + joining.seconds
    for workers in WORKER_COUNTS:
        if workers == 1:
            name = f"{len(job_seconds)} jobs, 1 worker (measured)"
        else:
            name = f"{len(job_seconds)} jobs, {workers} workers (projection)"

        seconds = makespan(job_seconds, workers)
        speed_up = whole_seconds / seconds
        net_speed_up = whole_seconds / (seconds + overhead)
        yield [name, duration(seconds), f"{speed_up:.1f}", f"{net_speed_up:.1f}"]


def run(settings: Settings) -> None:
    if shutil.which("cadical"):
        header = ["Run", "Time", "Speed-up", "With split and join"]
        print_table("Splitting one hard no", header, projection_rows(settings))
