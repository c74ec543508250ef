#!/usr/bin/env python3
"""Sums up the traces of an MPI job: the least, the mean and the most that a rank spent on each label."""

import argparse
import json
import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# The tables of times, by the category of their events.
TABLES = {"kernel": "Kernels", "region": "Regions", "copy": "Copies", "transfer": "GPU copies", "fence": "Fences"}
MAX_ROWS = 40
VIEW_KERNEL = re.compile(r"(Kokkos::View::(?:initialization|destruction)) \[.*", re.DOTALL)


class NotATrace(Exception):
    """A file is not one that Sporos has written."""


@dataclass
class Rank:
    """What one trace adds up to."""

    number: int
    ending: str = "neither finalize nor SIGTERM"
    milliseconds: float = 0.0
    # By table, and then by label: milliseconds, or for memory the peak in bytes.
    totals: defaultdict[str, defaultdict[str, float]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(float))
    )
    calls: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, event: dict[str, Any]) -> None:
        label = str(event["name"])
        self.milliseconds = max(self.milliseconds, (event["ts"] + event.get("dur", 0)) / 1000)
        if event["ph"] == "X" and event["cat"] in TABLES:
            table = TABLES[event["cat"]]
            if table == "Kernels":
                label = VIEW_KERNEL.sub(r"\1 [*]", label)
            self.totals[table][label] += event["dur"] / 1000
            self.calls[table, label] += 1
        elif event["ph"] == "C":
            peaks = self.totals["Peak"]
            peaks[label] = max(peaks[label], event["args"]["bytes"])
        elif event["ph"] == "i":
            self.ending = label


def read_rank(path: Path) -> Rank:
    """Sporos writes one event to a line, so a trace of any size takes little memory, and one cut short is read too."""
    rank = None
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                event = json.loads(line.strip(b"[],\r\n"))
                if rank is not None:
                    rank.add(event)
                elif event["name"] == "process_name":
                    rank = Rank(max(int(event["pid"]) - 1, 0))
            except (ValueError, KeyError, TypeError) as error:
                is_cut_short = rank is not None and not line.endswith(b"\n")
                if not is_cut_short:
                    raise NotATrace(f"line {number} of {str(path)!r} is not an event of a Sporos trace") from error
    if rank is None:
        raise NotATrace(f"{str(path)!r} is not a Sporos trace")
    return rank


def quoted(label: str) -> str:
    """In quotes, with whatever a terminal might obey spelled out."""
    letters = (letter if letter.isprintable() and letter not in '"\\' else json.dumps(letter)[1:-1] for letter in label)
    return '"' + "".join(letters) + '"'


def spread(values: dict[int, float], decimals: int) -> str:
    """The least, mean and most of the ranks' values, and the rank with the most."""
    slowest = max(values, key=lambda rank: values[rank])
    figures = (min(values.values()), sum(values.values()) / len(values), values[slowest])
    return "".join(f" {figure:13.{decimals}f}" for figure in figures) + f" {slowest:8}"


def print_table(table: str, ranks: list[Rank]) -> None:
    """A rank that lacks a label counts as zero."""
    labels = sorted({label for rank in ranks for label in rank.totals[table]})
    rows = {label: {rank.number: rank.totals[table].get(label, 0.0) for rank in ranks} for label in labels}
    if not rows:
        return
    is_memory = table == "Peak"
    unit = "bytes" if is_memory else "ms"
    headings = "".join(f" {word + ' ' + unit:>13}" for word in ("least", "mean", "most"))
    print(f"\n{table:10} {'' if is_memory else 'mean calls':10}{headings}  on rank")
    labels.sort(key=lambda label: -max(rows[label].values()))
    for label in labels[:MAX_ROWS]:
        calls = "" if is_memory else f"{sum(rank.calls[table, label] for rank in ranks) / len(ranks):.1f}"
        print(f"{calls:>21}{spread(rows[label], 0 if is_memory else 3)}  {quoted(label)}")
    if len(labels) > MAX_ROWS:
        print(f"  and {len(labels) - MAX_ROWS} more")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", nargs="+", type=Path, help="the files that SPOROS_TRACE gives, one for each rank")
    try:
        ranks = sorted(map(read_rank, parser.parse_args().traces), key=lambda rank: rank.number)
    except (OSError, NotATrace) as error:
        sys.exit(f"{parser.prog}: {error}")
    for number, files in Counter(rank.number for rank in ranks).items():
        if files > 1:
            sys.exit(f"{parser.prog}: {files} files are of rank {number}. Give the traces of one job.")

    times = [rank.milliseconds for rank in ranks]
    print(f"Sporos profile of {len(ranks)} rank(s): {min(times):.3f} to {max(times):.3f} ms from initialize on")
    for ending in sorted({rank.ending for rank in ranks} - {"finalize"}):
        numbers = ", ".join(str(rank.number) for rank in ranks if rank.ending == ending)
        print(f"Ended by {quoted(ending)[1:-1]}: rank(s) {numbers}")
    for table in (*TABLES.values(), "Peak"):
        print_table(table, ranks)


if __name__ == "__main__":
    main()
