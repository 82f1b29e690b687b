"""What `split` would gain on many machines, projected from the time of each job on this one."""

import heapq
import json
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .boards import dense
from .measure import Settings, duration, table, timed

JOBS: int = 64
WORKERS: tuple[int, ...] = (16, 64)
HARD_BOARD: dict[str, Any] = dense(11, [2, 4, 8], 512) | {"max_moves": 13}


def makespan(times: Sequence[float], workers: int) -> float:
    """When the last job ends if each, in order, goes to the first free worker."""
    ends = [0.0] * workers
    for time in times:
        heapq.heapreplace(ends, ends[0] + time)
    return max(ends)


def refutation_time(formula: Path) -> float:
    run = timed(["cadical", "-q", formula])
    if run.code != 20:
        raise RuntimeError(f"cadical exits with {run.code} on {formula}")
    formula.with_suffix(".out").write_text(run.stdout)
    return run.seconds


def projection_rows(settings: Settings) -> Iterator[list[object]]:
    folder, whole = settings.scratch / "jobs", settings.scratch / "whole.cnf"
    timed([settings.tilesat, "encode", "-", "-o", whole], json.dumps(HARD_BOARD))
    alone = refutation_time(whole)
    splitting = timed([settings.tilesat, "split", "-", "-o", folder, "--jobs", JOBS], json.dumps(HARD_BOARD))
    times = [refutation_time(job) for job in sorted(folder.glob("*.cnf"))]
    joining = timed([settings.tilesat, "join", folder])
    if joining.code != 1:
        raise RuntimeError(f"join does not say no: {joining.stdout}")
    shutil.rmtree(folder)
    serial = splitting.seconds + joining.seconds
    yield ["one cadical on the whole formula (measured)", duration(alone), "1.0", "1.0"]
    for workers in (1, *WORKERS):
        span = makespan(times, workers)
        label = f"{len(times)} jobs, " + ("1 worker (measured)" if workers == 1 else f"{workers} workers (projection)")
        yield [label, duration(span), f"{alone / span:.1f}", f"{alone / (span + serial):.1f}"]


def run(settings: Settings) -> None:
    if shutil.which("cadical"):
        header = ["Run", "Time", "Speed-up", "With split and join"]
        table("Splitting one hard no", header, projection_rows(settings))
