"""Timing whole processes, and printing tables."""

import math
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    """What the command line gave. A suite leaves out the rows whose input is None."""

    tilesat: Path
    dictionary: Path | None
    hands: Path | None
    open_hands: Path | None
    dense: Path | None
    areas: Path | None
    fewest_words: Path | None
    boards: Path | None
    backtrack: Path | None
    least_area: Path | None
    interlock: Path | None
    bfs: Path | None
    scratch: Path


@dataclass(frozen=True)
class Run:
    """One finished process. `code` is negative if it was killed."""

    code: int
    stdout: str
    seconds: float
    peak_mb: float


def timed(command: Sequence[object], stdin: str = "", limit: float = 600) -> Run:
    """Runs a command, killing it after `limit` seconds. Peak memory is never below this interpreter's own."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as sink:
        source.write(stdin)
        source.seek(0)
        start = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command], stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
        watchdog = threading.Timer(limit, os.kill, (child.pid, signal.SIGKILL))
        watchdog.start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        watchdog.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        sink.seek(0)
        return Run(child.returncode, sink.read(), seconds, usage.ru_maxrss / 1024)


def percentile(values: Iterable[float], share: float) -> float:
    """The least value that at least `share` of the values do not exceed."""
    ordered = sorted(values)
    return ordered[max(0, math.ceil(share * len(ordered)) - 1)]


def duration(seconds: float) -> str:
    """A time to two or three digits."""
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table, each row as soon as it is known."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(str(cell) for cell in row)} |", flush=True)
