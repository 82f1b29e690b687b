"""The files that come with the package, and those that it writes."""

from importlib.metadata import distribution
from pathlib import Path

import pytest
import tilesat

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("name", ["LICENSE-MIT", "LICENSE-APACHE", "LICENSE-THIRD-PARTY", "LICENSE-DEPENDENCIES"])
def test_the_package_carries_its_notices(name):
    installed = distribution("tilesat").read_text(f"licenses/{name}")
    assert installed == (ROOT / name).read_text(encoding="utf-8")


def test_a_name_that_promises_another_format_is_logged(tmp_path, caplog):
    formula = tilesat.compile({"board": [[4, 4]], "target": 8, "max_moves": 1})

    formula.write(tmp_path / "f.cnf.gz")
    assert caplog.text == ""

    formula.write(tmp_path / "f.opb")
    assert "promises OPB, but what was written is DIMACS CNF" in caplog.text
