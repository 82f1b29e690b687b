#!/usr/bin/env python3
"""Writes LICENSE-DEPENDENCIES: the notices of the crates in the command, the Python wheel and the web page.

It needs `cargo install cargo-about --locked --features cli`. With --check it needs only cargo, and fails if the file
is out of date.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NOTICES = ROOT / "LICENSE-DEPENDENCIES"
SHIPPED = ["--locked", "--workspace", "--features", "tilesat-python/python"]
RULE = "=" * 100
INTRODUCTION = """\
tilesat is built from these Rust crates, and from the C++ solver CaDiCaL, which comes with the crate cadical-sys.
The command, the Python package and the web page each hold some of them.
scripts/notices/generate.py writes this file, with cargo-about.
"""


def cargo(*arguments: str) -> str:
    return subprocess.run(
        ["cargo", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def gather() -> list[dict[str, Any]]:
    """Each licence text that cargo-about finds, with the crates that it covers."""
    cargo("fetch", "--locked")
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        settings = [
            "--config",
            "scripts/notices/about.toml",
            "--format",
            "json",
            "--output-file",
            str(report),
        ]
        cargo("about", "generate", "--offline", *SHIPPED, *settings)
        licences: list[dict[str, Any]] = json.loads(report.read_text(encoding="utf-8"))[
            "licenses"
        ]
    return licences


def licence_files(crate: dict[str, Any]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    return [
        path.read_text(encoding="utf-8")
        for path in sorted(folder.glob("[Ll][Ii][Cc][Ee][Nn]*"))
        if path.is_file()
    ]


def texts_of(licence: dict[str, Any], crate: dict[str, Any]) -> list[str]:
    """What to print for one licence of one crate."""
    # cargo-about keeps one text for each licence, which here is the solver's. The wrapper has another holder.
    if crate["name"] == "cadical-sys":
        return [licence["text"], *licence_files(crate)]
    # Where it recognises no file, it gives a standard text that names no holder.
    if licence.get("source_path") is None and licence["id"] == "MIT":
        return licence_files(crate) or [licence["text"]]
    return [licence["text"]]


def render(licences: list[dict[str, Any]]) -> str:
    """Each text once, under the crates that it covers. The workspace's own crates have no source, and are left out."""
    crates_by_text: dict[str, set[str]] = defaultdict(set)
    for licence in licences:
        for user in licence["used_by"]:
            crate = user["crate"]
            if crate["source"] is None:
                continue
            for text in texts_of(licence, crate):
                crates_by_text[text].add(f"{crate['name']} {crate['version']}")

    sections = []
    for text, crates in crates_by_text.items():
        heading = "".join(f"Crate: {crate}\n" for crate in sorted(crates))
        sections.append(f"{RULE}\n{heading}\n{text.rstrip()}\n")
    return "\n".join([INTRODUCTION, *sorted(sections)])


def shipped_crates() -> set[str]:
    """The name and version of each crate from a registry that is shipped, on any platform."""
    tree = cargo(
        "tree", *SHIPPED, "--target", "all", "--edges", "normal", "--prefix", "none"
    )
    found = re.findall(r"^(\S+) v(\S+)(?: \(proc-macro\))?$", tree, re.MULTILINE)
    return {f"{name} {version}" for name, version in found}


def check() -> None:
    notices = NOTICES.read_text(encoding="utf-8")
    listed = set(re.findall(r"^Crate: (.+)$", notices, re.MULTILINE))
    lock = (ROOT / "Cargo.lock").read_text(encoding="utf-8")
    locked = {
        f"{name} {version}"
        for name, version in re.findall(
            r'^name = "(.+)"\nversion = "(.+)"$', lock, re.MULTILINE
        )
    }

    faults = [f"no notice of {crate}" for crate in sorted(shipped_crates() - listed)]
    faults += [
        f"a notice of {crate}, which is no longer used"
        for crate in sorted(listed - locked)
    ]
    # cargo-about falls back on the wrapper's licence once the checksums in about.toml are out of date.
    if "Armin Biere" not in notices:
        faults.append("no notice of CaDiCaL's own source")
    if faults:
        sys.exit(
            f"{NOTICES.name} has {'; '.join(faults)}. Run scripts/notices/generate.py."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check",
        action="store_true",
        help="only check that every crate has its notice",
    )
    if not parser.parse_args().check:
        NOTICES.write_text(render(gather()), encoding="utf-8")
    check()


if __name__ == "__main__":
    main()
