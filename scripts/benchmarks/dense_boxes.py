"""The first table of the `hard` suite: hands that nearly fill their box."""

import importlib.util
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from .bananagrams import TIME_LIMIT, deal, solve, solve_with_cadical
from .formats import parse_json_lines
from .measure import SATISFIABLE, UNSATISFIABLE, timed
from .report import Row, duration, print_table
from .settings import Settings

CPSAT_SCRIPT: Path = Path(__file__).resolve().parents[1] / "cpsat_box.py"
MAX_SMALL_BOX_CELLS: int = 25
# Without a file, four hands of each of these sizes are dealt, for these boxes.
BOX_BY_HAND_SIZE: dict[int, tuple[int, int]] = {
    13: (4, 4),
    17: (4, 5),
    21: (5, 5),
    29: (6, 6),
}


@dataclass(frozen=True)
class BoxedHand:
    tiles: str
    rows: int
    columns: int
    has_known_grid: bool

    @property
    def box(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def is_small(self) -> bool:
        return self.rows * self.columns <= MAX_SMALL_BOX_CELLS


@dataclass(frozen=True)
class Outcome:
    is_decided: bool
    seconds: float


def load_boxed_hands(settings: Settings) -> list[BoxedHand]:
    hands = []
    if settings.dense is None:
        for size, (rows, columns) in BOX_BY_HAND_SIZE.items():
            for tiles in deal(settings, size, count=4):
                hands.append(BoxedHand(tiles, rows, columns, has_known_grid=False))
        return hands

    for record in parse_json_lines(settings.dense.read_text()):
        rows, columns = record["box"]
        has_known_grid = "grid" in record
        hands.append(BoxedHand(record["tiles"], rows, columns, has_known_grid))
    return hands


def with_tilesat(settings: Settings, hand: BoxedHand, *flags: str) -> Outcome:
    result = solve(settings, hand.tiles, "--box", hand.box, *flags)
    if hand.has_known_grid and result.verdict == "no":
        raise SystemExit(f"wrong verdict for {hand.tiles}")
    return Outcome(result.verdict != "unknown", result.run.seconds)


def with_cadical(settings: Settings, hand: BoxedHand) -> Outcome:
    run = solve_with_cadical(settings, hand.tiles, "--box", hand.box)
    return Outcome(run.exit_code in (SATISFIABLE, UNSATISFIABLE), run.seconds)


def with_cpsat(settings: Settings, hand: BoxedHand) -> Outcome:
    arguments = [settings.dictionary, hand.tiles, hand.rows, hand.columns]
    answer, seconds = timed([sys.executable, CPSAT_SCRIPT, *arguments]).stdout.split()
    return Outcome(answer != "unknown", float(seconds))


def summary(outcomes: Sequence[Outcome]) -> Row:
    """How many were decided, and the median and worst time."""
    decided = sum(outcome.is_decided for outcome in outcomes)
    seconds = [outcome.seconds for outcome in outcomes]
    return [
        f"{decided} of {len(outcomes)}",
        duration(median(seconds)),
        duration(max(seconds)),
    ]


def group_rows(
    settings: Settings, group: str, hands: Sequence[BoxedHand]
) -> Iterator[Row]:
    outcomes_by_mode = {
        "default": [with_tilesat(settings, hand) for hand in hands],
        "`--pure`": [with_tilesat(settings, hand, "--pure") for hand in hands],
    }
    if shutil.which("cadical"):
        exported = [with_cadical(settings, hand) for hand in hands]
        outcomes_by_mode["exported to cadical"] = exported

    cpsat_outcomes = []
    if settings.dictionary and importlib.util.find_spec("ortools"):
        cpsat_outcomes = [with_cpsat(settings, hand) for hand in hands]

    for mode, outcomes in outcomes_by_mode.items():
        lost_boxes = []
        for hand, ours, cpsat in zip(hands, outcomes, cpsat_outcomes):
            if cpsat.is_decided and cpsat.seconds < ours.seconds:
                lost_boxes.append(hand.box)
        yield [group, mode, *summary(outcomes), ", ".join(lost_boxes)]

    if cpsat_outcomes:
        yield [group, "CP-SAT, its solving time alone", *summary(cpsat_outcomes), ""]


def table_rows(settings: Settings, hands: Sequence[BoxedHand]) -> Iterator[Row]:
    small = [hand for hand in hands if hand.is_small]
    yield from group_rows(settings, f"up to {MAX_SMALL_BOX_CELLS} cells", small)

    larger = [hand for hand in hands if not hand.is_small]
    yield from group_rows(settings, "larger", larger)


def print_dense_boxes(settings: Settings) -> None:
    hands = load_boxed_hands(settings)
    header = [
        "Boxes",
        "Solver",
        f"Decided in {TIME_LIMIT} s",
        "Median",
        "Worst",
        "Where CP-SAT is quicker",
    ]
    print_table("Dense boxes", header, table_rows(settings, hands))
