"""Prints results as Markdown tables."""

from collections.abc import Iterable, Sequence

Row = list[object]


def duration(seconds: float) -> str:
    """A time to two or three digits."""
    if seconds >= 1:
        return f"{seconds:.1f} s"
    if seconds >= 0.01:
        return f"{seconds * 1000:.0f} ms"
    return f"{seconds * 1000:.1f} ms"


def megabytes(amount: float) -> str:
    return f"{amount:.0f} MB"


def print_table(title: str, header: Sequence[str], rows: Iterable[Row]) -> None:
    """Prints each row as soon as it is known."""
    print(f"\n### {title}\n")
    print_row(header)
    print("|" + "---|" * len(header), flush=True)
    for row in rows:
        print_row(row)


def print_row(cells: Sequence[object]) -> None:
    text = " | ".join(str(cell) for cell in cells)
    print(f"| {text} |", flush=True)
