#!/usr/bin/env python3
"""Runs tilesat's benchmarks side by side with baselines, and prints the tables that docs/benchmarks.md sums up."""

import argparse
import importlib
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measure import Settings

ROOT: Path = Path(__file__).resolve().parent.parent
SUITES: list[str] = ["hands", "hard", "table", "boards", "reductions", "proofs", "cluster", "scaling"]


def existing(text: str) -> Path:
    path = Path(text).resolve()
    if not path.is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a file")
    return path


def program(path: Path | None, scratch: Path) -> Path | None:
    """A baseline, compiled first if it is given as C++ source."""
    if path is None or path.suffix != ".cpp":
        return path
    subprocess.run(["c++", "-O3", "-std=c++17", "-o", scratch / path.stem, path], check=True)
    return scratch / path.stem


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)} (default: all)")
    parser.add_argument("--tilesat", type=existing, help="the program to measure (default: build it in release)")
    parser.add_argument("--dictionary", type=existing, help="the word list under which the hands' answers hold")
    parser.add_argument("--hands", type=existing, help="JSON lines with id, tiles and solvable")
    parser.add_argument("--open-hands", type=existing, help="hands with no known answer, one a line")
    parser.add_argument("--dense", type=existing, help="JSON lines with tiles and box, each with a grid")
    parser.add_argument("--areas", type=existing, help="JSON lines with tiles and their least area")
    parser.add_argument("--fewest-words", type=existing, help="JSON lines with tiles and best_known")
    parser.add_argument("--boards", type=existing, help="JSON lines with id, instance and shortest")
    parser.add_argument("--backtrack", type=existing, help="the Bananagrams baseline, as a program or C++ source")
    parser.add_argument("--least-area", type=existing, help="the baseline for the least area, likewise")
    parser.add_argument("--interlock", type=existing, help="the baseline for interlocking words, likewise")
    parser.add_argument("--bfs", type=existing, help="the 2048 baseline, as a program or C++ source")
    args = parser.parse_args()
    for suite in set(args.suites) - set(SUITES):
        parser.error(f"there is no suite {suite}")
    if args.tilesat is None:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        settings = Settings(
            tilesat=args.tilesat or ROOT / "target/release/tilesat",
            dictionary=args.dictionary,
            hands=args.hands,
            open_hands=args.open_hands,
            dense=args.dense,
            areas=args.areas,
            fewest_words=args.fewest_words,
            boards=args.boards,
            backtrack=program(args.backtrack, scratch),
            least_area=program(args.least_area, scratch),
            interlock=program(args.interlock, scratch),
            bfs=program(args.bfs, scratch),
            scratch=scratch,
        )
        for suite in args.suites or SUITES:
            importlib.import_module(f"benchmarks.{suite}").run(settings)


if __name__ == "__main__":
    main()
