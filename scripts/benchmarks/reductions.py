"""Solving reduced instances, and mapping witnesses at sizes that no solver reaches."""

import json
import random
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .formats import clause_count
from .measure import NO, SATISFIABLE, UNSATISFIABLE, YES, Run, timed
from .report import Row, duration, megabytes, print_table
from .settings import Settings
from .sources import Problem, planted_sat, planted_x3c, random_sat, random_x3c

FIXTURES: Path = Path(__file__).resolve().parents[2] / "fixtures" / "reductions"
VERDICT_BY_EXIT_CODE: dict[int, str] = {YES: "yes", NO: "no"}

# Time limits, in seconds.
TIME_LIMIT: int = 60
LARGE_FORMULA_LIMIT: int = 120
PURE_HAND_LIMIT: int = 5
# A process is killed if it outlasts its own limit by this much.
GRACE_SECONDS: int = 10


@dataclass(frozen=True)
class Reduction:
    """A run of `tilesat reduce`, and the file that holds its output."""

    instance: Path
    run: Run


def read_fixture(name: str) -> Problem:
    """The name of the file tells its kind and its verdict."""
    return Problem(
        kind="3sat" if name.endswith(".cnf") else "x3c",
        name=name,
        text=(FIXTURES / name).read_text(),
        verdict="no" if "-no." in name else "yes",
    )


def reduce(settings: Settings, problem: Problem) -> Reduction:
    run = timed([settings.tilesat, "reduce", problem.kind, "-"], problem.text)
    if run.exit_code != 0:
        raise SystemExit(f"tilesat reduce failed on {problem.name}")

    instance = settings.scratch / "reduced.json"
    instance.write_text(run.stdout)
    return Reduction(instance, run)


def lift(settings: Settings, instance: Path, answer: str) -> Run:
    return timed([settings.tilesat, "lift", instance, "-"], answer)


def worst_time(runs: Sequence[Run]) -> str:
    return duration(max(run.seconds for run in runs))


def peak_memory(runs: Sequence[Run]) -> str:
    return megabytes(max(run.peak_mb for run in runs))


def solve_and_check(
    settings: Settings, problem: Problem, limit: int, flags: Sequence[str]
) -> Run:
    """Solves the reduced problem. A wrong answer ends the benchmark."""
    instance = reduce(settings, problem).instance
    options = ["--json", "--stats", "--timeout", limit, *flags]
    command = [settings.tilesat, "solve", instance, *options]
    run = timed(command, limit=limit + GRACE_SECONDS)

    verdict = VERDICT_BY_EXIT_CODE.get(run.exit_code)
    if verdict is not None and verdict != problem.verdict:
        raise SystemExit(f"wrong verdict on {problem.name}")
    if verdict == "yes" and lift(settings, instance, run.stdout).exit_code != 0:
        raise SystemExit(f"the answer to {problem.name} does not lift")
    return run


def solving_row(
    settings: Settings, title: str, problems: Sequence[Problem], limit: int, *flags: str
) -> Row:
    runs = [solve_and_check(settings, problem, limit, flags) for problem in problems]
    decided = [run for run in runs if run.exit_code in VERDICT_BY_EXIT_CODE]
    answers = [json.loads(run.stdout) for run in decided]
    return [
        title,
        "`--pure`" if "--pure" in flags else "default",
        f"{limit} s",
        f"{len(decided)} of {len(runs)}",
        worst_time(runs),
        peak_memory(runs),
        sum(answer["stats"]["lookahead"] for answer in answers),
    ]


def baseline_row(settings: Settings, formulas: Sequence[Problem]) -> Row:
    runs = []
    for formula in formulas:
        board = reduce(settings, formula).instance.read_text()
        runs.append(timed([settings.bfs], board))

    finished = sum(run.exit_code == 0 for run in runs)
    decided = f"{finished} of {len(runs)}"
    return [
        "The same",
        "baseline",
        "",
        decided,
        worst_time(runs),
        peak_memory(runs),
        "",
    ]


def exact_cover_rows(settings: Settings, rng: random.Random) -> Iterator[Row]:
    for elements in (12, 30, 60, 90):
        sets = elements * 4 // 3
        problems = [
            random_x3c(rng, elements, sets, verdict) for verdict in ("yes", "no")
        ]
        title = f"X3C yes and no, {elements} elements, {sets} sets"
        yield solving_row(settings, title, problems, TIME_LIMIT)

    for name in ("six-no.json", "twelve-yes.json"):
        title = f"X3C, `{name}`"
        problems = [read_fixture(name)]
        yield solving_row(settings, title, problems, PURE_HAND_LIMIT, "--pure")


def formula_rows(settings: Settings, rng: random.Random) -> Iterator[Row]:
    title = "3SAT yes and no, 10 variables, 43 clauses"
    formulas = [random_sat(rng, 10, 43, verdict) for verdict in ("yes", "no")]
    yield solving_row(settings, title, formulas, TIME_LIMIT)
    if settings.bfs:
        yield baseline_row(settings, formulas)

    title = "3SAT yes, 20 variables, 91 clauses; the proof of the fewest moves runs out"
    formulas = [random_sat(rng, 20, 91, "yes") for _ in range(5)]
    yield solving_row(settings, title, formulas, LARGE_FORMULA_LIMIT)

    title = "3SAT, `two-yes.cnf` and `one-no.cnf`"
    formulas = [read_fixture("two-yes.cnf"), read_fixture("one-no.cnf")]
    yield solving_row(settings, title, formulas, TIME_LIMIT, "--pure")


def solving_rows(settings: Settings) -> Iterator[Row]:
    rng = random.Random(1)
    yield from exact_cover_rows(settings, rng)
    yield from formula_rows(settings, rng)


def compiling_rows(settings: Settings) -> Iterator[Row]:
    """Reduces a formula to a board, compiles that to CNF, and gives it to cadical."""
    rng = random.Random(3)
    formula = settings.scratch / "reduced.cnf"
    for verdict, exit_code in (("yes", SATISFIABLE), ("no", UNSATISFIABLE)):
        instance = reduce(settings, random_sat(rng, 4, 20, verdict)).instance
        command = [settings.tilesat, "encode", instance, "--complete", "-o", formula]
        encoding = timed(command)
        with formula.open() as lines:
            clauses = clause_count(lines)

        solving = timed(["cadical", "-q", formula])
        if solving.exit_code != exit_code:
            raise SystemExit("cadical disagrees with the source of a reduced board")

        yield [
            verdict,
            f"{clauses:,}",
            duration(encoding.seconds),
            megabytes(encoding.peak_mb),
            duration(solving.seconds),
        ]


def witness_row(settings: Settings, title: str, problem: Problem) -> Row:
    """Maps the problem's witness to an answer of the puzzle, and back."""
    reduction = reduce(settings, problem)

    witness = settings.scratch / "witness.json"
    witness.write_text(json.dumps(problem.witness))
    command = [settings.tilesat, "reduce", problem.kind, "-", "--witness", witness]
    embedding = timed(command, problem.text)

    lifting = lift(settings, reduction.instance, embedding.stdout)
    if lifting.exit_code != 0:
        raise SystemExit(f"the witness of {problem.name} does not come back")

    runs = [reduction.run, embedding, lifting]
    times = [duration(run.seconds) for run in runs]
    return [title, *times, peak_memory(runs)]


def witness_rows(settings: Settings) -> Iterator[Row]:
    rng = random.Random(2)
    cover = planted_x3c(rng, elements=3000)
    formula = planted_sat(rng, variables=50, clauses=200)
    yield witness_row(settings, "X3C, 3,000 elements", cover)
    yield witness_row(settings, "3SAT, 50 variables, 200 clauses", formula)


def run(settings: Settings) -> None:
    header = [
        "Instances",
        "Mode",
        "Limit",
        "Decided",
        "Worst time",
        "Peak memory",
        "With look-ahead",
    ]
    print_table("Solving reduced instances", header, solving_rows(settings))

    if shutil.which("cadical"):
        title = "Compiling the board of 4 variables and 20 clauses"
        header = ["Satisfiable", "Clauses", "`encode`", "Peak memory", "cadical"]
        print_table(title, header, compiling_rows(settings))

    header = ["Source", "`reduce`", "`reduce --witness`", "`lift`", "Peak memory"]
    print_table("Mapping witnesses", header, witness_rows(settings))
