"""Ten times the input, each form of word list, and how soon limits refuse input."""

import gzip
import json
import random
import string
from collections.abc import Callable, Iterator
from pathlib import Path

from .formats import to_json_lines
from .measure import BAD_INPUT, YES, Run, timed
from .report import Row, duration, megabytes, print_table
from .settings import Settings

# The 144 tiles of Bananagrams.
WHOLE_BAG: str = (
    "aaaaaaaaaaaaabbbcccddddddeeeeeeeeeeeeeeeeeefffgggghhhiiiiiiiiiiiijjkklllllmmm"
    "nnnnnnnnooooooooooopppqqrrrrrrrrrsssssstttttttttuuuuuuvvvwwwxxyyyzz"
)
USUAL_HAND: str = "aaabdeeegiilmnoorrstu"

Arguments = list[object]
SOLVE: Arguments = ["solve", "--json", "--threads", 1]
# Writes an input of the given size, and returns the arguments that work on it.
Workload = Callable[[Settings, int], Arguments]


def median_run(
    settings: Settings, arguments: Arguments, repeats: int, exit_code: int = YES
) -> Run:
    """The run of median time.

    A wrong exit code is a failure of the benchmark, and not a measurement.
    """
    runs = [timed([settings.tilesat, *arguments], limit=60) for _ in range(repeats)]
    if any(run.exit_code != exit_code for run in runs):
        command = " ".join(str(argument) for argument in arguments)
        raise RuntimeError(f"tilesat {command[:200]} did not exit with {exit_code}")

    runs.sort(key=lambda run: run.seconds)
    return runs[(repeats - 1) // 2]


def solve_whole_bags(settings: Settings, tiles: int) -> Arguments:
    bags = tiles // len(WHOLE_BAG)
    return [*SOLVE, "--tiles", WHOLE_BAG * bags, *settings.dictionary_flags]


def read_long_list(settings: Settings, words: int) -> Arguments:
    """A list of three real words, and made-up ones that are numbers in letters."""
    real_words = ["at", "cat", "to"]
    digits_to_letters = str.maketrans(string.digits, "aeiostrnlc")

    # Words are written as they are made, so that this process stays small.
    path = settings.scratch / "long.txt"
    with path.open("w") as file:
        file.writelines(f"{word}\n" for word in real_words)
        for number in range(1, words - len(real_words) + 1):
            file.write(f"{number * 7919}\n".translate(digits_to_letters))
    return [*SOLVE, "--tiles", "cato", "--dictionary", path]


def solve_large_board(settings: Settings, cells: int) -> Arguments:
    """A checkerboard of 2 and 4. Nothing merges but two 8s in the last row."""
    columns = 50
    rows = []
    for row in range(cells // columns):
        rows.append(["4" if (row + column) % 2 else "2" for column in range(columns)])
    rows[-1][:2] = ["8", "8"]

    path = settings.scratch / "board.txt"
    path.write_text("".join(" ".join(tiles) + "\n" for tiles in rows))
    return [*SOLVE, path, "--target", 16]


def encode_many_moves(_settings: Settings, moves: int) -> Arguments:
    board = "2 4 8 2/4 2 16 4/8 32 2 8/2 4 16 32"
    question = ["--board", board, "--target", 128, "--max-moves", moves]
    return ["encode", *question, "-o", "/dev/null"]


def solve_batch(settings: Settings, hands: int, threads: int = 1) -> Arguments:
    rng = random.Random(1)
    instances = []
    for _ in range(hands):
        tiles = "".join(rng.sample(WHOLE_BAG, 21))
        instances.append({"puzzle": "bananagrams", "tiles": tiles})

    path = settings.scratch / "batch.jsonl"
    path.write_text(to_json_lines(instances))
    return ["solve", "--timeout", 1, "--batch", path, "--threads", threads]


def growth_row(settings: Settings, name: str, workload: Workload, size: int) -> Row:
    small = median_run(settings, workload(settings, size), repeats=3)
    large = median_run(settings, workload(settings, 10 * size), repeats=3)
    return [
        f"{name}, {size:,} and {10 * size:,}",
        f"{duration(small.seconds)}, {duration(large.seconds)}",
        f"{large.seconds / small.seconds:.1f} x",
        f"{megabytes(small.peak_mb)}, {megabytes(large.peak_mb)}",
    ]


def growth_rows(settings: Settings) -> Iterator[Row]:
    yield growth_row(settings, "Solve a hand: tiles", solve_whole_bags, size=144)
    yield growth_row(settings, "Read a list: words", read_long_list, size=300_000)
    yield growth_row(settings, "Solve a board: cells", solve_large_board, size=2_500)
    yield growth_row(settings, "Encode a 4x4 board: moves", encode_many_moves, size=40)
    yield growth_row(settings, "Batch on one thread: hands", solve_batch, size=30)


def thread_rows(settings: Settings) -> Iterator[Row]:
    def seconds_on(threads: int) -> float:
        arguments = solve_batch(settings, hands=300, threads=threads)
        return median_run(settings, arguments, repeats=5).seconds

    one_thread = seconds_on(threads=1)
    two_threads = seconds_on(threads=2)
    speed_up = one_thread / two_threads
    yield [duration(one_thread), duration(two_threads), f"{speed_up:.2f} x"]


def word_list_rows(settings: Settings, dictionary: Path) -> Iterator[Row]:
    def row(name: str, *flags: object) -> Row:
        run = median_run(settings, [*SOLVE, "--tiles", USUAL_HAND, *flags], repeats=21)
        return [name, duration(run.seconds)]

    yield row("Built in", "--no-prefer")

    conversions: dict[str, Callable[[bytes], bytes]] = {
        "Plain": lambda text: text,
        "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
        "Capitals": bytes.upper,
        "gzip": gzip.compress,
        "With frequencies": lambda text: text.replace(b"\n", b"\t17\n"),
    }
    path = settings.scratch / "form.txt"
    for name, convert in conversions.items():
        path.write_bytes(convert(dictionary.read_bytes()))
        yield row(name, "--dictionary", path)


def refusal_rows(settings: Settings) -> Iterator[Row]:
    path = settings.scratch / "large.json"

    def row(name: str) -> Row:
        run = median_run(settings, ["solve", path], repeats=3, exit_code=BAD_INPUT)
        return [name, duration(run.seconds)]

    path.write_text(json.dumps({"tiles": "a" * 10_000_000}))
    yield row("10 million tiles")

    board_row = "[" + "0," * 4999 + "2]"
    path.write_text('{"target": 4, "board": [' + ",".join([board_row] * 5000) + "]}")
    yield row("25 million cells")

    path.write_text(json.dumps({"board": [[2, 2]], "target": 4, "max_moves": 10**9}))
    yield row("A billion moves")

    nested_lists = "[" * 10**6 + "]" * 10**6
    path.write_text('{"tiles": "a", "id": ' + nested_lists + "}")
    yield row("A million levels of nesting")


def run(settings: Settings) -> None:
    header = ["Work", "Time", "Growth", "Peak memory"]
    print_table("Ten times the input", header, growth_rows(settings))

    header = ["One thread", "Two threads", "Speed-up"]
    print_table("A batch of 300 hands of 21 tiles", header, thread_rows(settings))

    if settings.dictionary:
        title = "One 21-tile hand, whole process, by the form of the list"
        rows = word_list_rows(settings, settings.dictionary)
        print_table(title, ["List", "Time"], rows)

    print_table(
        "Refusing input past a limit", ["Input", "Time"], refusal_rows(settings)
    )
