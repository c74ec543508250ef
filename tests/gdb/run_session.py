"""Runs the commands of session.gdb inside gdb, and compares what they print. Set $checked to 0 or 1 first."""

import pathlib
import re

import gdb


def output_of(command: str) -> str:
    try:
        text = gdb.execute(command, to_string=True) or ""
    except gdb.error as error:
        text = str(error)
    return re.sub(r"^\$\d+ = ", "", text.strip())


def main() -> None:
    build = "checked" if gdb.parse_and_eval("$checked == 1").format_string() in ("1", "true") else "unchecked"
    command = output = ""
    failures = 0
    for line in pathlib.Path(__file__).with_name("session.gdb").read_text().splitlines():
        if line.startswith(("#> ", f"#{build}> ")):
            expected = line.partition("> ")[2]
            if not re.fullmatch(".*".join(map(re.escape, expected.split("..."))), output):
                print(f"(gdb) {command}\n  expected: {expected}\n  but got:  {output}")
                failures += 1
        elif line and not line.startswith("#"):
            command, output = line, output_of(line)
    print(f"{failures} commands printed something else")


main()
