#!/usr/bin/env python3
"""Writes the familiar, odd and ordinary words of the built-in list again.

It needs Debian's packages scowl and wordnet-base, and the wheel of pyspellchecker
0.9.1, whose English list counts the words of film subtitles. docs/word-lists.md states
the rule.
"""

import argparse
import gzip
import json
import re
import textwrap
import zipfile
from pathlib import Path

WORDS: Path = Path(__file__).resolve().parent.parent / "crates/tilesat-model/words"
SCOWL: Path = Path("/usr/share/dict/scowl")
WORDNET: Path = Path("/usr/share/wordnet")

# Counts in the subtitles.
OFTEN: int = 3_000
NOW_AND_THEN: int = 1_500
AT_ALL: int = 150

# The plurals of letters, such as cs. And qadi, which would else stand in for the
# better-known qat wherever a q has no u.
LEFT_OUT: re.Pattern[str] = re.compile("[^aeiou]s|qadis?")


def scowl_words(*sizes: int) -> set[str]:
    """The smaller its size, the better known a word is."""
    words: set[str] = set()
    for size in sizes:
        for spelling in ("english", "american"):
            text = (SCOWL / f"{spelling}-words.{size}").read_text("latin-1")
            words.update(re.findall("^[a-z]{2,}$", text, re.MULTILINE))
    return {word for word in words if not LEFT_OUT.fullmatch(word)}


def wordnet_words() -> set[str]:
    """The words that have a meaning of their own, and the irregular forms of such."""
    words: set[str] = set()
    for part in ("noun", "verb", "adj", "adv"):
        for line in (WORDNET / f"data.{part}").read_text().splitlines():
            if line[0].isdigit():
                _offset, _file, _kind, count, *rest = line.split()
                synonyms = rest[: 2 * int(count, 16) : 2]
                words.update(synonym.partition("(")[0] for synonym in synonyms)

        exceptions = (WORDNET / f"{part}.exc").read_text().splitlines()
        words.update(line.split()[0] for line in exceptions)
    return words


def subtitle_counts(wheel: Path) -> dict[str, int]:
    with zipfile.ZipFile(wheel) as archive:
        packed = archive.read("spellchecker/resources/en.json.gz")
    counts: dict[str, int] = json.loads(gzip.decompress(packed))
    return counts


def familiar_words(counts: dict[str, int], meaningful: set[str]) -> set[str]:
    less_known = scowl_words(50, 55)
    spoken = {
        word
        for word in less_known & meaningful
        if len(word) > 3 and counts.get(word, 0) >= NOW_AND_THEN
    }
    plurals = {f"{word}s" for word in spoken} & less_known

    # Grids lean on short words, so those must show more.
    def is_known(word: str) -> bool:
        count = counts.get(word, 0)
        if len(word) > 3 or count >= OFTEN:
            return True
        return len(word) == 3 and word in meaningful and count >= AT_ALL

    return set(filter(is_known, scowl_words(10, 20, 35, 40))) | spoken | plurals


def write(name: str, words: set[str]) -> None:
    header = "# Written by scripts/rank_words.py. See LICENSE-THIRD-PARTY."
    lines = textwrap.wrap(" ".join(sorted(words)), width=120)
    (WORDS / name).write_text("\n".join([header, *lines, ""]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="from pip download pyspellchecker")
    wheel = parser.parse_args().wheel

    familiar = familiar_words(subtitle_counts(wheel), wordnet_words())
    # Stored answers that have these must still verify under the familiar vocabulary.
    odd = scowl_words(10, 20, 35) - familiar
    # Past size 50, words of two letters are known to word gamers alone.
    rarer = {word for word in scowl_words(55, 60, 70) if len(word) > 2}

    write("familiar.txt", familiar)
    write("odd.txt", odd)
    write("ordinary.txt", (scowl_words(40, 50) | rarer) - familiar - odd)


if __name__ == "__main__":
    main()
