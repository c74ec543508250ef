"""Tries the extension `fields` on NumPy, and on PyTorch and CuPy where they are installed. It must be on PYTHONPATH."""

import importlib
import importlib.util
import sys
import unittest
from typing import Any

import numpy as np

fields = importlib.import_module("fields")
HAS_GPU = fields.default_space in ("Cuda", "HIP")


class OnNumPy(unittest.TestCase):
    """Subclasses run the same tests on another library."""

    library: Any = np

    def array(self, values: Any) -> Any:
        return np.array(values)

    def assert_holds(self, array: Any, expected: Any) -> None:
        self.assertEqual(array.tolist(), expected.tolist())

    def setUp(self) -> None:
        self.values = np.random.default_rng(1).integers(100, size=(300, 200)).astype(np.float64)

    def test_a_kernel_changes_a_slice_in_place(self) -> None:
        u = self.array(self.values)
        fields.scale(u.T[1::3, 2:], 0.5)
        self.values.T[1::3, 2:] *= 0.5
        self.assert_holds(u, self.values)

    def test_the_library_shares_a_view_and_keeps_it_alive(self) -> None:
        u = self.values
        expected = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * u[1:-1, 1:-1]
        source = self.array(u)
        view = fields.laplacian(source)
        self.assertEqual(view.__dlpack_device__(), source.__dlpack_device__())
        shared = self.library.from_dlpack(view)
        self.assert_holds(shared, expected)
        fields.scale(view, 2)
        del view
        fields.laplacian(source)  # would take over the memory, had it been freed
        self.assert_holds(shared, 2 * expected)

    def test_an_empty_array_goes_both_ways(self) -> None:
        view = fields.laplacian(self.array(self.values[:0]))
        self.assertEqual(tuple(self.library.from_dlpack(view).shape), (0, 198))

    def test_a_view_prints(self) -> None:
        text = repr(fields.laplacian(self.array(np.arange(12.0).reshape(3, 4) ** 3)))
        self.assertRegex(text, r'View "laplacian" \(1, 2\) in \w+\n\[\[510 612\]\]')

    def test_a_wrong_array_is_named(self) -> None:
        with self.assertRaisesRegex(ValueError, "holds float32, but the View holds float64"):
            fields.scale(self.array(self.values.astype(np.float32)), 2)
        with self.assertRaisesRegex(ValueError, r"has rank 1 and extents \(200\), but the View has rank 2"):
            fields.laplacian(self.array(self.values[0]))
        with self.assertRaisesRegex(AttributeError, "__dlpack__"):
            fields.laplacian([[1.0]])

    def test_no_reference_is_left_behind(self) -> None:
        good, bad = self.array(self.values), self.array(self.values[0])
        before = sys.getrefcount(good), sys.getrefcount(bad)
        fields.laplacian(good).__dlpack__()
        self.assertRaises(ValueError, fields.laplacian, bad)
        self.assertEqual((sys.getrefcount(good), sys.getrefcount(bad)), before)


@unittest.skipUnless(importlib.util.find_spec("torch"), "needs PyTorch")
class OnPyTorch(OnNumPy):
    device = "cpu"

    def array(self, values: Any) -> Any:
        self.library = importlib.import_module("torch")
        return self.library.tensor(values, device=self.device)


@unittest.skipUnless(HAS_GPU, "needs a GPU build")
class OnPyTorchGpu(OnPyTorch):
    device = "cuda"


@unittest.skipUnless(HAS_GPU and importlib.util.find_spec("cupy"), "needs CuPy and a GPU build")
class OnCuPy(OnNumPy):
    def array(self, values: Any) -> Any:
        self.library = importlib.import_module("cupy")
        return self.library.array(values)


if __name__ == "__main__":
    unittest.main()
