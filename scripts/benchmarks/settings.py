"""The programs and input files that a benchmark run is given."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    """What the command line gave; `bench.py --help` describes each file.

    A suite leaves out the rows whose input is None, or draws seeded input instead.
    """

    tilesat: Path
    # A temporary folder.
    scratch: Path

    # Input files.
    dictionary: Path | None
    hands: Path | None
    open_hands: Path | None
    dense: Path | None
    areas: Path | None
    fewest_words: Path | None
    boards: Path | None
    chances: Path | None

    # Baseline programs.
    backtrack: Path | None
    least_area: Path | None
    interlock: Path | None
    bfs: Path | None
    expectimax: Path | None

    @property
    def dictionary_flags(self) -> list[object]:
        """The flags that make tilesat read the given word list, if there is one."""
        if self.dictionary is None:
            return []
        return ["--dictionary", self.dictionary]
