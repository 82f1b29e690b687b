"""Measures the time and memory of whole processes."""

import math
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# The exit codes of a SAT solver.
SATISFIABLE: int = 10
UNSATISFIABLE: int = 20
# Those of `tilesat solve`.
YES: int = 0
NO: int = 1
BAD_INPUT: int = 2


@dataclass(frozen=True)
class Run:
    """One finished process."""

    exit_code: int
    stdout: str
    seconds: float
    peak_mb: float

    @property
    def was_killed(self) -> bool:
        return self.exit_code < 0


def timed(command: Sequence[object], stdin: str = "", limit: float = 600) -> Run:
    """Runs a command, and kills it after `limit` seconds.

    The peak memory that is reported is never below this interpreter's own.
    """
    with (
        tempfile.TemporaryFile("w+") as input_file,
        tempfile.TemporaryFile("w+") as output_file,
    ):
        input_file.write(stdin)
        input_file.seek(0)

        start = time.perf_counter()
        child = subprocess.Popen(
            [str(argument) for argument in command],
            stdin=input_file,
            stdout=output_file,
            stderr=subprocess.DEVNULL,
        )
        watchdog = threading.Timer(limit, os.kill, (child.pid, signal.SIGKILL))
        watchdog.start()

        # Unlike Popen.wait, wait4 tells how much memory the child used.
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        watchdog.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)

        output_file.seek(0)
        return Run(
            exit_code=child.returncode,
            stdout=output_file.read(),
            seconds=seconds,
            peak_mb=usage.ru_maxrss / 1024,
        )


def percentile(values: Iterable[float], share: float) -> float:
    """The least value that at least `share` of the values do not exceed."""
    ordered = sorted(values)
    rank = math.ceil(share * len(ordered))
    return ordered[max(0, rank - 1)]
