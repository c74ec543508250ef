"""Gives SciPy's solvers and the program that is named (solve_files) the same systems, and compares their iterates."""

import importlib
import inspect
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

io, sparse, linalg = (importlib.import_module(f"scipy.{name}") for name in ("io", "sparse", "sparse.linalg"))

SIDE = 14
RESTART = 30
TOLERANCE = 1e-8


def advection_diffusion(wind: float) -> Any:
    """Upwind differences on a square, with an uneven reaction term. Without wind the matrix is symmetric."""
    line = sparse.diags([-1 - wind, 2 + wind, -1], [-1, 0, 1], shape=(SIDE, SIDE))
    reaction = sparse.diags(np.random.default_rng(2).random(SIDE**2) ** 8 * 20)
    return (sparse.kronsum(line, line) + reaction).tocsr()


def by_scipy(method: str, a: Any, b: Any, jacobi: bool, limit: int) -> tuple[Any, int]:
    solver = getattr(linalg, method)
    inverse = sparse.diags(1 / a.diagonal()) if jacobi else sparse.identity(len(b))
    calls: list[Any] = []
    options = {"rtol" if "rtol" in inspect.signature(solver).parameters else "tol": TOLERANCE, "atol": 0}
    if method != "gmres":
        x, _ = solver(a, b, M=inverse, maxiter=limit, callback=calls.append, **options)
        return x, len(calls)
    # SciPy's GMRES preconditions from the left, and counts restarts.
    y, _ = solver(a @ inverse, b, restart=min(limit, RESTART), maxiter=-(-limit // RESTART), callback=calls.append,
                  callback_type="pr_norm", **options)
    return inverse @ y, len(calls)


def relative(difference: Any, reference: Any) -> float:
    return float(np.sqrt(difference @ difference / (reference @ reference)))


def compare(program: str, folder: Path, method: str, jacobi: bool) -> None:
    a = advection_diffusion(0 if method == "cg" else 0.8)
    b = np.random.default_rng(1).standard_normal(SIDE**2)
    files = [str(folder / name) for name in ("a.mtx", "b.npy", "x.npy")]
    io.mmwrite(files[0], a, precision=17)
    np.save(files[1], b)

    for limit, wanted in ((8, "iteration_limit"), (900, "converged")):
        output = subprocess.check_output([program, method, str(jacobi), str(limit), *files], text=True)
        status, iterations, residual = output.split()
        x = np.load(files[2])
        reference, reference_iterations = by_scipy(method, a, b, jacobi, limit)
        difference = relative(x - reference, reference)
        print(f"{method}, Jacobi {jacobi}: {status} after {iterations} ({reference_iterations} in SciPy), "
              f"x differs by {difference:.1e}")
        assert status == wanted
        assert abs(int(iterations) - reference_iterations) <= 0.1 * reference_iterations
        assert difference < (1e-6 if wanted == "converged" else 1e-10)
        assert abs(float(residual) - relative(b - a @ x, b)) < 1e-13


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("cg", "bicgstab", "gmres"):
            for preconditioned in (False, True):
                compare(sys.argv[1], Path(scratch), name, preconditioned)
