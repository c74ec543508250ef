"""Runs a class of tests on NumPy, and on PyTorch and CuPy where they are installed."""

import argparse
import contextlib
import importlib
import importlib.util
import sys
import unittest
from typing import Any

import numpy as np


class OnLibrary(unittest.TestCase):
    """Tests that `main` runs once for each library, and for each side that it has arrays on."""

    name = "numpy"
    on_gpu = False

    def setUp(self) -> None:
        self.library = importlib.import_module(self.name)

    def array(self, values: Any) -> Any:
        """A copy of a NumPy array, in this library."""
        if self.name == "torch":
            return self.library.tensor(values, device="cuda" if self.on_gpu else "cpu")
        return self.library.array(values)

    def other_stream(self) -> Any:
        """A context in which the library works on a stream that waits for no other."""
        if not self.on_gpu:
            return contextlib.nullcontext()
        if self.name == "torch":
            return self.library.cuda.stream(self.library.cuda.Stream())
        return self.library.cuda.Stream(non_blocking=True)

    def assert_holds(self, array: Any, expected: Any) -> None:
        self.assertEqual(tuple(array.shape), expected.shape)
        self.assertEqual(array.tolist(), expected.tolist())

    def assert_result(self, array: Any, expected: Any) -> None:
        """The same for what a function returns, which is NumPy's on the host and this library's on a GPU."""
        self.assertIs(type(array), type(self.array(expected)) if self.on_gpu else np.ndarray)
        if self.on_gpu:
            self.assertEqual(array.device, self.array(expected).device)
        self.assert_holds(array, expected)


def main(on_each: type[OnLibrary], *once: type[unittest.TestCase]) -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--gpu", action="store_true", help="the module is built for CUDA or HIP")
    parser.add_argument("--require", nargs="*", default=[], choices=["torch", "cupy"], help="fail without these")
    options = parser.parse_args()
    if "cupy" in options.require and not options.gpu:
        parser.error("CuPy needs a build for CUDA or HIP")

    classes = list(once)
    for name, on_gpu in ("numpy", False), ("torch", False), ("torch", True), ("cupy", True):
        if on_gpu and not options.gpu:
            continue
        if name not in options.require and not importlib.util.find_spec(name):
            print(f"{name} is not installed, so its tests are left out", file=sys.stderr)
            continue
        classes.append(type(f"{name}_on_{'gpu' if on_gpu else 'cpu'}", (on_each,), {"name": name, "on_gpu": on_gpu}))

    suite = unittest.TestSuite(map(unittest.defaultTestLoader.loadTestsFromTestCase, classes))
    sys.exit(not unittest.TextTestRunner(verbosity=2).run(suite).wasSuccessful())
