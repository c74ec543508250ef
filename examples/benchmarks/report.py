"""Turns the benchmarks' times into a Markdown table and an SVG chart."""

import math
from html import escape
from statistics import geometric_mean, median

# Microseconds in each round, by benchmark and then by program: "Sporos", "Peer" or "Native".
Samples = dict[str, dict[str, list[float]]]

# What the chart calls the core benchmarks.
TITLES = {
    "core/copy_subview": "Copy a 3-D slice",
    "core/copy_transpose": "Transpose a matrix",
    "core/dot_f32": "Dot product, float",
    "core/dot_f64": "Dot product, double",
    "core/for_10k": "Small loop",
    "core/for_fence_10k": "Small loop, then wait",
    "core/md2_axpy": "Add two 2-D arrays",
    "core/md2_dot": "Sum over a 2-D grid",
    "core/md3_max": "Maximum over a 3-D grid",
    "core/md3_stencil": "3-D stencil",
    "core/random_uniform": "Random numbers",
    "core/reduce_10k": "Small sum",
    "core/scan_10k": "Small prefix sum",
    "core/scan_i32": "Prefix sum",
    "core/scatter_1k_bins": "Histogram",
    "core/sort_f64": "Sort",
    "core/team_spmv": "Sparse matrix times vector",
    "core/team_yAx": "Dense matrix times vectors",
    "core/triad_f32": "Add two arrays, float",
    "core/triad_f64": "Add two arrays, double",
    "core/view_8MB": "New array of 8 MB",
}


def speed_ups(samples: Samples, group: str = "") -> dict[str, float]:
    """The peer's time over Sporos's, for the benchmarks whose names start with `group`."""
    return {
        name: median(times["Peer"]) / median(times["Sporos"])
        for name, times in samples.items()
        if name.startswith(group) and "Peer" in times
    }


def noise(times: dict[str, list[float]]) -> float:
    """Half the range between a program's slowest and fastest round, relative to its median. The largest counts."""
    return max((max(rounds) - min(rounds)) / 2 / median(rounds) for rounds in times.values())


def three_digits(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def table(samples: Samples, peer: str) -> str:
    ratios = speed_ups(samples)
    lines = [f"| Benchmark | Sporos | {peer} | Speed-up | Native | Noise |", "|---|--:|--:|--:|--:|--:|"]
    for name in sorted(samples, key=lambda name: (not name.startswith("core/"), name.rstrip("0"), len(name))):
        time = {who: three_digits(median(rounds)) for who, rounds in samples[name].items()}
        ratio = f"{ratios[name]:.2f}" if name in ratios else ""
        cells = [name, time["Sporos"], time.get("Peer", ""), ratio, time.get("Native", ""), f"{noise(samples[name]):.0%}"]
        lines.append(f"| {' | '.join(cells)} |")
    for title, group in (("core", "core/"), ("all", "")):
        if chosen := speed_ups(samples, group):
            lines.append(f"| **Geometric mean of {title} {len(chosen)}** | | | **{geometric_mean(chosen.values()):.2f}** | | |")
    return "\n".join(lines) + "\n"


def chart(samples: Samples, peer: str) -> str:
    """Bars of the speed-ups on a logarithmic axis, for the core benchmarks if any ran."""
    ratios = sorted((speed_ups(samples, "core/") or speed_ups(samples)).items(), key=lambda item: -item[1])
    first = min(math.floor(math.log2(ratios[-1][1])), 0)
    last = max(math.ceil(math.log2(ratios[0][1])), 1)
    left, width, top, pitch = 190, 460, 44, 18
    bottom = top + pitch * len(ratios)

    def x(ratio: float) -> float:
        return round(left + width * (math.log2(ratio) - first) / (last - first), 1)

    def text(at: float, y: int, words: str, anchor: str = "start") -> str:
        return f'<text x="{at}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    mean = geometric_mean(ratio for _, ratio in ratios)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{bottom + 28}" font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<g font-size="15">{text(350, 24, f"Speed-up over {peer}: geometric mean {mean:.2f}", "middle")}</g>',
    ]
    for tick in (2.0**power for power in range(first, last + 1)):
        parts.append(f'<path d="M{x(tick)} {top - 4}V{bottom}" stroke="{"#333" if tick == 1 else "#ddd"}"/>')
        parts.append(text(x(tick), bottom + 16, f"{tick:g}×", "middle"))
    for row, (name, ratio) in enumerate(ratios):
        y = top + row * pitch
        colour = "#2a7f62" if ratio >= 1 else "#c0504d"
        parts.append(f'<path d="M{x(1)} {y + 7}H{x(ratio)}" stroke="{colour}" stroke-width="13"/>')
        parts.append(text(left - 10, y + 11, TITLES.get(name, name), "end"))
        parts.append(text(max(x(ratio), x(1)) + 5, y + 11, f"{ratio:.2f}"))
    return "\n".join([*parts, "</svg>"]) + "\n"
