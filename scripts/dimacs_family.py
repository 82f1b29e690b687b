#!/usr/bin/env python3
"""Writes a graded family of complete DIMACS formulas with known verdicts, for
benchmarking SAT solvers.

Each grade has a satisfiable and an unsatisfiable hand, board, reduced 3SAT formula and,
from the third, reduced exact cover. It also has a true and a false QBF. verdicts.csv
lists them. docs/family.md says where the verdicts come from.
"""

import argparse
import csv
import hashlib
import json
import lzma
import shlex
import shutil
import subprocess
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from benchmarks.family import GRADES, Family, Member
from benchmarks.measure import SATISFIABLE, UNSATISFIABLE, timed

RELEASE_BUILD: Path = Path(__file__).resolve().parent.parent / "target/release/tilesat"
SAT_VERDICTS: dict[str, str] = {"yes": "sat", "no": "unsat"}
VERDICT_BY_EXIT_CODE: dict[int, str] = {SATISFIABLE: "sat", UNSATISFIABLE: "unsat"}


@dataclass(frozen=True)
class Entry:
    """A line of verdicts.csv. The fields are its columns."""

    file: str
    grade: int
    kind: str
    verdict: str
    variables: int
    clauses: int
    bytes: int
    sha256: str
    source: str


def size_of_complete_formula(formula: Path) -> tuple[int, int]:
    """The numbers of variables and of clauses.

    It refuses a formula that is not complete, since only a complete one is sure to
    share its puzzle's verdict.
    """
    is_complete = False
    contents = formula.read_bytes()
    if formula.suffix == ".xz":
        contents = lzma.decompress(contents)

    for line in contents.splitlines():
        if line == b"c complete: yes":
            is_complete = True
        if line.startswith(b"p ") and is_complete:
            _p, _cnf, variables, clauses = line.split()
            return int(variables), int(clauses)
    raise SystemExit(f"{formula} is not a complete formula")


def write_member(member: Member, grade: int, folder: Path, tilesat: str) -> Entry:
    """Writes the puzzle and its formula."""
    verdict = SAT_VERDICTS[member.verdict]
    name = f"g{grade}-{member.kind}-{verdict}"

    source = f"sources/{name}.json"
    (folder / source).write_text(json.dumps(member.instance) + "\n")

    # QBF solvers read no packed files.
    ending = "qdimacs" if member.is_quantified else "cnf.xz"
    formula = folder / f"{name}.{ending}"
    encoding = ["--encoding", member.encoding] if member.encoding else ["--complete"]
    command = [tilesat, "encode", str(folder / source), *encoding, "-o", str(formula)]
    subprocess.run(command, check=True)

    variables, clauses = size_of_complete_formula(formula)
    contents = formula.read_bytes()
    return Entry(
        file=formula.name,
        grade=grade,
        kind=member.kind,
        verdict=verdict,
        variables=variables,
        clauses=clauses,
        bytes=len(contents),
        sha256=hashlib.sha256(contents).hexdigest(),
        source=source,
    )


def time_solver(solver: str, formula: Path, verdict: str, limit: float) -> str:
    """The solver's seconds, as verdicts.csv lists them. A wrong verdict is fatal."""
    run = timed([*shlex.split(solver), formula], limit=limit)
    if run.was_killed:
        return f">{limit:g}"

    if VERDICT_BY_EXIT_CODE.get(run.exit_code) != verdict:
        raise SystemExit(
            f"{solver} exits with {run.exit_code} on {formula}, which is {verdict}"
        )
    return f"{run.seconds:.2f}"


def write_family(args: argparse.Namespace, tilesat: str) -> None:
    folder: Path = args.folder
    (folder / "sources").mkdir(parents=True, exist_ok=True)
    family = Family(tilesat, args.seed)
    last_grade = min(args.grades, len(GRADES))

    header = [field.name for field in fields(Entry)]
    is_timed = args.time or args.time_qbf
    if is_timed:
        header.append("seconds")

    with (folder / "verdicts.csv").open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)

        for grade in range(1, last_grade + 1):
            for member in family.members(grade):
                entry = write_member(member, grade, folder, tilesat)
                row = list(astuple(entry))
                progress = entry.file

                solver = args.time_qbf if member.is_quantified else args.time
                if solver:
                    formula = folder / entry.file
                    seconds = time_solver(solver, formula, entry.verdict, args.timeout)
                    row.append(seconds)
                    progress += f" {seconds}"
                elif is_timed:
                    row.append("")

                writer.writerow(row)
                print(progress, flush=True)


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument(
        "--grades",
        type=int,
        default=len(GRADES),
        metavar="N",
        help="only the first N grades",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--tilesat",
        help="the program (default: the one on PATH, or else the release build)",
    )
    parser.add_argument(
        "--time",
        metavar="SOLVER",
        help="also run this command on each CNF file, and list its seconds",
    )
    parser.add_argument("--time-qbf", metavar="SOLVER", help="the same for each QBF")
    parser.add_argument(
        "--timeout", type=float, default=300, help="for each such run (default: 300)"
    )
    return parser


def main() -> None:
    parser = argument_parser()
    args = parser.parse_args()

    program = args.tilesat or shutil.which("tilesat") or RELEASE_BUILD
    tilesat = shutil.which(program)
    if tilesat is None:
        parser.error(
            "tilesat was not found: run `cargo build --release`, or give --tilesat"
        )

    try:
        write_family(args, tilesat)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"error: {error}") from error


if __name__ == "__main__":
    main()
