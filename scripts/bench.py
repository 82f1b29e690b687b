#!/usr/bin/env python3
"""Runs tilesat's benchmarks side by side with baselines, and prints the tables that
docs/benchmarks.md sums up."""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import (
    boards,
    certificates,
    classroom,
    cluster,
    hands,
    hard,
    proofs,
    real_game,
    reductions,
    rules,
    scaling,
    table,
)
from benchmarks.settings import Settings

ROOT: Path = Path(__file__).resolve().parent.parent
SUITES: dict[str, Callable[[Settings], None]] = {
    "hands": hands.run,
    "hard": hard.run,
    "table": table.run,
    "boards": boards.run,
    "reductions": reductions.run,
    "proofs": proofs.run,
    "certificates": certificates.run,
    "rules": rules.run,
    "classroom": classroom.run,
    "real-game": real_game.run,
    "advice": real_game.run_advice,
    "cluster": cluster.run,
    "scaling": scaling.run,
}
# The flags that name a file, each with its help.
FILE_FLAGS: dict[str, str] = {
    "--tilesat": "the program to measure (default: build it in release)",
    "--dictionary": "the word list under which the hands' answers hold",
    "--hands": "JSON lines with id, tiles and solvable",
    "--open-hands": "hands with no known answer, one a line",
    "--dense": "JSON lines with tiles and box, each with a grid",
    "--areas": "JSON lines with tiles and their least area",
    "--fewest-words": "JSON lines with tiles and best_known",
    "--boards": "JSON lines with id, instance and shortest",
    "--chances": "JSON lines with a real game as instance, and its chances",
    "--backtrack": "the Bananagrams baseline, as a program or C++ source",
    "--least-area": "the baseline for the least area, likewise",
    "--interlock": "the baseline for interlocking words, likewise",
    "--bfs": "the 2048 baseline, as a program or C++ source",
    "--expectimax": "the baseline for the real game, likewise",
}


def existing_file(text: str) -> Path:
    path = Path(text).resolve()
    if not path.is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a file")
    return path


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    suites_help = f"any of {', '.join(SUITES)} (default: all)"
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=suites_help)
    for flag, help_text in FILE_FLAGS.items():
        parser.add_argument(flag, type=existing_file, help=help_text)

    args = parser.parse_args()
    for suite in args.suites:
        if suite not in SUITES:
            parser.error(f"there is no suite {suite}")
    return args


def build_tilesat() -> Path:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return ROOT / "target/release/tilesat"


def baseline_program(path: Path | None, scratch: Path) -> Path | None:
    """A baseline, compiled first if it is given as C++ source."""
    if path is None or path.suffix != ".cpp":
        return path

    program = scratch / path.stem
    subprocess.run(["c++", "-O3", "-std=c++17", "-o", program, path], check=True)
    return program


def main() -> None:
    args = parse_arguments()
    tilesat = args.tilesat or build_tilesat()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        settings = Settings(
            tilesat=tilesat,
            scratch=scratch,
            dictionary=args.dictionary,
            hands=args.hands,
            open_hands=args.open_hands,
            dense=args.dense,
            areas=args.areas,
            fewest_words=args.fewest_words,
            boards=args.boards,
            chances=args.chances,
            backtrack=baseline_program(args.backtrack, scratch),
            least_area=baseline_program(args.least_area, scratch),
            interlock=baseline_program(args.interlock, scratch),
            bfs=baseline_program(args.bfs, scratch),
            expectimax=baseline_program(args.expectimax, scratch),
        )

        for name in args.suites or SUITES:
            run_suite = SUITES[name]
            run_suite(settings)


if __name__ == "__main__":
    main()
