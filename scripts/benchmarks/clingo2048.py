"""Finds the shortest win of a 2048 board with clingo and the model in game2048.lp.

It reads an instance from standard input, and prints the length of the win and the
seconds that it took. It grounds one more move until the target can be reached, so it
never ends if there is no win. Needs `pip install clingo`.
"""

import json
import sys
import time
from pathlib import Path

from clingo.control import Control
from clingo.symbol import Function, Number

MODEL: Path = Path(__file__).with_name("game2048.lp")


def load_model(board: list[list[int]], target: int) -> Control:
    """The model with the board as its facts at time 0. Tiles are held as exponents."""
    target_exponent = (target - 1).bit_length()
    control = Control(
        [
            f"--const=rows={len(board)}",
            f"--const=columns={len(board[0])}",
            f"--const=goal={target_exponent}",
        ]
    )
    control.load(str(MODEL))

    for row, tiles in enumerate(board, start=1):
        for column, tile in enumerate(tiles, start=1):
            if tile != 0:
                exponent = tile.bit_length() - 1
                control.add(f"at({row}, {column}, {exponent}, 0).")
    return control


def shortest_win(board: list[list[int]], target: int) -> int:
    control = load_model(board, target)

    moves = 0
    while True:
        time_step = [Number(moves)]
        new_part = ("base", []) if moves == 0 else ("step", time_step)
        control.ground([new_part, ("check", time_step)])

        # The goal is required only while this external atom is true.
        query = Function("query", time_step)
        control.assign_external(query, truth=True)
        if control.solve().satisfiable:
            return moves

        control.release_external(query)
        moves += 1


def main() -> None:
    instance = json.load(sys.stdin)

    start = time.perf_counter()
    moves = shortest_win(instance["board"], instance["target"])
    print(moves, time.perf_counter() - start)


if __name__ == "__main__":
    main()
