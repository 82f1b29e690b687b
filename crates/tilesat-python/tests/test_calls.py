"""The calls of the package as it is installed."""

import doctest
import os
import signal
import threading
import time
from pathlib import Path

import pytest
import tilesat

ROOT = Path(__file__).parents[3]

HAND = {"tiles": "catot", "words": ["cat", "act", "tot", "to", "at"]}
BOARD = {"board": [[2, 2, 4], [0, 0, 8]], "target": 16}
# A solver alone takes far longer to decide this than any test waits.
HARD_HAND = {"tiles": "bcdddeeegggjlmpsttwxz"}


def test_answers_have_the_keys_of_their_json():
    answer = tilesat.solve({**BOARD, "id": 7}, timeout=60, backend="varisat", stats=True)

    assert answer.verdict == "yes"
    assert len(answer.moves) == 3
    assert answer.optimal is True
    assert answer.id == 7
    assert answer.grid is None
    assert answer.stats["backend"] == "varisat"


def test_a_misspelt_key_is_an_error():
    answer = tilesat.solve(BOARD)
    with pytest.raises(AttributeError, match="movs"):
        print(answer.movs)


def test_answers_show_as_text_and_as_pictures():
    answer = tilesat.solve(BOARD)

    assert str(answer).startswith("yes: 3 moves")
    assert answer._repr_svg_().startswith("<svg")


def test_instances_may_hold_paths_tuples_sets_and_answers(tmp_path):
    dictionary = tmp_path / "words.txt"
    dictionary.write_text("cat\ncats\n")

    first = tilesat.solve({"tiles": "cat", "dictionary": dictionary, "box": (4, 4)})
    peeled = tilesat.solve({"tiles": "cats", "words": {"cat", "cats"}, "previous": first})
    assert peeled.value == 0


def test_a_bad_value_raises_value_error_with_advice():
    with pytest.raises(ValueError, match="tiles"):
        tilesat.solve({"tilse": "cat"})
    with pytest.raises(ValueError, match=r"move\(1,L\)"):
        tilesat.solve({**BOARD, "clauses": [["mvoe(1,L)"]]})
    with pytest.raises(ValueError, match="timeout"):
        tilesat.solve(BOARD, timeout=-1)


def test_a_wrong_type_or_keyword_raises_type_error():
    with pytest.raises(TypeError):
        tilesat.solve("cat")
    with pytest.raises(TypeError):
        tilesat.solve(BOARD, timeuot=1)


def test_a_failing_solver_raises_runtime_error():
    with pytest.raises(RuntimeError):
        tilesat.solve(BOARD, solver="false")


def test_an_unfinished_list_raises_timeout_error():
    with pytest.raises(TimeoutError):
        tilesat.solutions(HARD_HAND, timeout=0)


def test_a_valid_answer_is_true():
    assert tilesat.verify(HAND, tilesat.solve(HAND))
    assert tilesat.verify(HAND, "cat/..o/..t")


def test_an_invalid_answer_is_false_and_names_the_broken_rule():
    check = tilesat.verify(BOARD, {"moves": "DD"})

    assert not check
    assert check.valid is False
    assert "changes nothing" in check.reason


def test_a_no_is_neither_valid_nor_invalid():
    assert tilesat.verify(BOARD, {"verdict": "no"}).valid is None


def test_counting_and_listing_agree():
    counted = tilesat.count(HAND)
    grids = {str(answer.grid) for answer in tilesat.solutions(HAND)}

    assert counted.exact
    assert counted.count == len(grids)
    assert counted.count > 2


def test_a_list_stops_at_its_limit():
    assert len(tilesat.solutions(HAND, at_most=2)) == 2


def test_a_certificate_is_for_its_own_question(tmp_path):
    too_few_moves = {**BOARD, "max_moves": 2}
    folder = tmp_path / "why"
    assert tilesat.solve(too_few_moves, proof=folder).verdict == "no"

    assert tilesat.certify(folder, too_few_moves)
    assert tilesat.certify(folder, BOARD).valid is False


def test_the_real_game_has_chances_and_a_strategy():
    game = {"board": [[4, 0]], "target": 8, "spawns": "random"}
    answer = tilesat.solve(game)

    assert (answer.chance, answer.chances, answer.move, answer.moves) == (0.1, {"R": 0.1}, "R", None)
    assert tilesat.verify(game, answer)
    assert tilesat.verify(game, answer.to_dict()).valid is None
    assert "Step plays the strategy" in tilesat.render(game, answer, format="html")

    assert tilesat.solve({**game, "spawns": "worst"}).verdict == "no"
    with pytest.raises(ValueError, match="random spawns do not go with"):
        tilesat.solve({**game, "clauses": [["move(1,R)"]]})


def test_words_come_with_clues_and_may_be_left_out():
    crossword = {"interlock": [{"word": "Elk", "clue": "A deer"}, "eel", "ox"], "minimize": "dumped", "title": "Zoo"}
    answer = tilesat.solve(crossword)

    assert answer.left_out == ["ox"]
    assert [(entry["word"], entry.get("clue")) for entry in answer.entries] == [("Elk", "A deer"), ("eel", None)]
    assert "Zoo" in tilesat.render(crossword, answer)


def test_advice_is_a_move_or_none():
    assert tilesat.advise([[0, 2]]) == "L"
    assert tilesat.advise("2 4/4 2") is None


def test_the_solver_chooses_unknown_cells():
    answer = tilesat.solve({"board": [["?", 2]], "target": 4, "max_moves": 1})
    assert answer.start == [[2, 2]]


def test_a_formula_is_reduced_and_its_model_lifted():
    board = tilesat.reduce("3sat", [[1, -2], [2]])
    assert tilesat.lift(board, tilesat.solve(board)) == {"assignment": [1, 2]}


def test_sets_are_reduced_and_drawn_and_their_cover_lifted():
    hand = tilesat.reduce("x3c", {"universe": range(3), "sets": [[0, 1, 2]]})

    assert tilesat.lift(hand, tilesat.solve(hand)) == {"cover": [[0, 1, 2]]}
    assert "<html" in tilesat.render(hand, format="html")


def test_other_threads_run_and_ctrl_c_ends_a_call():
    # A shell starts a background job with Ctrl-C ignored, and Python then sets no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can fire only if the call has released the GIL.
    ctrl_c = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    ctrl_c.start()

    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        tilesat.solve(HARD_HAND, pure=True, timeout=120)
    # The signal ended the call, and not its time limit.
    assert time.monotonic() - start < 100


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # doctest needs an empty line, not a fence, after an example's output.
    page = (ROOT / "docs/python.md").read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(page, globs={}, name="python.md", filename=None, lineno=0)

    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted > 5
    assert results.failed == 0


def test_the_examples_in_the_package_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.testmod(tilesat).failed == 0
