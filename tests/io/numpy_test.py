"""NumPy writes files, the program that is named (npy_copy) loads and saves them, and NumPy reads them back."""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

TYPES = "bool int8 uint16 int32 uint64 float16 float32 float64 complex64 complex128".split()


def main(program: str, folder: Path) -> None:
    random = np.random.default_rng(1)
    arguments = []
    expected = {}
    cases = itertools.product(TYPES, [False, True], "CF", [(2, 3, 5), (4, 0, 2), (37, 1, 70)])
    for number, (name, is_swapped, order, shape) in enumerate(cases):
        # Random bytes, so NaNs and denormals are among the numbers.
        size = (*shape[:-1], shape[-1] * np.dtype(name).itemsize)
        array = random.integers(2 if name == "bool" else 256, size=size, dtype=np.uint8).view(name)
        stored = array.byteswap().view(array.dtype.newbyteorder()) if is_swapped else array
        source, copy = (folder / f"{name}_{number}_{step}.npy" for step in ("source", "copy"))
        with source.open("wb") as file:
            ordered = np.asfortranarray(stored) if order == "F" else stored
            np.lib.format.write_array(file, ordered, (1 + number // 3 % 3, 0))  # type: ignore[no-untyped-call]
        arguments += [name, str(source), str(copy)]
        expected[copy] = array

    subprocess.run([program, *arguments], check=True)
    for copy, array in expected.items():
        found = np.load(copy)
        if (found.dtype, found.shape, found.tobytes()) != (array.dtype, array.shape, array.tobytes()):
            sys.exit(f"{copy.name} holds\n{found!r}\nand not\n{array!r}")
    print(f"NumPy {np.__version__} got all {len(expected)} arrays back bit for bit.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
