"""The package as installed."""

import doctest
import os
import signal
import threading
import time
from pathlib import Path

import pytest
import tilesat

HAND = {"tiles": "catot", "words": ["cat", "act", "tot", "to", "at"]}
BOARD = {"board": [[2, 2, 4], [0, 0, 8]], "target": 16}
HOPELESS = {"tiles": "bcdddeeegggjlmpsttwxz"}


def test_answers_have_the_keys_of_their_json():
    answer = tilesat.solve({**BOARD, "id": 7}, timeout=60, backend="varisat", stats=True)
    assert answer.verdict == "yes"
    assert len(answer.moves) == 3
    assert answer.optimal is True
    assert answer.id == 7
    assert answer.grid is None
    assert answer.stats["backend"] == "varisat"
    assert str(answer).startswith("yes: 3 moves")
    assert answer._repr_svg_().startswith("<svg")
    with pytest.raises(AttributeError):
        _ = answer.movs


def test_instances_may_hold_paths_tuples_and_answers(tmp_path):
    (tmp_path / "words.txt").write_text("cat\ncats\n")
    first = tilesat.solve({"tiles": "cat", "dictionary": tmp_path / "words.txt", "box": (4, 4)})
    assert tilesat.solve({"tiles": "cats", "words": {"cat", "cats"}, "previous": first}).value == 0


def test_mistakes_raise_ordinary_exceptions():
    with pytest.raises(ValueError, match="tiles"):
        tilesat.solve({"tilse": "cat"})
    with pytest.raises(ValueError, match=r"move\(1,L\)"):
        tilesat.solve({**BOARD, "clauses": [["mvoe(1,L)"]]})
    with pytest.raises(ValueError, match="timeout"):
        tilesat.solve(BOARD, timeout=-1)
    with pytest.raises(TypeError):
        tilesat.solve("cat")
    with pytest.raises(TypeError):
        tilesat.solve(BOARD, timeuot=1)
    with pytest.raises(RuntimeError):
        tilesat.solve(BOARD, solver="false")
    with pytest.raises(TimeoutError):
        tilesat.solutions(HOPELESS, timeout=0)


def test_checks_name_the_broken_rule():
    assert tilesat.verify(HAND, tilesat.solve(HAND))
    assert tilesat.verify(HAND, "cat/..o/..t")

    check = tilesat.verify(BOARD, {"moves": "DD"})
    assert not check
    assert check.valid is False
    assert "changes nothing" in check.reason
    assert tilesat.verify(BOARD, {"verdict": "no"}).valid is None


def test_counting_and_listing_agree():
    answer = tilesat.count(HAND)
    grids = {str(solution.grid) for solution in tilesat.solutions(HAND)}

    assert answer.exact
    assert answer.count == len(grids)
    assert answer.count > 2
    assert len(tilesat.solutions(HAND, at_most=2)) == 2


def test_a_certificate_is_for_its_own_question(tmp_path):
    short = {**BOARD, "max_moves": 2}
    assert tilesat.solve(short, proof=tmp_path / "why").verdict == "no"
    assert tilesat.certify(tmp_path / "why", short)
    assert tilesat.certify(tmp_path / "why", BOARD).valid is False


def test_reductions_go_there_and_back():
    board = tilesat.reduce("3sat", [[1, -2], [2]])
    assert tilesat.lift(board, tilesat.solve(board)) == {"assignment": [1, 2]}
    hand = tilesat.reduce("x3c", {"universe": range(3), "sets": [[0, 1, 2]]})
    assert tilesat.lift(hand, tilesat.solve(hand)) == {"cover": [[0, 1, 2]]}
    assert "<html" in tilesat.render(hand, format="html")


def test_other_threads_run_and_ctrl_c_ends_a_call():
    # A shell starts a background job with Ctrl-C ignored, and Python then sets no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can fire only if the call has released the GIL. Without the signal, the call would return.
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        tilesat.solve(HOPELESS, pure=True, timeout=120)
    assert time.monotonic() - start < 100


def test_the_examples_in_the_package_and_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[3] / "docs/python.md").read_text().replace("```", "\n")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    runner.run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0))
    assert runner.tries > 5
    assert runner.failures == 0

    assert doctest.testmod(tilesat).failed == 0
