"""Crosswords for a class: words that are left out, pages, and fill-in puzzles."""

import random
from collections.abc import Iterator

from .bananagrams import deal
from .certificates import solve
from .formats import Json
from .measure import timed
from .report import Row, print_table
from .rules import CASES_A_ROW, HEADER, TIME_LIMIT, row
from .settings import Settings

# Neither shares a letter with the other, or with an English word.
STRAYS: list[str] = ["007", "мир"]


def familiar_words(settings: Settings) -> list[str]:
    return timed([settings.tilesat, "words", "--vocabulary", "familiar"]).stdout.split()


def fill_in(settings: Settings, instance: Json) -> Json:
    """The words and the shape of a grid that solves `instance`."""
    answer, _, _ = solve(settings, instance, TIME_LIMIT)
    rows = ["".join(tile or " " for tile in cells) for cells in answer["grid"]]
    columns = ["".join(cells) for cells in zip(*rows, strict=True)]

    words = [word for line in rows + columns for word in line.split() if len(word) > 1]
    shape = ["".join("." if tile == " " else "x" for tile in line) for line in rows]
    return {"interlock": words, "shape": shape}


def rows(settings: Settings, rng: random.Random) -> Iterator[Row]:
    words = familiar_words(settings)

    def lists(count: int, lengths: range) -> list[list[str]]:
        fitting = [word for word in words if len(word) in lengths]
        return [rng.sample(fitting, count) for _ in range(CASES_A_ROW)]

    plain = [{"interlock": listed} for listed in lists(40, range(4, 12))]
    yield row(settings, "40 words, in the proportions of a page", plain)

    with_strays = [
        {"interlock": listed + STRAYS, "minimize": "dumped"}
        for listed in lists(38, range(4, 12))
    ]
    yield row(settings, "40 words, of which two cross nothing", with_strays)

    room = {"box": [25, 25], "min_word_length": 3, "vocabulary": "familiar"}
    hands = [{"tiles": tiles, **room} for tiles in deal(settings, 270, CASES_A_ROW)]
    alike = [
        {"interlock": listed, "box": [25, 25]} for listed in lists(60, range(5, 6))
    ]

    for name, sources in [("any lengths", hands), ("five letters", alike)]:
        puzzles = [fill_in(settings, instance) for instance in sources]
        most = max(len(puzzle["interlock"]) for puzzle in puzzles)
        yield row(
            settings, f"A fill-in on 25x25, up to {most} words of {name}", puzzles
        )
        yield row(settings, "The same, `--unique`", puzzles, "--unique")


def run(settings: Settings) -> None:
    print_table("Crosswords for a class", HEADER, rows(settings, random.Random(1)))
