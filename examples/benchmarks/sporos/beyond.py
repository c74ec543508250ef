#!/usr/bin/env python3
"""Runs beyond_benchmarks, and prints what a reproducible dot costs and how well with_best_space chooses."""

import argparse
import json
import subprocess
import sys
from statistics import median


def run(program: str, flags: list[str]) -> tuple[dict[str, float], set[str]]:
    """The median microseconds of each benchmark, and the names of those that chose the GPU."""
    done = subprocess.run([program, "--benchmark_format=json", *flags], stdout=subprocess.PIPE, text=True)
    results = json.loads(done.stdout)["benchmarks"] if done.stdout.rstrip().endswith("}") else []
    if done.returncode != 0:
        wrong = {f"{result['name']}: {result['error_message']}" for result in results if "error_message" in result}
        sys.exit("\n".join([f"{program} failed.", *sorted(wrong)]))
    rounds: dict[str, list[float]] = {}
    on_gpu = set()
    for result in results:
        if result["run_type"] == "iteration":
            name = result["name"].split("/min_time")[0]
            rounds.setdefault(name, []).append(result["real_time"])
            if result.get("gpu"):
                on_gpu.add(name)
    return {name: median(times) for name, times in rounds.items()}, on_gpu


def print_dots(time: dict[str, float]) -> None:
    print("| Dot | Plain (us) | Reproducible (us) | Ratio |\n|---|--:|--:|--:|")
    for name in sorted(name for name in time if "/reproducible" in name):
        plain = time[name.rsplit("/", 1)[0] + "/plain"]
        print(f"| {name} | {plain:.0f} | {time[name]:.0f} | {time[name] / plain:.2f} |")


def print_choices(time: dict[str, float], on_gpu: set[str]) -> None:
    """Each ratio is to the better device. That of the choice alone leaves out the noise of timing it again."""
    print("| Work | GPU wins from | Model | GPU chosen from | Worst ratio | At size | Worst of the choice alone |")
    print("|---|--:|---|--:|--:|--:|--:|")
    for kind in sorted({name.split("/")[1] for name in time if name.startswith("best_space/")}):
        stem = f"best_space/{kind}"
        sizes = sorted(int(name.rsplit("/", 1)[1]) for name in time if name.startswith(f"{stem}/cpu/"))
        cpu, gpu = ({n: time[f"{stem}/{side}/{n}"] for n in sizes} for side in ("cpu", "gpu"))
        wins = next((n for n in sizes if gpu[n] < cpu[n]), "never")
        for model in ("built_in", "own_model"):
            took_gpu = [n for n in sizes if f"{stem}/{model}/{n}" in on_gpu]
            worst, size = max((time[f"{stem}/{model}/{n}"] / min(cpu[n], gpu[n]), n) for n in sizes)
            choice = max((gpu if n in took_gpu else cpu)[n] / min(cpu[n], gpu[n]) for n in sizes)
            first = min(took_gpu, default="never")
            print(f"| {kind} | {wins} | {model} | {first} | {worst:.2f} | {size} | {choice:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to the program.")
    parser.add_argument("program", help="the path of beyond_benchmarks")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each benchmark (default: 5)")
    parser.add_argument("--times", action="store_true", help="also print every time")
    arguments, flags = parser.parse_known_args()
    flags += [f"--benchmark_repetitions={arguments.rounds}", "--benchmark_enable_random_interleaving=true"]
    time, on_gpu = run(arguments.program, flags)
    print_dots(time)
    print()
    print_choices(time, on_gpu)
    if arguments.times:
        for name in sorted(time, key=lambda name: (name.rstrip("0123456789"), len(name), name)):
            print(f"{name} {time[name]:.1f}")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
