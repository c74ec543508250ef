"""Tests summarize_ranks.py. The arguments are that script and the program uneven_rank."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT, PROGRAM = sys.argv[1:3]


class Summary(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, rank: int, slices: list[tuple[str, str, int]], tail: str = "") -> None:
        """A trace with no ending, of slices given by category, label and microseconds."""
        events = [{"ph": "M", "name": "process_name", "pid": rank + 1}]
        events += [{"ph": "X", "ts": 0, "cat": kind, "name": label, "dur": time} for kind, label, time in slices]
        (self.folder / f"t.{rank}.json").write_text("[" + ",\n".join(map(json.dumps, events)) + tail)

    def summarize(self, status: int = 0) -> str:
        command = [sys.executable, SCRIPT, *map(str, self.folder.iterdir())]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertNotIn("Traceback", result.stderr)
        return result.stdout + result.stderr

    def row(self, label: str) -> list[str]:
        (found,) = (line for line in self.summarize().splitlines() if f'"{label}' in line)
        return found.split('"')[0].split()

    def test_reads_what_ranks_write(self) -> None:
        for rank, load in enumerate([2, 9, 4]):
            variables = {"OMPI_COMM_WORLD_RANK": str(rank), "SPOROS_TRACE": str(self.folder / "t.json")}
            subprocess.run([PROGRAM, str(load)], env={**os.environ, **variables}, check=True)
            json.loads((self.folder / f"t.{rank}.json").read_text())
        self.assertEqual(self.row("sweep")[0], "5.0")
        self.assertEqual(self.row("Kokkos::View::initialization [")[0], "2.0")
        self.assertEqual(self.row("Memory in"), ["3000", "6000", "10000", "1"])
        self.assertNotIn("Ended by", self.summarize())

    def test_counts_a_rank_without_the_label_as_zero(self) -> None:
        self.write(0, [("kernel", "solve", 1000), ("kernel", "solve", 2000), ("launch", "solve", 500)])
        self.write(1, [])
        self.write(10, [("kernel", "solve", 6000)])
        self.assertEqual(self.row("solve"), ["1.0", "0.000", "3.000", "6.000", "10"])

    def test_reads_a_trace_that_was_cut_short(self) -> None:
        self.write(3, [("region", "step", 1000)], tail=',\n{"ph":"X","na')
        self.assertEqual(self.row("step")[1], "1.000")
        self.assertIn("Ended by neither finalize nor SIGTERM: rank(s) 3", self.summarize())

    def test_keeps_labels_text(self) -> None:
        self.write(0, [("fence", 'a\x1b[2J\x7f\x9b"\n', 1)])
        self.assertIn(r'"a\u001b[2J\u007f\u009b\"\n"', self.summarize())

    def test_refuses_other_files(self) -> None:
        self.write(0, [])
        other = self.folder / "other.json"
        other.write_text((self.folder / "t.0.json").read_text())
        self.assertIn("2 files are of rank 0", self.summarize(status=1))
        for text in (b"", b"\xff\n", b"[1,\n2]\n", b'{"traceEvents": []}'):
            other.write_bytes(text)
            self.assertIn("other.json", self.summarize(status=1))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
