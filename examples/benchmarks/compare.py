#!/usr/bin/env python3
"""Builds the benchmarks against Sporos and a peer, runs them in turns, and writes a table and a chart."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

from report import Samples, chart, table

HERE = Path(__file__).resolve().parent
OPTIONS = {
    "serial": ["-DKokkos_ENABLE_OPENMP=OFF"],
    "openmp": ["-DKokkos_ENABLE_OPENMP=ON"],
    "threads": ["-DKokkos_ENABLE_THREADS=ON", "-DKokkos_ENABLE_OPENMP=OFF"],
    "hpx": ["-DKokkos_ENABLE_HPX=ON", "-DKokkos_ENABLE_OPENMP=OFF"],
    "cuda": ["-DKokkos_ENABLE_CUDA=ON"],
}


def build(source: Path, folder: Path, options: list[str], targets: list[str]) -> None:
    subprocess.run(["cmake", "-S", source, "-B", folder, "-DCMAKE_BUILD_TYPE=Release", *options], check=True)
    subprocess.run(["cmake", "--build", folder, "--parallel", "--target", *targets], check=True)


def run(program: Path, arguments: list[str]) -> dict[str, float]:
    """The microseconds of each benchmark. Ends the comparison if one fails or gives a wrong result."""
    listed = subprocess.run([program, "--benchmark_list_tests", *arguments], capture_output=True, text=True)
    if "real_time" not in listed.stdout and "Failed to match" in listed.stderr:
        return {}
    done = subprocess.run([program, "--benchmark_format=json", *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        wrong = re.findall(r'"name": "([^"]*)"[^}]*"error_message": "([^"]*)"', done.stdout)
        sys.exit("\n".join([f"{program} failed.", *(": ".join(pair) for pair in wrong), done.stderr]))
    results = json.loads(done.stdout)["benchmarks"]
    return {result["name"].split("/min_time")[0]: result["real_time"] for result in results}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Arguments after -- go to CMake, for both builds.")
    parser.add_argument("backend", choices=OPTIONS)
    parser.add_argument("--peer", type=Path, help="the prefix of an installed Kokkos with the same back end")
    parser.add_argument("--peer-name", default="Kokkos", help="what the table and the chart call it")
    parser.add_argument("--folder", type=Path, default=Path("build/compare"), help="for the builds and the results")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each program (default: 5)")
    parser.add_argument("--filter", default=".", help="a regular expression for the benchmarks' names")
    parser.add_argument("--log2-size", type=int, help="of a large array (default: 27 on a GPU, else 26)")
    parser.add_argument("--no-build", action="store_true", help="run the programs that are in the folder")
    arguments = parser.parse_args(sys.argv[1 : sys.argv.index("--")] if "--" in sys.argv else sys.argv[1:])
    arguments.cmake = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    folder = arguments.folder.resolve() / arguments.backend
    ours = folder / "sporos" / "examples" / "benchmarks"
    programs = {"Sporos": ours / "portable_benchmarks", "Native": ours / "native_benchmarks"}
    if arguments.peer:
        programs["Peer"] = folder / "peer" / "portable_benchmarks"

    if not arguments.no_build:
        options = [*OPTIONS[arguments.backend], "-DSPOROS_BUILD_BENCHMARKS=ON", "-DSPOROS_BUILD_TESTS=OFF"]
        build(HERE.parents[1], folder / "sporos", options + arguments.cmake, ["portable_benchmarks", "native_benchmarks"])
        if arguments.peer:
            options = [f"-DKokkos_ROOT={arguments.peer.resolve()}"]
            build(HERE, folder / "peer", options + arguments.cmake, ["portable_benchmarks"])

    flags = [f"--benchmark_filter={arguments.filter}"]
    if arguments.log2_size:
        flags.append(f"--log2-size={arguments.log2_size}")
    samples: Samples = {}
    for number in range(arguments.rounds):
        print(f"Round {number + 1} of {arguments.rounds}", file=sys.stderr)
        for who, program in list(programs.items())[:: -1 if number % 2 else 1]:
            for name, time in run(program, flags).items():
                samples.setdefault(name, {}).setdefault(who, []).append(time)
    if not samples:
        sys.exit(f'No benchmark matches "{arguments.filter}".')

    text = table(samples, arguments.peer_name)
    (folder / "samples.json").write_text(json.dumps(samples))
    (folder / "table.md").write_text(text)
    if arguments.peer:
        (folder / "chart.svg").write_text(chart(samples, arguments.peer_name))
    print(text, f"The results are in {folder}.", sep="\n")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
