"""h5py writes files, the program that is named (hdf5_partner) loads and saves them, and h5py reads them back."""

import itertools
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import h5py  # type: ignore[import]
import numpy as np

TYPES = "bool int8 uint16 int32 uint64 float16 float32 float64 complex64 complex128".split()
STORAGE: list[dict[str, Any]] = [{}, {"chunks": (1, 2, 3)}, {"compression": "gzip", "shuffle": True}]


def run(*arguments: object) -> "subprocess.CompletedProcess[str]":
    result = subprocess.run([sys.argv[1], *map(str, arguments)], capture_output=True, text=True)
    assert result.stderr == "", result.stderr
    return result


def assert_same(found: Any, expected: Any) -> None:
    same = (found.dtype, found.shape, found.tobytes()) == (expected.dtype, expected.shape, expected.tobytes())
    assert same, f"{found!r}\nis not\n{expected!r}"


def check_numbers(source: Path, copy: Path) -> None:
    random = np.random.default_rng(1)
    arrays = {}
    with h5py.File(source, "w") as file:
        for name in TYPES:
            cases = itertools.product("<>", STORAGE, [(2, 3, 5), (37, 2, 70)])
            for number, (order, storage, shape) in enumerate(cases):
                # Random bytes, so NaNs and denormals are among the numbers.
                size = (*shape[:-1], shape[-1] * np.dtype(name).itemsize)
                array = random.integers(2 if name == "bool" else 256, size=size, dtype=np.uint8).view(name)
                file.create_dataset(f"{name}/{number}", data=array.astype(array.dtype.newbyteorder(order)), **storage)
                arrays[f"{name}/{number}"] = array
            file[name].attrs["one"] = np.ones((), name)
            file[name].attrs["list"] = np.arange(3).astype(np.dtype(name).newbyteorder(">"))

    result = run("copy", source, copy)
    assert result.returncode == 0, result.stdout
    with h5py.File(copy) as file:
        for path, array in arrays.items():
            assert_same(file[path][...], array)
        for name in TYPES:
            assert_same(file[name].attrs["one"], np.ones((), name))
            assert_same(file[name].attrs["list"], np.arange(3).astype(name))


def check_conversions(source: Path, copy: Path) -> None:
    """NumPy has no bfloat16, so h5py converts it to and from float32. Python's own numbers are int64 and float64."""
    bfloat = h5py.h5t.IEEE_F32LE.copy()
    bfloat.set_fields(15, 7, 8, 0, 7)
    bfloat.set_size(2)
    values = np.array([[[1.5, -(2.0**100)]]], np.float32)
    with h5py.File(source, "w") as file:
        group = file.create_group("bfloat16")
        h5py.h5d.create(group.id, b"0", bfloat, h5py.h5s.create_simple(values.shape))
        group["0"][...] = values
        group.attrs.update({"one": 1, "list": [0.5, 2.0**100]})
        file["bool/0"] = np.array([[[0, 1, 7]]], np.uint8).view(bool)
        file["bool"].attrs.update({"one": True, "list": [False, True]})
    assert run("copy", source, copy).returncode == 0
    with h5py.File(copy) as file:
        assert file["bfloat16/0"].id.get_type() == bfloat
        assert file["bfloat16/0"][...].tolist() == values.tolist()
        assert file["bfloat16"].attrs["list"].tolist() == [0.5, 2.0**100]
        assert file["bool/0"][...].tobytes() == b"\0\1\1"


def check_text(source: Path, copy: Path) -> None:
    with h5py.File(source, "w") as file:
        attributes = file.create_group("text").attrs
        attributes["0"] = "µm / s"
        attributes["1"] = ""
        attributes["2"] = b"bytes"
        attributes["3"] = np.bytes_("fixed")
        attributes["4"] = np.array(b"padded", "S20")
        attributes["5"] = ["alone"]
        attributes.create("6", "µ".encode(), dtype=h5py.string_dtype("utf-8", 2))
        fortran = h5py.h5t.FORTRAN_S1.copy()
        fortran.set_size(10)
        spaced = h5py.h5a.create(file["text"].id, b"7", fortran, h5py.h5s.create(h5py.h5s.SCALAR))
        spaced.write(np.array(b"two words ", "S10"), fortran)
    assert run("copy", source, copy).returncode == 0
    with h5py.File(copy) as file:
        found = [text.decode() for text in file["text"].attrs.values()]
    assert found == ["µm / s", "", "bytes", "fixed", "padded", "alone", "µ", "two words"], found


def check_refusals(source: Path, copy: Path) -> None:
    shape = (2, 3, 4)
    cases: list[tuple[dict[str, Any], str]] = [
        ({"data": np.zeros(shape, "f4")}, "it holds float32, but the View holds complex128"),
        ({"data": np.zeros(shape, "S3")}, "it holds text"),
        ({"data": np.zeros(shape, [("x", "f8"), ("y", "f8")])}, "it holds records"),
        ({"data": np.zeros(shape, [("r", "i8"), ("i", "i8")])}, "it holds records"),
        ({"shape": shape, "dtype": h5py.enum_dtype({"RED": 0, "BLUE": 1})}, "it holds an enumeration"),
        ({"shape": shape, "dtype": h5py.vlen_dtype("f8")}, "that Sporos does not read"),
        ({"data": h5py.Empty("c16")}, "no value"),
        ({"data": np.zeros((1,) * 12, "c16")}, "has rank 12"),
        ({"data": np.zeros(shape, "c16"), "compression": "lzf"}, '"lzf", which this HDF5 library lacks'),
        ({"shape": (2**21, 2**20, 2**20), "dtype": "c16", "chunks": (1, 1, 1)}, "overflow"),
    ]
    before = copy.read_bytes()
    for dataset, cause in cases:
        with h5py.File(source, "w") as file:
            file.create_dataset("complex128/0", **dataset)
        message = run("copy", source, copy).stdout
        assert message.startswith(f'Cannot load "complex128/0" from "{source}": ') and cause in message, message
    assert copy.read_bytes() == before


def check_killed_writer(checkpoint: Path) -> None:
    before = checkpoint.read_bytes()
    assert run("be_killed_while_saving", checkpoint).returncode == -signal.SIGKILL
    assert checkpoint.read_bytes() == before
    (partial,) = checkpoint.parent.glob("sporos-*.partial")
    assert partial.stat().st_size > 8_000_000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for check in check_numbers, check_conversions, check_text, check_refusals:
            check(Path(scratch, "source.h5"), Path(scratch, "copy.h5"))
        check_killed_writer(Path(scratch, "copy.h5"))
    print(f"h5py {h5py.__version__} agrees.")
