"""A game at the table, with the built-in list: how well known the words are, peels, and making puzzles."""

import json
import random
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from .measure import Run, Settings, duration, table, timed

HANDS: int = 1000
PEELS: int = 30
GAMES: int = 10
SHAPES: dict[str, str] = {
    "A heart of 27 blanks": ".xx.xx./xxxxxxx/xxxxxxx/.xxxxx./..xxx../...x...",
    "A 7x7 lattice of blanks": "/".join(["xxxxxxx", "x.x.x.x"] * 3 + ["xxxxxxx"]),
}


def solve(settings: Settings, *flags: object, stdin: str = "") -> tuple[dict[str, Any], Run]:
    run = timed([settings.tilesat, "solve", "--json", "--threads", 1, "--timeout", 10, *flags], stdin)
    return json.loads(run.stdout), run


def deal(settings: Settings, tiles: int, count: int, *flags: str) -> list[str]:
    run = timed([settings.tilesat, "generate", "hand", "--tiles", tiles, "--count", count, *flags])
    return [json.loads(line)["tiles"] for line in run.stdout.splitlines()]


def words(grid: Sequence[Sequence[str | None]]) -> set[str]:
    lines = ("".join(cell or " " for cell in line) for line in [*grid, *zip(*grid, strict=True)])
    return {word for line in lines for word in line.split() if len(word) > 1}


def rows(settings: Settings) -> Iterator[list[object]]:
    solved = [solve(settings, "--tiles", tiles) for tiles in deal(settings, 21, HANDS)]
    grids = [answer["grid"] for answer, _ in solved if "grid" in answer]
    yield [f"{HANDS} hands of 21 tiles, median", duration(median(run.seconds for _, run in solved))]
    if settings.dictionary:
        known = set(settings.dictionary.read_text().split())
        yield [
            "Their grids with a word outside the dictionary",
            f"{sum(not words(g) <= known for g in grids) / len(grids):.1%}",
        ]
    seconds, outcomes, sides = [], [], []
    for seed, hand in enumerate(deal(settings, 21, GAMES, "--solvable", "--vocabulary", "familiar")):
        grid = solve(settings, "--tiles", hand, "--vocabulary", "familiar")[1].stdout
        for tile in random.Random(seed).sample(deal(settings, 144, 1)[0], PEELS):
            answer, run = solve(settings, "--previous", "-", "--peel", tile, "--vocabulary", "familiar", stdin=grid)
            seconds.append(run.seconds)
            outcomes.append(answer["verdict"])
            grid = run.stdout if "grid" in answer else grid
        sides.append(max(len(last := json.loads(grid)["grid"]), len(last[0])))
    counts = ", ".join(f"{outcomes.count(verdict)} {verdict}" for verdict in ("yes", "no", "unknown"))
    yield [
        f"{GAMES} games of {PEELS} peels in familiar words",
        f"{counts}; median {duration(median(seconds))}, worst {duration(max(seconds))}",
    ]
    yield ["The longest side of their grids", max(sides)]
    for name, shape in SHAPES.items():
        answer, run = solve(settings, "--shape", shape, "--vocabulary", "familiar")
        yield [f"{name}, in familiar words", f"{answer['verdict']}, {duration(run.seconds)}"]
    command = [
        settings.tilesat,
        "generate",
        "hand",
        "--unique",
        "--vocabulary",
        "familiar",
        "--tiles",
        12,
        "--threads",
        1,
    ]
    times = [timed([*command, "--seed", seed]).seconds for seed in range(10)]
    yield ["A unique hand of 12 tiles, ten seeds", f"median {duration(median(times))}, worst {duration(max(times))}"]


def run(settings: Settings) -> None:
    table("At the table", ["Work", "Result"], rows(settings))
