"""Deals hands, and runs tilesat and the backtracking baseline on them.

Both programs read the same word list, and tilesat runs on one thread.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from .formats import Json, parse_json_lines
from .measure import Run, timed
from .settings import Settings

# The usual time limit for one hand, in seconds.
TIME_LIMIT: int = 10
# Without a file of hands, so many hands of each size are dealt.
DEALT_HANDS_BY_SIZE: dict[int, int] = {
    7: 30,
    11: 30,
    15: 30,
    21: 30,
    40: 10,
    72: 10,
    100: 10,
    144: 1,
}


@dataclass(frozen=True)
class Hand:
    """A hand, and its verdict if that is known."""

    # Such as "n21", for the random hands of 21 tiles.
    group: str
    tiles: str
    verdict: str | None


@dataclass(frozen=True)
class Result:
    """What one program said of one hand."""

    verdict: str
    run: Run
    # The stage that answered, and the whole answer. Both are empty for the baseline.
    stage: str
    answer: Json


def deal(settings: Settings, size: int, count: int, *flags: str) -> list[str]:
    """The first `count` seeded hands of so many tiles."""
    command = [settings.tilesat, "generate", "hand", "--tiles", size, "--count", count]
    run = timed([*command, *flags])
    return [hand["tiles"] for hand in parse_json_lines(run.stdout)]


def load_hands(settings: Settings) -> list[Hand]:
    """The hands of the given file, or else seeded ones with no known verdict."""
    hands = []
    if settings.hands is None:
        for size, count in DEALT_HANDS_BY_SIZE.items():
            for tiles in deal(settings, size, count):
                hands.append(Hand(f"n{size}", tiles, verdict=None))
        return hands

    for record in parse_json_lines(settings.hands.read_text()):
        # An id is the group and a number, as in "n21-03".
        group = record["id"].rsplit("-", 1)[0]
        verdict = "yes" if record["solvable"] else "no"
        hands.append(Hand(group, record["tiles"], verdict))
    return hands


def solve_command(settings: Settings, limit: int = TIME_LIMIT) -> list[object]:
    options = ["--threads", 1, "--timeout", limit, *settings.dictionary_flags]
    return [settings.tilesat, "solve", *options]


def solve(
    settings: Settings, tiles: str, *flags: object, limit: int = TIME_LIMIT
) -> Result:
    command = solve_command(settings, limit)
    run = timed([*command, "--json", "--stats", "--tiles", tiles, *flags])
    answer = json.loads(run.stdout)
    return Result(answer["verdict"], run, answer["stats"]["stage"], answer)


def solve_with_cadical(settings: Settings, tiles: str, *flags: object) -> Run:
    """Exports the hand's formula, and measures only cadical's run on it."""
    formula = settings.scratch / "hand.cnf"
    command = [settings.tilesat, "encode", "--tiles", tiles, *flags]
    timed([*command, *settings.dictionary_flags, "-o", formula])
    return timed(["cadical", "-q", formula], limit=TIME_LIMIT)


def has_baseline(settings: Settings) -> bool:
    return settings.backtrack is not None and settings.dictionary is not None


def run_baseline(
    settings: Settings, hands: Sequence[str], limit: int = TIME_LIMIT
) -> Run:
    """The baseline prints a line for each hand: its verdict, then its milliseconds."""
    command = [settings.backtrack, settings.dictionary, "--ms", limit * 1000]
    return timed(command, "\n".join(hands))


def solve_with_baseline(
    settings: Settings, tiles: str, limit: int = TIME_LIMIT
) -> Result:
    run = run_baseline(settings, [tiles], limit)
    verdict = run.stdout.split()[0].replace("timeout", "unknown")
    return Result(verdict, run, stage="", answer={})
