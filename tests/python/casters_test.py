"""Tries the type casters through the module of casters.cpp, which must be on PYTHONPATH."""

import array as standard_array
import gc
import importlib
import subprocess
import sys
import unittest
import weakref
from typing import Any

import numpy as np

from libraries import OnLibrary, main

casters = importlib.import_module("casters")
SPACES = [getattr(casters, name) for name in ("host", "device", "pinned", "shared") if hasattr(casters, name)]
NO_OVERLOAD = "incompatible function arguments"


class Sharing(OnLibrary):
    def setUp(self) -> None:
        super().setUp()
        self.space = casters.device if self.on_gpu else casters.host
        self.addCleanup(self.space.drop)

    def test_each_type_and_rank_finds_its_overload_and_shares_memory(self) -> None:
        types = ["bool", "float32", "float64"]
        if not self.on_gpu:
            types += ["int8", "int64", "uint16", "float16", "complex128"]
        samples = [np.array([1, 0, 1], dtype=name) for name in types] + [np.array(7.0), np.ones((2, 3, 4))]
        for values in samples:
            with self.subTest(dtype=values.dtype, rank=values.ndim):
                given = self.array(values)
                returned = casters.same(given)
                self.assert_result(returned, values)
                self.assertEqual(str(returned.dtype).removeprefix("torch."), values.dtype.name)
                returned[...] = 0
                self.assert_holds(given, np.zeros_like(values))

    def test_a_slice_keeps_its_strides(self) -> None:
        values = np.arange(120.0).reshape(4, 5, 6)
        given = self.array(values)
        self.assert_result(casters.same(given.swapaxes(0, 2)[1::2, :, 1:]), values.swapaxes(0, 2)[1::2, :, 1:])

    def test_an_empty_array_goes_both_ways(self) -> None:
        for values in np.zeros(0), np.zeros((2, 0, 3)):
            self.assert_result(casters.same(self.array(values)), values)

    def test_a_view_keeps_its_array_alive(self) -> None:
        self.space.keep(self.array(np.arange(1000.0)))
        others = [self.array(np.zeros(1000)) for _ in range(10)]  # would take over the memory, had it been freed
        self.assert_holds(self.space.to_host(self.space.kept()), np.arange(1000.0))
        del others
        self.space.drop_on_another_thread()

    def test_an_array_keeps_its_view_alive(self) -> None:
        self.space.keep(self.array(np.arange(4.0)))
        shared = self.library.from_dlpack(self.space.kept())[1:]
        self.assertEqual(self.space.owners(), 2)
        self.assert_holds(shared, np.arange(1.0, 4.0))
        del shared
        self.assertEqual(self.space.owners(), 1)

    def test_no_reference_is_left_behind(self) -> None:
        good, bad = self.array(np.zeros(3)), self.array(np.zeros((3, 3)))

        def references_after_calls() -> tuple[int, ...]:
            casters.same(good)
            self.assertRaisesRegex(TypeError, NO_OVERLOAD, casters.same, bad)
            gc.collect()
            return sys.getrefcount(good), sys.getrefcount(bad), sys.getrefcount(type(good))

        self.assertEqual(references_after_calls(), references_after_calls())

    def test_a_call_ends_when_its_kernels_have(self) -> None:
        with self.other_stream():
            for steps in 50, 1_000_000 if self.on_gpu else 50:  # the first round loads every kernel, which waits
                given = self.array(np.zeros(64))
                self.space.drop()
                self.space.fill_slowly(given, steps)
                self.assertEqual(float(given.sum()), 128)

    def test_a_call_starts_when_the_librarys_kernels_have_ended(self) -> None:
        with self.other_stream():
            given = self.array(np.zeros(50_000_000 if self.on_gpu else 10))
            for rounds in 1, 2:
                for _ in range(100):
                    given += 1
                self.assert_holds(self.space.to_host(given[-3:]), np.full(3, 100.0 * rounds))

    def test_a_list_of_arrays_gives_a_vector_of_views(self) -> None:
        self.assert_result(self.space.first_of([self.array(np.ones(2)), self.array(np.ones(3))]), np.ones(2))

    def test_a_function_may_choose_the_library(self) -> None:
        zeros = self.space.zeros_of(self.library)
        self.assertIs(type(zeros), type(self.array(np.zeros(3))))
        self.assert_holds(zeros, np.zeros(3))

    def test_a_view_of_const_comes_back(self) -> None:
        self.assert_result(self.space.as_const(self.array(np.arange(3.0))), np.arange(3.0))

    def test_an_array_is_never_copied_to_the_other_side(self) -> None:
        if casters.has_device:
            other = casters.host if self.on_gpu else casters.device
            self.assertRaisesRegex(TypeError, NO_OVERLOAD, other.to_host, self.array(np.zeros(3)))

    def test_what_only_pytorch_has(self) -> None:
        if self.name != "torch":
            self.skipTest("this is another library")
        with self.assertRaisesRegex((BufferError, RuntimeError), "detach"):
            casters.same(self.array(np.ones(3)).requires_grad_())
        with self.assertRaisesRegex(TypeError, "resolve_neg"):
            casters.same(self.array(np.array([1j, 2j])).conj().imag)
        with self.assertRaisesRegex(TypeError, r"strides \(0\), so it repeats elements"):
            self.space.keep(self.array(np.ones(1)).expand(3))
        parameter = self.library.nn.Parameter(self.array(np.ones(3)), requires_grad=False)
        self.assert_result(casters.same(parameter), np.ones(3))

        brain_floats = casters.same(self.library.tensor([1.5, -2], dtype=self.library.bfloat16))
        self.assertEqual(self.library.from_dlpack(brain_floats).tolist(), [1.5, -2])
        self.assertRaisesRegex(TypeError, "NumPy cannot hold View .* of bfloat16", np.asarray, brain_floats)


class OnlyDlpack:
    """An array with no buffer, of a library from before DLPack 1."""

    def __init__(self, values: Any):
        self.values = values

    def __dlpack__(self, stream: Any = None) -> Any:
        return self.values.__dlpack__()


class Arguments(unittest.TestCase):
    def test_the_layout_picks_the_overload_even_if_another_argument_converts(self) -> None:
        table = np.zeros((4, 6))
        for factor in 1.0, 1:
            orders = [casters.order(given, factor) for given in (table, table[:, :3], table.T, table[::2, ::2])]
            self.assertEqual(orders, ["C", "C", "F", "neither"])

    def test_a_fixed_extent_must_match(self) -> None:
        self.assertEqual(casters.last_of_points(np.arange(6, dtype=np.float32).reshape(2, 3)), 5)
        signature = r"ndarray\[dtype=float32, shape=\(\*, 3\), order='C', device='cpu', writable=False\]"
        self.assertRegex(casters.last_of_points.__doc__, signature)
        self.assertRaisesRegex(TypeError, signature, casters.last_of_points, np.zeros((3, 2), dtype=np.float32))

    def test_nothing_is_converted(self) -> None:
        records = np.zeros(3, dtype="f8,f8")
        for wrong in np.zeros(3, dtype=np.int32), np.zeros(3, dtype=object), records, np.zeros((1,) * 9), [1.0], None:
            self.assertRaisesRegex(TypeError, NO_OVERLOAD, casters.host.keep, wrong)

    def test_only_a_view_of_const_takes_a_read_only_array(self) -> None:
        constant = np.broadcast_to(np.arange(3.0)[1:2], (4,))
        self.assertRaisesRegex(TypeError, "writable=True", casters.host.keep, constant)
        returned = casters.same(constant)
        self.assertEqual(returned.tolist(), [1, 1, 1, 1])
        self.assertRaisesRegex(ValueError, "read-only", returned.fill, 0)
        self.assertRaises(ValueError, returned.setflags, write=True)

    def test_a_cause_that_no_signature_shows_is_named(self) -> None:
        causes = {
            "no negative ones": np.zeros(3)[::-1],
            "byte order": np.zeros(3, dtype=np.dtype("f8").newbyteorder()),
            "stride of 12 bytes": np.zeros(3, dtype="f8,f4")["f0"],
            "multiple of 8 bytes": np.zeros(25, dtype=np.uint8)[1:].view("f8"),
            "repeats elements": np.lib.stride_tricks.as_strided(np.zeros(1), (3,), (0,)),
            "has not returned a capsule": OnlyDlpack(type("Broken", (), {"__dlpack__": lambda _: 1})()),
        }
        for cause, given in causes.items():
            self.assertRaisesRegex(TypeError, cause, casters.host.keep, given)
        self.assertRaisesRegex(TypeError, "no negative ones", casters.same, np.zeros(3)[::-1])
        self.assertRaises(TypeError, casters.host.first_of, [np.zeros(3)[::-1]])

    @unittest.skipIf(np.__version__.startswith(("1.", "2.0.")), "needs a NumPy with DLPack 1")
    def test_a_library_that_copies_all_the_same_is_only_read(self) -> None:
        values: Any = np.ones(2)
        copying = type("Copying", (), {"__dlpack__": lambda _, **__: values.__dlpack__(max_version=(1, 0), copy=True)})
        self.assertRaisesRegex(TypeError, "is a copy of the array", casters.host.keep, copying())
        self.assertEqual(casters.host.to_host(copying()).tolist(), [1, 1])

    def test_any_buffer_or_old_tensor_will_do_for_an_unmanaged_view_too(self) -> None:
        buffer, values = standard_array.array("d", [0, 0]), np.zeros(2)
        casters.set_first(buffer, 5)
        casters.set_first(OnlyDlpack(values), 6)
        self.assertEqual((buffer[0], values[0]), (5, 6))

    def test_the_last_view_releases_the_array_on_any_thread(self) -> None:
        for has_buffer in True, False:
            for drop in casters.host.drop, casters.host.drop_on_another_thread:
                values = np.zeros(3)
                watcher = weakref.ref(values)
                casters.host.keep(values if has_buffer else OnlyDlpack(values))
                del values
                self.assertIsNotNone(watcher())
                drop()
                self.assertIsNone(watcher())


class Results(unittest.TestCase):
    def test_every_space_goes_out_and_comes_back(self) -> None:
        for space in SPACES:
            with self.subTest(space.__name__):
                zeros = space.zeros(5)
                space.fill_slowly(zeros, 50)
                if space is not casters.device or not casters.has_device:
                    self.assertIs(type(zeros), np.ndarray)
                    self.assertEqual(zeros.tolist(), [2] * 5)  # with no other call in between, which would wait
                    self.assertTrue(zeros.flags.writeable)
                self.assertEqual(space.to_host(zeros).tolist(), [2] * 5)
                space.drop()

    @unittest.skipUnless(casters.has_device, "needs a GPU, real or emulated")
    def test_a_view_of_no_library_refuses_numpy_and_copies(self) -> None:
        view = casters.device.zeros(3)
        self.assertRegex(repr(view), r'^<sporos.View "zeros" of float64 \(3\) in \w+>$')
        for given in view, [view, view]:
            self.assertRaisesRegex(TypeError, "NumPy cannot hold .*torch.from_dlpack", np.asarray, given)
        self.assertRaisesRegex(BufferError, "never copied", view.__dlpack__, copy=True)
        self.assertRaisesRegex(BufferError, "never copied", view.__dlpack__, dl_device=(1, 0))
        self.assertIn('"dltensor"', repr(view.__dlpack__(dl_device=view.__dlpack_device__(), max_version=(0, 8))))
        self.assertRaises(TypeError, type(view))

        constant = casters.device.as_const(view)
        self.assertRaisesRegex(TypeError, NO_OVERLOAD, casters.device.keep, constant)
        self.assertRaisesRegex(BufferError, "read-only", constant.__dlpack__)

    @unittest.skipUnless(casters.has_device, "needs a GPU, real or emulated")
    def test_a_gpu_view_goes_to_the_package_of_the_arguments(self) -> None:
        package: Any = type(sys)("arrays")
        package.from_dlpack = lambda view: casters.device.to_host(view).tolist()
        sys.modules["arrays"] = package
        base = type("Array", (OnlyDlpack,), {"__module__": "arrays.core"})
        given = type("Derived", (base,), {})(casters.device.zeros(2))
        self.assertEqual(casters.same(given), [0, 0])
        self.assertEqual(casters.device.first_of([given]), [0, 0])
        self.assertEqual(type(casters.device.zeros(2)).__name__, "View")

    def test_a_view_with_no_memory(self) -> None:
        casters.host.drop()
        self.assertEqual(casters.host.kept().shape, (0,))
        self.assertRaisesRegex(RuntimeError, "but no memory", casters.without_memory)

    def test_an_unmanaged_view_needs_a_policy(self) -> None:
        grid = casters.Grid()
        self.assertRaisesRegex(RuntimeError, "does not own its memory.*reference_internal", grid.cells_by_default)
        grid.cells_on_trust()[0] = 9
        cells = np.from_dlpack(grid.cells().base)  # which outlives the sporos.View too
        del grid
        self.assertEqual((casters.grids_alive(), cells.tolist()), (1, [9, 2, 3]))
        del cells
        self.assertEqual(casters.grids_alive(), 0)


class Endings(unittest.TestCase):
    def output_of(self, script: str) -> str:
        command = [sys.executable, "-c", "import casters, numpy\n" + script]
        result = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def test_views_and_arrays_may_outlive_the_interpreter(self) -> None:
        self.output_of(
            "casters.host.keep(numpy.zeros(3))\n"
            "held = casters.device.zeros(3)\n"
            "casters.device.fill_slowly(held, 50)\n"
            "capsule = held.__dlpack__()"
        )

    def test_arrays_may_outlive_kokkos(self) -> None:
        output = self.output_of(
            "host, device = casters.host.zeros(2), casters.device.zeros(2)\n"
            "casters.finalize()\n"
            "del device\n"
            "try: casters.same(host)\n"
            "except RuntimeError as error: print(host, error)"
        )
        self.assertRegex(output, r"\[0. 0.\] .*after Kokkos::finalize")


if __name__ == "__main__":
    main(Sharing, Arguments, Results, Endings)
