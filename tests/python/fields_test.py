"""Tries the module `fields` of examples/python, which must be on PYTHONPATH."""

import importlib
import pathlib
import re
import unittest

import numpy as np

from libraries import OnLibrary, main

fields = importlib.import_module("fields")
ROOT = pathlib.Path(__file__).parents[2]


class Fields(OnLibrary):
    def setUp(self) -> None:
        super().setUp()
        self.values = np.random.default_rng(1).integers(100, size=(300, 200)).astype(np.float64)

    def test_scale_changes_a_slice_in_place(self) -> None:
        u = self.array(self.values)
        fields.scale(u.T[1::3, 2:], 0.5)
        self.values.T[1::3, 2:] *= 0.5
        self.assert_holds(u, self.values)

    def test_the_laplacian_is_an_array_that_both_sides_can_write(self) -> None:
        u = self.values
        expected = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * u[1:-1, 1:-1]
        bend = fields.laplacian(self.array(u))
        self.assert_result(bend, expected)
        bend += 1
        fields.scale(bend, 2)
        fields.laplacian(self.array(u))  # would take over the memory, had it been freed
        self.assert_holds(bend, 2 * (expected + 1))

    def test_an_empty_field_has_an_empty_laplacian(self) -> None:
        self.assert_result(fields.laplacian(self.array(self.values)[:0]), np.zeros((0, 198)))

    def test_a_wrong_array_gets_the_signature(self) -> None:
        for wrong in self.array(self.values.astype(np.float32)), self.array(self.values[0]), [[1.0]]:
            with self.assertRaisesRegex(TypeError, r"dtype=float64, shape=\(\*, \*\)"):
                fields.scale(wrong, 2)


class Manual(unittest.TestCase):
    page = (ROOT / "docs/reference/python.md").read_text()

    def test_its_module_is_the_example(self) -> None:
        blocks = re.findall(r"```cpp pybind11\n(.*?)```", self.page, re.DOTALL)
        self.assertEqual(blocks, [(ROOT / "examples/python/with_pybind11.cpp").read_text()])

    def test_its_python_runs(self) -> None:
        (block,) = re.findall(r"```python\n(.*?)```", self.page, re.DOTALL)
        exec(block, {})


if __name__ == "__main__":
    main(Fields, Manual)
