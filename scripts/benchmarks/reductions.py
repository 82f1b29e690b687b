"""Solving reduced instances, and mapping witnesses at sizes that no solver reaches."""

import json
import random
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from .measure import Run, Settings, duration, table, timed
from .sources import Problem, planted_sat, planted_x3c, random_sat, random_x3c

FIXTURES: Path = Path(__file__).resolve().parents[2] / "fixtures" / "reductions"
VERDICTS: dict[int, str] = {0: "yes", 1: "no"}
PURE_HAND_LIMIT: int = 5


def fixture(name: str) -> Problem:
    """The file's name tells its verdict; no witness is needed."""
    kind = "3sat" if name.endswith(".cnf") else "x3c"
    return Problem(kind, name, (FIXTURES / name).read_text(), None if "-no." in name else "")


def reduced(settings: Settings, problem: Problem) -> tuple[Path, Run]:
    run = timed([settings.tilesat, "reduce", problem.kind, "-"], problem.text)
    if run.code != 0:
        raise SystemExit(f"tilesat reduce failed on {problem.name}")
    instance = settings.scratch / "reduced.json"
    instance.write_text(run.stdout)
    return instance, run


def solving_row(settings: Settings, title: str, problems: Sequence[Problem], limit: int, *flags: str) -> list[object]:
    runs, helped = [], 0
    for problem in problems:
        instance, _ = reduced(settings, problem)
        run = timed(
            [settings.tilesat, "solve", instance, "--json", "--stats", "--timeout", limit, *flags], limit=limit + 10
        )
        runs.append(run)
        if run.code not in VERDICTS:
            continue
        if VERDICTS[run.code] != problem.verdict:
            raise SystemExit(f"wrong verdict on {problem.name}")
        if problem.verdict == "yes" and timed([settings.tilesat, "lift", instance, "-"], run.stdout).code != 0:
            raise SystemExit(f"the answer to {problem.name} does not lift")
        helped += json.loads(run.stdout)["stats"]["lookahead"]
    decided = f"{sum(run.code in VERDICTS for run in runs)} of {len(runs)}"
    worst, peak = duration(max(run.seconds for run in runs)), f"{max(run.peak_mb for run in runs):.0f} MB"
    return [title, "`--pure`" if flags else "default", f"{limit} s", decided, worst, peak, helped]


def solving_rows(settings: Settings) -> Iterator[list[object]]:
    rng = random.Random(1)
    for elements in (12, 30, 60, 90):
        problems = [random_x3c(rng, elements, elements * 4 // 3, verdict) for verdict in VERDICTS.values()]
        yield solving_row(settings, f"X3C yes and no, {elements} elements, {elements * 4 // 3} sets", problems, 60)
    for name in ("six-no.json", "twelve-yes.json"):
        yield solving_row(settings, f"X3C, `{name}`", [fixture(name)], PURE_HAND_LIMIT, "--pure")
    formulas = [random_sat(rng, 10, 43, verdict) for verdict in VERDICTS.values()]
    yield solving_row(settings, "3SAT yes and no, 10 variables, 43 clauses", formulas, 60)
    if settings.bfs:
        runs = [timed([settings.bfs], reduced(settings, formula)[0].read_text()) for formula in formulas]
        worst, peak = duration(max(run.seconds for run in runs)), f"{max(run.peak_mb for run in runs):.0f} MB"
        yield ["The same", "baseline", "", f"{sum(run.code == 0 for run in runs)} of 2", worst, peak, ""]
    formulas = [random_sat(rng, 20, 91, "yes") for _ in range(5)]
    yield solving_row(
        settings, "3SAT yes, 20 variables, 91 clauses; the proof of the fewest moves runs out", formulas, 120
    )
    smallest = [fixture("two-yes.cnf"), fixture("one-no.cnf")]
    yield solving_row(settings, "3SAT, `two-yes.cnf` and `one-no.cnf`", smallest, 60, "--pure")


def compiled_rows(settings: Settings) -> Iterator[list[object]]:
    rng, formula = random.Random(3), settings.scratch / "reduced.cnf"
    for verdict, code in (("yes", 10), ("no", 20)):
        instance, _ = reduced(settings, random_sat(rng, 4, 20, verdict))
        encoding = timed([settings.tilesat, "encode", instance, "--complete", "-o", formula])
        with formula.open() as lines:
            clauses = int(next(line for line in lines if line.startswith("p ")).split()[3])
        solving = timed(["cadical", "-q", formula])
        if solving.code != code:
            raise SystemExit("cadical disagrees with the source of a reduced board")
        yield [
            verdict,
            f"{clauses:,}",
            duration(encoding.seconds),
            f"{encoding.peak_mb:.0f} MB",
            duration(solving.seconds),
        ]


def witness_row(settings: Settings, title: str, problem: Problem) -> list[object]:
    instance, reducing = reduced(settings, problem)
    witness = settings.scratch / "witness.json"
    witness.write_text(problem.witness or "")
    embedding = timed([settings.tilesat, "reduce", problem.kind, "-", "--witness", witness], problem.text)
    lifting = timed([settings.tilesat, "lift", instance, "-"], embedding.stdout)
    if lifting.code != 0:
        raise SystemExit(f"the witness of {problem.name} does not come back")
    runs = [reducing, embedding, lifting]
    return [title, *(duration(run.seconds) for run in runs), f"{max(run.peak_mb for run in runs):.0f} MB"]


def run(settings: Settings) -> None:
    header = ["Instances", "Mode", "Limit", "Decided", "Worst time", "Peak memory", "With look-ahead"]
    table("Solving reduced instances", header, solving_rows(settings))
    if shutil.which("cadical"):
        header = ["Satisfiable", "Clauses", "`encode`", "Peak memory", "cadical"]
        table("Compiling the board of 4 variables and 20 clauses", header, compiled_rows(settings))
    rng = random.Random(2)
    large = {
        "X3C, 3,000 elements": planted_x3c(rng, 3000),
        "3SAT, 50 variables, 200 clauses": planted_sat(rng, 50, 200),
    }
    rows = (witness_row(settings, title, problem) for title, problem in large.items())
    table("Mapping witnesses", ["Source", "`reduce`", "`reduce --witness`", "`lift`", "Peak memory"], rows)
