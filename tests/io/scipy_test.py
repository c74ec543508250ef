"""SciPy and NumPy write files, the program that is named (matrix_copy) copies them, and SciPy's mmread reads the copies.

With a second argument, the files include archives.
"""

import importlib
import itertools
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

# SciPy has no type annotations.
io = importlib.import_module("scipy.io")
sparse = importlib.import_module("scipy.sparse")

Case = tuple[str, Path, Any]  # how to read the file, the file, and the array that it holds

random = np.random.default_rng(1)


def table(dtype: str, rows: int = 6, columns: int = 8) -> Any:
    values = random.normal(scale=40, size=(rows, columns)) * (random.random((rows, columns)) < 0.4)
    return (values * (1 - 2j) if dtype.startswith("complex") else abs(values)).astype(dtype)


def plain_files(folder: Path) -> Iterator[Case]:
    real, both = table("float64", 6, 6), table("complex128", 6, 6)
    arrays = [table("int64"), table("uint8"), real, both, real + real.T, real - real.T, both + both.conj().T]
    for number, (array, form) in enumerate(itertools.product(arrays, [np.asarray, sparse.coo_matrix])):
        path = folder / f"{number}.mtx"
        io.mmwrite(path, form(array), precision=17)
        yield "sparse", path, array
        yield "dense", path, array
    # Random bits, so denormals are among the numbers.
    numbers = random.integers(256, size=8000, dtype=np.uint8).view(np.float64)
    column = np.array([[0.0, -0.0, np.inf, -np.inf, np.nan, *numbers[np.isfinite(numbers)]]]).T
    io.mmwrite(folder / "column.mtx", column, precision=17)
    yield "vector", folder / "column.mtx", io.mmread(folder / "column.mtx")  # newer SciPy reads -0 as 0


def archives(folder: Path) -> Iterator[Case]:
    matrix, side = table("float64"), table("float64", 6, 1)
    (folder / "m").mkdir()
    io.mmwrite(folder / "m/m.mtx", sparse.coo_matrix(matrix), precision=17)
    io.mmwrite(folder / "m/m_b.mtx", side, precision=17)
    with tarfile.open(folder / "m.tar.gz", "w:gz") as download:
        download.add(folder / "m", "m")
    yield "sparse", folder / "m.tar.gz", matrix
    yield "vector", folder / "m.tar.gz", side

    for number, save in enumerate([np.savez, np.savez_compressed]):
        path = folder / f"arrays_{number}.npz"
        save(path, side, température=np.asfortranarray(matrix), swapped=matrix.astype(">f8"), words=["a", "b"])
        yield from [("swapped", path, matrix), ("température", path, matrix), ("arr_0", path, side)]

    types = "bool int8 uint16 int64 float32 float64 complex64 complex128".split()
    for number, (form, dtype) in enumerate(itertools.product(["csr", "csc", "coo", "bsr", "dia"], types)):
        array = table(dtype)
        saved = sparse.coo_matrix(array).asformat(form)
        if form == "bsr":
            saved = saved.tobsr(blocksize=(3, 2))
        if number % 3 == 0:
            saved.data = np.asfortranarray(saved.data)
            for name in {"indices", "indptr", "row", "col", "offsets"} & set(vars(saved)):
                setattr(saved, name, getattr(saved, name).astype(np.int64))
        path = folder / f"{form}_{dtype}.npz"
        sparse.save_npz(path, saved, compressed=number % 2 == 0)
        yield "sparse_npz", path, array


def main(program: str, has_archives: bool, folder: Path) -> None:
    cases = [*plain_files(folder), *(archives(folder) if has_archives else [])]
    copies = [folder / f"copy_{number}.mtx" for number in range(len(cases))]
    arguments = [str(word) for (kind, path, _), copy in zip(cases, copies) for word in (kind, path, copy)]
    subprocess.run([program, *arguments], check=True)
    for (kind, path, array), copy in zip(cases, copies):
        found = io.mmread(copy)
        found = found.toarray() if sparse.issparse(found) else found
        is_same = found.tobytes() == array.tobytes() if path.name == "column.mtx" else np.array_equal(found, array)
        if not is_same:
            sys.exit(f"{path.name}, read as {kind}, gave\n{found!r}\nand not\n{array!r}")
    print(f"SciPy got all {len(cases)} matrices back.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], len(sys.argv) > 2, Path(scratch))
